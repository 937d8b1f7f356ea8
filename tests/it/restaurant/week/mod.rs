//! A week of shifts.

mod commands;
mod figures;
mod settings;

use maitre::{Metric, Metrics, Scenario};

const BASE: &str = r#"version = 1
tables = [{ ids = "1-4", seats = 2 }, { ids = "5-8", seats = 4, section = "patio" }]
parties = [{ size = "1-4", share = 1, stay = { mean = 60, sd = 15 }, spend = 30 }]
service = { opens = "18:00", last_arrival = "21:00", reset = 5 }
walk_ins = { per_hour = 8, patience = 20 }
servers = { count = 3, parties_each = 4, cost = 20 }
"#;
/// They begin on line 7.
const SHIFTS: &str = r#"[[shifts]]
name = "lunch"
days = ["mon", "fri"]
service = { opens = "12:00", last_arrival = "14:00" }
parties = [{ size = "1-2", share = 1, stay = 50, spend = 15 }]
walk_ins = { per_hour = 16 }

[[shifts]]
name = "dinner"
days = ["fri"]
weight = 0.6
kitchen = { covers_per_hour = 30 }
"#;

fn with_shifts(shifts: &str) -> maitre::Result<Scenario> {
    Scenario::from_toml("week", &format!("{BASE}{shifts}"))
}

fn week() -> Scenario {
    with_shifts(SHIFTS).unwrap()
}

fn value(metrics: &Metrics, metric: Metric) -> f64 {
    metrics[metric].value.unwrap()
}

#[track_caller]
fn assert_close(a: f64, b: f64) {
    assert!((a - b).abs() <= 1e-9 * a.abs().max(1.0), "{a} and {b}");
}
