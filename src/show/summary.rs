//! The figures of a service, which `simulate` and `replay` show alike.

use serde::Serialize;

use super::json::Pairs;
use super::page::TextTable;
use super::words::{self, figure, interval};
use crate::engine::Outcome;
use crate::measure::{Metric, Metrics, Summary};
use crate::stats::Estimate;
use crate::study::minutes;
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
        let mean = figure(metrics, Metric::WaitMean);
        let p90 = figure(metrics, Metric::WaitP90);
        format!(
            "The room seats {covers}. \
             Seated parties wait {mean} on average, 9 in 10 at most {p90}, and {lost}."
        )
    }
}

pub(super) fn figures(summary: &Summary) -> TextTable {
    let metrics = &summary.metrics;
    let mut shown = vec![
        Metric::Arrived,
        Metric::Covers,
        Metric::SeatOccupancy,
        Metric::TableOccupancy,
    ];
    for metric in [Metric::Revenue, Metric::Revpash, Metric::HeldShare] {
        if metrics[metric].value.is_some_and(|value| value > 0.0) {
            shown.push(metric);
        }
    }
    shown.extend([
        Metric::WaitedShare,
        Metric::WaitMean,
        Metric::WaitP50,
        Metric::WaitP90,
        Metric::Lost,
        Metric::LostShare,
    ]);
    let rows = shown.into_iter().map(|metric| {
        vec![
            metric.label().to_owned(),
            figure(metrics, metric),
            interval(metric.unit(), metrics[metric]),
        ]
    });
    let has_intervals = metrics[Metric::Arrived].low.is_some();
    let last_column = if has_intervals { "95% interval" } else { "" };
    TextTable::new("A service in figures", ["", "A service", last_column], rows)
}

/// What follows a count of parties that were not seated.
fn why_not_seated(outcome: Outcome) -> Option<&'static str> {
    match outcome {
        Outcome::Seated => None,
        Outcome::GaveUp => Some("gave up"),
        Outcome::ListFull => Some("found the list full"),
        Outcome::NoTable => Some("fit no table"),
        Outcome::Closed => Some("were sent away at closing"),
        Outcome::Declined => Some("requests declined"),
        Outcome::NoShow => Some("no-shows"),
    }
}

/// Why parties were lost, and those who never came.
pub(super) fn losses(summary: &Summary) -> String {
    /// With one decimal, a count below this would read as none.
    const TINY: f64 = 0.05;
    let mut lost = Vec::new();
    let mut absent = Vec::new();
    for (outcome, estimate) in Outcome::ALL.into_iter().zip(summary.outcomes) {
        let count = estimate.value.unwrap_or(0.0);
        if let Some(why) = why_not_seated(outcome)
            && count > 0.0
        {
            let decimals = if count < TINY { 3 } else { 1 };
            let item = format!("{} {why}", words::number(count, decimals));
            if outcome.arrived() {
                lost.push(item);
            } else {
                absent.push(item);
            }
        }
    }
    let mut sentences = Vec::new();
    if !lost.is_empty() {
        sentences.push(format!("Lost a service: {}.", words::listed(&lost)));
    }
    if !absent.is_empty() {
        sentences.push(format!("Never arrived: {}.", words::listed(&absent)));
    }
    sentences.join(" ")
}

/// A row for each named group of parties.
fn parties<'a>(
    caption: &str,
    first_column: &str,
    groups: impl Iterator<Item = (String, &'a Metrics)>,
) -> TextTable {
    let mut header = vec![first_column];
    header.extend(PARTY_COLUMNS.map(|(name, _)| name));
    let mut rows = Vec::new();
    for (name, metrics) in groups {
        let mut row = vec![name];
        row.extend(PARTY_COLUMNS.map(|(_, metric)| figure(metrics, metric)));
        rows.push(row);
    }
    TextTable::new(caption, header, rows)
}

/// Empty unless there are both walk-ins and booked parties.
pub(super) fn by_source(summary: &Summary) -> TextTable {
    if summary.by_source.len() < 2 {
        return TextTable::default();
    }
    let sources = summary.by_source.iter();
    let groups = sources.map(|figures| (figures.source.name().to_owned(), &figures.metrics));
    parties("Booked parties and walk-ins", "", groups)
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

#[derive(Serialize)]
pub(super) struct SummaryJson<'a> {
    metrics: &'a Metrics,
    outcomes: Pairs<&'static str, Estimate>,
    by_size: Pairs<u16, &'a Metrics>,
    by_source: Pairs<&'static str, &'a Metrics>,
    by_time: Vec<PeriodJson<'a>>,
}

#[derive(Serialize)]
struct PeriodJson<'a> {
    #[serde(serialize_with = "minutes::serialize")]
    from: f64,
    #[serde(serialize_with = "minutes::serialize")]
    to: f64,
    clock: String,
    waiting: f64,
    metrics: &'a Metrics,
}

pub(super) fn json(summary: &Summary, hours: Hours) -> SummaryJson<'_> {
    let outcomes = Outcome::ALL
        .into_iter()
        .map(Outcome::name)
        .zip(summary.outcomes);
    let by_size = summary
        .by_size
        .iter()
        .map(|(size, metrics)| (*size, metrics));
    let by_source = summary
        .by_source
        .iter()
        .map(|figures| (figures.source.name(), &figures.metrics));
    let by_time = summary.by_time.iter().map(|period| PeriodJson {
        from: period.span.start.as_minutes(),
        to: period.span.end.as_minutes(),
        clock: hours.clock(period.span.start),
        waiting: period.waiting,
        metrics: &period.metrics,
    });
    SummaryJson {
        metrics: &summary.metrics,
        outcomes: outcomes.collect(),
        by_size: by_size.collect(),
        by_source: by_source.collect(),
        by_time: by_time.collect(),
    }
}
