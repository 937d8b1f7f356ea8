//! The figures of a service, which `simulate` and `replay` show alike.

use serde::Serialize;

use super::json::Pairs;
use super::page::TextTable;
use super::selection::crew_use;
use super::words::{figure, interval, run_of};
use crate::engine::{Cause, Outcome};
use crate::measure::{Metric, Metrics, Summary};
use crate::stats::Estimate;
use crate::study::minutes;
use crate::time::Hours;

pub(super) fn figures(summary: &Summary) -> TextTable {
    let metrics = &summary.metrics;
    let mut shown = vec![
        Metric::Arrived,
        Metric::Covers,
        Metric::SeatOccupancy,
        Metric::TableOccupancy,
    ];
    shown.extend(crew_use([metrics]));
    for metric in [
        Metric::Revenue,
        Metric::Profit,
        Metric::Revpash,
        Metric::HeldShare,
    ] {
        let is_shown = match metric {
            Metric::Profit => metrics.has_costs(),
            _ => metrics.or_zero(metric) > 0.0,
        };
        if is_shown {
            shown.push(metric);
        }
    }
    shown.extend([
        Metric::WaitedShare,
        Metric::WaitMean,
        Metric::WaitP50,
        Metric::WaitP90,
    ]);
    if metrics[Metric::KitchenDelayMean].value.is_some() {
        shown.extend([Metric::KitchenDelayMean, Metric::KitchenDelayP90]);
    }
    shown.push(Metric::Lost);
    if metrics.has_bookings() {
        shown.extend([Metric::Declined, Metric::LateShare]);
    }
    shown.push(Metric::UnservedShare);
    if metrics.has_spend() {
        shown.push(Metric::LostRevenue);
    }
    let rows = shown.into_iter().map(|metric| {
        vec![
            metric.label().to_owned(),
            figure(metrics, metric),
            interval(metrics, metric),
        ]
    });
    let has_intervals = metrics[Metric::Arrived].low.is_some();
    let last_column = if has_intervals { "95% interval" } else { "" };
    let run = format!("A {}", run_of(metrics));
    TextTable::new(&format!("{run} in figures"), ["", &run, last_column], rows)
        .in_currency(metrics.currency())
}

/// Empty unless there are several sections.
pub(super) fn by_section(summary: &Summary) -> TextTable {
    if summary.by_section.len() < 2 {
        return TextTable::default();
    }
    let mut shown = vec![Metric::Covers, Metric::SeatOccupancy, Metric::WaitMean];
    if summary.metrics.has_spend() {
        shown.extend([Metric::Revenue, Metric::Revpash]);
    }
    let mut header = vec!["Section"];
    header.extend(shown.iter().map(|metric| metric.short_label()));
    let mut rows = Vec::new();
    for section in &summary.by_section {
        let mut row = vec![section.name.clone()];
        row.extend(shown.iter().map(|&metric| figure(&section.metrics, metric)));
        rows.push(row);
    }
    TextTable::new("By section", header, rows).in_currency(summary.metrics.currency())
}

/// A row for each named group of parties.
fn parties<'a>(
    summary: &Summary,
    caption: &str,
    first_column: &str,
    groups: impl Iterator<Item = (String, &'a Metrics)>,
) -> TextTable {
    let mut columns = vec![
        ("Came", Metric::Arrived),
        ("Waited", Metric::WaitedShare),
        ("Mean wait", Metric::WaitMean),
        ("9 in 10 within", Metric::WaitP90),
        ("Lost", Metric::Lost),
    ];
    if summary.metrics.has_bookings() {
        columns.push(("Declined", Metric::Declined));
    }
    columns.push(("Not served", Metric::UnservedShare));
    let mut header = vec![first_column];
    header.extend(columns.iter().map(|(name, _)| name));
    let mut rows = Vec::new();
    for (name, metrics) in groups {
        let mut row = vec![name];
        row.extend(columns.iter().map(|&(_, metric)| figure(metrics, metric)));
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
    parties(summary, "Booked parties and walk-ins", "", groups)
}

pub(super) fn by_size(summary: &Summary) -> TextTable {
    parties(
        summary,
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
    by_section: Pairs<&'a str, &'a Metrics>,
    wait_causes: Pairs<&'static str, Estimate>,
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
    let sections = summary.by_section.iter();
    let by_section = sections.map(|section| (section.name.as_str(), &section.metrics));
    let causes = Cause::ALL.into_iter().map(Cause::name);
    SummaryJson {
        by_section: by_section.collect(),
        wait_causes: causes.zip(summary.wait_causes).collect(),
        metrics: &summary.metrics,
        outcomes: outcomes.collect(),
        by_size: by_size.collect(),
        by_source: by_source.collect(),
        by_time: by_time.collect(),
    }
}
