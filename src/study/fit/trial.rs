//! A fitted model held against the history that it came from.

use serde::Serialize;

use super::visits::measured_stay;
use crate::history::Visit;
use crate::scenario::Scenario;
use crate::study::simulate::Simulation;
use crate::time::{Millis, Span};

/// Covers that differ by more than this share call the model into doubt.
const CLOSE: f64 = 0.1;

/// One figure, as history has it and as the model does.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct SideBySide {
    pub(crate) history: f64,
    pub(crate) model: f64,
}

/// Whether a model is close enough to its history to go on with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trust {
    Agrees,
    Doubtful,
}

impl Trust {
    pub(super) fn of(covers: SideBySide) -> Self {
        if (covers.model - covers.history).abs() <= CLOSE * covers.history {
            Self::Agrees
        } else {
            Self::Doubtful
        }
    }
}

/// The mean guests at tables during one period.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occupancy {
    pub(crate) span: Span,
    pub(crate) guests: SideBySide,
}

/// Over each of the model's periods, until its room is empty.
pub(super) fn guests_by_time(
    model: &Simulation,
    seated: &[&Visit],
    services: usize,
) -> Vec<Occupancy> {
    let periods: Vec<_> = model
        .summary
        .by_time
        .iter()
        .chain(&model.summary.emptying)
        .collect();
    let mut guest_minutes = vec![0.0; periods.len()];
    for visit in seated {
        let stay = time_at_table(&model.plan.scenario, visit);
        let first = periods.partition_point(|period| period.span.end <= stay.start);
        for (period, total) in periods.iter().zip(&mut guest_minutes).skip(first) {
            let Some(common) = period.span.common(stay) else {
                break;
            };
            *total += f64::from(visit.size) * minutes_in(common);
        }
    }
    let mut occupancy = Vec::new();
    for (period, total) in periods.into_iter().zip(guest_minutes) {
        occupancy.push(Occupancy {
            span: period.span,
            guests: SideBySide {
                history: total / minutes_in(period.span) / services as f64,
                model: period.guests,
            },
        });
    }
    occupancy
}

/// A party whose stay is unknown is taken to stay as planned.
fn time_at_table(scenario: &Scenario, visit: &Visit) -> Span {
    let start = visit.seated.unwrap_or(visit.time);
    let length = match measured_stay(visit) {
        Some(minutes) => Millis::from_minutes(minutes),
        None => scenario.planned_stay(visit.size),
    };
    Span::new(start, start + length)
}

fn minutes_in(span: Span) -> f64 {
    (span.end - span.start).as_minutes()
}
