//! The figures of each shift, beside those of its week.

mod findings;
mod sentences;
pub(crate) mod tables;

pub(crate) use findings::{Dissent, Miss};
pub(crate) use sentences::misses;

use serde::Serialize;

use crate::measure::{Metric, Metrics, Slice};
use crate::run::{Job, JobTally};
use crate::scenario::Shift;
use crate::stats::Sample;

/// One shift of a week. Its counts and money are those of one service.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ShiftFigures {
    /// The shift's name.
    pub name: String,
    /// Its services a week.
    pub weight: f64,
    /// The figures over all its parties and runs.
    pub metrics: Metrics,
    /// It minus the shift of that name in the baseline or on today's floor, paired, where there is one.
    pub difference: Option<Metrics>,
}

impl ShiftFigures {
    pub(crate) fn new(shift: &Shift, metrics: Metrics) -> Self {
        Self {
            name: shift.name.clone(),
            weight: shift.weight,
            metrics,
            difference: None,
        }
    }
}

/// The shifts of one scenario of a job. A single service has none.
pub(crate) struct ShiftSlices<'a>(Vec<(&'a Shift, Slice)>);

impl<'a> ShiftSlices<'a> {
    pub(crate) fn of(job: &'a Job, tally: &JobTally, position: usize) -> Self {
        let shifts = job.plans[position].scenario.shifts();
        let breakdowns = job.shift_breakdowns(tally, position);
        let slices = breakdowns.iter().map(|breakdown| breakdown.overall());
        Self(shifts.zip(slices).collect())
    }

    pub(crate) fn figures(&self) -> Vec<ShiftFigures> {
        let figures = |(shift, slice): &(&Shift, Slice)| ShiftFigures::new(shift, slice.metrics());
        self.0.iter().map(figures).collect()
    }

    /// A metric of each shift, in the form in which two can be paired.
    pub(crate) fn samples(&self, metric: Metric) -> Vec<Sample> {
        self.0.iter().map(|(_, own)| own.sample(metric)).collect()
    }

    /// The figures, each with its difference from the baseline's shift of the same name.
    pub(crate) fn against(&self, baseline: &Self) -> Vec<ShiftFigures> {
        let mut all = self.figures();
        for (figures, (shift, own)) in all.iter_mut().zip(&self.0) {
            let mut others = baseline.0.iter();
            let namesake = others.find(|(other, _)| other.is_called(&shift.name));
            figures.difference = namesake.map(|(_, other)| own.difference(other));
        }
        all
    }
}
