//! The result of `optimize`.

use serde_json::json;

use super::page::{Page, TextTable};
use super::sweep::aim;
use super::words::{change, counted, figure, interval, listed, phrase, verdict};
use super::{Report, csv, json};
use crate::floor::Mix;
use crate::measure::Metric;
use crate::study::{Finalist, Optimization};

/// Counts and seats, as `init --tables` takes them.
pub(super) fn mix_label(mix: &Mix) -> String {
    mix.iter()
        .filter(|(_, count)| **count > 0)
        .map(|(seats, count)| format!("{count}x{seats}"))
        .collect::<Vec<_>>()
        .join(" ")
}

impl Optimization {
    fn finding(&self) -> String {
        let (best, by) = (&self.best[0], self.by);
        let tables = best
            .mix
            .iter()
            .filter(|(_, count)| **count > 0)
            .map(|(seats, &count)| format!("{} of {seats}", counted(count, "table")));
        let (tables, gain) = (listed(&tables.collect::<Vec<_>>()), best.difference[by]);
        let lead = if best.meets_target {
            format!("The best mix is {tables}.")
        } else {
            format!(
                "No mix meets the target ({}). The nearest is {tables}.",
                listed(&self.targets.iter().map(aim).collect::<Vec<_>>())
            )
        };
        let against = match verdict(by, gain) {
            "better" if !best.meets_target => "Against today's floor it has".to_owned(),
            "better" => "That beats today's floor".to_owned(),
            "worse" if !self.current.meets_target => {
                "Today's floor misses the target, and meeting it has a price".to_owned()
            }
            "worse" => "Today's floor is better still".to_owned(),
            _ => format!("There is {} from today's floor", verdict(by, gain)),
        };
        format!(
            "{lead} {against}: {} {} (95% interval {}).",
            phrase(by),
            change(by, gain.value),
            interval(by.unit(), gain)
        )
    }

    pub(super) fn page(&self) -> Page {
        let others = [Metric::Covers, Metric::WaitMean, Metric::LostShare]
            .into_iter()
            .chain(self.targets.iter().map(|target| target.metric));
        let mut metrics = vec![self.by];
        others.for_each(|metric| {
            metrics.extend(Some(metric).filter(|metric| !metrics.contains(metric)))
        });
        let row = |(name, floor): (String, &Finalist)| {
            let mut row: Vec<String> = [name]
                .into_iter()
                .chain(metrics.iter().map(|&metric| figure(&floor.metrics, metric)))
                .collect();
            row.insert(2, change(self.by, floor.difference[self.by].value));
            row.extend(
                (!self.targets.is_empty())
                    .then(|| if floor.meets_target { "met" } else { "missed" }.to_owned()),
            );
            row
        };
        let mut header: Vec<&str> = ["Tables x seats"]
            .into_iter()
            .chain(metrics.iter().map(|metric| metric.short_label()))
            .collect();
        header.insert(2, "Change");
        header.extend((!self.targets.is_empty()).then_some("Target"));
        let floors = self
            .best
            .iter()
            .map(|floor| (mix_label(&floor.mix), floor))
            .chain([(
                format!("today: {}", mix_label(&self.current.mix)),
                &self.current,
            )]);
        let tied: Vec<String> = self.best[1..]
            .iter()
            .filter(|floor| floor.ties_best && floor.meets_target)
            .map(|floor| mix_label(&floor.mix))
            .collect();
        let ties = if tied.is_empty() {
            String::new()
        } else {
            format!(
                "The winner cannot be told apart from {}; choose among them on other grounds.",
                listed(&tied)
            )
        };
        let title = format!(
            "{}: {} raced in {}, seed {}",
            self.current.scenario.name,
            counted(self.candidates, "mix"),
            counted(self.runs_used, "run"),
            self.seed
        );
        Page::new(title, self.finding())
            .table(TextTable::new("The finalists", header, floors.map(row)))
            .say(
                format!(
                    "These figures come from {} that played no part in the race. {ties}",
                    counted(self.final_runs, "fresh service")
                )
                .trim(),
            )
    }
}

impl Report for Optimization {
    fn text(&self) -> String {
        self.page().text()
    }

    fn json(&self) -> String {
        let floor = |floor: &Finalist| json!({ "mix": floor.mix, "metrics": floor.metrics, "difference": floor.difference, "meets_target": floor.meets_target, "ties_best": floor.ties_best });
        json::document([json!({
            "seed": self.seed,
            "runs": self.final_runs,
            "by": self.by.name(),
            "candidates": self.candidates,
            "runs_used": self.runs_used,
            "current": floor(&self.current),
            "best": self.best.iter().map(floor).collect::<Vec<_>>(),
        })])
    }

    fn csv(&self) -> String {
        let floors = self
            .best
            .iter()
            .zip(1..)
            .map(|(floor, rank): (_, u32)| (rank.to_string(), floor))
            .chain([("current".to_owned(), &self.current)]);
        let row = |(rank, floor): (String, &Finalist)| {
            [rank, mix_label(&floor.mix), floor.meets_target.to_string()]
                .into_iter()
                .chain(csv::estimate(floor.difference[self.by]))
                .chain(csv::metrics(&floor.metrics))
                .collect()
        };
        let header = [
            "rank",
            "mix",
            "meets_target",
            "difference",
            "difference_low",
            "difference_high",
        ]
        .map(String::from);
        csv::table(
            header.into_iter().chain(csv::metric_columns()),
            floors.map(row),
        )
    }

    fn cautions(&self) -> Vec<crate::Fault> {
        self.current
            .scenario
            .cautions()
            .into_iter()
            .chain(self.warnings.iter().map(crate::Fault::new))
            .collect()
    }
}
