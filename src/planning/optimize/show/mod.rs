//! The result of `optimize`.

mod findings;
#[cfg(feature = "svg")]
mod report;
mod shifts;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Candidate, Optimization};
use crate::error::Diagnostic;
use crate::measure::Metric;
use crate::numerals::counted;
use crate::results::selection;
use crate::show::csv::CsvTable;
use crate::show::page::{Page, TextTable};
use crate::show::words::{self, change, figure, met_or_missed, mix_label};
use crate::show::{Report, csv, json};

/// The columns before those of the metrics.
const CSV_COLUMNS: [&str; 6] = [
    "rank",
    "mix",
    "meets_target",
    "difference",
    "difference_low",
    "difference_high",
];

impl Optimization {
    /// The metrics that the table shows beside the objective.
    fn other_metrics(&self) -> Vec<Metric> {
        let floors = self.best.iter().chain([&self.current]);
        let constrained = self.targets.iter().map(|target| target.metric);
        let mut others = selection::columns(floors.map(|floor| &floor.metrics), constrained);
        let is_asked_for = |metric: Metric| self.targets.iter().any(|aim| aim.metric == metric);
        // The table is wide enough without these.
        let mut spare = vec![Metric::WaitP90, Metric::Lost];
        if self.by == Metric::Revenue {
            // No mix changes the costs, so profit would only echo it.
            spare.push(Metric::Profit);
        }
        others.retain(|&metric| {
            metric != self.by && (is_asked_for(metric) || !spare.contains(&metric))
        });
        others
    }

    fn standing(&self, candidate: &Candidate) -> String {
        let meets_targets = self
            .targets
            .iter()
            .all(|aim| aim.is_met(&candidate.metrics));
        match (self.targets.is_empty(), candidate.meets_target) {
            (true, true) => "yes".to_owned(),
            (true, false) => "no".to_owned(),
            (false, false) if meets_targets => "serves fewer".to_owned(),
            (false, meets_all) => met_or_missed(meets_all),
        }
    }

    fn table(&self) -> TextTable {
        let others = self.other_metrics();
        let has_target = !self.targets.is_empty() || !self.guards.is_empty();
        let mut header = vec!["Tables x seats", self.by.short_label(), "Change"];
        header.extend(others.iter().map(|metric| metric.short_label()));
        if has_target {
            header.push(if self.targets.is_empty() {
                "Serves as many"
            } else {
                "Target"
            });
        }
        let row = |prefix: &str, candidate: &Candidate| {
            let mut row = vec![
                format!("{prefix}{}", mix_label(&candidate.mix)),
                figure(&candidate.metrics, self.by),
                change(&candidate.difference, self.by),
            ];
            row.extend(
                others
                    .iter()
                    .map(|&metric| figure(&candidate.metrics, metric)),
            );
            if has_target {
                row.push(self.standing(candidate));
            }
            row
        };
        let mut rows: Vec<_> = self.best.iter().map(|mix| row("", mix)).collect();
        let prefix = if self.is_new_site {
            "in proportion: "
        } else {
            "today: "
        };
        let today = row(prefix, &self.current);
        match self.best.iter().position(|mix| self.is_today(mix)) {
            Some(place) => rows[place] = today,
            None => rows.push(today),
        }
        TextTable::new("The finalists", header, rows)
            .with_words_under(&["Serves as many", "Target"])
    }

    pub(super) fn page(&self) -> Page {
        let title = format!(
            "{}: {} raced in {}, seed {}",
            self.current.scenario.full_name(),
            counted(self.mixes_raced, "mix"),
            counted(self.runs_used, words::effort_unit(&self.current.metrics)),
            self.seed
        );
        let page = self
            .lead(title)
            .with_doubts(self.doubts())
            .table(self.table())
            .say(self.footnote());
        self.with_shifts(page)
            .say(words::glossary(&self.other_metrics()))
    }

    fn csv_row(&self, rank: String, candidate: &Candidate) -> Vec<String> {
        let mut row = vec![
            rank,
            mix_label(&candidate.mix),
            candidate.meets_target.to_string(),
        ];
        row.extend(csv::estimate(candidate.difference[self.by]));
        row.extend(csv::metrics(&candidate.metrics));
        row
    }
}

impl Serialize for Optimization {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let keys = json!({
            "doubts": json::sentences(&self.doubts()),
            "seed": self.seed,
            "runs": self.final_runs,
            "by": self.by.name(),
            "candidates": self.mixes.unwrap_or(self.mixes_raced),
            "mixes_tried": self.mixes_raced,
            "runs_used": self.runs_used,
            "new_site": self.is_new_site,
            "space": self.space_needed(),
            "current": self.current,
            "best": self.best,
            "by_shift": self.by_shift(),
            "gain_by_shift": self.gain_by_shift(),
        });
        keys.serialize(serializer)
    }
}

impl Report for Optimization {
    fn text(&self) -> String {
        self.page().text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let header = CSV_COLUMNS
            .map(String::from)
            .into_iter()
            .chain(csv::metric_columns());
        let mut rows = Vec::new();
        for (position, candidate) in self.best.iter().enumerate() {
            rows.push(self.csv_row((position + 1).to_string(), candidate));
        }
        rows.push(self.csv_row("current".to_owned(), &self.current));
        CsvTable::new(header, rows)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.current.scenario.doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.current.scenario.warnings();
        warnings.extend_from_slice(&self.warnings);
        warnings.extend(self.growing_queues());
        warnings
    }
}
