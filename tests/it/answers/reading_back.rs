//! What maitre writes, it reads back as it was.

use crate::support::seeded;
use crate::support::{Texts, assert_says, example, input, number, play, records, replay, runs};
use maitre::{Reading, Report, Scenario, generate_guests, generate_requests};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::books::{assert_has, check, floor, waits};

pub(super) fn answers_pass(scenario: &Scenario, list: &str, answers: &str) -> bool {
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
}
