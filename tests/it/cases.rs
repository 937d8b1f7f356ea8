//! The files of `tests/files`, each against its right reading in `cases.toml`.

use std::process::Command;

use maitre::{Input, Reading, Report};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Texts, json, records, room, runs};

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    files: Vec<String>,
    #[serde(default)]
    flags: Vec<String>,
    right: Option<Vec<Value>>,
    says: Option<String>,
    stops: Option<String>,
    offers: Option<String>,
    never: Option<String>,
}

/// Whether each party has the values that `right` gives for it.
pub(crate) fn are_parties(parties: &Value, right: &[Value]) -> bool {
    let is_same = |found: &Value, wanted: &Value| {
        found == wanted
            || (found.is_null() && wanted == "null")
            || (found.is_number() && found.as_f64() == wanted.as_f64())
    };
    let matches = |(party, right): (&Value, &Value)| {
        right
            .as_object()
            .unwrap()
            .iter()
            .all(|(key, wanted)| is_same(party.get(key).unwrap(), wanted))
    };
    parties.as_array().is_some_and(|parties| {
        parties.len() == right.len() && parties.iter().zip(right).all(matches)
    })
}

#[test]
fn every_case_is_read_right_or_names_its_cause() {
    let cases: Cases = toml::from_str(include_str!("../files/cases.toml")).unwrap();
    assert!(cases.case.len() > 40);
    let mut failures = Vec::new();
    for case in cases.case {
        let mut command = Command::new(env!("CARGO_BIN_EXE_maitre"));
        command
            .current_dir("tests/files")
            .args(["inspect", "--format", "json"])
            .args(&case.files)
            .args(&case.flags);
        let output = command.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        let reading: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        let is_right = case
            .right
            .is_some_and(|right| are_parties(&reading["parties"], &right));
        let is_said = |word: &String| said.contains(word);
        let has_stopped = case.stops.iter().any(is_said) && output.status.code() == Some(2);
        let is_answered = is_right || has_stopped || case.says.iter().any(is_said);
        if !is_answered || !case.offers.iter().all(is_said) || case.never.iter().any(is_said) {
            failures.push(format!("{:?}: {said}{}", case.files, reading["parties"]));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn file(name: &str) -> Input {
    Input::open(format!("tests/files/{name}")).unwrap()
}

const EVENING: [&str; 2] = ["service.opens=17:00", "service.last_arrival=22:00"];

#[test]
fn a_time_without_pm_is_the_one_within_the_service() {
    let floor = room("{ ids = '1-2', seats = 2 }", &EVENING);
    let replay = maitre::replay(&floor, &file("no-pm.csv"), &Reading::default(), &[]).unwrap();
    let right = [
        json!({ "date": "2026-01-09", "time": 60 }),
        json!({ "date": "2026-01-09", "time": 150 }),
    ];
    assert!(
        are_parties(&json(&replay)["assignments"], &right),
        "{}",
        replay.text()
    );
    assert!(replay.warnings().texts().concat().contains("am or pm"));
}

#[test]
fn a_guest_workbook_may_have_stays_as_fractions_of_a_day() {
    let floor = room("{ ids = '1-2', seats = 2 }", &EVENING);
    let played = maitre::simulate_guests(&floor, &file("guest-timedelta.xlsx"), &runs(1)).unwrap();
    let spans: Vec<String> = records(&played)
        .iter()
        .map(|row| format!("{}-{}", row["seated"], row["left"]))
        .collect();
    assert_eq!(spans, ["60-150", "90-180"]);
}

#[test]
fn two_rooms_may_each_have_a_table_1() {
    let check = |tables: &str| {
        json(
            &maitre::check(
                &room(tables, &EVENING),
                &file("two-rooms.csv"),
                None,
                &Reading::default(),
            )
            .unwrap(),
        )
    };
    assert_eq!(
        check("{ ids = '1', seats = 2 }, { ids = 'T1', seats = 2, section = 'terrace' }")["problems"],
        json!([])
    );
    assert_eq!(
        check("{ ids = '1', seats = 2 }")["problems"],
        json!([{ "line": 2, "rule": "unknown-table", "message": "the floor has no table \"1\" in \"Terrace\"", "file": null, "sheet": null }])
    );
}
