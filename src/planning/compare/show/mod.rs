//! The result of `compare`.

mod findings;
#[cfg(feature = "svg")]
mod report;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Alternative, Case, Comparison};
use crate::error::Diagnostic;
use crate::measure::{Metric, Metrics, Verdict};
use crate::numerals::{counted, number};
use crate::results::selection;
use crate::results::shifts::tables as shifts;
use crate::results::sides::Sides;
use crate::show::csv::CsvTable;
use crate::show::page::{Page, TextTable};
use crate::show::words::only_if;
use crate::show::{Report, csv, json, words};
use crate::stats::Estimate;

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

impl Comparison {
    /// `service` or `week`.
    pub(crate) fn run(&self) -> &'static str {
        words::run_of(&self.baseline.metrics)
    }

    pub(super) fn page(&self) -> Page {
        let guests = only_if(self.unlike_demands.is_empty(), " on the same guests");
        let services = counted(self.runs, self.run());
        let title = format!("Comparison: {services}{guests}, seed {}", self.seed);
        let shown = selection::headline_of(self.all_metrics());
        let mut page = self.lead(title).with_doubts(self.doubts());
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
                page = page.say(alternative.who_gains().unwrap_or_default());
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

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = json!({
            "doubts": json::sentences(&self.doubts()),
            "seed": self.seed,
            "runs": self.runs,
            "baseline": self.baseline,
            "alternatives": self.alternatives,
        });
        keys.serialize(serializer)
    }
}

impl Report for Comparison {
    fn text(&self) -> String {
        self.page().text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let mut rows = csv_rows(&self.baseline, None);
        for alternative in &self.alternatives {
            rows.extend(csv_rows(&alternative.case, Some(&alternative.difference)));
        }
        CsvTable::new(CSV_COLUMNS, rows)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        let cases: Vec<&Case> = self.cases().collect();
        let mut doubts = Vec::new();
        for case in &cases {
            for doubt in case.scenario.doubts() {
                if !cases
                    .iter()
                    .all(|any| any.scenario.doubts().contains(&doubt))
                {
                    doubts.push(Diagnostic::doubt(format!("{}: {doubt}", case.name)));
                } else if !doubts.contains(&doubt) {
                    doubts.push(doubt);
                }
            }
        }
        doubts
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.baseline.scenario.warnings();
        for alternative in &self.alternatives {
            warnings.extend(alternative.case.scenario.warnings());
        }
        warnings.extend_from_slice(&self.unlike_demands);
        warnings.extend(self.growing_queues());
        warnings
    }
}
