//! The result of `compare`.

use serde_json::{Map, json};

use super::page::{Page, TextTable};
use super::words::{change, counted, figure, headline, interval, listed, number, phrase, verdict};
use super::{Report, csv, json};
use crate::measure::{Metric, Metrics};
use crate::run::WinCount;
use crate::study::{Alternative, Comparison};

/// The clear differences among `metrics`, in words.
fn clear_changes(difference: &Metrics, metrics: &[Metric]) -> Vec<String> {
    let clear = metrics
        .iter()
        .filter(|&&metric| difference[metric].is_clear());
    clear
        .map(|&metric| {
            format!(
                "{} {}",
                phrase(metric),
                change(metric, difference[metric].value)
            )
        })
        .collect()
}

impl Comparison {
    pub(super) fn page(&self) -> Page {
        let (base, metrics) = (&self.baseline, headline(&self.baseline.metrics));
        let finding =
            |alternative: &Alternative| match &clear_changes(&alternative.difference, &metrics)[..]
            {
                [] => format!(
                    "There is no clear difference between {} and {}.",
                    alternative.case.name, base.name
                ),
                changes => {
                    format!(
                        "Against {}, a service with {} has {}.",
                        base.name,
                        alternative.case.name,
                        listed(changes)
                    )
                }
            };
        let guests = if self.warnings.is_empty() {
            " on the same guests"
        } else {
            ""
        };
        let title = format!(
            "Comparison: {}{guests}, seed {}",
            counted(self.runs, "service"),
            self.seed
        );
        let page = Page::new(
            title,
            self.alternatives
                .iter()
                .map(finding)
                .collect::<Vec<_>>()
                .join(" "),
        );
        self.alternatives.iter().fold(page, |page, alternative| {
            let Alternative {
                case, difference, ..
            } = alternative;
            let row = |&metric: &Metric| {
                let paired = [
                    change(metric, difference[metric].value),
                    interval(metric.unit(), difference[metric]),
                    verdict(metric, difference[metric]).to_owned(),
                ];
                [
                    [
                        metric.label().to_owned(),
                        figure(&base.metrics, metric),
                        figure(&case.metrics, metric),
                    ],
                    paired,
                ]
                .concat()
            };
            let table = TextTable::new(
                &format!("{} against {}", case.name, base.name),
                [&case.name, "Baseline", "This", "Change", "95% interval", ""],
                metrics.iter().map(row),
            );
            page.table(table)
                .table(self.wins(alternative, &metrics))
                .say(sizes(alternative))
        })
    }

    fn wins(&self, alternative: &Alternative, shown: &[Metric]) -> TextTable {
        let share = |count: u64| format!("{}%", number(100.0 * count as f64 / self.runs as f64, 0));
        let row = |(metric, WinCount { better, worse }): (Metric, WinCount)| {
            vec![
                metric.label().to_owned(),
                share(better),
                share(self.runs - better - worse),
                share(worse),
            ]
        };
        let rows = alternative
            .wins
            .by_metric()
            .into_iter()
            .filter(|(metric, _)| *metric != Metric::Revenue || shown.contains(metric));
        TextTable::new(
            &format!("How often {} wins", alternative.case.name),
            ["Share of services", "This wins", "Level", "Baseline wins"],
            rows.map(row),
        )
    }
}

fn sizes(alternative: &Alternative) -> String {
    let groups = [
        (Metric::WaitMean, "better", "wait less"),
        (Metric::WaitMean, "worse", "wait longer"),
        (Metric::LostShare, "better", "are lost less often"),
        (Metric::LostShare, "worse", "are lost more often"),
    ];
    let sentence = |(metric, wanted, outcome): (Metric, &str, &str)| {
        let sizes = alternative
            .by_size
            .iter()
            .filter(|(_, difference)| verdict(metric, difference[metric]) == wanted);
        let sizes: Vec<String> = sizes.map(|(size, _)| size.to_string()).collect();
        (!sizes.is_empty()).then(|| format!("Parties of {} {outcome}.", listed(&sizes)))
    };
    let sentences: Vec<String> = groups.into_iter().filter_map(sentence).collect();
    if sentences.is_empty() {
        "No party size clearly gains or loses.".to_owned()
    } else {
        sentences.join(" ")
    }
}

impl Report for Comparison {
    fn text(&self) -> String {
        self.page().text()
    }

    fn json(&self) -> String {
        let alternative = |alternative: &Alternative| {
            let share = |count: u64| count as f64 / self.runs as f64;
            let wins = alternative.wins.by_metric().into_iter().map(|(metric, WinCount { better, worse })| {
                (metric.name().to_owned(), json!({ "better": share(better), "level": share(self.runs - better - worse), "worse": share(worse) }))
            });
            let by_size = alternative
                .by_size
                .iter()
                .map(|(size, difference)| (size.to_string(), json!(difference)));
            json!({
                "name": alternative.case.name,
                "metrics": alternative.case.metrics,
                "difference": alternative.difference,
                "wins": wins.collect::<Map<_, _>>(),
                "difference_by_size": by_size.collect::<Map<_, _>>(),
            })
        };
        json::document([json!({
            "seed": self.seed,
            "runs": self.runs,
            "baseline": { "name": self.baseline.name, "metrics": self.baseline.metrics },
            "alternatives": self.alternatives.iter().map(alternative).collect::<Vec<_>>(),
        })])
    }

    fn csv(&self) -> String {
        let cases = [(&self.baseline, None)].into_iter().chain(
            self.alternatives
                .iter()
                .map(|other| (&other.case, Some(&other.difference))),
        );
        let rows = cases.flat_map(|(case, difference)| {
            Metric::all().map(move |metric| {
                let difference = difference
                    .map(|difference| difference[metric])
                    .unwrap_or_default();
                [
                    vec![case.name.clone(), metric.name().to_owned()],
                    csv::estimate(case.metrics[metric]),
                    csv::estimate(difference),
                ]
                .concat()
            })
        });
        csv::table(
            [
                "scenario",
                "metric",
                "value",
                "low",
                "high",
                "difference",
                "difference_low",
                "difference_high",
            ],
            rows,
        )
    }

    fn cautions(&self) -> Vec<crate::Fault> {
        let cases = [&self.baseline]
            .into_iter()
            .chain(self.alternatives.iter().map(|other| &other.case));
        cases
            .flat_map(|case| case.scenario.cautions())
            .chain(self.warnings.iter().map(crate::Fault::new))
            .collect()
    }
}
