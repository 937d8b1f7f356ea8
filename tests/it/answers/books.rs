//! "No problems" and "Yes" are said only of what was tested.

use maitre::{
    Check, Illustrated, Input, Metric, Reading, Reception, Report, Scenario, Simulation, Starter,
    generate_guests, generate_requests,
};
use proptest::collection::{btree_set, vec};
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::support::{
    Texts, added, assert_says, example, input, json, number, play, prose, records, replay, room,
    runs, seeded,
};

const TONIGHT: &str = include_str!("../../../scenarios/tonight.csv");
const AFTER_CLOSING: &str = include_str!("../../answers/after-closing.csv");
const ALL_DAY: [&str; 2] = ["service.opens=00:00", "service.last_arrival=23:59"];

fn floor(name: &str) -> Scenario {
    Scenario::load(format!("tests/answers/{name}.toml")).unwrap()
}

fn check(scenario: &Scenario, list: &str) -> Check {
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

fn waits(scenario: &Scenario, list: &str) -> Vec<Option<f64>> {
    let replayed = replay(scenario, list).unwrap();
    replayed
        .assignments()
        .map(|assignment| assignment.wait)
        .collect()
}

fn add(scenario: &Scenario, list: &str, request: &str) -> maitre::Result<maitre::Replay> {
    maitre::replay(scenario, &input(list), &Reading::default(), &[request])
}

fn answer(scenario: &Scenario, list: &str, request: &str) -> String {
    added(&add(scenario, list, request).unwrap()).concat()
}

fn around(scenario: &Scenario, list: &str) -> Simulation {
    maitre::simulate_book(scenario, &input(list), &Reading::default(), &runs(200)).unwrap()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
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

fn answers_pass(scenario: &Scenario, list: &str, answers: &str) -> bool {
    let answers = input(answers);
    let checked = maitre::check(scenario, &input(list), Some(&answers), &Reading::default());
    checked.unwrap().passed()
}

/// Of its stay, which is how finely an export is read.
fn whole_seconds(record: &maitre::Record) -> i64 {
    let minutes = record.left.unwrap() - record.seated.unwrap();
    (minutes * 60_000.0).round() as i64 / 1000
}

/// Everything that maitre writes about one run, read again.
fn assert_reads_back(scenario: &Scenario) {
    let drawn = maitre::simulate(scenario, &runs(1)).unwrap();
    let guests = generate_guests(scenario, 1, 0).unwrap();
    assert_eq!(
        records(&play(scenario, &guests)),
        records(&drawn),
        "{guests}"
    );

    let requests = generate_requests(scenario, 1, 0).unwrap();
    let replayed = replay(scenario, &requests).unwrap();
    let wish = |record: maitre::Result<maitre::Record>| {
        let record = record.unwrap();
        [record.section, record.kind]
    };
    assert!(
        replayed.records().map(wish).eq(drawn.records().map(wish)),
        "{requests}"
    );
    assert!(
        answers_pass(scenario, &requests, &replayed.text()),
        "{}",
        replayed.text()
    );

    let again = replay(scenario, replayed.csv()).unwrap();
    for (first, second) in replayed.assignments().zip(again.assignments()) {
        // An export is read with a closing time, and no floor here closes within two hours.
        if first.start.is_some_and(|start| start <= 120.0) {
            assert_eq!((first.start, first.tables), (second.start, second.tables));
        }
    }
    assert_eq!(again.assignments().count(), replayed.assignments().count());

    let mut written = Vec::new();
    drawn.write_records(&mut written, &runs(1)).unwrap();
    let seatings = |records: &mut dyn Iterator<Item = maitre::Result<maitre::Record>>| -> Vec<_> {
        let seated = records
            .map(Result::unwrap)
            .filter(|record| record.seated.is_some());
        seated
            .map(|record| {
                json!([
                    record.seated,
                    whole_seconds(&record),
                    record.size,
                    record.tables
                ])
            })
            .collect()
    };
    let again = replay(scenario, &written).unwrap();
    assert_eq!(
        seatings(&mut again.records()),
        seatings(&mut drawn.records())
    );
}

#[test]
fn odd_names_read_back() {
    for name in ["odd-text", "padded-section"] {
        assert_reads_back(&floor(name));
        assert_eq!(floor(name).warnings().texts(), [""; 0]);
    }
    assert_reads_back(&example("friday"));
}

#[test]
fn a_replayed_export_passes_check_as_it_was_seated() {
    let list = "date,time,size\n2026-03-13,19:00,4\n2026-03-13,19:30,2";
    let seated = replay(&floor("one"), list).unwrap().csv();
    let checked = check(&floor("one"), &seated);
    assert_has(&checked.text(), "No problems in 2 bookings");
    assert_eq!(checked.warnings().texts(), [""; 0]);
    assert_eq!(waits(&floor("one"), &seated), [Some(0.0); 2]);
}

#[test]
fn records_of_several_runs_are_not_taken_for_one_night() {
    let bistro = example("bistro");
    let drawn = maitre::simulate(&bistro, &runs(3)).unwrap();
    let mut written = Vec::new();
    drawn.write_records(&mut written, &runs(1)).unwrap();
    assert_says(replay(&bistro, &written), &["several runs", "--where"]);
    let mut reading = Reading::default();
    reading.filters = vec!["run=1".to_owned()];
    let again = maitre::replay(&bistro, &input(&written), &reading, &[]).unwrap();
    let rows = records(&drawn);
    let seated = rows
        .iter()
        .filter(|row| row["run"] == "1" && row["outcome"] == "seated");
    let sizes: Vec<f64> = seated.map(|row| number(row, "size")).collect();
    let sizes_again: Vec<f64> = again.assignments().map(|row| f64::from(row.size)).collect();
    assert_eq!(sizes_again, sizes);
}

fn awkward_name() -> impl Strategy<Value = String> {
    let pieces = vec![
        "a",
        "b",
        "1",
        "2",
        "#",
        " # ",
        " ",
        "  ",
        ";",
        ",",
        "\"",
        "'",
        "_",
        "-",
        "=",
        "+",
        "|",
        "/",
        "\u{a0}",
        "É",
        "None",
        "NA",
        "any",
        "pm",
        "Impossible",
        "Table",
        "0.5",
    ];
    vec(select(pieces), 1..4).prop_map(|pieces| pieces.concat())
}

prop_compose! {
    fn awkward_floor()(
        ids in btree_set(awkward_name(), 4), sections in vec(awkward_name(), 2), kinds in vec(awkward_name(), 2),
    ) -> String {
        let ids = Vec::from_iter(ids);
        let row = |row: usize| json!({
            "ids": ids[2 * row..][..2], "seats": 2, "join": { "max": 2 }, "section": sections[row], "kind": kinds[row],
        });
        let scenario = json!({
            "version": 1,
            "service": { "opens": "18:00", "last_arrival": "22:00", "last_seating": "22:00" },
            "tables": [row(0), row(1)],
            "parties": [{ "size": "1-4", "share": 1, "stay": 30 }],
            "preferences": {
                "section": { &sections[0]: 1, &sections[1]: 1 },
                "kind": { &kinds[0]: 1, &kinds[1]: 1, "any": 2 },
            },
            "walk_ins": { "per_hour": 5 },
        });
        scenario.to_string()
    }
}

/// A row of an export on a floor of [`TABLES`].
#[derive(Clone, Debug)]
struct Booking {
    day: u8,
    /// After opening.
    minutes: u32,
    size: u32,
    tables: Option<&'static str>,
    stay: Option<u32>,
    has_walked_in: bool,
}

const TABLES: [&str; 8] = ["1", "2", "3", "1+2", "2+3", "11", "12", "20"];

/// The rules of a random scenario, in minutes after opening.
#[derive(Clone, Debug)]
struct House {
    opens: u32,
    last_arrival: u32,
    last_seating: Option<u32>,
    reset: u32,
    pacing: Option<u32>,
    block: Option<u32>,
    keeps_table_20: bool,
}

impl House {
    fn scenario(&self) -> Scenario {
        let scenario = json!({
            "version": 1,
            "service": {
                "opens": format!("{:02}:00", self.opens / 60), "last_arrival": self.last_arrival,
                "last_seating": self.last_seating, "reset": self.reset,
            },
            "tables": [
                { "ids": "1-3", "seats": 2, "join": { "max": 2 } },
                { "ids": "11-12", "seats": 4, "min_party": 2, "blocked": self.block.map(|start| [[start, start + 60]]) },
                { "ids": ["20"], "seats": 4, "walk_ins_only": self.keeps_table_20 },
            ],
            "parties": [{ "size": "1-4", "stay": 90 }],
            "bookings": { "pacing": self.pacing },
        });
        Scenario::from_json("house", &scenario.to_string()).unwrap()
    }

    fn export(&self, bookings: &[Booking]) -> String {
        let mut text = "Date,Time,Guests,Table,Duration (minutes),Source\n".to_owned();
        for booking in bookings {
            let clock = self.opens + booking.minutes;
            text += &format!(
                "2026-03-{},{:02}:{:02},{},{},{},{}\n",
                u32::from(booking.day) + clock / 1440,
                clock / 60 % 24,
                clock % 60,
                booking.size,
                booking.tables.unwrap_or_default(),
                booking
                    .stay
                    .map(|stay| stay.to_string())
                    .unwrap_or_default(),
                if booking.has_walked_in {
                    "walk-in"
                } else {
                    "phone"
                },
            );
        }
        text
    }
}

prop_compose! {
    fn house()(
        is_all_day: bool, margin in weighted(0.5, 0..60_u32), reset in 0..15_u32,
        pacing in weighted(0.4, 3..9_u32), block in weighted(0.4, 0..200_u32), keeps_table_20: bool,
    ) -> House {
        let opens = if is_all_day { 0 } else { 18 * 60 };
        let last_arrival = if is_all_day { 1439 } else { 240 };
        let last_seating = margin.map(|margin| last_arrival + margin - 15);
        House { opens, last_arrival, last_seating, reset, pacing, block, keeps_table_20 }
    }
}

prop_compose! {
    /// On a floor that is open all day, they crowd around midnight.
    fn booking(house: &House)(
        day in 13..15_u8, minutes in (0..52_u32, Just(house.opens)).prop_map(|(fives, opens)| match opens {
            0 => (1320 + 5 * fives) % 1440,
            _ => 5 * fives,
        }),
        size in 1..5_u32, tables in weighted(0.35, select(&TABLES[..])), stay in weighted(0.3, 30..200_u32),
        has_walked_in in prop::bool::weighted(0.2),
    ) -> Booking {
        Booking { day, minutes, size, tables, stay, has_walked_in }
    }
}

fn house_and_bookings() -> impl Strategy<Value = (House, Vec<Booking>)> {
    house().prop_flat_map(|house| {
        (vec(booking(&house), 1..16), Just(house)).prop_map(|(rows, house)| (house, rows))
    })
}

/// Drops the first faulted row until `check` passes the rest, which gives books that are as full as it allows.
fn mended(house: &House, mut bookings: Vec<Booking>) -> Vec<Booking> {
    let scenario = house.scenario();
    while !bookings.is_empty()
        && let Some(problem) = check(&scenario, &house.export(&bookings))
            .problems()
            .first()
    {
        bookings.remove(problem.line - 2);
    }
    bookings
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    #[ignore = "slow"]
    fn whatever_is_written_reads_back_the_same(text in awkward_floor()) {
        let scenario = Scenario::from_json("awkward", &text);
        // Names that are blank, or alike but for case and spacing, are refused.
        prop_assume!(scenario.is_ok());
        assert_reads_back(&scenario.unwrap());
    }

    #[test]
    #[ignore = "slow"]
    fn check_passes_only_what_replay_seats_on_time((house, bookings) in house_and_bookings()) {
        let bookings = mended(&house, bookings);
        prop_assume!(!bookings.is_empty());
        let replayed = replay(&house.scenario(), house.export(&bookings)).unwrap();
        prop_assert_eq!(replayed.assignments().count(), bookings.len());

        let mut uses: Vec<(String, std::ops::Range<u32>)> = Vec::new();
        for assignment in replayed.assignments() {
            prop_assert_eq!(assignment.wait, Some(0.0));
            let row = &bookings[assignment.line.unwrap() - 2];
            prop_assert!(row.minutes <= house.last_arrival.min(house.last_seating.unwrap_or(u32::MAX)));
            let in_slot = |other: &&Booking| !other.has_walked_in && other.day == row.day && other.minutes / 15 == row.minutes / 15;
            let covers: u32 = bookings.iter().filter(in_slot).map(|other| other.size).sum();
            prop_assert!(house.pacing.is_none_or(|most| covers <= most));

            let start = u32::from(row.day) * 1440 + row.minutes;
            let span = start..start + row.stay.unwrap_or(90) + house.reset;
            for table in assignment.tables {
                prop_assert!(table != "20" || !house.keeps_table_20 || row.has_walked_in);
                let clashes = |(other, theirs): &(String, std::ops::Range<u32>)| *other == table && theirs.start < span.end && span.start < theirs.end;
                prop_assert!(!uses.iter().any(clashes));
                uses.push((table, span.clone()));
            }
        }
    }

    #[test]
    #[ignore = "slow"]
    fn what_a_caller_is_offered_passes_check((house, mut bookings) in house_and_bookings()) {
        for booking in &mut bookings {
            booking.day = 13;
        }
        let caller = bookings.remove(0);
        let bookings = mended(&house, bookings);
        prop_assume!(!bookings.is_empty());
        let scenario = house.scenario();
        let clock = house.opens + caller.minutes;
        let request = format!("{}:{:02} {}", clock / 60 % 24, clock % 60, caller.size);
        let offer = add(&scenario, &house.export(&bookings), &request).unwrap().assignments().last().unwrap();
        let start = offer.start.map_or(caller.minutes, |start| start as u32);
        prop_assert!(start == caller.minutes || start.is_multiple_of(15));

        let newcomer = Booking { minutes: start, tables: None, stay: None, has_walked_in: false, ..caller };
        let with_caller = house.export(&[bookings, vec![newcomer]].concat());
        prop_assert_eq!(check(&scenario, &with_caller).passed(), offer.start.is_some());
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
