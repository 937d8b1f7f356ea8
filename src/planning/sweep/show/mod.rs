//! The result of `sweep`.

#[cfg(feature = "svg")]
mod charts;
mod findings;
#[cfg(feature = "svg")]
mod report;
mod settings;
mod shifts;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Sweep, SweepPoint};
use crate::error::Diagnostic;
use crate::measure::Metric;
use crate::numerals::counted;
use crate::results::selection;
use crate::show::csv::CsvTable;
use crate::show::json::{self, Streamed};
use crate::show::page::{Page, TextTable};
use crate::show::words::{self, figure, met_or_missed};
use crate::show::{Report, csv};

/// The cells with which a point's row begins.
fn values(point: &SweepPoint) -> Vec<String> {
    point.set.iter().map(|(_, value)| value.clone()).collect()
}

impl Sweep {
    /// `service` or `week`.
    pub(super) fn run(&self) -> &'static str {
        words::run_of(&self.points[0].metrics)
    }

    pub(super) fn currency(&self) -> Option<&str> {
        self.points[0].metrics.currency()
    }

    fn keys(&self) -> Vec<String> {
        self.axes.iter().map(|axis| axis.key.clone()).collect()
    }

    fn columns(&self) -> Vec<Metric> {
        let targets = self.targets.iter().map(|target| target.metric);
        let mut crew = selection::crew_use(self.metrics());
        // The kitchen has a column for its delay.
        crew.retain(|&metric| metric != Metric::KitchenUse);
        selection::columns(self.metrics(), crew.into_iter().chain(targets))
    }

    fn table(&self) -> TextTable {
        let shown = self.columns();
        let mut header = self.keys();
        header.extend(shown.iter().map(|metric| metric.short_label().to_owned()));
        if !self.targets.is_empty() {
            header.push("Target".to_owned());
        }
        let rows = self.points().map(|point| {
            let mut row = values(&point);
            row.extend(shown.iter().map(|&metric| figure(&point.metrics, metric)));
            if let Some(meets_target) = point.meets_target {
                row.push(met_or_missed(meets_target));
            }
            row
        });
        let of_words = self
            .axes
            .iter()
            .filter(|axis| axis.numbers(&self.scenario).is_none());
        let mut headings: Vec<&str> = of_words.map(|axis| axis.key.as_str()).collect();
        headings.push("Target");
        TextTable::new("Every point", header, rows).with_words_under(&headings)
    }

    pub(super) fn page(&self) -> Page {
        let title = format!(
            "{}: {} at each of {}, seed {}",
            self.scenario.full_name(),
            counted(self.runs, self.run()),
            counted(self.points.len(), "point"),
            self.seed
        );
        self.with_shifts(
            self.lead(title)
                .with_doubts(self.doubts())
                .table(self.table()),
        )
        .say(words::glossary(&self.columns()))
    }
}

impl Serialize for Sweep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let figures = json!({
            "doubts": json::sentences(&self.doubts()),
            "seed": self.seed,
            "runs": self.runs,
            "finding": self.headline(),
            "worth_knowing": self.worth_knowing(),
        });
        let mut keys = serializer.serialize_map(None)?;
        json::add_keys(&mut keys, &figures)?;
        keys.serialize_entry("points", &Streamed(|| self.points()))?;
        keys.end()
    }
}

impl Report for Sweep {
    fn text(&self) -> String {
        self.page().text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let mut header = self.keys();
        header.extend(csv::metric_columns());
        header.extend((!self.targets.is_empty()).then(|| "meets_target".to_owned()));
        let rows = self.points().map(|point| {
            let mut row = values(&point);
            row.extend(csv::metrics(&point.metrics));
            row.extend(point.meets_target.map(|meets| meets.to_string()));
            row
        });
        CsvTable::new(header, rows)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.scenario.doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.scenario.warnings();
        warnings.extend(self.growing_queues());
        warnings
    }
}
