//! The figures of a service, which `simulate` and `replay` show alike.

use serde_json::{Map, Value, json};

use super::json::number;
use super::page::TextTable;
use super::words::{self, figure, interval};
use crate::engine::Outcome;
use crate::measure::{Metric, Metrics, Summary};
use crate::time::Hours;

const PARTY_COLUMNS: [(&str, Metric); 5] = [
    ("Parties", Metric::Arrived),
    ("Waited", Metric::WaitedShare),
    ("Mean wait", Metric::WaitMean),
    ("9 in 10 within", Metric::WaitP90),
    ("Lost", Metric::LostShare),
];

pub(super) fn finding(metrics: &Metrics) -> String {
    let value = |metric| metrics[metric].value.unwrap_or(0.0);
    let covers = format!(
        "{} covers a service",
        words::number(value(Metric::Covers), 0)
    );
    let lost = if value(Metric::Lost) == 0.0 {
        "no party is lost".to_owned()
    } else {
        format!("{} of parties are lost", figure(metrics, Metric::LostShare))
    };
    if value(Metric::Arrived) == 0.0 {
        "Nobody comes, so nobody waits and no party is lost.".to_owned()
    } else if value(Metric::Seated) == 0.0 {
        format!("Nobody is seated: {lost}.")
    } else if value(Metric::WaitedShare) == 0.0 {
        format!("The room seats {covers}. Nobody who is seated waits, and {lost}.")
    } else {
        let (mean, p90) = (
            figure(metrics, Metric::WaitMean),
            figure(metrics, Metric::WaitP90),
        );
        format!(
            "The room seats {covers}. Seated parties wait {mean} on average, 9 in 10 at most {p90}, and {lost}."
        )
    }
}

pub(super) fn figures(summary: &Summary) -> TextTable {
    let is_used = |metric: &Metric| {
        summary.metrics[*metric]
            .value
            .is_some_and(|value| value > 0.0)
    };
    let room = [
        Metric::Arrived,
        Metric::Covers,
        Metric::SeatOccupancy,
        Metric::TableOccupancy,
    ];
    let room = room.into_iter().chain(
        [Metric::Revenue, Metric::Revpash, Metric::HeldShare]
            .into_iter()
            .filter(is_used),
    );
    let waits = [
        Metric::WaitedShare,
        Metric::WaitMean,
        Metric::WaitP50,
        Metric::WaitP90,
        Metric::Lost,
        Metric::LostShare,
    ];
    let row = |metric: Metric| {
        vec![
            metric.label().to_owned(),
            figure(&summary.metrics, metric),
            interval(metric.unit(), summary.metrics[metric]),
        ]
    };
    let has_intervals = summary.metrics[Metric::Arrived].low.is_some();
    TextTable::new(
        "A service in figures",
        [
            "",
            "A service",
            if has_intervals { "95% interval" } else { "" },
        ],
        room.chain(waits).map(row),
    )
}

/// Why parties were lost, and those who never came.
pub(super) fn losses(summary: &Summary) -> String {
    const WHY: [&str; 7] = [
        "",
        "gave up",
        "found the list full",
        "fit no table",
        "were sent away at closing",
        "requests declined",
        "no-shows",
    ];
    let counts = |arrived: bool| {
        let outcomes = Outcome::ALL
            .into_iter()
            .skip(1)
            .filter(|outcome| outcome.arrived() == arrived);
        let counted = outcomes.filter_map(|outcome| {
            Some((
                summary.outcomes[outcome as usize]
                    .value
                    .filter(|count| *count > 0.0)?,
                WHY[outcome as usize],
            ))
        });
        words::listed(
            &counted
                .map(|(count, why)| {
                    format!(
                        "{} {why}",
                        words::number(count, if count < 0.05 { 3 } else { 1 })
                    )
                })
                .collect::<Vec<_>>(),
        )
    };
    let parts = [
        ("Lost a service", counts(true)),
        ("Never arrived", counts(false)),
    ];
    parts
        .into_iter()
        .filter(|(_, counts)| !counts.is_empty())
        .map(|(lead, counts)| format!("{lead}: {counts}."))
        .collect::<Vec<_>>()
        .join(" ")
}

fn parties<'a>(
    caption: &str,
    first: &str,
    groups: impl Iterator<Item = (String, &'a Metrics)>,
) -> TextTable {
    let row = |(name, metrics): (String, &Metrics)| {
        [name]
            .into_iter()
            .chain(PARTY_COLUMNS.map(|(_, metric)| figure(metrics, metric)))
            .collect()
    };
    TextTable::new(
        caption,
        [first]
            .into_iter()
            .chain(PARTY_COLUMNS.map(|(name, _)| name)),
        groups.map(row),
    )
}

/// Empty unless there are both walk-ins and booked parties.
pub(super) fn by_source(summary: &Summary) -> TextTable {
    let sources = summary
        .by_source
        .iter()
        .filter(|_| summary.by_source.len() > 1);
    parties(
        "Booked parties and walk-ins",
        "",
        sources.map(|figures| (figures.source.name().to_owned(), &figures.metrics)),
    )
}

pub(super) fn by_size(summary: &Summary) -> TextTable {
    parties(
        "By party size",
        "Size",
        summary
            .by_size
            .iter()
            .map(|(size, metrics)| (size.to_string(), metrics)),
    )
}

pub(super) fn json(summary: &Summary, hours: Hours) -> Value {
    let outcomes: Map<_, _> = Outcome::ALL
        .into_iter()
        .zip(summary.outcomes)
        .map(|(outcome, count)| (outcome.name().to_owned(), json!(count)))
        .collect();
    let by_size: Map<_, _> = summary
        .by_size
        .iter()
        .map(|(size, metrics)| (size.to_string(), json!(metrics)))
        .collect();
    let by_source: Map<_, _> = summary
        .by_source
        .iter()
        .map(|figures| (figures.source.name().to_owned(), json!(figures.metrics)))
        .collect();
    let by_time = summary.by_time.iter().map(|period| {
        let [from, to] = [period.span.start, period.span.end].map(|time| number(time.as_minutes()));
        json!({ "from": from, "to": to, "clock": hours.clock(period.span.start), "waiting": period.waiting, "metrics": period.metrics })
    });
    json!({ "metrics": summary.metrics, "outcomes": outcomes, "by_size": by_size, "by_source": by_source, "by_time": by_time.collect::<Vec<_>>() })
}
