//! What each chart shows.

mod capacity;
mod differences;
mod history;
mod service;
mod timeline;

pub(super) use capacity::sweep;
pub(super) use differences::{comparison, optimization};
pub(super) use history::fit;

use super::chart::{Axis, Figure};
use super::words::counted;
use crate::error::Result;
use crate::measure::{Metric, Unit};
use crate::study::{Replay, Simulation};
use crate::time::Span;

pub(super) fn simulation(simulation: &Simulation) -> Result<Vec<Figure>> {
    let scenario = &simulation.plan.scenario;
    let name = &scenario.name;
    let services = counted(simulation.runs, "service");
    let source = format!("{name}, {services}");
    let source_of_first = match simulation.runs {
        1 => name.clone(),
        _ => format!("{name}, the first of {services}"),
    };
    let mut figures = service::all(&simulation.summary, scenario.service.hours, &source);
    let log = simulation.first_service()?;
    figures.push(timeline::figure(scenario, &log, &source_of_first));
    Ok(figures)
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
    let log = replay.log(busiest)?;
    figures.push(timeline::figure(scenario, &log, &source_of_busiest));
    Ok(figures)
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
    if metric.unit() == Unit::Share {
        100.0 * value
    } else {
        value
    }
}

/// An axis for a metric, with its unit.
fn axis_of(metric: Metric) -> Axis {
    match metric.unit() {
        Unit::Share => Axis::amount(metric.label(), "%"),
        Unit::Minutes => Axis::amount(&format!("{} (minutes)", metric.label()), ""),
        Unit::Count | Unit::Money | Unit::Price => Axis::amount(metric.label(), ""),
    }
}
