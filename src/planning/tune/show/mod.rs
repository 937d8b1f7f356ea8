//! The result of `tune`.

mod cards;
mod findings;
#[cfg(feature = "svg")]
mod report;
mod rules;
mod sets;

pub use cards::RuleChange;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Tuned;
use crate::error::Diagnostic;
use crate::measure::Metrics;
use crate::numerals::counted;
use crate::planning::compare::Case;
use crate::results::changes::{key_changes, key_figures, unlike_its_file};
use crate::results::selection;
use crate::results::shifts::tables as shifts;
use crate::results::sides::Sides;
use crate::show::csv::CsvTable;
use crate::show::page::Page;
use crate::show::{Report, csv, json, words};

const CSV_COLUMNS: [&str; 7] = [
    "lever",
    "shift",
    "sentence",
    "by",
    "difference",
    "difference_low",
    "difference_high",
];

impl Tuned {
    /// What to know before the [`winner`](Self::winner) is saved or used in place of today's scenario.
    pub fn winner_warnings(&self) -> Vec<Diagnostic> {
        Vec::from_iter(unlike_its_file(self.today()))
    }

    pub(super) fn page(&self) -> Page {
        let outcome = &self.outcome;
        let run = words::effort_unit(&outcome.baseline.metrics);
        let title = format!(
            "{}: house rules raced in {}, seed {}",
            self.today().full_name(),
            counted(self.runs_used, run),
            outcome.seed
        );
        let page = Page::new(title, self.headline())
            .with_doubts(self.doubts())
            .with_cards(self.cards())
            .with_worth_knowing(self.worth_knowing());
        if self.improvements.is_empty() {
            return page.with_key_figures(key_figures(&outcome.baseline.metrics));
        }
        let best = self.best();
        let shown = selection::headline_of(outcome.all_metrics());
        let page = page.with_key_figures(key_changes(shown.clone(), self.gain()));
        let shown = selection::with_also(shown, self.goal.constrained().chain([self.goal.by]));
        let sides = Sides {
            before: &outcome.baseline.metrics,
            after: &best.case.metrics,
            difference: self.gain(),
        };
        page.table(sides.table(
            "The new rules against today's",
            ["", "Today", "New"],
            &shown,
        ))
        .table(shifts::changes(
            "Shift by shift",
            self.goal.by,
            self.gain(),
            &best.case.shifts,
        ))
        .say(words::glossary(&selection::with_parts(&shown)))
    }
}

impl Serialize for Tuned {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = |case: &Case, difference: &Metrics| {
            json!({
                "metrics": case.metrics,
                "difference": difference,
                "meets_target": self.missed_by(&case.metrics).is_empty(),
                "shifts": case.shifts,
            })
        };
        let today = &self.outcome.baseline;
        let keys = json!({
            "doubts": json::sentences(&self.doubts()),
            "seed": self.outcome.seed,
            "runs": self.outcome.runs,
            "by": self.goal.by.name(),
            "runs_used": self.runs_used,
            "current": rules(today, &today.metrics.unchanged()),
            "best": rules(&self.best().case, self.gain()),
            "changes": self.changes(),
        });
        keys.serialize(serializer)
    }
}

impl Report for Tuned {
    fn text(&self) -> String {
        self.page().text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let by = self.goal.by;
        let row = |lever: &str, shift: Option<&String>, sentence: &str, difference: &Metrics| {
            let mut row = vec![
                lever.to_owned(),
                csv::cell(shift),
                sentence.to_owned(),
                by.name().to_owned(),
            ];
            row.extend(csv::estimate(difference[by]));
            row
        };
        let mut rows = Vec::new();
        for change in self.changes() {
            rows.push(row(
                change.lever.name(),
                change.shift.as_ref(),
                &change.sentence,
                &change.difference,
            ));
        }
        rows.push(row("together", None, &self.headline(), self.gain()));
        CsvTable::new(CSV_COLUMNS, rows)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.today().doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.today().warnings();
        warnings.extend_from_slice(&self.warnings);
        warnings.extend(self.outcome.growing_queues().take(1));
        warnings
    }
}
