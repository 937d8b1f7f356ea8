//! `sometimes_closed`: groups of tables that are shut on some nights.

use maitre::{
    Cluster, Evening, FloorEdit, Illustrated, Job, JobTally, Metric, Outcome, Present, Reading,
    Record, Report, Scenario, Search, Simulation, simulate,
};
use serde_json::{Value, json};

use crate::support::{Texts, assert_says, fates, input, json, play, replay, runs};

const ROOM: &str = r#"version = 1
service = { opens = "18:00", last_arrival = "21:00" }
parties = [{ size = "1-4", share = 4, stay = 60, spend = 20 }, { size = "5-8", share = 1, stay = 80, spend = 30 }]
tables = [
  { ids = "1-4", seats = 2, join = { max = 2 } },
  { ids = "5-6", seats = 4, blocked = [[30, 60]] },
  { ids = "7-8", seats = 8, section = "garden" },
  { ids = ["Bar"], seats = 3, shared = true },
]
combinations = [{ tables = ["4", "5"], seats = 6 }]
walk_ins = { per_hour = 8, patience = 20 }
bookings = { per_hour = 3 }
seating = { keep = [{ seats = 4, last = 1, for = 3 }] }
"#;
const HALVES: &str =
    "sometimes_closed=[{ tables = '2-3', share = 0.5 }, { tables = 'garden', share = 0.5 }]";
const RUNS: u64 = 40;

fn room(settings: &[&str]) -> Scenario {
    Scenario::from_toml("room", ROOM)
        .unwrap()
        .with(settings)
        .unwrap()
}

fn simulated(scenario: &Scenario) -> Simulation {
    simulate(scenario, &runs(RUNS)).unwrap()
}

fn records(simulation: &Simulation) -> Vec<Record> {
    simulation.records().map(Result::unwrap).collect()
}

fn closed_in(scenario: &Scenario, run: u64) -> Vec<String> {
    let tables = Evening::open(scenario, 1, run).tables().into_iter();
    tables
        .filter(|table| table.closed)
        .map(|table| table.id)
        .collect()
}

fn closed_by_run(scenario: &Scenario) -> Vec<Vec<String>> {
    (0..RUNS).map(|run| closed_in(scenario, run)).collect()
}

fn assert_alike(one: &Scenario, other: &Scenario) {
    let (one, other) = (simulated(one), simulated(other));
    assert_eq!(json(&one), json(&other));
    assert_eq!(records(&one), records(&other));
    let charts = |result: &Simulation| json!(result.charts().unwrap());
    assert!(charts(&one) == charts(&other));
}

#[test]
fn a_share_of_one_is_closed_and_a_share_of_nought_is_no_key() {
    let groups = |share: u8| {
        format!(
            "sometimes_closed=[{{ tables = '2, 5', share = {share} }}, \
             {{ tables = ['garden', 'Bar', '5', '1'], share = {share} }}]"
        )
    };
    assert_alike(
        &room(&["closed=['1']", &groups(1)]),
        &room(&["closed=['1', '2', '5', 'garden', 'Bar']"]),
    );
    assert_alike(&room(&[&groups(0)]), &room(&[]));
}

#[test]
fn each_run_is_that_of_the_room_with_its_shut_tables_closed() {
    // The second has only walk-ins, and takes the engine's shortcut.
    let plain = [
        "bookings.per_hour=0",
        "seating.keep=[]",
        "tables.1.blocked=[]",
    ];
    for settings in [&[][..], &plain] {
        let open = room(settings);
        let scenario = open.with([HALVES]).unwrap();
        let all = records(&simulated(&scenario));
        for (run, closed) in (0..).zip(closed_by_run(&scenario)) {
            let night = open.with_closed(closed).unwrap();
            let own = Vec::from_iter(all.iter().filter(|record| record.run == run).cloned());
            for played in [&night, &scenario] {
                let mut evening = Evening::open(played, 1, run);
                evening.finish().unwrap();
                assert_eq!(evening.records(), own, "run {run}");
            }
        }
    }
}

#[test]
fn occupancy_is_of_the_tables_that_were_open() {
    let scenario = room(&[HALVES, "tables.1.blocked=[]"]);
    let simulation = simulated(&scenario);
    let mut seat_minutes = 0.0;
    for run in 0..RUNS {
        for table in Evening::open(&scenario, 1, run).tables() {
            seat_minutes += if table.closed {
                0.0
            } else {
                180.0 * f64::from(table.seats)
            };
        }
    }
    let mut guest_minutes = 0.0;
    for record in records(&simulation) {
        if let Some((seated, left)) = record.seated.zip(record.left) {
            guest_minutes += f64::from(record.size) * (left.min(180.0) - seated.min(180.0));
        }
    }
    let occupancy = simulation.metrics()[Metric::SeatOccupancy].value.unwrap();
    assert!((occupancy - guest_minutes / seat_minutes).abs() < 1e-9);
}

#[test]
fn groups_are_shut_by_their_shares_and_each_by_itself() {
    let scenario = room(&[
        HALVES,
        "sometimes_closed.0.share=0.2",
        "walk_ins.per_hour=0",
    ]);
    let mut nights = [0.0; 4];
    for run in 0..1000 {
        let closed = closed_in(&scenario, run);
        let is_shut = |id: &str| usize::from(closed.iter().any(|own| own == id));
        nights[is_shut("2") + 2 * is_shut("7")] += 1.0;
    }
    for (found, expected) in nights.into_iter().zip([400.0_f64, 100.0, 400.0, 100.0]) {
        assert!(
            (found - expected).abs() < 3.0 * expected.sqrt(),
            "{nights:?}"
        );
    }
}

#[test]
fn alternatives_have_the_same_closures_and_shifts_their_own() {
    let scenario = room(&[HALVES]);
    let other = scenario
        .with(["tables.0.count=6", "walk_ins.per_hour=3"])
        .unwrap();
    assert_eq!(closed_by_run(&scenario), closed_by_run(&other));

    let shifts = "shifts=[{ name = 'a' }, { name = 'b' }, { name = 'c', sometimes_closed = [{ tables = '6', share = 1 }] }]";
    let week = scenario.with([shifts]).unwrap();
    let [a, b, c] = ["a", "b", "c"].map(|name| closed_by_run(&week.shift(name).unwrap()));
    assert_ne!(a, b);
    let nights_with = |nights: &[Vec<String>], id: &str| {
        nights
            .iter()
            .filter(|closed| closed.iter().any(|own| own == id))
            .count()
    };
    assert_eq!([nights_with(&a, "6"), nights_with(&c, "6")], [0, c.len()]);
    assert!(nights_with(&c, "7") > 0);
    assert_eq!(
        simulated(&week).of_shift("c").unwrap().metrics(),
        simulated(&week.shift("c").unwrap()).metrics()
    );
}

#[test]
fn a_night_with_every_table_shut_seats_nobody() {
    let all = "sometimes_closed=[{ tables = 'main, garden', share = 0.5 }]";
    for scenario in [
        room(&[all]),
        room(&[
            all,
            "bookings.per_hour=0",
            "seating.keep=[]",
            "tables.1.blocked=[]",
        ]),
    ] {
        let simulation = simulated(&scenario);
        let closed = closed_by_run(&scenario);
        let mut shut_out = records(&simulation);
        shut_out.retain(|record| !closed[record.run as usize].is_empty());
        let is_lost =
            |record: &Record| matches!(record.outcome, Outcome::NoTable | Outcome::Declined);
        assert!(!shut_out.is_empty() && shut_out.iter().all(is_lost));
        assert!(maitre::stress(Some(&scenario), &runs(12)).unwrap().passed());
    }
}

struct ByWire;

impl Cluster for ByWire {
    fn run(&self, jobs: &[Job]) -> maitre::Result<Vec<JobTally>> {
        jobs.iter().map(sent_in_parts).collect()
    }
}

fn sent_in_parts(job: &Job) -> maitre::Result<JobTally> {
    let mut tallies = Vec::new();
    for part in job.split(3) {
        let tally = Job::from_bytes(&part.to_bytes())?.run(&maitre::Options::default())?;
        tallies.push(JobTally::from_bytes(&tally.to_bytes())?);
    }
    let last = tallies.pop().unwrap();
    tallies.into_iter().try_fold(last, JobTally::merge)
}

#[test]
fn the_key_travels_as_toml_as_json_and_in_a_job() {
    let week = room(&[
        HALVES,
        "shifts=[{ name = 'a' }, { name = 'b', sometimes_closed = [{ tables = '6', share = 0.3 }] }]",
    ]);
    let here = simulated(&week);
    let from_json = Scenario::from_json("room", &week.to_json()).unwrap();
    for text in [week.to_toml(), from_json.to_toml()] {
        let again = Scenario::from_toml("room", &text).unwrap();
        assert_eq!(simulated(&again).metrics(), here.metrics());
    }
    let there = simulate(&week, &runs(RUNS).cluster(ByWire)).unwrap();
    assert_eq!(json(&there), json(&here));
}

#[test]
fn an_actual_night_has_every_group_open() {
    let scenario = room(&["sometimes_closed=[{ tables = 'garden', share = 1 }]"]);
    assert_eq!(replay(&scenario, "0 8").unwrap().text().trim(), "7 0");
    let book = input("Time,Guests,Table\n19:00,8,8\n");
    let reading = Reading::default();
    assert!(
        maitre::check(&scenario, &book, None, &reading)
            .unwrap()
            .problems()
            .is_empty()
    );
    let tonight = maitre::simulate_book(&scenario, &book, &reading, &runs(1)).unwrap();
    assert_eq!(records(&tonight)[0].tables, ["8"]);
    assert!(
        tonight
            .html()
            .unwrap()
            .contains("taken to be open on this one")
    );

    let present = [Present::seated(8, 0.0, 60.0, &["7"])];
    let is_all_open = |present: &[Present]| {
        let evening = Evening::resume(&scenario, 1, 0, 10.0, present).unwrap();
        evening.tables().iter().all(|table| !table.closed)
    };
    assert!(is_all_open(&present) && !is_all_open(&[]));
}

#[test]
fn a_guest_file_meets_the_closures_of_the_first_run() {
    let certain = room(&["sometimes_closed=[{ tables = 'garden', share = 1 }]"]);
    assert_eq!(fates(&certain, "time,size\n0,8"), ["no-table 0"]);
    let scenario = room(&[HALVES]);
    let again = play(
        &scenario,
        &maitre::generate_guests(&scenario, 1, 0).unwrap(),
    );
    assert_eq!(
        records(&again),
        records(&simulate(&scenario, &runs(1)).unwrap())
    );
    assert!(again.warnings().texts().concat().contains("as in run 0"));
}

#[test]
fn reports_name_the_groups() {
    let scenario = room(&[HALVES]);
    let page = simulated(&scenario).html().unwrap();
    assert!(page.contains("tables 2 and 3 (50% of services)"));
    let swept = maitre::sweep(&scenario, &["sometimes_closed.1.share=0,1"], &[], &runs(2)).unwrap();
    assert!(
        swept
            .html()
            .unwrap()
            .contains("Share of services with the group garden shut")
    );
}

#[test]
fn a_fault_has_its_key_and_its_line() {
    let nine = format!("[{}]", "{ tables = '1', share = 0.1 }, ".repeat(9));
    for (value, key, problem) in [
        (
            "[{ tables = '1', share = 1.5 }]",
            ".0.share",
            "a share from 0 to 1",
        ),
        (
            "[{ tables = '1', share = -0.1 }]",
            ".0.share",
            "a share from 0 to 1",
        ),
        (
            "[{ tables = '1', share = nan }]",
            ".0.share",
            "a share from 0 to 1",
        ),
        ("[{ tables = '1' }]", ".0.share", "needs the key \"share\""),
        ("[{ share = 0.5 }]", ".0.tables", "needs the key \"tables\""),
        (
            "[{ tables = 'gardn', share = 0.5 }]",
            ".0.tables",
            "did you mean \"garden\"",
        ),
        (
            "[{ tables = 'Bar:2', share = 0.5 }]",
            ".0.tables",
            "only part of a shared table",
        ),
        (
            "[{ tables = '1', share = 0.5, day = 1 }]",
            ".0.day",
            "\"day\"",
        ),
        (
            "[{ tables = 'main, garden', share = 1 }]",
            ".0",
            "always closed",
        ),
        ("['garden']", ".0", "the keys tables, share"),
        ("{ tables = '1', share = 0.5 }", "", "a list such as"),
        (&nine, ".8", "8 groups at most"),
    ] {
        for before in ["\n\n", "[[shifts]]\nname = 'wed'\n"] {
            let text = format!("{ROOM}{before}sometimes_closed = {value}");
            let error = Scenario::from_toml("room", &text).unwrap_err();
            let found = error.faults()[0].key.clone().unwrap();
            assert!(
                found.ends_with(&format!("sometimes_closed{key}")),
                "{value}: {found}"
            );
            assert_says(Err::<(), _>(error), &["line 16", problem]);
        }
    }
}

#[test]
fn groups_follow_their_tables_through_edits() {
    let week = room(&[
        "shifts=[{ name = 'wed' }]",
        HALVES,
        &format!("shifts.wed.{HALVES}"),
    ]);
    let groups_after = |edit: Value| {
        let edit: FloorEdit = serde_json::from_value(edit).unwrap();
        let edited = week.with_floor_edit(&edit).unwrap();
        let edited = Scenario::from_toml("edited", &edited.to_toml()).unwrap();
        assert_eq!(
            edited.get("sometimes_closed"),
            edited.get("shifts.wed.sometimes_closed")
        );
        json!([0, 1].map(|group| edited.get(&format!("sometimes_closed.{group}.tables"))))
    };
    let section =
        |to: &str| json!({ "edit": "set", "ids": ["7", "8"], "key": "section", "value": to });
    assert_eq!(
        groups_after(json!({ "edit": "rename", "id": "3", "to": "X1" })),
        json!([["2", "X1"], "garden"])
    );
    assert_eq!(
        groups_after(json!({ "edit": "remove", "id": "2" })),
        json!([["3"], "garden"])
    );
    assert_eq!(groups_after(section("lawn")), json!(["2-3", ["lawn"]]));
    assert_eq!(groups_after(section("main")), json!(["2-3", []]));
    let shorter = room(&[HALVES, "combinations=[]", "tables.0.count=2"]);
    assert_eq!(shorter.get("sometimes_closed.0.tables"), Some(json!(["2"])));
}

#[test]
fn every_mix_keeps_the_tables_of_a_group() {
    let groups = "[{ tables = '2-3, garden', share = 0.5 }, { tables = '1, 4-6', share = 0 }]";
    let shifts =
        format!("shifts=[{{ name = 'a' }}, {{ name = 'b', sometimes_closed = {groups} }}]");
    let week = room(&[&shifts]);
    let shut_tables = |week: &Scenario| {
        let shut = week
            .with(["shifts.b.sometimes_closed.0.share=1"])
            .unwrap()
            .shift("b")
            .unwrap();
        let tables = Evening::open(&shut, 1, 0).tables().into_iter();
        Vec::from_iter(
            tables
                .filter(|table| table.closed)
                .map(|table| (table.id, table.seats)),
        )
    };
    let found = maitre::optimize(&week, &Search::default(), &runs(4)).unwrap();
    assert!(found.candidates().len() > 1);
    for finalist in found.candidates() {
        assert_eq!(shut_tables(&finalist.scenario), shut_tables(&week));
    }
}

#[test]
fn a_side_room_that_a_function_has_is_not_given_away() {
    let text = "version = 1\nservice = { opens = '18:00', last_arrival = '22:00' }\n\
        tables = [{ ids = '1-2', seats = 4 }, { ids = '31-33', seats = 4 }]\nsometimes_closed = [{ tables = '31-33', share = 0.4 }]\n\
        parties = [{ size = '1-4', share = 1, stay = 90 }]\nwalk_ins = { per_hour = 1 }";
    let room = maitre::Scenario::from_toml("room", text).unwrap();
    let answers = |guests_at_31: u32| {
        let till = crate::support::input(format!(
            "Order #,Opened,Paid,# of Guests,Table,Amount\n1,2026-03-13 18:30,2026-03-13 20:00,4,1,90\n\
             2,2026-03-13 18:40,2026-03-13 20:10,4,2,90\n3,2026-03-13 18:45,2026-03-13 21:30,{guests_at_31},31,300\n"
        ));
        let (reading, options) = (maitre::Reading::default(), maitre::Options::default());
        let quote = maitre::quote(&room, &till, &reading, "19:00", &[], &options).unwrap();
        let mut asked = maitre::Reseating::default();
        (asked.now, asked.add) = (Some("19:00".to_owned()), vec!["19:15 4".to_owned()]);
        let mut parties = Vec::from_iter(
            maitre::reseat(&room, &till, &reading, &asked, &options)
                .unwrap()
                .assignments(),
        );
        let caller = parties.pop().unwrap();
        assert!(parties.iter().all(|party| !party.tables.is_empty()));
        (quote.quotes()[3].wait.p80, caller.tables.len())
    };
    assert_eq!(answers(4), (Some(0.0), 1));
    assert_eq!(answers(12), (Some(60.0), 0));
}
