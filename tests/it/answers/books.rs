//! "No problems" and "Yes" are said only of what was tested.

use maitre::{
    Check, Illustrated, Input, Metric, Reading, Reception, Report, Scenario, Simulation, Starter,
    generate_guests,
};
use serde_json::json;

use super::reading_back::answers_pass;
use crate::support::{Texts, added, assert_says, example, input, json, prose, replay, room, runs};

const TONIGHT: &str = include_str!("../../../scenarios/tonight.csv");
const AFTER_CLOSING: &str = include_str!("../../answers/after-closing.csv");
const ALL_DAY: [&str; 2] = ["service.opens=00:00", "service.last_arrival=23:59"];

pub(super) fn floor(name: &str) -> Scenario {
    Scenario::load(format!("tests/answers/{name}.toml")).unwrap()
}

pub(super) fn check(scenario: &Scenario, list: &str) -> Check {
    maitre::check(scenario, &input(list), None, &Reading::default()).unwrap()
}

/// Each problem as its line and rule.
fn problems(scenario: &Scenario, list: &str) -> Vec<String> {
    let found = check(scenario, list);
    let problems = found.problems().iter();
    problems
        .map(|problem| format!("{} {}", problem.line, problem.rule))
        .collect()
}

pub(super) fn waits(scenario: &Scenario, list: &str) -> Vec<Option<f64>> {
    let replayed = replay(scenario, list).unwrap();
    replayed
        .assignments()
        .map(|assignment| assignment.wait)
        .collect()
}

pub(super) fn add(
    scenario: &Scenario,
    list: &str,
    request: &str,
) -> maitre::Result<maitre::Replay> {
    maitre::replay(scenario, &input(list), &Reading::default(), &[request])
}

fn answer(scenario: &Scenario, list: &str, request: &str) -> String {
    added(&add(scenario, list, request).unwrap()).concat()
}

fn around(scenario: &Scenario, list: &str) -> Simulation {
    maitre::simulate_book(scenario, &input(list), &Reading::default(), &runs(200)).unwrap()
}

#[track_caller]
pub(super) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{text}");
}

#[test]
fn rows_without_tables_are_tested() {
    let list = include_str!("../../answers/overbooked.csv");
    assert_eq!(problems(&floor("one"), list), ["3 no-table", "4 no-table"]);
    assert_eq!(
        problems(&floor("one"), "19:00 4\n20:00 4\n20:30 4"),
        ["2 no-table"]
    );
    let named_later = "time,size,table\n19:00,2,\n19:30,2,1";
    assert_eq!(problems(&floor("one"), named_later), ["2 no-table"]);
}

#[test]
fn the_hours_are_tested() {
    assert_eq!(
        problems(&floor("room"), AFTER_CLOSING),
        ["3 after-last-seating"]
    );
    assert_eq!(
        problems(&floor("room"), "time,size\n21:00,2\n21:15,2"),
        ["3 after-last-arrival"]
    );
}

#[test]
fn pacing_and_tables_kept_for_walk_ins_bind_only_bookings() {
    let bistro = example("bistro").with(["bookings.pacing=3"]).unwrap();
    let list = |source| format!("time,size,table,source\n19:00,2,1,phone\n19:10,2,C1,{source}");
    assert_eq!(
        problems(&bistro, &list("phone")),
        ["3 walk-ins-only", "3 over-pacing"]
    );
    assert!(check(&bistro, &list("walk-in")).passed());

    let counter = room("{ ids = '1', seats = 2, walk_ins_only = true }", &[]);
    let list = |source| format!("time,size,status,source\n19:00,2,confirmed,{source}");
    assert_eq!(problems(&counter, &list("phone")), ["2 walk-ins-only"]);
    assert!(check(&counter, &list("walk-in")).passed());
}

#[test]
fn blocks_minimums_joins_and_resets_are_tested_with_and_without_tables() {
    let bistro = example("bistro");
    let named = "time,size,table\n18:00,6,20\n21:00,2,20\n18:00,4,1+3\n18:00,2,5\n19:42,2,5";
    assert_eq!(
        problems(&bistro, named),
        [
            "2 blocked",
            "3 not-a-setup",
            "4 not-a-setup",
            "6 double-booked"
        ]
    );
    let one = room(
        "{ ids = '1', seats = 4, min_party = 3, blocked = [['18:00', '19:00']] }",
        &["service.reset=5"],
    );
    assert_eq!(
        problems(&one, "time,size\n18:30,4\n19:00,4\n20:30,4\n23:00,2"),
        ["2 no-table", "4 no-table", "5 fits-nowhere"]
    );
}

#[test]
fn a_table_is_not_promised_twice_across_midnight() {
    let named = include_str!("../../answers/all-day.csv");
    let unnamed = "date,time,size\n2026-03-13,23:30,2\n2026-03-14,00:15,2";
    let one = room("{ ids = '1', seats = 2 }", &ALL_DAY);
    assert_eq!(problems(&one, named), ["3 double-booked"]);
    assert_eq!(problems(&one, unnamed), ["3 no-table"]);
    assert_eq!(waits(&one, named), [Some(0.0), Some(45.0)]);
    assert!(check(&one, &named.replace("03-14", "03-15")).passed());

    let two = room("{ ids = '1-2', seats = 2 }", &ALL_DAY);
    assert!(check(&two, &named.replace("23:30,2,1", "23:30,2,")).passed());

    let cleaned = room(
        "{ ids = '1', seats = 2, blocked = [['00:00', '05:00']] }",
        &ALL_DAY,
    );
    assert_eq!(
        problems(&cleaned, &named.replace("00:15", "12:00")),
        ["2 blocked"]
    );
}

#[test]
fn no_problems_says_what_was_tested_and_what_was_not() {
    let text = prose(&check(&example("bistro"), TONIGHT));
    assert_has(
        &text,
        "The test looked at the hours, pacing, table sizes, tables kept for walk-ins, blocks,",
    );
    assert_has(&text, "It did not look at late guests, longer stays");
    assert!(!check(&floor("one"), "19:00 2").text().contains("pacing"));

    let history = "time,size,table,seated\n19:00,2,1,19:00\n20:00,2,1,20:30";
    assert_has(
        &prose(&check(&floor("one"), history)),
        "the booked times of 1 party that sat at another time",
    );

    let mut reading = Reading::default();
    reading.date = Some("2026-03-14".to_owned());
    let list = Input::open("tests/answers/all-day.csv").unwrap();
    let one = room("{ ids = '1', seats = 2 }", &ALL_DAY);
    let one_date = maitre::check(&one, &list, None, &reading).unwrap();
    assert_has(&prose(&one_date), "dates that were left out");
}

#[test]
fn an_added_time_is_the_one_within_the_service() {
    let bistro = example("bistro");
    let right = answer(&bistro, TONIGHT, "19:30 6");
    assert_has(&right, "Not at 19:30. The next time for 6 is 20:45");
    for request in [
        "7:30 6",
        "07:30 6",
        "7:30 pm 6",
        "1930 6",
        "730 6",
        "19.30 6",
        "7.30 6",
    ] {
        assert_eq!(answer(&bistro, TONIGHT, request), right, "{request}");
    }
    assert_has(&answer(&bistro, TONIGHT, "7:30 am 6"), "No: 07:30 is after");
    assert_says(add(&bistro, TONIGHT, "5:00 2"), &["before opening"]);
    assert_says(add(&bistro, TONIGHT, "1700 2"), &["before opening"]);
    assert_eq!(
        waits(&floor("one"), "19:00 2\n7:30 2"),
        [Some(0.0), Some(60.0)]
    );
}

#[test]
fn an_added_request_is_held_to_the_house_rules() {
    let bistro = example("bistro");
    for request in ["23:45 2", "11:45 2", "2345 2"] {
        assert_eq!(
            answer(&bistro, TONIGHT, request),
            "No: 23:45 is after the last seating, at 22:00."
        );
    }
    assert_has(
        &answer(&bistro, TONIGHT, "21:45 2"),
        "after the last arrival",
    );
    assert_has(
        &answer(&bistro, TONIGHT, "19:00 2"),
        "Not at 19:00: this party brings the 19:00 slot to 14 covers, and the pacing allows 12.",
    );
    assert_has(
        &answer(&bistro, TONIGHT, "19:00 2 - counter"),
        "No: nothing that can be booked",
    );
    let refused = add(&bistro, TONIGHT, "23:45 2").unwrap();
    assert_eq!(refused.metrics()[Metric::Covers].value, Some(53.0));
}

#[test]
fn the_next_time_is_a_slot_that_can_be_booked() {
    let one = floor("one");
    assert_has(
        &answer(&one, "19:07 2", "19:30 2"),
        "The next time for 2 is 20:45",
    );
    assert_has(
        &answer(&one, "20:07 2", "20:30 2"),
        "No, not at 20:30. No later time",
    );
    let paced = one
        .with([r#"bookings.pacing={ "17:00" = 4, "20:45" = 0, "21:00" = 4 }"#])
        .unwrap();
    assert_has(
        &answer(&paced, "19:07 2", "19:30 2"),
        "The next time for 2 is 21:00",
    );
}

#[test]
fn a_yes_says_what_it_left_out() {
    let list = "time,size,table\n19:00,lots,1\n21:00,2,1";
    let yes = answer(&floor("one"), list, "19:00 2");
    assert_has(
        &yes,
        "Yes: 2 at 19:00 can have table 1. The test looked at the hours",
    );
    assert_has(&yes, "It did not look at 1 row that could not be used");
    assert_has(
        &prose(&add(&floor("one"), list, "19:00 2").unwrap()),
        "It did not look at 1 row",
    );
}

#[test]
fn reception_reads_the_evening_and_says_what_goes_against_the_rules() {
    let one = floor("one");
    let mut reception = Reception::new(&one).unwrap();
    let mut book = |request| {
        let answer = reception.book(request).unwrap().unwrap();
        let warnings: Vec<String> = reception
            .warnings()
            .iter()
            .map(ToString::to_string)
            .collect();
        format!("{answer} {}", warnings.concat())
    };
    assert_eq!(book("8:30 2"), "1 0 ");
    assert_has(
        &book("21:00 2"),
        "1 60 this party must wait until 22:00, which is after the last",
    );
    assert_has(&book("23:45 2"), "1 0 23:45 is after the last seating");
}

#[test]
fn a_booking_on_a_table_blocked_all_night_has_no_table() {
    let tables =
        "{ ids = '1', seats = 2, blocked = [['18:00', '01:51']] }, { ids = '2', seats = 2 }";
    let settings = ["service.last_arrival=22:00", "parties.0.spend=10"];
    let open_ended = room(tables, &settings);
    let closing = open_ended.with(["service.last_seating=22:30"]).unwrap();
    for scenario in [open_ended, closing] {
        let replayed = replay(&scenario, "time,size,table\n19:00,2,1\n19:00,2,2").unwrap();
        assert_has(
            &prose(&replayed),
            "1 of 2 parties can sit on time and 1 has no table tonight.",
        );
        assert_eq!(replayed.metrics()[Metric::Revenue].value, Some(20.0));
        assert_eq!(replayed.metrics()[Metric::Lost].value, Some(1.0));
        assert!(!replayed.html().unwrap().contains("Nobody was lost"));
    }
}

#[test]
fn the_classic_list_knows_no_closing_but_is_told_of_it() {
    let replayed = replay(&floor("one"), "21:00 2\n21:00 2").unwrap();
    assert_eq!(replayed.text(), "1 0\n1 90\n");
    assert_has(
        &replayed.warnings().texts().concat(),
        "line 2: this party must wait until 22:30",
    );

    let table = "time,size\n21:00,2\n21:00,2";
    let answers = replay(&floor("one"), table).unwrap().text();
    assert_eq!(answers, "1 0\nImpossible\n");
    assert!(answers_pass(&floor("one"), table, &answers));
}

#[test]
fn a_booking_after_closing_is_sent_away_and_does_not_wait() {
    let tonight = around(&floor("room"), AFTER_CLOSING);
    assert_has(
        &prose(&tonight),
        "The party of 4 at 22:30 (line 3) is sent away",
    );
    let booking = &json(&tonight)["bookings"][1];
    assert_eq!(
        json!([
            booking["sent_away"],
            booking["waited_share"],
            booking["lost_share"]
        ]),
        json!(["after-last-seating", 0.0, 1.0])
    );
    assert_has(
        &prose(&around(&floor("room"), "19:00 30")),
        "is sent away: nothing",
    );
}

#[test]
fn a_planned_length_leaves_the_true_stay_random() {
    let bistro = example("bistro");
    let planned = |line: &str| match line.split_once(',').unwrap().1.parse::<usize>() {
        Ok(size) => format!("{line},{}\n", [100, 115, 130, 145][(size - 1) / 2]),
        Err(_) => format!("{line},HEADER\n"),
    };
    let list: String = TONIGHT.lines().map(planned).collect();
    let right = json(&around(&bistro, TONIGHT))["bookings"].take();
    for header in ["Duration", "stay"] {
        let tonight = around(&bistro, &list.replace("HEADER", header));
        assert_eq!(json(&tonight)["bookings"], right, "{header}");
    }
    let frozen = around(&bistro, &generate_guests(&bistro, 1, 0).unwrap());
    assert_has(&frozen.warnings().texts().concat(), "holds on every night");
}

#[test]
fn a_guest_file_says_that_it_is_run_once() {
    let guests = input("time,size\n19:00,2");
    let warnings = |count| {
        let played = maitre::simulate_guests(&floor("one"), &guests, &runs(count));
        played.unwrap().warnings().texts().concat()
    };
    assert_has(&warnings(200), "once and not 200 times");
    assert_eq!(warnings(1), "");
}

#[cfg(feature = "cli")]
#[test]
fn the_command_says_so_even_of_the_default_number_of_runs() {
    let warnings = |flags: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_maitre"));
        command.args([
            "simulate",
            "scenarios/bistro.toml",
            "--guests",
            "scenarios/tonight.csv",
        ]);
        String::from_utf8(command.args(flags).output().unwrap().stderr).unwrap()
    };
    assert_has(&warnings(&["--runs", "1000"]), "run once");
    assert_eq!(warnings(&[]), "");
}

#[test]
fn a_starter_takes_any_size_that_its_floor_can_seat() {
    for (tables, largest) in [("4x4,1x10", 10), ("2x2,1x20", 20), ("1x60", 60), ("3x4", 8)] {
        let mut starter = Starter::default();
        starter.tables = tables.to_owned();
        let scenario = Scenario::from_toml("init", &starter.scenario().unwrap().to_toml()).unwrap();
        for size in 1..=largest {
            let list = format!("19:00 {size}");
            assert!(check(&scenario, &list).passed(), "{tables}: {size}");
            let revenue = replay(&scenario, list).unwrap().metrics()[Metric::Revenue].value;
            assert_eq!(revenue, Some(30.0 * f64::from(size)));
        }
        assert_eq!(
            problems(&scenario, &format!("19:00 {}", largest + 1)),
            ["1 fits-nowhere"]
        );
    }
}

#[test]
fn named_tables_that_do_not_suit_a_party_are_warned_of() {
    let bistro = example("bistro");
    let list = input(
        "time,size,table,status\n19:00,8,1,Confirmed\n19:00,2,C1,Confirmed\n19:00,4,2+3,Confirmed\n",
    );
    let reading = Reading::default();
    let replayed = maitre::replay(&bistro, &list, &reading, &[]).unwrap();
    let simulated = maitre::simulate_book(&bistro, &list, &reading, &runs(2)).unwrap();
    assert_has(
        &simulated.warnings().texts()[1],
        "line 3: table C1 is kept for walk-ins",
    );
    for warnings in [replayed.warnings().texts(), simulated.warnings().texts()] {
        assert_has(&warnings[0], "line 2: table 1 does not suit a party of 8");
        assert!(!warnings.concat().contains("does not suit a party of 4"));
    }
}

#[test]
fn four_digits_with_a_leading_zero_are_a_clock_time() {
    let late = room("{ ids = '1', seats = 4 }", &[]);
    let replayed =
        maitre::replay(&late, &input("18:00 2"), &Reading::default(), &["0030 2"]).unwrap();
    assert_has(&added(&replayed)[0], "Yes: 2 at 00:30");
}
