//! What the tests share.

use std::collections::BTreeMap;

use maitre::{Diagnostic, Input, Options, Reading, Report, Scenario, Simulation};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub(crate) type Row = BTreeMap<String, String>;

pub(crate) fn input(content: impl AsRef<[u8]>) -> Input {
    Input::read("in", content.as_ref()).unwrap()
}

pub(crate) fn example(name: &str) -> Scenario {
    Scenario::load(format!("scenarios/{name}.toml")).unwrap()
}

/// Open from 18:00 to 02:00 with stays of 90, on these rows of tables.
pub(crate) fn room(tables: &str, settings: &[&str]) -> Scenario {
    let text = format!(
        "version = 1\ntables = [{tables}]\nparties = [{{ size = '1-20', share = 1, stay = 90 }}]\n\
         service = {{ opens = '18:00', last_arrival = '02:00' }}"
    );
    Scenario::from_toml("room", &text)
        .unwrap()
        .with(settings)
        .unwrap()
}

pub(crate) fn runs(count: u64) -> Options {
    Options::default().runs(count)
}

pub(crate) fn json(result: &impl Report) -> Value {
    serde_json::from_str(&result.json()).unwrap()
}

/// The text on one line, so that a phrase is found wherever the lines break.
pub(crate) fn prose(result: &impl Report) -> String {
    result
        .text()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

pub(crate) trait Texts {
    /// Each as the command line prints it.
    fn texts(&self) -> Vec<String>;
}

impl Texts for [Diagnostic] {
    fn texts(&self) -> Vec<String> {
        self.iter().map(Diagnostic::to_string).collect()
    }
}

/// The answer to each added request.
pub(crate) fn added(replay: &maitre::Replay) -> Vec<String> {
    serde_json::from_value(json(replay)["added"].take()).unwrap()
}

pub(crate) fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

pub(crate) fn records(simulation: &Simulation) -> Vec<Row> {
    let mut text = Vec::new();
    simulation
        .write_records(&mut text, &Options::default())
        .unwrap();
    rows(str::from_utf8(&text).unwrap())
}

pub(crate) fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

pub(crate) fn play(scenario: &Scenario, guests: &str) -> Simulation {
    maitre::simulate_guests(
        scenario,
        &input(guests),
        &Options::default().threads(Some(1)),
    )
    .unwrap()
}

/// For each guest, its tables or other outcome, and its wait.
pub(crate) fn fates(scenario: &Scenario, guests: &str) -> Vec<String> {
    let fate = |row: &Row| {
        format!(
            "{} {}",
            &row[if row["tables"].is_empty() {
                "outcome"
            } else {
                "tables"
            }],
            row["wait"]
        )
        .trim()
        .to_owned()
    };
    records(&play(scenario, guests)).iter().map(fate).collect()
}

pub(crate) fn replay(
    scenario: &Scenario,
    list: impl AsRef<[u8]>,
) -> maitre::Result<maitre::Replay> {
    maitre::replay(scenario, &input(list), &Reading::default(), &[])
}

#[track_caller]
pub(crate) fn assert_says<T>(result: maitre::Result<T>, parts: &[&str]) {
    let message = result.err().expect("an error").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(461),
        failure_persistence: None,
        ..Config::default()
    }
}
