//! The result of `optimize`.

use std::io::{self, Write};

use serde::Serialize;

use super::page::{Page, TextTable};
use super::words::{aims, change, counted, figure, interval, listed, met_or_missed, phrase};
use super::{Report, csv, json};
use crate::error::Fault;
use crate::floor::Mix;
use crate::measure::Metric;
use crate::study::{Candidate, Optimization, Verdict};

/// The columns before those of the metrics.
const CSV_COLUMNS: [&str; 6] = [
    "rank",
    "mix",
    "meets_target",
    "difference",
    "difference_low",
    "difference_high",
];

#[derive(Serialize)]
struct OptimizationJson<'a> {
    seed: u64,
    runs: u64,
    by: &'static str,
    candidates: usize,
    runs_used: u64,
    current: &'a Candidate,
    best: &'a [Candidate],
}

/// Counts and seats, such as `6x2 4x4`.
pub(super) fn mix_label(mix: &Mix) -> String {
    let mut parts = Vec::new();
    for (seats, &count) in mix {
        if count > 0 {
            parts.push(format!("{count}x{seats}"));
        }
    }
    parts.join(" ")
}

/// Such as `6 tables of 2 and 4 tables of 4`.
fn mix_in_words(mix: &Mix) -> String {
    let mut parts = Vec::new();
    for (seats, &count) in mix {
        if count > 0 {
            parts.push(format!("{} of {seats}", counted(count, "table")));
        }
    }
    listed(&parts)
}

impl Optimization {
    fn finding(&self) -> String {
        let best = &self.best[0];
        let tables = mix_in_words(&best.mix);
        let lead = if best.meets_target {
            format!("The best mix is {tables}.")
        } else {
            let target = aims(&self.targets);
            format!("No mix meets the target ({target}). The nearest is {tables}.")
        };
        let gain = best.difference[self.by];
        let against = match Verdict::of(self.by, gain) {
            Verdict::Better if best.meets_target => "That beats today's floor",
            Verdict::Better => "Against today's floor it has",
            Verdict::Worse if self.current.meets_target => "Today's floor is better still",
            Verdict::Worse => "Today's floor misses the target, and meeting it has a price",
            Verdict::Unclear => "There is no clear difference from today's floor",
        };
        format!(
            "{lead} {against}: {} {} (95% interval {}).",
            phrase(self.by),
            change(self.by, gain.value),
            interval(self.by.unit(), gain)
        )
    }

    /// The metrics that the table shows beside the objective.
    fn other_metrics(&self) -> Vec<Metric> {
        let usual = [Metric::Covers, Metric::WaitMean, Metric::LostShare];
        let constrained = self.targets.iter().map(|target| target.metric);
        let mut others = Vec::new();
        for metric in usual.into_iter().chain(constrained) {
            if metric != self.by && !others.contains(&metric) {
                others.push(metric);
            }
        }
        others
    }

    fn table(&self) -> TextTable {
        let others = self.other_metrics();
        let has_target = !self.targets.is_empty();
        let mut header = vec!["Tables x seats", self.by.short_label(), "Change"];
        header.extend(others.iter().map(|metric| metric.short_label()));
        if has_target {
            header.push("Target");
        }
        let row = |prefix: &str, candidate: &Candidate| {
            let mut row = vec![
                format!("{prefix}{}", mix_label(&candidate.mix)),
                figure(&candidate.metrics, self.by),
                change(self.by, candidate.difference[self.by].value),
            ];
            row.extend(
                others
                    .iter()
                    .map(|&metric| figure(&candidate.metrics, metric)),
            );
            if has_target {
                row.push(met_or_missed(candidate.meets_target));
            }
            row
        };
        let mut rows: Vec<_> = self
            .best
            .iter()
            .map(|candidate| row("", candidate))
            .collect();
        rows.push(row("today: ", &self.current));
        TextTable::new("The finalists", header, rows)
    }

    /// What the figures rest on, and which mixes tie with the winner.
    fn footnote(&self) -> String {
        let services = counted(self.final_runs, "fresh service");
        let mut note =
            format!("These figures come from {services} that played no part in the race.");
        let tied: Vec<String> = self.best[1..]
            .iter()
            .filter(|candidate| candidate.ties_best && candidate.meets_target)
            .map(|candidate| mix_label(&candidate.mix))
            .collect();
        if !tied.is_empty() {
            note += &format!(
                " The winner cannot be told apart from {}; choose among them on other grounds.",
                listed(&tied)
            );
        }
        note
    }

    pub(super) fn page(&self) -> Page {
        let title = format!(
            "{}: {} raced in {}, seed {}",
            self.current.scenario.name,
            counted(self.mixes_raced, "mix"),
            counted(self.runs_used, "run"),
            self.seed
        );
        Page::new(title, self.finding())
            .table(self.table())
            .say(self.footnote())
    }

    fn csv_row(&self, rank: String, candidate: &Candidate) -> Vec<String> {
        let mut row = vec![
            rank,
            mix_label(&candidate.mix),
            candidate.meets_target.to_string(),
        ];
        row.extend(csv::estimate(candidate.difference[self.by]));
        row.extend(csv::metrics(&candidate.metrics, Metric::all()));
        row
    }
}

impl Report for Optimization {
    fn text(&self) -> String {
        self.page().text()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let document = OptimizationJson {
            seed: self.seed,
            runs: self.final_runs,
            by: self.by.name(),
            candidates: self.mixes_raced,
            runs_used: self.runs_used,
            current: &self.current,
            best: &self.best,
        };
        json::write(out, &document)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let header = CSV_COLUMNS
            .map(String::from)
            .into_iter()
            .chain(csv::metric_columns(Metric::all()));
        let mut rows = Vec::new();
        for (position, candidate) in self.best.iter().enumerate() {
            rows.push(self.csv_row((position + 1).to_string(), candidate));
        }
        rows.push(self.csv_row("current".to_owned(), &self.current));
        csv::write_table(out, header, rows)
    }

    fn cautions(&self) -> Vec<Fault> {
        let mut cautions = self.current.scenario.cautions();
        cautions.extend_from_slice(&self.warnings);
        cautions
    }
}
