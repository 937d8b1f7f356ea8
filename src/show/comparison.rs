//! The result of `compare`.

use std::io::{self, Write};

use serde::Serialize;

use super::page::{Page, TextTable};
use super::words::{change, counted, figure, headline, interval, listed, number, phrase, verdict};
use super::{Report, csv, json};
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
    pub(super) fn page(&self) -> Page {
        let guests = if self.unlike_demands.is_empty() {
            " on the same guests"
        } else {
            ""
        };
        let services = counted(self.runs, "service");
        let title = format!("Comparison: {services}{guests}, seed {}", self.seed);
        let shown = headline(&self.baseline.metrics);
        let findings: Vec<String> = self
            .alternatives
            .iter()
            .map(|alternative| self.finding(alternative, &shown))
            .collect();
        let mut page = Page::new(title, findings.join(" "));
        for alternative in &self.alternatives {
            page = page
                .table(self.differences_table(alternative, &shown))
                .table(self.wins_table(alternative, &shown))
                .say(who_gains(alternative));
        }
        page
    }

    fn finding(&self, alternative: &Alternative, shown: &[Metric]) -> String {
        let mut changes = Vec::new();
        for &metric in shown {
            let difference = alternative.difference[metric];
            if difference.is_clear() {
                changes.push(format!(
                    "{} {}",
                    phrase(metric),
                    change(metric, difference.value)
                ));
            }
        }
        let baseline = &self.baseline.name;
        let name = &alternative.case.name;
        if changes.is_empty() {
            format!("There is no clear difference between {name} and {baseline}.")
        } else {
            format!(
                "Against {baseline}, a service with {name} has {}.",
                listed(&changes)
            )
        }
    }

    fn differences_table(&self, alternative: &Alternative, shown: &[Metric]) -> TextTable {
        let case = &alternative.case;
        let rows = shown.iter().map(|&metric| {
            let difference = alternative.difference[metric];
            vec![
                metric.label().to_owned(),
                figure(&self.baseline.metrics, metric),
                figure(&case.metrics, metric),
                change(metric, difference.value),
                interval(metric.unit(), difference),
                verdict(metric, difference).to_owned(),
            ]
        });
        let caption = format!("{} against {}", case.name, self.baseline.name);
        let header = [&case.name, "Baseline", "This", "Change", "95% interval", ""];
        TextTable::new(&caption, header, rows)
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
            if wins.metric != Metric::Revenue || shown.contains(&Metric::Revenue) {
                rows.push(vec![
                    wins.metric.label().to_owned(),
                    percent(wins.better),
                    percent(wins.level),
                    percent(wins.worse),
                ]);
            }
        }
        let caption = format!("How often {} wins", alternative.case.name);
        let header = ["Share of services", "This wins", "Level", "Baseline wins"];
        TextTable::new(&caption, header, rows)
    }
}

/// Which sizes of party clearly gain or lose.
fn who_gains(alternative: &Alternative) -> String {
    let mut sentences = Vec::new();
    let mut tell = |metric: Metric, wanted: Verdict, effect: &str| {
        let mut sizes = Vec::new();
        for (size, difference) in &alternative.by_size {
            if Verdict::of(metric, difference[metric]) == wanted {
                sizes.push(size.to_string());
            }
        }
        if !sizes.is_empty() {
            sentences.push(format!("Parties of {} {effect}.", listed(&sizes)));
        }
    };
    tell(Metric::WaitMean, Verdict::Better, "wait less");
    tell(Metric::WaitMean, Verdict::Worse, "wait longer");
    tell(Metric::LostShare, Verdict::Better, "are lost less often");
    tell(Metric::LostShare, Verdict::Worse, "are lost more often");
    if sentences.is_empty() {
        "No party size clearly gains or loses.".to_owned()
    } else {
        sentences.join(" ")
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
        json::write(out, &document)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut rows = csv_rows(&self.baseline, None);
        for alternative in &self.alternatives {
            rows.extend(csv_rows(&alternative.case, Some(&alternative.difference)));
        }
        csv::write_table(out, CSV_COLUMNS, rows)
    }

    fn cautions(&self) -> Vec<Fault> {
        let mut cautions = self.baseline.scenario.cautions();
        for alternative in &self.alternatives {
            cautions.extend(alternative.case.scenario.cautions());
        }
        cautions.extend_from_slice(&self.unlike_demands);
        cautions
    }
}
