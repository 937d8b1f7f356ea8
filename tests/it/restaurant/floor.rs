//! Shared tables, closed tables, the order of sections, sittings and overbooking.

use maitre::{Check, Metric, Reading, Report, Scenario, Search};

use crate::support::{assert_says, fates, input, json, play, prose, records, replay, room, runs};

const BAR: &str = "{ ids = ['Bar'], seats = 8, shared = true, max_party = 4, section = 'bar' }";
const EXPORT: &str = "Reservation Time,Party Size,Table\n";

fn bar_and(tables: &str, settings: &[&str]) -> Scenario {
    room(&format!("{BAR}, {tables}"), settings)
}

fn check(scenario: &Scenario, rows: &str) -> Check {
    maitre::check(
        scenario,
        &input(format!("{EXPORT}{rows}")),
        None,
        &Reading::default(),
    )
    .unwrap()
}

fn broken(check: &Check) -> Vec<String> {
    let problems = check.problems().iter();
    problems
        .map(|problem| format!("{} {}", problem.line, problem.rule))
        .collect()
}

/// For each request, the time that it was booked for, or its outcome.
fn booked(scenario: &Scenario, requests: &str) -> Vec<String> {
    let mut guests = "time,size,source,order\n".to_owned();
    for (order, request) in requests.split(' ').enumerate() {
        guests += &format!("{request},booked,{order}\n");
    }
    let rows = records(&play(scenario, &guests));
    let answer = |row: &crate::support::Row| match row["outcome"].as_str() {
        "declined" => "declined".to_owned(),
        _ => format!("{} waits {}", row["booked_for"], row["wait"]),
    };
    rows.iter().map(answer).collect()
}

#[test]
fn a_party_takes_the_shortest_stretch_from_its_low_end() {
    let guests = "time,size,stay\n0,3,10\n0,3,90\n20,2,90\n21,1,90\n22,3,5\n23,5,5";
    assert_eq!(
        fates(&room(BAR, &[]), guests),
        [
            "Bar:1-3 0",
            "Bar:4-6 0",
            "Bar:7-8 0",
            "Bar:1 0",
            "Bar:2-4 68",
            "no-table 0"
        ]
    );
}

#[test]
fn a_stretch_may_cross_from_one_word_of_seats_to_the_next() {
    let scenario = room(
        "{ ids = '1-60', seats = 1 }, { ids = ['C'], seats = 70, shared = true }",
        &[],
    );
    let guests = "time,size\n0,20\n1,20\n2,20\n3,10\n4,2";
    assert_eq!(
        fates(&scenario, guests),
        [
            "C:1-20 0",
            "C:21-40 0",
            "C:41-60 0",
            "C:61-70 0",
            "C:1-2 86"
        ]
    );
}

#[test]
fn fill_goes_before_the_best_fit() {
    let guests = "time,size\n0,2\n1,2";
    let four = "{ ids = [1], seats = 4 }";
    assert_eq!(
        fates(&bar_and(four, &[]), guests),
        ["Bar:1-2 0", "Bar:3-4 0"]
    );
    assert_eq!(
        fates(&bar_and(four, &["seating.fill=['main']"]), guests),
        ["1 0", "Bar:1-2 0"]
    );
}

#[test]
fn closed_tables_part_their_neighbours_and_max_party_limits_joins() {
    let row = "{ ids = '1-6', seats = 2, join = { max = 3 }, max_party = 4 }";
    let scenario = room(row, &["closed=['2', '5-6']"]);
    assert_eq!(fates(&scenario, "time,size\n0,4\n1,4"), ["3+4 0", "3+4 89"]);
    assert_eq!(fates(&room(row, &[]), "time,size\n0,5"), ["no-table 0"]);
}

#[test]
fn occupancy_counts_a_shared_table_once_and_a_closed_one_not_at_all() {
    let scenario = bar_and("{ ids = '1-3', seats = 6 }", &["closed=['2-3']"]);
    let played = play(&scenario, "time,size,stay\n0,2,480\n0,5,240");
    let value = |metric| played.metrics()[metric].value.unwrap();
    assert_eq!(value(Metric::TableOccupancy), (0.25 + 0.5) / 2.0);
    assert_eq!(value(Metric::SeatOccupancy), (2.0 + 2.5) / 14.0);
}

#[test]
fn keys_that_make_no_sense_are_refused() {
    let scenario = bar_and("{ ids = '1-2', seats = 4, min_party = 2 }", &[]);
    for (setting, words) in [
        ("closed=['mian']", "did you mean \"main\""),
        ("closed=['Bar', '1-2']", "every table is closed"),
        ("closed=['Bar:3']", "only part of a shared table"),
        ("seating.fill=['bar', 'Bar']", "given twice"),
        ("seating.fill=['patio']", "unknown section"),
        ("tables.0.join.max=2", "cannot be joined"),
        ("tables.1.walk_ins_only=3", "from 0 to 2"),
        ("tables.1.max_party=1", "from 2 to 1000"),
        ("tables.1.ids=['Bar:2']", "duplicate table id"),
        (
            "combinations=[{ tables = ['Bar', '1'], seats = 12 }]",
            "cannot be combined",
        ),
        ("bookings.times=['12:00']", "outside the hours"),
        ("bookings.overbook=-1", "a whole number"),
    ] {
        assert_says(scenario.with([setting]), &[words]);
    }
}

#[test]
fn a_shorter_row_keeps_its_other_keys_valid() {
    let row = "{ ids = '1-6', seats = 2, walk_ins_only = 3 }";
    let tables = bar_and(
        row,
        &["closed=['2-4']", "tables.1.count=2", "tables.0.count=2"],
    )
    .tables();
    let shown: Vec<_> = tables
        .iter()
        .map(|table| {
            (
                table.id.as_str(),
                table.seats,
                table.shared,
                table.closed,
                table.walk_ins_only,
            )
        })
        .collect();
    assert_eq!(
        shown,
        [
            ("Bar", 8, true, false, false),
            ("Bar1", 8, true, false, false),
            ("1", 2, false, false, true),
            ("2", 2, false, true, true),
        ]
    );
}

#[test]
fn requests_take_the_nearest_sitting_and_then_the_overbooked_covers() {
    let two = "{ ids = '1-2', seats = 2, walk_ins_only = 1 }";
    let sittings = "bookings.times=['18:10', '21:00']";
    assert_eq!(
        booked(&room(two, &[sittings]), "60,2 60,2 400,2"),
        ["10 waits 0", "declined", "180 waits 0"]
    );
    assert_eq!(
        booked(
            &room(two, &[sittings, "bookings.flexibility=120"]),
            "60,2 60,2 400,2"
        ),
        ["10 waits 0", "180 waits 0", "declined"]
    );
    assert_eq!(
        booked(
            &room(two, &[sittings, "bookings.overbook=3"]),
            "0,2 0,3 0,2 0,2"
        ),
        ["10 waits 0", "declined", "10 waits 90", "declined"]
    );
}

#[test]
fn rows_name_seats_or_just_the_shared_table() {
    let scenario = bar_and("{ ids = [1], seats = 4 }", &[]);
    let rows = "19:00,2,Bar\n19:00,3,Bar:1-3\n19:10,1,Bar 8\n19:15,2,Bar\n";
    let replayed = replay(&scenario, format!("{EXPORT}{rows}")).unwrap();
    let tables: Vec<_> = replayed.assignments().flat_map(|row| row.tables).collect();
    assert_eq!(tables, ["Bar:4-5", "Bar:1-3", "Bar:8", "Bar:6-7"]);
    assert!(replayed.warnings().is_empty(), "{:?}", replayed.warnings());
    assert!(check(&scenario, rows).passed());
    let more = format!("{rows}19:30,1,Bar\n19:45,1,Bar:3\n23:00,5,Bar\n");
    assert_eq!(
        broken(&check(&scenario, &more)),
        ["6 no-table", "7 double-booked", "8 max-party"]
    );
}

#[test]
fn answers_at_a_shared_table_read_back() {
    let scenario = room(BAR, &[]);
    let list = "18:00 3\n18:10 4\n18:20 2\n19:45 1\n";
    let judge = |answers: &str| {
        broken(
            &maitre::check(
                &scenario,
                &input(list),
                Some(&input(answers)),
                &Reading::default(),
            )
            .unwrap(),
        )
    };
    let answers = replay(&scenario, list).unwrap().text();
    assert_eq!(answers, "Bar:1-3 0\nBar:4-7 0\nBar:1-2 70\nBar:3 0\n");
    assert!(judge(&answers).is_empty());
    assert!(judge("Bar 0\nBar 0\nBar 70\nBar 0").is_empty());
    assert_eq!(
        judge("Bar:1-3 0\nBar:4-7 0\nBar:1-2 70\nBar:8 0"),
        ["4 wrong-table"]
    );
}

#[test]
fn a_book_is_held_to_sittings_and_closed_tables_but_not_to_the_kitchen() {
    let settings = [
        "closed=['1']",
        "bookings.times=['18:00', '20:30']",
        "kitchen.covers_per_hour=1",
    ];
    let scenario = room("{ ids = '1-2', seats = 4 }", &settings);
    let found = check(&scenario, "18:00,2,1\n20:15,2,2\n");
    assert_eq!(broken(&found), ["2 closed-table", "3 not-a-sitting"]);
    assert!(
        prose(&check(&scenario, "18:00,2,2\n")).contains("It did not look at the kitchen, nor at")
    );

    let book = input(format!("{EXPORT}18:00,2,1\n"));
    let added = ["19:00 2"];
    let replayed = maitre::replay(&scenario, &book, &Reading::default(), &added).unwrap();
    assert_eq!(replayed.assignments().next().unwrap().tables, ["2"]);
    assert!(replayed.warnings()[0].message.contains("table 1 is closed"));
    assert!(
        crate::support::added(&replayed)[0].contains("The next time for 2 is 20:30, on table 2.")
    );
    assert!(json(&replayed)["metrics"]["kitchen_use"]["value"].is_null());
}

#[test]
fn every_mix_keeps_shared_and_closed_tables_and_the_rules_of_rows() {
    let rows = "{ ids = '1-4', seats = 4, max_party = 4, walk_ins_only = 1 }, \
                { ids = '5-6', seats = 2 }, { ids = ['P'], seats = 2, section = 'patio' }";
    let settings = [
        "walk_ins.per_hour=20",
        "parties.0.size='1-4'",
        "seating.fill=['patio', 'main']",
        "shifts=[{ name = 'dry' }, { name = 'wet', closed = ['patio', '5'] }]",
    ];
    let found = maitre::optimize(&bar_and(rows, &settings), &Search::default(), &runs(4)).unwrap();
    assert!(found.candidates().len() > 1);
    for finalist in found.candidates() {
        let tables = finalist.scenario.tables();
        assert_eq!(tables.iter().map(|table| table.seats).sum::<u16>(), 30);
        assert!(tables[0].shared && tables[0].seats == 8);
        assert!(tables.iter().any(|table| table.id == "5"));
        let fours: Vec<_> = tables.iter().filter(|table| table.seats == 4).collect();
        assert!(fours.iter().all(|table| table.max_party == Some(4)));
        let for_walk_ins = fours.iter().filter(|table| table.walk_ins_only).count();
        assert_eq!(for_walk_ins, fours.len().min(1));
    }
}

#[test]
fn a_booking_of_no_length_can_move_where_a_like_one_cannot() {
    let scenario = r#"version = 1
        service = { opens = "18:00", last_arrival = "20:00" }
        tables = [
          { ids = "1", seats = 2 },
          { ids = "2", seats = 4 },
          { ids = "3", seats = 4, min_party = 3 },
        ]
        parties = [
          { size = 1, share = 0, stay = 0 },
          { size = 2, share = 1, stay = 60 },
          { size = 4, share = 0, stay = 60 },
        ]
        walk_ins = { per_hour = { "18:30" = 600, "18:31" = 0 }, patience = 0 }"#;
    let scenario = maitre::Scenario::from_toml("room", scenario).unwrap();
    let book = "Time,Guests,Table\n19:00,1,1\n19:00,1,2\n19:00,4,2\n";
    let book = maitre::Input::read("book.csv", book.as_bytes()).unwrap();
    let options = maitre::Options::default().runs(1);
    let result = maitre::simulate_book(&scenario, &book, &Default::default(), &options).unwrap();
    let first_walk_in = result.records().nth(3).unwrap().unwrap();
    assert_eq!(first_walk_in.tables, ["2"]);
}
