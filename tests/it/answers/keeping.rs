//! Nothing of the user's changes in silence. The tests of `cli` hold the same of the files that a command writes.

use maitre::{
    Fit, FloorTable, Input, Metric, Optimization, Reading, Report, Scenario, Search, Services,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Texts, example, input, json, room, runs, seeded};

const EVERY_KEY: &str = include_str!("../../released/every-key.toml");

fn read(text: &str) -> Scenario {
    Scenario::from_toml("in", text).unwrap()
}

fn search(scenario: &Scenario, set: impl FnOnce(&mut Search)) -> Optimization {
    let mut search = Search::default();
    search.budget = Some(100);
    set(&mut search);
    maitre::optimize(scenario, &search, &runs(1)).unwrap()
}

/// A search with one mix: `seats` in all, as tables of `size`.
fn all_of_size(scenario: &Scenario, size: u16, seats: u32, join: Option<u16>) -> Optimization {
    search(scenario, |search| {
        search.sizes = vec![size];
        search.seats = Some(seats);
        search.join = join;
    })
}

fn ids(scenario: &Scenario) -> Vec<String> {
    scenario
        .tables()
        .into_iter()
        .map(|table| table.id)
        .collect()
}

#[track_caller]
fn assert_warns(result: &impl Report, words: &str) {
    let warnings = result.warnings().texts();
    assert!(
        warnings.iter().any(|warning| warning.contains(words)),
        "{warnings:#?}"
    );
}

#[test]
fn todays_own_mix_is_todays_floor() {
    let combined = room(
        "{ ids = '1-4', seats = 2 }, { ids = '5-8', seats = 4, min_party = 3 }",
        &[
            "combinations=[{ tables = '5, 6', seats = 8 }]",
            "walk_ins={ per_hour = 9, patience = 10 }",
        ],
    );
    let bistro = example("bistro").with(["service.reset=8"]).unwrap();
    for (today, keep) in [(combined, "1-2,5-7"), (bistro, "1-6,11-14,C1")] {
        let result = search(&today, |search| {
            search.keep = vec![keep.to_owned()];
        });
        let mut candidates = result.candidates().iter();
        let own = candidates
            .find(|candidate| candidate.mix == result.current().mix)
            .unwrap();
        assert_eq!(own.scenario.to_toml(), today.to_toml());
        assert_eq!(own.difference[Metric::Covers].value, Some(0.0));
    }
}

#[test]
fn a_row_that_grows_keeps_its_name_rules_and_comments() {
    let friday = example("friday");
    let result = search(&friday, |search| {
        search.sizes = vec![2];
        search.keep = vec!["11-18,B1-B4".to_owned()];
    });
    let text = result.winner().to_toml();
    let round = "[[tables]]\nname = \"round\"\nids = \"21-22\"\nseats = 6\nmin_party = 3\n\n";
    let wanted = friday
        .to_toml()
        .replace(round, "")
        .replace("\"1-6\"", "\"1-10, 19-20\"");
    assert_eq!(text, wanted);
}

#[test]
fn a_join_is_for_all_that_may_change_and_loses_what_their_size_loses() {
    let today = room(
        "{ name = 'twos', ids = '1-2', seats = 2, join = { max = 2 } }, \
         { ids = '3-4', seats = 4, min_party = 3, join = { max = 2, seats_lost = 1 } }",
        &[],
    );
    let rules = |size, seats| -> Vec<String> {
        let tables = all_of_size(&today, size, seats, Some(3)).winner().tables();
        let describe = |table: &FloorTable| {
            let FloorTable {
                id,
                min_party,
                join_max,
                seats_lost,
                ..
            } = table;
            format!("{id}: from {min_party}, joins {join_max}, loses {seats_lost}")
        };
        tables.iter().map(describe).collect()
    };
    assert_eq!(
        rules(2, 6),
        [
            "1: from 1, joins 3, loses 0",
            "2: from 1, joins 3, loses 0",
            "5: from 1, joins 3, loses 0"
        ]
    );
    assert_eq!(rules(4, 12)[2], "5: from 3, joins 3, loses 1");
    let twos = all_of_size(&today, 2, 6, Some(3));
    assert_eq!(twos.winner().tables()[2].row_name.as_deref(), Some("twos"));
    assert!(twos.warnings().texts()[0].ends_with("which is not so today: 1, 2, 3, 4"));
}

#[test]
fn a_closed_section_stays_closed_and_a_tables_own_block_does_not_spread() {
    let today = room(
        "{ ids = '1', seats = 2, blocked = [['18:00', '19:00']] }, { ids = '2', seats = 4 }, \
         { ids = 'P1', seats = 4, section = 'patio', walk_ins_only = true, blocked = [['18:00', '20:00']] }",
        &[],
    );
    let result = all_of_size(&today, 2, 10, None);
    let rules = |table: &FloorTable| {
        let until = table.blocked.first().map(|block| block.end);
        json!([table.section, until, table.walk_ins_only])
    };
    let tables: Value = result.winner().tables().iter().map(rules).collect();
    let free = json!(["main", null, false]);
    let patio = json!(["patio", 120.0, true]);
    assert_eq!(
        tables,
        json!([["main", 60.0, false], free, free, patio, patio])
    );
    assert_warns(&result, "not blocked, as table 1 is");
    assert!(!result.warnings().texts().concat().contains("takes out"));
    assert_warns(&result, "\"patio\" has no table of 2 today");
}

#[test]
fn combined_tables_go_last_and_what_is_lost_is_named() {
    let today = room(
        "{ ids = '1-4', seats = 4 }",
        &["combinations=[{ tables = '3, 4', seats = 8 }]"],
    );
    let two = all_of_size(&today, 4, 8, None);
    assert_eq!(ids(two.winner()), ["3", "4"]);
    assert_eq!(two.winner().get("combinations"), today.get("combinations"));
    assert_warns(
        &all_of_size(&today, 4, 4, None),
        "combinations, with a table of each: 3+4",
    );
    assert_warns(&all_of_size(&today, 4, 20, None), "in no combination");

    let twos = all_of_size(&example("bistro"), 2, 40, None);
    assert_warns(&twos, "their blocks with them: 20");
    let eights = all_of_size(&example("bistro"), 8, 40, None);
    assert_warns(&eights, "no table of 8");
    assert_warns(&eights, "kept for walk-ins: C1, C2, C3");
}

const ROW_RULES: [&str; 6] = [
    "min_party = 2",
    "join = { max = 2, seats_lost = 1 }",
    "section = 'patio'",
    "kind = 'booth'",
    "walk_ins_only = true",
    "blocked = [['18:00', '19:00']]",
];

prop_compose! {
    fn any_row()(
        count in 1..4_usize,
        seats in prop::sample::select(&[2, 4, 6][..]),
        rules in prop::sample::subsequence(&ROW_RULES[..], 0..4),
    ) -> (usize, Vec<String>) {
        let rules = rules.into_iter().map(String::from);
        (count, rules.chain([format!("seats = {seats}")]).collect())
    }
}

prop_compose! {
    /// The rest of a scenario that has every key, on a floor that is written in either form.
    fn any_floor()(
        rows in prop::collection::vec(any_row(), 2..5),
        is_inline: bool,
        is_combined: bool,
    ) -> Scenario {
        let mut tables = String::new();
        for (number, (count, keys)) in rows.iter().enumerate() {
            let name = format!("name = 'row {number}'");
            let ids = format!("ids = '{number}1-{number}{count}'");
            tables += &if is_inline {
                format!("  {{ {name}, {ids}, {} }},  # on row {number}\n", keys.join(", "))
            } else {
                format!("[[tables]]\n{name}\n{ids}  # on row {number}\n{}\n", keys.join("\n"))
            };
        }
        if is_inline {
            tables = format!("tables = [\n{tables}]\n");
        }
        if is_combined {
            tables += "[[combinations]]\ntables = '01, 11'\nseats = 12\n";
        }
        let (start, rest) = EVERY_KEY.split_once("[[tables]]").unwrap();
        let (heading, service) = start.split_once("[service]").unwrap();
        let (_, demand) = rest.split_once("[[parties]]").unwrap();
        read(&format!("{heading}{tables}[service]{service}[[parties]]{demand}"))
    }
}

fn all_but_the_floor(scenario: &Scenario) -> Value {
    let mut document: Value = serde_json::from_str(&scenario.to_json()).unwrap();
    let keys = document.as_object_mut().unwrap();
    keys.retain(|key, _| key != "tables" && key != "combinations");
    document
}

fn rules_of(table: &FloorTable) -> Value {
    json!([
        table.seats,
        table.min_party,
        table.join_max,
        table.seats_lost,
        table.section,
        table.kind,
        table.walk_ins_only
    ])
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    #[ignore = "slow"]
    fn a_mix_changes_no_more_of_a_floor_than_it_must(today in any_floor(), keeps_one: bool) {
        let result = search(&today, |search| {
            search.budget = Some(500);
            search.keep.extend(keeps_one.then(|| "11".to_owned()));
        });
        let before = today.tables();
        for candidate in result.candidates() {
            let text = candidate.scenario.to_toml();
            if candidate.mix == result.current().mix {
                prop_assert_eq!(&text, &today.to_toml());
            }
            let written = read(&text);
            let after = written.tables();
            prop_assert_eq!(&after, &candidate.scenario.tables());
            prop_assert_eq!(all_but_the_floor(&written), all_but_the_floor(&today));
            prop_assert!(text.ends_with(EVERY_KEY.split_once("[[parties]]").unwrap().1), "{}", text);

            let mut staying = Vec::new();
            for table in &after {
                if let Some(old) = before.iter().find(|old| old.id == table.id) {
                    prop_assert_eq!(rules_of(table), rules_of(old));
                    prop_assert_eq!(&table.blocked, &old.blocked);
                    let comment = format!("# on row {}", old.row);
                    prop_assert!(text.contains(&comment), "{}", text);
                    staying.push(old.id.clone());
                    continue;
                }
                let is_peer = |old: &&FloorTable| old.seats == table.seats && old.section == table.section;
                let peers: Vec<Value> = before.iter().filter(is_peer).map(rules_of).collect();
                prop_assert!(peers.is_empty() || peers.contains(&rules_of(table)), "{}", text);
            }
            let mut in_order = ids(&today);
            in_order.retain(|id| staying.contains(id));
            prop_assert_eq!(&staying, &in_order);
            let could_stay = |(size, &count): (&u16, &usize)| count.min(result.current().mix[size]);
            prop_assert_eq!(staying.len(), candidate.mix.iter().map(could_stay).sum::<usize>());
            if ["01", "11"].iter().all(|id| staying.iter().any(|stays| stays == id)) {
                prop_assert_eq!(written.get("combinations"), today.get("combinations"));
            }
        }
    }
}

/// Pairs who walked in on one evening, with no stays and no bills.
const WALK_INS: &str =
    "Date,Time,Guests,Source\n2026-01-09,19:03,2,Walk-in\n2026-01-09,20:11,2,Walk-in\n";

fn fit_within(floor: &Scenario, history: &Input, from: Option<&str>, to: Option<&str>) -> Fit {
    let mut services = Services::default();
    services.from = from.map(String::from);
    services.to = to.map(String::from);
    maitre::fit(floor, history, &Reading::default(), &services, &runs(60)).unwrap()
}

fn fit(floor: &Scenario, history: &str) -> Fit {
    fit_within(floor, &input(history), None, None)
}

fn written(fit: &Fit) -> Scenario {
    read(&fit.scenario().to_toml())
}

#[test]
fn a_fit_keeps_every_key_that_the_history_does_not_speak_to() {
    let floor = read(EVERY_KEY);
    for from in [None, Some("17:00")] {
        let fit = fit_within(&floor, &input(WALK_INS), from, None);
        let fitted = written(&fit);
        let mut wanted: Value = serde_json::from_str(&floor.to_json()).unwrap();
        wanted["walk_ins"]["per_hour"] = fitted.get("walk_ins.per_hour").unwrap();
        let rows = fitted.get("parties").unwrap();
        for row in rows.as_array().unwrap() {
            for key in ["stay", "stay_per_guest", "planned_stay", "spend"] {
                assert_eq!(row[key], wanted["parties"][0][key], "{key}");
            }
        }
        wanted["parties"] = rows;
        wanted["doubts"] = json!(fitted.doubts().texts());
        assert_eq!(
            serde_json::from_str::<Value>(&fitted.to_json()).unwrap(),
            wanted
        );
        assert_eq!(
            json(&fit)["replaced"],
            json!(["parties.share", "walk_ins.per_hour"])
        );
        assert!(
            fit.text()
                .contains("replaces the floor file's mix of party sizes")
        );
        assert_warns(&fit, "[bookings] is kept");
    }
}

#[test]
fn a_kind_of_party_that_a_fit_takes_away_is_named() {
    let floor = read(EVERY_KEY);
    let till = fit(&floor, "Date,Time,Guests\n2026-01-09,19:03,2\n");
    assert_warns(&till, "bookings.per_hour becomes 0");
    let without_requests = floor.with(["bookings.per_hour=0"]).unwrap();
    assert_eq!(
        written(&till).get("bookings"),
        without_requests.get("bookings")
    );

    let book = fit(&floor, &WALK_INS.replace("Walk-in", "Booked"));
    assert_warns(&book, "walk_ins.per_hour becomes 0");
}

#[test]
fn a_default_in_the_owners_section_is_not_replaced_by_a_guess() {
    let floor = room(
        "{ ids = '1', seats = 2 }",
        &["walk_ins.per_hour=1", "bookings.per_hour=1"],
    );
    let fitted = written(&fit(&floor, &WALK_INS.replacen("Walk-in", "Booked", 1)));
    assert_eq!(fitted.get("bookings.flexibility"), None);
    assert_eq!(fitted.get("walk_ins.patience"), None);
}

#[test]
fn other_hours_leave_every_time_where_it_was_on_the_clock() {
    let in_minutes = [
        "service.last_arrival=300",
        "service.last_seating=330",
        "tables.1.blocked=[[0, 30], [90, 120]]",
        "bookings.pacing={ '17:00' = 8, '17:30' = 10, '120' = 20 }",
    ];
    let floor = read(EVERY_KEY).with(in_minutes).unwrap();
    let within = |from, to| fit_within(&floor, &input(WALK_INS), from, to);

    let later = within(Some("18:00"), None);
    let fitted = written(&later);
    assert_eq!(fitted.get("service.last_arrival"), Some(json!(240)));
    assert_eq!(fitted.get("service.last_seating"), Some(json!("22:30")));
    assert_eq!(
        fitted.get("tables.1.blocked"),
        Some(json!([["18:30", "19:00"]]))
    );
    assert_eq!(
        fitted.get("bookings.pacing"),
        Some(json!({ "18:00": 10, "19:00": 20 }))
    );
    assert!(
        fitted
            .to_toml()
            .contains(r#"{ "18:00" = 10, "19:00" = 20 }"#)
    );
    assert_warns(&later, "pacing before 18:00 is left out");
    assert_warns(&later, "a block that is over by 18:00");

    let all_day = written(&within(Some("04:00"), None));
    assert_eq!(all_day.get("service.last_arrival"), Some(json!(18 * 60)));
    assert_eq!(all_day.get("service.last_seating"), Some(json!("22:30")));

    let longer = within(Some("16:00"), Some("23:00"));
    let fitted = written(&longer);
    assert_eq!(fitted.get("service.last_seating"), Some(json!("23:30")));
    assert_eq!(fitted.get("bookings.pacing.16:00"), Some(json!(8)));
    assert_warns(&longer, "last_seating moves from 22:30 to 23:30");
    assert_warns(&longer, "pacing now holds from 16:00");
}

#[test]
fn a_size_that_the_floor_file_does_not_list_is_like_the_nearest() {
    let fitted = written(&fit(
        &example("bistro"),
        &WALK_INS.replacen(",2,", ",10,", 1),
    ));
    let rows = fitted.get("parties").unwrap();
    let ten = rows.as_array().unwrap().last().unwrap();
    assert_eq!(ten["size"], 10);
    assert_eq!(ten["spend"], 55);
    assert_eq!(ten["stay"], json!({ "mean": 135, "sd": 42 }));
}

#[test]
fn a_floor_too_small_for_its_history_is_doubted() {
    let history = Input::open("scenarios/history.csv").unwrap();
    let small = Scenario::load("tests/answers/small-floor.toml").unwrap();
    let doubted = fit_within(&small, &history, None, None);
    let text = doubted.text();
    assert_ne!(json(&doubted)["verdict"], "agrees");
    assert!(
        text.contains("Do not trust") && text.contains("At its fullest"),
        "{text}"
    );

    let trusted = fit_within(&example("friday"), &history, None, None);
    assert!(trusted.text().contains("The model agrees"));
}
