//! The figures of a service, which `simulate` and `replay` show alike.

use serde_json::{Value, json};

use super::NamedMetrics;
use super::selection::crew_use;
use crate::engine::Cause;
use crate::measure::{Metric, PeriodFigures, Summary};
use crate::show::json::object;
use crate::show::page::TextTable;
use crate::show::words::{figure, interval, run_of};
use crate::stand::Outcome;
use crate::time::{Hours, minutes};

pub(crate) fn figures(summary: &Summary) -> TextTable {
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
}

/// Empty unless there are several sections.
pub(crate) fn by_section(summary: &Summary) -> TextTable {
    if summary.by_section.len() < 2 {
        return TextTable::default();
    }
    let mut shown = vec![Metric::Covers, Metric::SeatOccupancy, Metric::WaitMean];
    if summary.metrics.has_spend() {
        shown.extend([Metric::Revenue, Metric::Revpash]);
    }
    let columns = Vec::from_iter(shown.iter().map(|&metric| (metric.short_label(), metric)));
    let sections = summary.by_section.iter();
    let groups = sections.map(|section| (section.name.clone(), &section.metrics));
    of_groups("By section", "Section", &columns, groups)
}

/// A row for each group, and a column for each metric under its heading.
fn of_groups<'a>(
    caption: &str,
    first_column: &str,
    columns: &[(&str, Metric)],
    groups: impl Iterator<Item = NamedMetrics<'a>>,
) -> TextTable {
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

fn party_columns(summary: &Summary) -> Vec<(&'static str, Metric)> {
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
    columns
}

/// Empty unless there are both walk-ins and booked parties.
pub(crate) fn by_source(summary: &Summary) -> TextTable {
    if summary.by_source.len() < 2 {
        return TextTable::default();
    }
    let sources = summary.by_source.iter();
    let groups = sources.map(|figures| (figures.source.name().to_owned(), &figures.metrics));
    let columns = party_columns(summary);
    of_groups("Booked parties and walk-ins", "", &columns, groups)
}

pub(crate) fn by_size(summary: &Summary) -> TextTable {
    let sizes = summary.by_size.iter();
    let groups = sizes.map(|(size, metrics)| (size.to_string(), metrics));
    of_groups("By party size", "Size", &party_columns(summary), groups)
}

pub(crate) fn json(summary: &Summary, hours: Hours) -> Value {
    let period = |period: &PeriodFigures| {
        json!({
            "from": minutes::json(period.span.start.as_minutes()),
            "to": minutes::json(period.span.end.as_minutes()),
            "clock": hours.clock(period.span.start),
            "waiting": period.waiting,
            "metrics": period.metrics,
        })
    };
    let outcomes = Outcome::ALL.map(Outcome::name);
    let causes = Cause::ALL.map(Cause::name);
    let sources = summary.by_source.iter();
    let sections = summary.by_section.iter();
    json!({
        "metrics": summary.metrics,
        "outcomes": object(outcomes.into_iter().zip(summary.outcomes)),
        "by_size": object(summary.by_size.iter().map(|(size, metrics)| (size, metrics))),
        "by_source": object(sources.map(|own| (own.source.name(), &own.metrics))),
        "by_time": Vec::from_iter(summary.by_time.iter().map(period)),
        "by_section": object(sections.map(|own| (&own.name, &own.metrics))),
        "wait_causes": object(causes.into_iter().zip(summary.wait_causes)),
    })
}
