//! The result of `sweep`.

use serde_json::{Map, Value, json};

use super::page::{Page, TextTable};
use super::words::{amount, counted, figure, headline, listed, number, phrase};
use super::{Report, csv, json};
use crate::measure::Metric;
use crate::study::{Point, Sweep, Target};

/// A target in words.
pub(super) fn aim(target: &Target) -> String {
    format!(
        "{} at {} {}",
        phrase(target.metric),
        if target.is_ceiling { "most" } else { "least" },
        amount(target.metric.unit(), Some(target.bound))
    )
}

fn covers(point: &Point) -> f64 {
    point.metrics[Metric::Covers].value.unwrap_or(0.0)
}

impl Sweep {
    /// Each key with its value at a point.
    fn settings(&self, point: &Point) -> impl Iterator<Item = (&String, &String)> {
        self.axes
            .iter()
            .zip(point.at.clone())
            .map(|(axis, at)| (&axis.key, &axis.values[at]))
    }

    fn place(&self, point: &Point) -> String {
        let settings: Vec<String> = self
            .settings(point)
            .map(|(key, value)| format!("{key} = {value}"))
            .collect();
        format!(
            "{} ({} covers a service)",
            settings.join(", "),
            number(covers(point), 0)
        )
    }

    fn finding(&self) -> String {
        let (first, last) = (&self.points[0], &self.points[self.points.len() - 1]);
        if self.targets.is_empty() {
            let range = |metric| {
                format!(
                    "{} to {}",
                    figure(&first.metrics, metric),
                    figure(&last.metrics, metric)
                )
            };
            let (from, to, waits, lost) = (
                self.place(first),
                self.place(last),
                range(Metric::WaitMean),
                range(Metric::LostShare),
            );
            return format!(
                "From {from} to {to}, the mean wait goes from {waits}, and lost parties from {lost}."
            );
        }
        let target = format!(
            "The target ({})",
            listed(&self.targets.iter().map(aim).collect::<Vec<_>>())
        );
        let met: Vec<&Point> = self
            .points
            .iter()
            .filter(|point| point.meets_target)
            .collect();
        let Some(busiest) = met.iter().max_by(|a, b| covers(a).total_cmp(&covers(b))) else {
            return format!(
                "{target} is met at no point, from {} to {}.",
                self.place(first),
                self.place(last)
            );
        };
        let turns: Vec<&[Point]> = self
            .points
            .windows(2)
            .filter(|pair| pair[0].meets_target != pair[1].meets_target)
            .collect();
        match turns[..] {
            [] => format!(
                "{target} is met at every point, up to {}.",
                self.place(busiest)
            ),
            [[before, after]] if self.axes.len() == 1 && before.meets_target => {
                format!(
                    "{target} is met up to {}, and stops being met at {}.",
                    self.place(before),
                    self.place(after)
                )
            }
            [[before, after]] if self.axes.len() == 1 => {
                format!(
                    "{target} is met from {} on, and not at {}.",
                    self.place(after),
                    self.place(before)
                )
            }
            _ => format!(
                "{target} is met at {} of {}. The busiest of them is {}.",
                met.len(),
                counted(self.points.len(), "point"),
                self.place(busiest)
            ),
        }
    }

    pub(super) fn page(&self) -> Page {
        let mut metrics = headline(&self.points[self.points.len() - 1].metrics);
        for target in &self.targets {
            metrics.extend(Some(target.metric).filter(|metric| !metrics.contains(metric)));
        }
        let verdict = |text: &str| (!self.targets.is_empty()).then(|| text.to_owned());
        let row = |point: &Point| {
            let figures = metrics.iter().map(|&metric| figure(&point.metrics, metric));
            self.settings(point)
                .map(|(_, value)| value.clone())
                .chain(figures)
                .chain(verdict(if point.meets_target { "met" } else { "missed" }))
                .collect()
        };
        let header = self
            .axes
            .iter()
            .map(|axis| axis.key.clone())
            .chain(metrics.iter().map(|metric| metric.short_label().to_owned()))
            .chain(verdict("Target"));
        let title = format!(
            "{}: {} at each of {}, seed {}",
            self.scenario.name,
            counted(self.runs, "service"),
            counted(self.points.len(), "point"),
            self.seed
        );
        Page::new(title, self.finding()).table(TextTable::new(
            "Every point",
            header,
            self.points.iter().map(row),
        ))
    }
}

impl Report for Sweep {
    fn text(&self) -> String {
        self.page().text()
    }

    fn json(&self) -> String {
        let point = |point: &Point| {
            let set: Map<String, Value> = self
                .settings(point)
                .map(|(key, value)| (key.clone(), crate::scenario::setting_as_json(value)))
                .collect();
            let mut json = json!({ "set": set, "metrics": point.metrics });
            if !self.targets.is_empty() {
                json["meets_target"] = point.meets_target.into();
            }
            json
        };
        json::document([
            json!({ "seed": self.seed, "runs": self.runs, "finding": self.finding(), "points": self.points.iter().map(point).collect::<Vec<_>>() }),
        ])
    }

    fn csv(&self) -> String {
        let verdict = |text: String| (!self.targets.is_empty()).then_some(text);
        let row = |point: &Point| {
            self.settings(point)
                .map(|(_, value)| value.clone())
                .chain(csv::metrics(&point.metrics))
                .chain(verdict(point.meets_target.to_string()))
                .collect()
        };
        let header = self
            .axes
            .iter()
            .map(|axis| axis.key.clone())
            .chain(csv::metric_columns())
            .chain(verdict("meets_target".to_owned()));
        csv::table(header, self.points.iter().map(row))
    }

    fn cautions(&self) -> Vec<crate::Fault> {
        self.scenario.cautions()
    }
}
