//! What each chart shows.

mod service;
mod studies;
mod timeline;

pub(super) use studies::{comparison, fit, optimization, sweep};

use super::chart::{Axis, Figure};
use super::words::counted;
use crate::error::Result;
use crate::measure::{Metric, Unit};
use crate::study::{Replay, Simulation};

pub(super) fn simulation(simulation: &Simulation) -> Result<Vec<Figure>> {
    let scenario = &simulation.plan.scenario;
    let source = format!("{}, {}", scenario.name, counted(simulation.runs, "service"));
    let one = if simulation.runs == 1 {
        scenario.name.clone()
    } else {
        format!(
            "{}, the first of {}",
            scenario.name,
            counted(simulation.runs, "service")
        )
    };
    let mut figures = service::all(&simulation.summary, scenario.service.hours, &source);
    figures.push(timeline::figure(
        scenario,
        &simulation.first_service()?,
        &one,
    ));
    Ok(figures)
}

pub(super) fn replay(replay: &Replay) -> Result<Vec<Figure>> {
    let busiest = (0..replay.services.len())
        .rev()
        .max_by_key(|&service| replay.services[service].1.len())
        .unwrap_or(0);
    let source = format!(
        "{}, {}",
        replay.scenario.name,
        counted(replay.placed().count(), "request")
    );
    let one = replay.services[busiest].0.map_or(source.clone(), |date| {
        format!("{}, {date}", replay.scenario.name)
    });
    let mut figures = service::all(&replay.summary, replay.scenario.service.hours, &source);
    figures.push(timeline::figure(
        &replay.scenario,
        &replay.log(busiest)?,
        &one,
    ));
    Ok(figures)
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
