//! Results as values in Rust, which agree with their CSV and JSON.

use crate::studies::search;
use crate::support::{example, input, json, number, play, records, room, runs};
use maitre::{Metric, Outcome, Record};
use maitre::{compare, optimize, simulate, sweep};
use serde_json::json;

#[test]
fn a_record_tells_what_became_of_its_party() {
    let one_table = room("{ ids = '7', seats = 2 }", &[]);
    let guests = "time,size,stay,patience\n0,2,30,\n5,2,10.5,\n6,2,10,4\n";
    let records: Vec<Record> = play(&one_table, guests)
        .records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        json!(records[1]),
        json!({
            "run": 0, "party": 2, "source": "walk-in", "size": 2, "section": null, "kind": null,
            "booked_for": null, "arrived": 5, "outcome": "seated", "wait": 25, "seated": 30,
            "left": 40.5, "tables": ["7"], "shift": null, "spend": 0.0, "seated_section": "main",
            "kitchen_delay": null, "server": null,
        })
    );
    let lost = &records[2];
    assert_eq!(lost.outcome, Outcome::GaveUp);
    assert_eq!(
        [lost.wait, lost.seated, lost.left],
        [Some(4.0), None, Some(10.0)]
    );
    assert!(lost.tables.is_empty());
}

#[test]
fn records_are_the_rows_of_their_csv_and_add_up_to_the_metrics() {
    let simulation = simulate(&example("bistro"), &runs(8)).unwrap();
    let values: Vec<Record> = simulation.records().map(Result::unwrap).collect();
    let rows = records(&simulation);
    assert_eq!(values.len(), rows.len());
    let mut covers = 0.0;
    for (record, row) in values.iter().zip(&rows) {
        assert_eq!(record.run as f64, number(row, "run"));
        assert_eq!(record.outcome.name(), row["outcome"]);
        assert_eq!(record.tables.join("+"), row["tables"]);
        if record.outcome == Outcome::Seated {
            covers += f64::from(record.size);
        }
    }
    assert_eq!(
        simulation.metrics()[Metric::Covers].value,
        Some(covers / 8.0)
    );
}

#[test]
fn a_replay_gives_its_assignments_and_records() {
    let one_table = room("{ ids = '1', seats = 2 }", &[]);
    let requests = input("18:00 2\n18:30 9\n");
    let replay = maitre::replay(&one_table, &requests, &Default::default(), &["19:00 2"]).unwrap();
    let assignments: Vec<_> = replay.assignments().collect();
    assert_eq!(json!(assignments), json(&replay)["assignments"]);
    let lines: Vec<_> = assignments
        .iter()
        .map(|assignment| assignment.line)
        .collect();
    assert_eq!(lines, [Some(1), Some(2), None]);
    let waits: Vec<_> = assignments
        .iter()
        .map(|assignment| assignment.wait)
        .collect();
    assert_eq!(waits, [Some(0.0), None, Some(30.0)]);
    let seated: Vec<_> = replay
        .records()
        .map(|record| record.unwrap().seated)
        .collect();
    assert_eq!(seated, [Some(0.0), None, Some(90.0)]);
}

#[test]
fn points_alternatives_and_candidates_serialise_as_their_json() {
    let friday = example("friday");
    let swept = sweep(&friday, &["demand=1,2"], &[], &runs(4)).unwrap();
    let points: Vec<_> = swept.points().collect();
    assert_eq!(points[1].set, [("demand".to_owned(), "2".to_owned())]);
    assert_eq!(points[1].meets_target, None);
    assert_eq!(json!(points), json(&swept)["points"]);

    let compared = compare(&friday, &[example("friday-more-twos")], &runs(4)).unwrap();
    assert_eq!(json!(compared.baseline()), json(&compared)["baseline"]);
    assert_eq!(
        json!(compared.alternatives()),
        json(&compared)["alternatives"]
    );
    let covers = compared.alternatives()[0].wins[0];
    assert_eq!(covers.metric, Metric::Covers);
    assert_eq!(covers.better + covers.level + covers.worse, 1.0);

    let wanted = search(|search| search.budget = Some(400));
    let optimized = optimize(&friday, &wanted, &runs(1)).unwrap();
    assert_eq!(json!(optimized.candidates()), json(&optimized)["best"]);
    assert_eq!(&optimized.candidates()[0].difference, optimized.gain());
    assert_eq!(
        optimized.current().difference[Metric::Covers].value,
        Some(0.0)
    );
}
