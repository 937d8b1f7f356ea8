//! The result of `compare`.

use std::io::{self, Write};

use serde::Serialize;

use super::findings::who_gains;
use super::page::{Page, TextTable};
use super::sides::Sides;
use super::words::{self, counted, number};
use super::{Report, csv, json, selection, shifts};
use crate::error::Fault;
use crate::measure::{Metric, Metrics};
use crate::stats::Estimate;
use crate::study::{Alternative, Case, Comparison, Verdict};

const CSV_COLUMNS: [&str; 8] = [
    "scenario",
    "metric",
    "value",
    "low",
    "high",
    "difference",
    "difference_low",
    "difference_high",
];

#[derive(Serialize)]
struct ComparisonJson<'a> {
    seed: u64,
    runs: u64,
    baseline: &'a Case,
    alternatives: &'a [Alternative],
}

impl Comparison {
    /// `service` or `week`.
    pub(super) fn run(&self) -> &'static str {
        words::run_of(&self.baseline.metrics)
    }

    pub(super) fn page(&self) -> Page {
        let guests = if self.unlike_demands.is_empty() {
            " on the same guests"
        } else {
            ""
        };
        let services = counted(self.runs, self.run());
        let title = format!("Comparison: {services}{guests}, seed {}", self.seed);
        let shown = selection::headline_of(self.all_metrics());
        let mut page = self.lead(title).with_doubts(self.model_doubts());
        for alternative in &self.alternatives {
            page = page
                .table(self.differences_table(alternative, &shown))
                .table(shifts::changes(
                    &format!("{}, shift by shift", alternative.case.name),
                    self.yardstick(),
                    &alternative.difference,
                    &alternative.case.shifts,
                ))
                .table(self.wins_table(alternative, &shown));
            if self.alternatives.len() > 1 {
                page = page.say(who_gains(alternative).unwrap_or_default());
            }
        }
        page.say(words::glossary(&selection::with_parts(&shown)))
    }

    fn differences_table(&self, alternative: &Alternative, shown: &[Metric]) -> TextTable {
        let case = &alternative.case;
        let sides = Sides {
            before: &self.baseline.metrics,
            after: &case.metrics,
            difference: &alternative.difference,
        };
        let caption = format!("{} against {}", case.name, self.baseline.name);
        sides.table(&caption, [&case.name, "Baseline", "This"], shown)
    }

    fn wins_table(&self, alternative: &Alternative, shown: &[Metric]) -> TextTable {
        let runs = self.runs as f64;
        // By way of the whole count, since 100 times the share 23/40 falls just short of 57.5.
        let percent = |share: f64| {
            let services = (share * runs).round();
            format!("{}%", number(100.0 * services / runs, 0))
        };
        let mut rows = Vec::new();
        for wins in &alternative.wins {
            let verdict = Verdict::among(wins.metric, &alternative.difference);
            if shown.contains(&wins.metric) && verdict != Verdict::ShorterForFewer {
                rows.push(vec![
                    wins.metric.label().to_owned(),
                    percent(wins.better),
                    percent(wins.level),
                    percent(wins.worse),
                ]);
            }
        }
        let caption = format!("How often {} wins", alternative.case.name);
        let share = format!("Share of {}s", self.run());
        let header = [&share, "This wins", "Level", "Baseline wins"];
        TextTable::new(&caption, header, rows)
    }
}

/// A row for each metric. The baseline has no `difference`.
fn csv_rows(case: &Case, difference: Option<&Metrics>) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for metric in Metric::all() {
        let difference = difference.map_or(Estimate::default(), |difference| difference[metric]);
        let mut row = vec![case.name.clone(), metric.name().to_owned()];
        row.extend(csv::estimate(case.metrics[metric]));
        row.extend(csv::estimate(difference));
        rows.push(row);
    }
    rows
}

impl Report for Comparison {
    fn text(&self) -> String {
        self.page().text()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let document = ComparisonJson {
            seed: self.seed,
            runs: self.runs,
            baseline: &self.baseline,
            alternatives: &self.alternatives,
        };
        json::write_with_doubts(out, &document, self.model_doubts())
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = csv_rows(&self.baseline, None);
        for alternative in &self.alternatives {
            rows.extend(csv_rows(&alternative.case, Some(&alternative.difference)));
        }
        csv::write_table(out, CSV_COLUMNS, rows)
    }

    fn model_doubts(&self) -> Vec<String> {
        let others = self.alternatives.iter().map(|other| &other.case);
        let cases: Vec<&Case> = [&self.baseline].into_iter().chain(others).collect();
        let mut doubts = Vec::new();
        for case in &cases {
            for doubt in case.scenario.doubts() {
                if !cases
                    .iter()
                    .all(|any| any.scenario.doubts().contains(&doubt))
                {
                    doubts.push(format!("{}: {doubt}", case.name));
                } else if !doubts.contains(&doubt) {
                    doubts.push(doubt);
                }
            }
        }
        doubts
    }

    fn cautions(&self) -> Vec<Fault> {
        let mut cautions = self.baseline.scenario.cautions();
        for alternative in &self.alternatives {
            cautions.extend(alternative.case.scenario.cautions());
        }
        cautions.extend_from_slice(&self.unlike_demands);
        cautions.extend(self.growing_queues());
        cautions
    }
}
