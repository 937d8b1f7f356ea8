//! The plan as JSON and CSV.

use std::io::{self, Write};

use serde::Serialize;

use super::Action;
use crate::measure::Metrics;
use crate::show::{csv, json};
use crate::study::Advice;
use crate::study::advise::Pressure;
use crate::study::fit::Trust;

const CSV_COLUMNS: [&str; 9] = [
    "rank",
    "lever",
    "sentence",
    "by",
    "difference",
    "difference_low",
    "difference_high",
    "survives_less_demand",
    "survives_longer_stays",
];

#[derive(Serialize)]
struct AdviceJson<'a> {
    seed: u64,
    runs: u64,
    by: &'static str,
    verdict: Option<Trust>,
    doubts: Vec<String>,
    seldom_full: bool,
    today: &'a Metrics,
    actions: Vec<Action>,
    together: &'a Metrics,
}

pub(super) fn write_json(advice: &Advice, out: &mut dyn Write) -> io::Result<()> {
    let document = AdviceJson {
        seed: advice.today.seed,
        runs: advice.today.runs,
        by: advice.by.name(),
        verdict: advice.fit().map(|fit| fit.trust()),
        doubts: advice.doubts(),
        seldom_full: advice.pressure == Pressure::SeldomFull,
        today: &advice.before,
        actions: advice.actions(),
        together: advice.together(),
    };
    json::write(out, &document)
}

pub(super) fn write_csv(advice: &Advice, out: &mut dyn Write) -> io::Result<()> {
    let by = advice.by;
    let mut rows = Vec::new();
    for (action, rank) in advice.actions().into_iter().zip(1_usize..) {
        let mut row = vec![
            rank.to_string(),
            action.lever.to_owned(),
            action.sentence,
            by.name().to_owned(),
        ];
        row.extend(csv::estimate(action.difference[by]));
        row.extend(
            [action.survives_less_demand, action.survives_longer_stays]
                .map(|does| does.to_string()),
        );
        rows.push(row);
    }
    let mut together = vec![
        String::new(),
        "together".to_owned(),
        advice.headline(),
        by.name().to_owned(),
    ];
    together.extend(csv::estimate(advice.together()[by]));
    together.resize(CSV_COLUMNS.len(), String::new());
    rows.push(together);
    csv::write_table(out, CSV_COLUMNS, rows)
}
