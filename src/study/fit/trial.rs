//! A fitted model held against the history that it came from.

use serde::Serialize;

use super::visits::measured_stay;
use crate::history::Visit;
use crate::scenario::{Profile, Scenario};
use crate::study::simulate::Simulation;
use crate::time::{Millis, Span};

// A model is in doubt if it is out by more than one of these shares of the history's figure.
const CLOSE_COVERS: f64 = 0.1;
/// A few weeks' peak is itself uncertain, and so is their curve.
const CLOSE_PEAK: f64 = 0.15;
const CLOSE_CURVE: f64 = 0.2;

/// One figure, as history has it and as the model does.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct SideBySide {
    pub(crate) history: f64,
    pub(crate) model: f64,
}

impl SideBySide {
    fn gap(self) -> f64 {
        (self.model - self.history).abs()
    }
}

/// Whether a model is close enough to its history to go on with.
#[derive(Clone, Debug)]
pub(crate) enum Trust {
    Agrees,
    /// There is at least one.
    Doubtful(Vec<Mismatch>),
}

/// A way in which a model is far from its history.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mismatch {
    Covers(SideBySide),
    Peak(SideBySide),
    /// Guests at tables through the service. It has the period that is furthest out.
    Curve(Occupancy),
}

impl Trust {
    pub(super) fn of(covers: SideBySide, peak: SideBySide, curve: &[Occupancy]) -> Self {
        let mut mismatches = Vec::new();
        if covers.gap() > CLOSE_COVERS * covers.history {
            mismatches.push(Mismatch::Covers(covers));
        }
        if peak.gap() > CLOSE_PEAK * peak.history {
            mismatches.push(Mismatch::Peak(peak));
        }
        let gaps: f64 = curve.iter().map(|period| period.guests.gap()).sum();
        let guests: f64 = curve.iter().map(|period| period.guests.history).sum();
        let worst = curve
            .iter()
            .max_by(|a, b| a.guests.gap().total_cmp(&b.guests.gap()));
        if gaps > CLOSE_CURVE * guests {
            mismatches.extend(worst.copied().map(Mismatch::Curve));
        }
        if mismatches.is_empty() {
            Self::Agrees
        } else {
            Self::Doubtful(mismatches)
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

/// A party whose stay is unknown is taken to stay for the mean of its size.
fn time_at_table(scenario: &Scenario, visit: &Visit) -> Span {
    let start = visit.seated.unwrap_or(visit.time);
    let length = match measured_stay(visit) {
        Some(minutes) => Millis::from_minutes(minutes),
        None => scenario
            .profile(visit.size)
            .map_or(Millis::ZERO, Profile::mean_stay),
    };
    Span::new(start, start + length)
}

fn minutes_in(span: Span) -> f64 {
    (span.end - span.start).as_minutes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rush_at_the_wrong_time_is_doubted_though_covers_and_peak_agree() {
        let period = |history, model| Occupancy {
            span: Span::new(Millis::ZERO, Millis::HOUR),
            guests: SideBySide { history, model },
        };
        let same = period(50.0, 50.0);
        let trust = |curve: &[Occupancy]| Trust::of(same.guests, same.guests, curve);
        assert!(matches!(trust(&[same, period(10.0, 12.0)]), Trust::Agrees));
        let Trust::Doubtful(why) = trust(&[period(50.0, 10.0), period(10.0, 50.0)]) else {
            panic!("the curves differ");
        };
        assert!(matches!(why[..], [Mismatch::Curve(_)]));
    }
}
