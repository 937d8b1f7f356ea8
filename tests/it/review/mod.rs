//! `review` tells what happened: its figures are those that can be worked out apart, and it finds no change that is none.

mod book;
mod change;
mod gaps;
mod money;
mod room;

use maitre::{Input, Period, Reading, Review};
use serde_json::Value;

fn reviewed(exports: &[Input]) -> Review {
    maitre::review(exports, &Reading::default(), None, &Period::default()).unwrap()
}

fn rows(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn sum(list: &Value, key: &str) -> f64 {
    rows(list)
        .iter()
        .map(|row| row[key].as_f64().unwrap())
        .sum()
}

/// The first row whose `key` is `value`.
#[track_caller]
fn row<'a>(list: &'a Value, key: &str, value: impl Into<Value>) -> &'a Value {
    let value = value.into();
    rows(list).iter().find(|row| row[key] == value).unwrap()
}

#[track_caller]
fn assert_near(found: &Value, truth: f64, within: f64) {
    assert!(
        (found.as_f64().unwrap() - truth).abs() <= within,
        "{found} against {truth}"
    );
}
