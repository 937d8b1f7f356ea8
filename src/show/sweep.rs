//! The result of `sweep`.

use std::io::{self, Write};

use serde::Serialize;

use super::json::Streamed;
use super::page::{Page, TextTable};
use super::words::{self, counted, figure, met_or_missed};
use super::{Report, csv, json, selection};
use crate::error::Fault;
use crate::measure::Metric;
use crate::study::{Sweep, SweepPoint};

/// The place of `meets_target` among the CSV's columns is promised, so further metrics follow it.
const METRICS_BEFORE_TARGET: usize = 14;

#[derive(Serialize)]
struct SweepJson<P> {
    seed: u64,
    runs: u64,
    finding: String,
    points: P,
    worth_knowing: Vec<String>,
}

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
        TextTable::new("Every point", header, rows).in_currency(self.currency())
    }

    pub(super) fn page(&self) -> Page {
        let title = format!(
            "{}: {} at each of {}, seed {}",
            words::full_name(&self.scenario),
            counted(self.runs, self.run()),
            counted(self.points.len(), "point"),
            self.seed
        );
        self.with_shifts(
            self.lead(title)
                .with_doubts(self.model_doubts())
                .table(self.table()),
        )
        .say(words::glossary(&self.columns()))
    }
}

impl Report for Sweep {
    fn text(&self) -> String {
        self.page().text()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let document = SweepJson {
            seed: self.seed,
            runs: self.runs,
            finding: self.headline(),
            worth_knowing: self.worth_knowing(),
            points: Streamed(|| self.points()),
        };
        json::write_with_doubts(out, &document, self.model_doubts())
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut header = self.keys();
        let before = || Metric::all().take(METRICS_BEFORE_TARGET);
        let after = || Metric::all().skip(METRICS_BEFORE_TARGET);
        header.extend(csv::metric_columns(before()));
        if !self.targets.is_empty() {
            header.push("meets_target".to_owned());
        }
        header.extend(csv::metric_columns(after()));
        let rows = self.points().map(|point| {
            let mut row = values(&point);
            row.extend(csv::metrics(&point.metrics, before()));
            if let Some(meets_target) = point.meets_target {
                row.push(meets_target.to_string());
            }
            row.extend(csv::metrics(&point.metrics, after()));
            row
        });
        csv::write_table(out, header, rows)
    }

    fn model_doubts(&self) -> Vec<String> {
        self.scenario.doubts()
    }

    fn cautions(&self) -> Vec<Fault> {
        let mut cautions = self.scenario.cautions();
        cautions.extend(self.growing_queues());
        cautions
    }
}
