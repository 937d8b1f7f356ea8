//! One scenario at every combination of some values.

mod axis;
mod findings;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;

#[cfg(test)]
pub(crate) use findings::{Drawback, Reach, SweepFinding};

use std::ops::Range;

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use crate::error::{Error, Result, expected};
use crate::measure::{GrowingQueue, Metric, Metrics, Target, Verdict};
use crate::results::shifts::{ShiftFigures, ShiftSlices};
use crate::run::{Job, Options, Plan};
use crate::scenario::{Scenario, setting_as_json};
use crate::stats::Sample;
use axis::{DEMAND, SweepAxis, read_axes};

/// Points are tallied this many at a time, and only their figures are kept.
const POINTS_AT_ONCE: usize = 32;

/// The metrics by which two points can be told apart.
const RANKED_BY: [Metric; 7] = [
    Metric::Covers,
    Metric::Revenue,
    Metric::WaitMean,
    Metric::LateShare,
    Metric::Declined,
    Metric::Profit,
    Metric::KitchenDelayP90,
];

/// The same for a shift of two points.
const SHIFTS_RANKED_BY: [Metric; 3] = [Metric::Covers, Metric::Revenue, Metric::Profit];

/// One combination of a sweep's values, with its figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SweepPoint {
    /// Each varied key with its value here, as it would be typed. In JSON a number is a number.
    #[serde(serialize_with = "typed_values")]
    pub set: Vec<(String, String)>,
    /// The figures over all parties and runs.
    pub metrics: Metrics,
    /// Whether it meets every target, if the sweep has any.
    pub meets_target: Option<bool>,
    /// Each shift, if the scenario is a week.
    pub shifts: Vec<ShiftFigures>,
}

fn typed_values<S: Serializer>(set: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(set.iter().map(|(key, value)| (key, setting_as_json(value))))
}

/// A [`SweepPoint`] as it is kept: by its place on the grid.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    /// The position of its value on each axis.
    pub(crate) at: Vec<usize>,
    pub(crate) metrics: Metrics,
    pub(crate) shifts: Vec<ShiftFigures>,
    pub(crate) meets_target: bool,
    growing_queue: Option<GrowingQueue>,
    /// Of each of [`RANKED_BY`].
    samples: [Sample; RANKED_BY.len()],
    /// Of each of [`SHIFTS_RANKED_BY`], by shift.
    shift_samples: [Vec<Sample>; SHIFTS_RANKED_BY.len()],
}

impl Point {
    /// How one of its shifts stands against that of another point.
    fn shift_against(&self, other: &Self, shift: usize, metric: Metric) -> Verdict {
        let Some(position) = SHIFTS_RANKED_BY.iter().position(|&by| by == metric) else {
            return Verdict::Unclear;
        };
        let own = self.shift_samples[position].get(shift);
        match own.zip(other.shift_samples[position].get(shift)) {
            Some((own, other)) => Verdict::of(metric, own.minus(other).estimate()),
            None => Verdict::Unclear,
        }
    }

    /// How it stands against another point on the same guests. Only the [`RANKED_BY`] metrics can be clear.
    fn against(&self, other: &Self, metric: Metric) -> Verdict {
        let Some(position) = RANKED_BY.iter().position(|&ranked| ranked == metric) else {
            return Verdict::Unclear;
        };
        let difference = self.samples[position].minus(&other.samples[position]);
        Verdict::of(metric, difference.estimate())
    }
}

/// The result of [`sweep`].
#[derive(Clone, Debug)]
pub struct Sweep {
    scenario: Scenario,
    seed: u64,
    runs: u64,
    pub(crate) axes: Vec<SweepAxis>,
    pub(crate) targets: Vec<Target>,
    /// Never empty, once the sweep is done.
    pub(crate) points: Vec<Point>,
}

impl Sweep {
    /// Every point, with the last key varying fastest.
    pub fn points(&self) -> impl ExactSizeIterator<Item = SweepPoint> {
        self.points.iter().map(|point| self.spelled_out(point))
    }

    /// The figures at each point, with the last key varying fastest.
    pub(crate) fn metrics(&self) -> impl Iterator<Item = &Metrics> {
        self.points.iter().map(|point| &point.metrics)
    }

    /// The points from the least value to the greatest, if one key varies and its values are numbers or times.
    fn along_one_number(&self) -> Option<Vec<&Point>> {
        let [axis] = self.varying_axes()[..] else {
            return None;
        };
        let numbers = self.axes[axis].numbers(&self.scenario)?;
        let mut points: Vec<&Point> = self.points.iter().collect();
        points.sort_by(|a, b| numbers[a.at[axis]].total_cmp(&numbers[b.at[axis]]));
        Some(points)
    }

    /// The positions of the axes that have more than one value.
    fn varying_axes(&self) -> Vec<usize> {
        let positions = 0..self.axes.len();
        positions
            .filter(|&axis| !self.axes[axis].has_one_value())
            .collect()
    }

    fn varies_demand(&self) -> bool {
        let mut axes = self.axes.iter();
        axes.any(|axis| axis.is_demand() && !axis.has_one_value())
    }

    /// Of a sweep over demand and something else: a point with today's demand, or else with the one given first.
    fn at_usual_demand(&self) -> &Point {
        let is_today = |point: &&Point| {
            let mut axes = self.axes.iter().zip(&point.at);
            axes.any(|(axis, &at)| axis.key == DEMAND && axis.values[at].parse() == Ok(1.0))
        };
        self.points.iter().find(is_today).unwrap_or(&self.points[0])
    }

    fn same_demand(&self, a: &Point, b: &Point) -> bool {
        let mut axes = self.axes.iter().enumerate();
        axes.all(|(position, axis)| !axis.is_demand() || a.at[position] == b.at[position])
    }

    fn spelled_out(&self, point: &Point) -> SweepPoint {
        let mut set = Vec::new();
        for (axis, &position) in self.axes.iter().zip(&point.at) {
            set.push((axis.key.clone(), axis.values[position].clone()));
        }
        let has_target = !self.targets.is_empty();
        SweepPoint {
            set,
            metrics: point.metrics.clone(),
            meets_target: has_target.then_some(point.meets_target),
            shifts: point.shifts.clone(),
        }
    }

    /// The position on each axis of the point with this index.
    fn coordinates(&self, index: usize) -> Vec<usize> {
        let mut at = vec![0; self.axes.len()];
        let mut rest = index;
        for (position, axis) in at.iter_mut().zip(&self.axes).rev() {
            *position = rest % axis.values.len();
            rest /= axis.values.len();
        }
        at
    }

    /// Demand is scaled last, so that it also scales a rate that is varied.
    fn scenario_at(&self, index: usize) -> Result<Scenario> {
        let mut settings = Vec::new();
        let mut demand = None;
        for (axis, position) in self.axes.iter().zip(self.coordinates(index)) {
            let value = &axis.values[position];
            if axis.key == DEMAND {
                demand = Some(value);
            } else {
                settings.push(format!("{}={value}", axis.key));
            }
        }
        let scenario = self.scenario.with(settings)?;
        let Some(demand) = demand else {
            return Ok(scenario);
        };
        match demand.parse() {
            Ok(factor) => scenario.with_demand(factor),
            Err(_) => Err(Error::bad_value(expected("a number for demand", demand))),
        }
    }

    fn measure(&self, indexes: Range<usize>, options: &Options) -> Result<Vec<Point>> {
        options.once(|| self.points_at(indexes, options))
    }

    fn points_at(&self, indexes: Range<usize>, options: &Options) -> Result<Vec<Point>> {
        let job_at = |index: usize| {
            let plans = vec![Plan::drawn(self.scenario_at(index)?)];
            Ok(Job::new(plans, self.seed, 0..self.runs, false))
        };
        let jobs: Vec<Job> = indexes
            .clone()
            .into_par_iter()
            .map(job_at)
            .collect::<Result<_>>()?;
        let tallies = options.tally(&jobs)?;
        let point = |offset: usize| {
            let breakdown = jobs[offset].breakdown(&tallies[offset], 0);
            let overall = breakdown.overall();
            let metrics = overall.metrics();
            let shifts = ShiftSlices::of(&jobs[offset], &tallies[offset], 0);
            Point {
                at: self.coordinates(indexes.start + offset),
                meets_target: self.targets.iter().all(|target| target.is_met(&metrics)),
                metrics,
                shifts: shifts.figures(),
                shift_samples: SHIFTS_RANKED_BY.map(|metric| shifts.samples(metric)),
                growing_queue: breakdown.growing_queue(),
                samples: RANKED_BY.map(|metric| overall.sample(metric)),
            }
        };
        Ok((0..jobs.len()).into_par_iter().map(point).collect())
    }
}

/// Simulates every combination of `vary`, such as `demand=0.5:2:0.1` and `service.reset=0,5,10`, on the same seed.
/// Each point is held against all `targets`, such as `wait_p90<=20`.
pub fn sweep(
    scenario: &Scenario,
    vary: &[&str],
    targets: &[&str],
    options: &Options,
) -> Result<Sweep> {
    let mut sweep = Sweep {
        scenario: scenario.clone(),
        seed: options.seed,
        runs: options.runs,
        axes: read_axes(vary)?,
        targets: Target::parse_all(targets)?,
        points: Vec::new(),
    };
    // The sweep may itself add the kitchen or the servers.
    let first = sweep.scenario_at(0)?;
    for target in &sweep.targets {
        if let Some(fault) = Target::why_unmeasured(target.metric, &first) {
            return Err(fault.into());
        }
    }
    let count: usize = sweep.axes.iter().map(|axis| axis.values.len()).product();
    options.install(|| {
        options
            .progress
            .start(options.runs.saturating_mul(count as u64));
        // A bad value should not come to light after an hour's work.
        let check = |index: usize| {
            options.progress.stop().check()?;
            sweep.scenario_at(index)
        };
        let first_error = (0..count)
            .into_par_iter()
            .find_map_first(|index| check(index).err());
        if let Some(error) = first_error {
            return Err(error);
        }
        let first_point = sweep.scenario_at(0)?;
        sweep.scenario.warn(first_point.lasting_warnings());
        for first in (0..count).step_by(POINTS_AT_ONCE) {
            let points = sweep.measure(first..count.min(first + POINTS_AT_ONCE), options)?;
            sweep.points.extend(points);
        }
        Ok(sweep)
    })
}
