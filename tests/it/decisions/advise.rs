//! `advise` on known rooms, and on the till of one.

use maitre::{Action, Advice, Metric, Options, Scenario, advise, advise_on_fit, compare};
use serde_json::json;

use crate::fitting::rooms::{assert_within, busy, fit_alone};
use crate::fitting::till::{Mess, Till};
use crate::support::{assert_says, example, json, prose, runs};

#[test]
#[ignore = "slow"]
fn too_many_four_tops_are_swapped_and_the_gain_holds_in_the_true_room() {
    let floor = |twos: usize, fours: usize, sixes: usize| {
        let rows = [(2, twos), (4, fours), (6, sixes)].map(|(seats, count)| {
            let join = if seats < 6 {
                ", join = { max = 2 }"
            } else {
                ""
            };
            let first = 10 * seats - 19;
            format!(
                "{{ ids = '{first}-{}', seats = {seats}{join} }}",
                first + count - 1
            )
        });
        busy()
            .with([format!("tables=[{}]", rows.join(", "))])
            .unwrap()
    };
    let truth = floor(2, 12, 2);
    let plan = advise_on_fit(
        fit_alone(&Till::of(&truth, 52, Mess::NONE, 1)),
        &Options::default(),
    )
    .unwrap();
    assert_eq!(json(&plan)["verdict"], "agrees");
    let swap = action(&plan, "tables");
    assert!(swap.in_the_plan);
    assert!(swap.survives_less_demand && swap.survives_longer_stays);
    let mix = swap.mix.as_ref().unwrap();
    assert!(mix[&4] <= 9 && mix[&2] > 2, "{}", swap.sentence);
    let changed = floor(mix[&2], mix[&4], mix.get(&6).copied().unwrap_or(0));
    let outcome = compare(&truth, &[changed], &runs(4000)).unwrap();
    let true_gain = outcome.alternatives()[0].difference[Metric::Revenue]
        .value
        .unwrap();
    assert_within(
        0.2,
        swap.difference[Metric::Revenue].value.unwrap(),
        true_gain,
    );
}

#[test]
fn tables_are_not_what_limits_a_room_that_is_never_full() {
    let plan = advise(
        &example("friday").with_demand(0.2).unwrap(),
        &Options::default(),
    )
    .unwrap();
    assert!(prose(&plan).contains("tables are not what limits it"));
    assert!(plan.actions().is_empty() && json(&plan)["verdict"].is_null());
}

#[test]
fn a_room_where_all_wait_it_out_is_not_called_empty() {
    let patient = busy().with(["walk_ins={ per_hour = 16 }"]).unwrap();
    let said = prose(&advise(&patient, &Options::default()).unwrap());
    assert!(
        said.contains("set walk_ins.patience") && !said.contains("hardly ever full"),
        "{said}"
    );
}

/// Open from 18:00 to 22:00, with stays of an hour unless `parties` say otherwise.
fn dinner(tables: &str, parties: &str, rest: &str) -> Scenario {
    let text = format!(
        "version = 1\ntables = [{tables}]\nparties = [{parties}]\n\
         service = {{ opens = '18:00', last_arrival = '22:00', reset = 3 }}\n{rest}"
    );
    Scenario::from_toml("dinner", &text).unwrap()
}

const PAIRS: &str = "{ size = 2, share = 95, stay = 60, spend = 30 }";
const CROWD: &str = "walk_ins = { per_hour = 30, patience = 5 }";

fn plan_for(scenario: &Scenario) -> Advice {
    advise(scenario, &Options::default()).unwrap()
}

fn action(plan: &Advice, lever: &str) -> Action {
    let mut actions = plan.actions().into_iter();
    actions.find(|action| action.lever == lever).unwrap()
}

#[test]
fn new_tables_fit_in_the_space_of_those_that_go_in_the_same_room() {
    // The patio's tables are too small to make way for more than one each.
    let tables = "{ ids = '1-4', seats = 4, area = 5.4 }, \
                  { ids = 'P1-P4', seats = 4, area = 3, section = 'patio' }";
    let plan = plan_for(&dinner(tables, PAIRS, CROWD));
    let swap = action(&plan, "tables");
    assert_eq!(
        swap.sentence,
        "Swap three four-tops for six two-tops in \"main\"."
    );
    assert_eq!(
        json(&plan)["actions"][0]["takes_out"],
        json!(["2", "3", "4"])
    );
    let said = prose(&plan);
    assert!(said.contains("frees 16.2 square metres"), "{said}");
    // Each of the three seats at most four pairs, and is hardly ever empty.
    let (_, rest) = said.split_once("together earn ").unwrap();
    let earned: f64 = rest.split(' ').next().unwrap().parse().unwrap();
    assert!((600.0..=730.0).contains(&earned), "{said}");
}

#[test]
fn the_tables_that_earn_least_go() {
    // The lowest numbers are filled first, wherever they are listed.
    let tables = "{ ids = '11-14', seats = 4, area = 5.4 }, { ids = '1-4', seats = 4, area = 5.4 }";
    let guests = "walk_ins = { per_hour = 10, patience = 1 }";
    let plan = plan_for(&dinner(tables, PAIRS, guests));
    assert_eq!(action(&plan, "tables").takes_out, ["12", "13", "14"]);
}

#[test]
fn a_common_size_keeps_a_table_and_a_rare_one_its_only_combination() {
    let tables = "{ ids = '1-4', seats = 4, area = 5.4 }, { ids = '9', seats = 6, area = 11 }";
    let parties = format!(
        "{PAIRS}, {{ size = 6, share = 4, stay = 60, spend = 1 }}, \
         {{ size = 8, share = 1, stay = 60, spend = 1 }}"
    );
    let rest = format!("{CROWD}\ncombinations = [{{ tables = '3-4', seats = 8 }}]");
    let plan = plan_for(&dinner(tables, &parties, &rest));
    assert_eq!(action(&plan, "tables").takes_out, ["1", "2"]);
}

#[test]
fn an_area_is_square_metres() {
    let wrong = example("friday").with(["tables.window.area=0"]);
    assert_says(wrong, &["square metres"]);
}

#[test]
#[ignore = "slow"]
fn like_shifts_get_the_same_few_rules() {
    // Nearly every table would best be kept from those who come alone.
    let parties = "{ size = 1, share = 1, stay = 60, spend = 5 }, \
                   { size = 4, share = 1, stay = 60, spend = 40 }";
    let shifts = "shifts = [{ name = 'fri-dinner', days = ['fri'] }, \
                  { name = 'sat-dinner', days = ['sat'], service = { opens = '17:30' } }, \
                  { name = 'sun-dinner', days = ['sun'], walk_ins = { per_hour = 1 } }]";
    let booths = "{ ids = '1-12', seats = 4, kind = 'booth' }";
    let plan = plan_for(&dinner(booths, parties, &format!("{CROWD}\n{shifts}")));
    let rules = action(&plan, "rules").rules;
    let of = |shift: &str| {
        let own = rules
            .iter()
            .filter(|rule| rule.shift.as_deref() == Some(shift));
        Vec::from_iter(own.map(|rule| &rule.sentence))
    };
    assert!((1..=3).contains(&of("fri-dinner").len()), "{rules:?}");
    assert_eq!(of("fri-dinner"), of("sat-dinner"));
    assert!(of("sun-dinner").is_empty());
    let friday = plan.scenario().shift("fri-dinner").unwrap();
    assert_eq!(friday.get("seating.keep").unwrap()[0]["last"], 3);
    assert!(prose(&plan).contains("dinner on Fri and Sat"));
}

#[test]
fn a_plan_ends_with_turn_times_and_covers_for_a_quarter_hour() {
    let parties = "{ size = 2, share = 1, stay = { dist = 'uniform', min = 40, max = 87 } }, \
                   { size = 4, share = 1, stay = 57 }";
    let tables = "{ ids = '1-40', seats = 4 }";
    let plan = plan_for(&dinner(tables, parties, "walk_ins = { per_hour = 3 }"));
    let settings = &json(&plan)["booking_settings"];
    let times = settings["turn_times"].as_array().unwrap().iter();
    let times = times.map(|time| json!([time["smallest"], time["stay"], time["block"]]));
    // 8 in 10 pairs stay under 77.6 minutes.
    assert_eq!(
        Vec::from_iter(times),
        [json!([1, 80, 85]), json!([3, 60, 65])]
    );
    // Forty tables take three guests each every 63 minutes.
    let pacing = &settings["pacing"][0];
    assert_within(0.04, pacing["steady"].as_f64().unwrap(), 28.5);
    let last_row = format!("Covers {} {}", pacing["covers"], pacing["steady"]);
    assert!(prose(&plan).ends_with(&last_row), "{}", prose(&plan));
    assert!(json(&plan)["with_booking_settings"].is_null());
}

#[test]
#[ignore = "slow"]
fn a_booked_room_is_told_what_the_settings_would_cost() {
    let plan = plan_for(&example("bistro"));
    let said = prose(&plan);
    let (_, effect) = said.split_once("in place of the model's own").unwrap();
    assert!(effect.starts_with(", revenue falls"), "{said}");
}

#[test]
fn a_quiet_room_is_told_its_slack_hours_and_its_spare_tables() {
    let guests = "walk_ins = { per_hour = { '18:00' = 4, '21:00' = 0.2 } }";
    let today = dinner("{ ids = '1-20', seats = 2 }", PAIRS, guests);
    let plan = plan_for(&today);
    let quiet = &json(&plan)["quiet"];
    let [hours] = &quiet["hours"].as_array().unwrap()[..] else {
        panic!("{quiet}");
    };
    assert_eq!([&hours["from"], &hours["to"]], ["21:00", "22:00"]);
    assert_within(0.25, hours["earns"].as_f64().unwrap(), 0.2 * 60.0);

    let spare = quiet["tables"][0]["tables"].as_array().unwrap();
    assert!((7..=11).contains(&spare.len()), "{quiet}");
    let unlaid = today.with_closed(spare.iter().map(|id| id.as_str().unwrap()));
    let outcome = compare(&today, &[unlaid.unwrap()], &runs(1000)).unwrap();
    let waits = outcome.alternatives()[0].difference[Metric::WaitedShare];
    assert!(waits.value.unwrap() < 0.01);
    let advice = format!("Leave {} of the 20 tables unlaid", spare.len());
    assert!(prose(&plan).contains(&advice));
}
