//! What a release promised keeps working: its Rust calls, flags, JSON keys and CSV columns, and the files it wrote.

mod rust;

use std::collections::BTreeMap;
use std::fs;

use maitre::*;
use serde::Deserialize;
use serde_json::Value;

use crate::cli::maitre;
use crate::support::{Texts, records, rows};

fn stored(name: &str) -> String {
    fs::read_to_string(format!("tests/released/{name}")).unwrap()
}

fn open(name: &str) -> Input {
    Input::open(format!("tests/released/{name}")).unwrap()
}

#[test]
fn stored_scenarios_and_guests_give_the_stored_records() {
    for name in [
        "every-key",
        "friday",
        "bistro",
        "init",
        "fitted",
        "optimized",
    ] {
        let scenario = Scenario::read(&open(&format!("{name}.toml"))).unwrap();
        let played = simulate_guests(
            &scenario,
            &open(&format!("{name}.guests.csv")),
            &Options::default(),
        )
        .unwrap();
        let (now, then) = (
            records(&played),
            rows(&stored(&format!("{name}.records.csv"))),
        );
        assert!(
            then.len() > 10 && now.len() == then.len() && played.warnings().texts().is_empty(),
            "{name}"
        );
        for (now, then) in now.iter().zip(&then) {
            assert!(
                then.iter().all(|(column, cell)| now[column] == *cell),
                "{name}: {now:?} was {then:?}"
            );
        }
        let mut text = Vec::new();
        played
            .write_records(&mut text, &Options::default())
            .unwrap();
        assert!(
            text.starts_with(
                stored(&format!("{name}.records.csv"))
                    .lines()
                    .next()
                    .unwrap()
                    .as_bytes()
            )
        );
    }
}

#[test]
fn a_stored_request_list_gets_the_stored_answers() {
    let scenario = Scenario::read(&open("every-key.toml")).unwrap();
    let replayed = replay(&scenario, &open("requests.txt"), &Reading::default(), &[]).unwrap();
    assert_eq!(replayed.text(), stored("requests.answers.txt"));
    assert!(
        generate_guests(&scenario, 1, 0)
            .unwrap()
            .starts_with(stored("every-key.guests.csv").lines().next().unwrap())
    );
}

#[derive(Deserialize)]
struct Interface {
    flags: BTreeMap<String, String>,
    outputs: Vec<Output>,
}

#[derive(Deserialize)]
struct Output {
    command: String,
    csv: String,
    json: String,
}

fn has_path(value: &Value, path: &[&str]) -> bool {
    match (path, value) {
        ([], _) => true,
        (["*", rest @ ..], Value::Array(items)) => items.iter().any(|item| has_path(item, rest)),
        (["*", rest @ ..], Value::Object(keys)) => keys.values().any(|item| has_path(item, rest)),
        ([key, rest @ ..], _) => value.get(key).is_some_and(|inner| has_path(inner, rest)),
    }
}

#[test]
fn every_flag_key_and_column_is_still_there() {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir("tests/released")
        .unwrap()
        .map(|entry| entry.unwrap())
    {
        if entry.path().is_dir() {
            continue;
        }
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let print = |arguments: String| {
        String::from_utf8(maitre(&folder, &arguments).output().unwrap().stdout).unwrap()
    };
    let interface: Interface = serde_json::from_str(&stored("interface.json")).unwrap();
    for (command, flags) in interface.flags {
        let help = print(format!("{command} --help"));
        for flag in flags.split(' ') {
            assert!(
                help.split_whitespace().any(|word| word == flag),
                "{command} {flag}"
            );
        }
    }
    for Output { command, csv, json } in interface.outputs {
        assert!(
            print(format!("{command} --format csv")).starts_with(&csv),
            "{command}"
        );
        let document: Value =
            serde_json::from_str(&print(format!("{command} --format json"))).unwrap();
        assert_eq!(document["version"], 1);
        for path in json.split(' ') {
            assert!(
                has_path(&document, &path[1..].split('/').collect::<Vec<_>>()),
                "{command}: {path}"
            );
        }
    }
}
