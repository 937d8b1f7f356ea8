//! What each chart shows.

mod bars;
mod causes;
mod differences;
mod floor_plan;
mod history;
mod service;
mod sweep;
mod timeline;
mod unserved;
mod waits;
pub(super) mod week;

pub(super) use differences::{advice, comparison, optimization, tuned};
pub(super) use history::fit;
pub(super) use sweep::sweep;
pub(super) use timeline::TIMELINE;
pub(super) use waits::quote;

use super::chart::{Axis, Figure};
use super::words::{counted, full_name, is_money, per_run, scaled};
use crate::error::Result;
use crate::measure::{Metric, Metrics, Unit};
use crate::study::{Replay, Reseat, Simulation};
use crate::time::Span;

/// Those of a week leave out each shift's own.
pub(super) fn simulation(simulation: &Simulation) -> Result<Vec<Figure>> {
    if !simulation.shifts.is_empty() {
        let mut figures = week::all(simulation);
        figures.push(floor_plan(simulation)?);
        return Ok(figures);
    }
    let source = source_of(simulation);
    let hours = simulation.plan.scenario.service.hours;
    let mut figures = service::all(&simulation.summary, hours, &source);
    figures.splice(1..1, causes::figure(&simulation.summary, &source));
    figures.push(floor_plan(simulation)?);
    figures.push(first_service(simulation)?);
    Ok(figures)
}

/// Such as `Bistro, 1,000 services`.
fn source_of(simulation: &Simulation) -> String {
    let runs = counted(simulation.runs, simulation.run());
    format!("{}, {runs}", full_name(&simulation.plan.scenario))
}

fn floor_plan(simulation: &Simulation) -> Result<Figure> {
    let scenario = &simulation.plan.scenario;
    let table_use = simulation.table_use()?;
    let source = if table_use.runs < simulation.runs {
        let runs = counted(table_use.runs, simulation.run());
        format!("{}, the first {runs}", full_name(scenario))
    } else {
        source_of(simulation)
    };
    Ok(floor_plan::figure(scenario, &table_use, &source))
}

fn first_service(simulation: &Simulation) -> Result<Figure> {
    let scenario = &simulation.plan.scenario;
    let name = full_name(scenario);
    let source = match simulation.runs {
        1 => name,
        runs => format!("{name}, the first of {}", counted(runs, "service")),
    };
    Ok(timeline::figure(
        scenario,
        &simulation.first_service()?,
        &source,
        "Booked",
    ))
}

pub(super) fn replay(replay: &Replay) -> Result<Vec<Figure>> {
    let scenario = &replay.scenario;
    let name = &scenario.name;
    // Of services that are equally busy, the first is drawn.
    let busiest = (0..replay.services.len())
        .rev()
        .max_by_key(|&service| replay.services[service].1.len())
        .unwrap_or(0);
    let source = format!("{name}, {}", counted(replay.placed().count(), "request"));
    let source_of_busiest = match replay.services[busiest].0 {
        Some(date) => format!("{name}, {date}"),
        None => source.clone(),
    };
    let mut figures = service::all(&replay.summary, scenario.service.hours, &source);
    figures.push(floor_plan::figure(scenario, &replay.table_use()?, &source));
    let log = replay.log(busiest)?;
    // The list may be a till's, which does not say who booked.
    figures.push(timeline::figure(
        scenario,
        &log,
        &source_of_busiest,
        "Seated",
    ));
    Ok(figures)
}

pub(super) fn reseat(reseat: &Reseat) -> Result<Vec<Figure>> {
    let book = &reseat.book;
    let mut figure = timeline::figure(&book.scenario, &book.log(0)?, "", "Booked");
    figure.title = "The new book, table by table".to_owned();
    figure.subtitle = "A bar is a planned stay, and gives the party's size.".to_owned();
    Ok(vec![figure])
}

/// In minutes after opening.
fn middle(span: Span) -> f64 {
    f64::midpoint(span.start.as_minutes(), span.end.as_minutes())
}

fn wait_axis() -> Axis {
    Axis::amount("Wait (minutes)", "")
}

/// Charts show shares in percent.
fn plotted(metric: Metric, value: f64) -> f64 {
    scaled(metric.unit(), value)
}

/// A metric's figure as charts show it.
fn value(metrics: &Metrics, metric: Metric) -> Option<f64> {
    metrics[metric].value.map(|value| plotted(metric, value))
}

/// What heads a metric's panel.
fn heading(metrics: &Metrics, metric: Metric) -> String {
    let label = metric.label();
    match (metric, metric.unit()) {
        (Metric::LateShare, _) => "Booked parties kept over 10 minutes".to_owned(),
        (Metric::LostShare, _) => "Lost, of the parties that came".to_owned(),
        (_, Unit::Minutes) => format!("{label} (minutes)"),
        (_, Unit::Count | Unit::Money) => format!("{label}{}", per_run(metrics, metric)),
        (_, Unit::Share | Unit::Price) => label.to_owned(),
    }
}

/// What follows a metric's numbers on an axis.
fn sign(metric: Metric) -> &'static str {
    if metric.unit() == Unit::Share {
        "%"
    } else {
        ""
    }
}

/// What goes before a metric's numbers on an axis.
fn currency(metrics: &Metrics, metric: Metric) -> Option<&str> {
    metrics.currency().filter(|_| is_money(metric.unit()))
}

/// For figures such as `metrics`.
fn axis_of(metrics: &Metrics, metric: Metric) -> Axis {
    Axis::amount(&heading(metrics, metric), sign(metric)).in_currency(currency(metrics, metric))
}

/// Why there are no waits to draw in any of `results`.
fn no_waits<'a>(results: impl Iterator<Item = &'a Metrics> + Clone) -> &'static str {
    let has_any = |metric| results.clone().any(|metrics| metrics.or_zero(metric) > 0.0);
    if has_any(Metric::WaitedShare) {
        "At most 1 in 10 waited"
    } else if has_any(Metric::Seated) && has_any(Metric::Lost) {
        "No seated party waited"
    } else if has_any(Metric::Seated) {
        "Nobody waited"
    } else if has_any(Metric::UnservedShare) {
        "Nobody was seated"
    } else {
        "Nobody came"
    }
}

/// Why there are no parties not served to draw in any of `results`.
fn no_losses<'a>(mut results: impl Iterator<Item = &'a Metrics>) -> &'static str {
    if results.any(|metrics| metrics.or_zero(Metric::Seated) > 0.0) {
        "Every party was served"
    } else {
        "Nobody came"
    }
}
