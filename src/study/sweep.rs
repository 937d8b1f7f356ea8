//! One scenario at every combination of some values.

use rayon::prelude::*;

use super::target::Target;
use crate::error::{Error, Result, expected, quote};
use crate::measure::Metrics;
use crate::run::Job;
use crate::run::Options;
use crate::run::Plan;
use crate::scenario::{Scenario, split_setting};

const MOST_POINTS: usize = 100_000;
/// Points are tallied this many at a time, and only their figures are kept.
const POINTS_AT_ONCE: usize = 32;

/// One `--vary`.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub(crate) key: String,
    pub(crate) values: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Point {
    /// The position of its value on each axis.
    pub(crate) at: Vec<usize>,
    pub(crate) metrics: Metrics,
    pub(crate) meets_target: bool,
}

/// The result of [`sweep`].
#[derive(Clone, Debug)]
pub struct Sweep {
    pub(crate) scenario: Scenario,
    pub(crate) seed: u64,
    pub(crate) runs: u64,
    pub(crate) axes: Vec<Axis>,
    pub(crate) targets: Vec<Target>,
    pub(crate) points: Vec<Point>,
}

impl Sweep {
    /// The figures at each point, with the last key varying fastest.
    pub fn metrics(&self) -> impl Iterator<Item = &Metrics> {
        self.points.iter().map(|point| &point.metrics)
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
    let (axes, targets) = (read_axes(vary)?, Target::parse_all(targets)?);
    let count = axes.iter().map(|axis| axis.values.len()).product();
    let mut points = Vec::new();
    options.install(|| {
        options
            .progress
            .start(options.runs.saturating_mul(count as u64));
        // A bad value should not come to light after an hour's work.
        let fault = (0..count)
            .into_par_iter()
            .find_map_first(|point| scenario_at(scenario, &axes, &position(&axes, point)).err());
        fault.map_or(Ok(()), Err)?;
        for first in (0..count).step_by(POINTS_AT_ONCE) {
            let positions: Vec<Vec<usize>> = (first..count.min(first + POINTS_AT_ONCE))
                .map(|point| position(&axes, point))
                .collect();
            let job = |at: &Vec<usize>| {
                Ok(Job::new(
                    vec![Plan::drawn(scenario_at(scenario, &axes, at)?)],
                    options.seed,
                    0..options.runs,
                    false,
                ))
            };
            let jobs: Vec<Job> = positions.par_iter().map(job).collect::<Result<_>>()?;
            points.par_extend(
                (positions, options.tally(&jobs)?, &jobs)
                    .into_par_iter()
                    .map(|(at, tally, job)| {
                        let metrics = job.breakdown(&tally, 0).overall().metrics();
                        Point {
                            at,
                            meets_target: targets.iter().all(|target| target.is_met(&metrics)),
                            metrics,
                        }
                    }),
            );
        }
        Ok(())
    })?;
    Ok(Sweep {
        scenario: scenario.clone(),
        seed: options.seed,
        runs: options.runs,
        axes,
        targets,
        points,
    })
}

fn position(axes: &[Axis], mut point: usize) -> Vec<usize> {
    let mut at = vec![0; axes.len()];
    for (at, axis) in at.iter_mut().zip(axes).rev() {
        (*at, point) = (point % axis.values.len(), point / axis.values.len());
    }
    at
}

fn scenario_at(scenario: &Scenario, axes: &[Axis], at: &[usize]) -> Result<Scenario> {
    let (demand, settings): (Vec<_>, Vec<_>) = axes
        .iter()
        .zip(at)
        .map(|(axis, &at)| (&axis.key, &axis.values[at]))
        .partition(|(key, _)| *key == "demand");
    let scenario = scenario.with(settings.iter().map(|(key, value)| format!("{key}={value}")))?;
    let Some((_, factor)) = demand.first() else {
        return Ok(scenario);
    };
    scenario.with_demand(
        factor
            .parse()
            .map_err(|_| Error::new(expected("a number for demand", factor)))?,
    )
}

fn read_axes(vary: &[&str]) -> Result<Vec<Axis>> {
    let (mut axes, mut count): (Vec<Axis>, usize) = (Vec::new(), 1);
    for setting in vary {
        let (key, values) = split_setting(setting, "demand=0.5:2:0.1")?;
        let fault = |problem: &str| Error::new(format!("--vary {}: {problem}", quote(setting)));
        let key = if key.eq_ignore_ascii_case("demand") {
            "demand"
        } else {
            key
        };
        if axes.iter().any(|axis| axis.key.eq_ignore_ascii_case(key)) {
            return Err(fault("this key is varied twice"));
        }
        let values = range(values)
            .unwrap_or_else(|| Ok(list(values)))
            .map_err(fault)?;
        count *= values.len();
        if count > MOST_POINTS {
            return Err(fault(TOO_MANY));
        }
        if values.iter().any(String::is_empty) {
            return Err(fault(
                "expected a list such as 0,5,10 or a range such as 0.5:2:0.1",
            ));
        }
        axes.push(Axis {
            key: key.to_owned(),
            values,
        });
    }
    if axes.is_empty() {
        Err(Error::new(
            "a sweep needs something to vary, such as demand=0.5:2:0.1",
        ))
    } else {
        Ok(axes)
    }
}

const TOO_MANY: &str = "a sweep may have 100,000 points at most; use larger steps";

/// Splits at commas outside brackets and quotes.
fn list(values: &str) -> Vec<String> {
    let (mut depth, mut quoted) = (0, false);
    let splits = move |c: char| {
        match c {
            '"' => quoted = !quoted,
            '[' | '{' if !quoted => depth += 1,
            ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && !quoted
    };
    values
        .split(splits)
        .map(|value| value.trim().to_owned())
        .collect()
}

/// Steps in whole units of the last decimal place, so that 0.1 + 0.2 is 0.3. `None` if `text` is no range.
fn range(text: &str) -> Option<Result<Vec<String>, &'static str>> {
    let numbers: Vec<f64> = text
        .split(':')
        .map(|part| part.trim().parse().ok())
        .collect::<Option<_>>()?;
    let numbers: [f64; 3] = numbers.try_into().ok()?;
    let decimals = numbers
        .iter()
        .map(|number| {
            number
                .to_string()
                .split_once('.')
                .map_or(0, |(_, fraction)| fraction.len())
        })
        .max()?;
    let scale = 10_f64.powi(decimals as i32);
    let [first, last, step] = numbers.map(|number| (number * scale).round());
    let steps = ((last - first) / step).floor();
    Some(
        if steps.is_nan() || steps < 0.0 || step == 0.0 || !step.is_finite() {
            Err("expected a range FROM:TO:STEP whose step leads from the one to the other")
        } else if steps >= MOST_POINTS as f64 {
            Err(TOO_MANY)
        } else {
            Ok((0..=steps as u32)
                .map(|count| ((first + f64::from(count) * step) / scale).to_string())
                .collect())
        },
    )
}
