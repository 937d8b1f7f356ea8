//! The result of `sweep`.

use std::io::{self, Write};

use serde::Serialize;

use super::json::Streamed;
use super::page::{Page, TextTable};
use super::words::{aims, counted, figure, headline, met_or_missed, number};
use super::{Report, csv, json};
use crate::error::Fault;
use crate::measure::Metric;
use crate::study::{Point, Reach, Sweep, SweepPoint};

/// The place of `meets_target` among the CSV's columns is promised, so further metrics follow it.
const METRICS_BEFORE_TARGET: usize = 14;

#[derive(Serialize)]
struct SweepJson<P> {
    seed: u64,
    runs: u64,
    finding: String,
    points: P,
}

/// The cells with which a point's row begins.
fn values(point: &SweepPoint) -> Vec<String> {
    point.set.iter().map(|(_, value)| value.clone()).collect()
}

impl Sweep {
    fn keys(&self) -> Vec<String> {
        self.axes.iter().map(|axis| axis.key.clone()).collect()
    }

    fn first_point(&self) -> &Point {
        &self.points[0]
    }

    fn last_point(&self) -> &Point {
        &self.points[self.points.len() - 1]
    }

    /// Such as `demand = 1.1 (140 covers a service)`.
    fn place(&self, point: &Point) -> String {
        let set = self.spelled_out(point).set;
        let settings: Vec<String> = set
            .iter()
            .map(|(key, value)| format!("{key} = {value}"))
            .collect();
        let covers = number(point.covers(), 0);
        format!("{} ({covers} covers a service)", settings.join(", "))
    }

    fn finding(&self) -> String {
        if self.targets.is_empty() {
            self.trend()
        } else {
            format!(
                "The target ({}) is met {}.",
                aims(&self.targets),
                self.where_met()
            )
        }
    }

    fn trend(&self) -> String {
        let first = self.first_point();
        let last = self.last_point();
        let range = |metric: Metric| {
            format!(
                "{} to {}",
                figure(&first.metrics, metric),
                figure(&last.metrics, metric)
            )
        };
        format!(
            "From {} to {}, the mean wait goes from {}, and lost parties from {}.",
            self.place(first),
            self.place(last),
            range(Metric::WaitMean),
            range(Metric::LostShare)
        )
    }

    fn where_met(&self) -> String {
        match self.reach() {
            Reach::Nowhere => format!(
                "at no point, from {} to {}",
                self.place(self.first_point()),
                self.place(self.last_point())
            ),
            Reach::Everywhere { busiest } => {
                format!("at every point, up to {}", self.place(busiest))
            }
            Reach::UpTo { met, missed } => format!(
                "up to {}, and stops being met at {}",
                self.place(met),
                self.place(missed)
            ),
            Reach::From { met, missed } => {
                format!(
                    "from {} on, and not at {}",
                    self.place(met),
                    self.place(missed)
                )
            }
            Reach::InPlaces { count, busiest } => format!(
                "at {count} of {}. The busiest of them is {}",
                counted(self.points.len(), "point"),
                self.place(busiest)
            ),
        }
    }

    fn table(&self) -> TextTable {
        let mut shown = headline(&self.last_point().metrics);
        for target in &self.targets {
            if !shown.contains(&target.metric) {
                shown.push(target.metric);
            }
        }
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
        TextTable::new("Every point", header, rows)
    }

    pub(super) fn page(&self) -> Page {
        let title = format!(
            "{}: {} at each of {}, seed {}",
            self.scenario.name,
            counted(self.runs, "service"),
            counted(self.points.len(), "point"),
            self.seed
        );
        Page::new(title, self.finding()).table(self.table())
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
            finding: self.finding(),
            points: Streamed(|| self.points()),
        };
        json::write(out, &document)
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

    fn cautions(&self) -> Vec<Fault> {
        self.scenario.cautions()
    }
}
