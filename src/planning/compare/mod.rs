//! Scenarios side by side on the same guests.

mod demand;
mod findings;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;
mod weeks;

#[cfg(test)]
pub(crate) use findings::Balance;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Serialize, Serializer};

use crate::error::{Diagnostic, Error, Result, printable};
use crate::measure::{Breakdown, GrowingQueue, Metric, Metrics};
use crate::results::shifts::{ShiftFigures, ShiftSlices};
use crate::run::{Job, Options, Plan, WinCount, Wins};
use crate::scenario::Scenario;
use weeks::Named;

/// One scenario of a comparison, with its own figures.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Case {
    /// The scenario's name, or its file's where names are shared. It is distinct within a comparison.
    pub name: String,
    /// The scenario itself, which is not serialised.
    #[serde(skip)]
    pub scenario: Scenario,
    /// The figures over all parties and runs.
    pub metrics: Metrics,
    /// Each shift, if the scenario is a week. Those of an alternative have their differences.
    pub shifts: Vec<ShiftFigures>,
    #[serde(skip)]
    growing_queue: Option<GrowingQueue>,
}

/// A scenario as it differs from the baseline.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Alternative {
    /// Its name and its own figures.
    #[serde(flatten)]
    pub case: Case,
    /// It minus the baseline, paired.
    pub difference: Metrics,
    /// How often it beats the baseline in a single run, which is a service or a week.
    #[serde(serialize_with = "by_metric")]
    pub wins: Vec<WinShares>,
    /// The difference for each size of party that came.
    #[serde(rename = "difference_by_size")]
    pub by_size: BTreeMap<u16, Metrics>,
}

/// The shares of runs in which an alternative did better than the baseline, the same, and worse.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WinShares {
    /// What is compared. In JSON it is the key.
    #[serde(skip)]
    pub metric: Metric,
    /// The alternative wins.
    pub better: f64,
    /// Neither does.
    pub level: f64,
    /// The baseline wins.
    pub worse: f64,
}

fn by_metric<S: Serializer>(wins: &[WinShares], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(wins.iter().map(|shares| (shares.metric.name(), shares)))
}

/// The result of [`compare`].
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(crate) seed: u64,
    pub(crate) runs: u64,
    pub(crate) baseline: Case,
    pub(crate) alternatives: Vec<Alternative>,
    /// One for each alternative that does not meet the baseline's guests.
    unlike_demands: Vec<Diagnostic>,
}

impl Comparison {
    /// The scenario that the others are held against.
    pub fn baseline(&self) -> &Case {
        &self.baseline
    }

    /// The other scenarios, in the order given.
    pub fn alternatives(&self) -> &[Alternative] {
        &self.alternatives
    }

    /// The baseline, and then the alternatives.
    fn cases(&self) -> impl Iterator<Item = &Case> {
        let others = self.alternatives.iter().map(|other| &other.case);
        std::iter::once(&self.baseline).chain(others)
    }

    pub(crate) fn all_metrics(&self) -> impl Iterator<Item = &Metrics> {
        self.cases().map(|case| &case.metrics)
    }
}

/// Lets every scenario meet the same guests, and measures how each alternative differs from the baseline.
pub fn compare(
    baseline: &Scenario,
    alternatives: &[Scenario],
    options: &Options,
) -> Result<Comparison> {
    compare_on(baseline, alternatives, 0..options.runs, options)
}

pub(super) fn compare_on(
    baseline: &Scenario,
    alternatives: &[Scenario],
    runs: Range<u64>,
    options: &Options,
) -> Result<Comparison> {
    if alternatives.is_empty() {
        return Err(Error::new(
            "a comparison needs at least one scenario beside the baseline",
        ));
    }
    let scenarios: Vec<&Scenario> = [baseline].into_iter().chain(alternatives).collect();
    let plans = scenarios
        .iter()
        .map(|&scenario| Plan::drawn(scenario.clone()))
        .collect();
    let run_count = runs.end - runs.start;
    let job = Job::new(plans, options.seed, runs, false);
    let tally = options.install(|| {
        options.progress.start(job.size());
        options.tally_one(&job)
    })?;

    let names = distinct_names(&scenarios);
    let base_shifts = ShiftSlices::of(&job, &tally, 0);
    let case = |position: usize, shifts: Vec<ShiftFigures>| Case {
        shifts,
        name: names[position].clone(),
        scenario: scenarios[position].clone(),
        metrics: job.breakdown(&tally, position).overall().metrics(),
        growing_queue: job.breakdown(&tally, position).growing_queue(),
    };
    let mut comparison = Comparison {
        seed: options.seed,
        runs: run_count,
        baseline: case(0, base_shifts.figures()),
        alternatives: Vec::new(),
        unlike_demands: Vec::new(),
    };
    let base = job.breakdown(&tally, 0);
    let named = |position: usize| Named {
        name: &names[position],
        scenario: scenarios[position],
    };
    for position in 1..scenarios.len() {
        let other = job.breakdown(&tally, position);
        let shifts = ShiftSlices::of(&job, &tally, position).against(&base_shifts);
        comparison.alternatives.push(Alternative {
            case: case(position, shifts),
            difference: other.overall().difference(&base.overall()),
            wins: win_shares(tally.wins(position), run_count),
            by_size: difference_by_size(&other, &base),
        });
        let unlike = weeks::unlike(named(0), named(position));
        comparison.unlike_demands.extend(unlike);
    }
    Ok(comparison)
}

fn win_shares(wins: Wins, runs: u64) -> Vec<WinShares> {
    let share = |count: u64| count as f64 / runs as f64;
    let mut shares = Vec::new();
    for (metric, WinCount { better, worse }) in wins.by_metric() {
        shares.push(WinShares {
            metric,
            better: share(better),
            level: share(runs - better - worse),
            worse: share(worse),
        });
    }
    shares
}

fn difference_by_size(other: &Breakdown<'_>, base: &Breakdown<'_>) -> BTreeMap<u16, Metrics> {
    let sizes: BTreeSet<u16> = base.sizes().into_iter().chain(other.sizes()).collect();
    sizes
        .into_iter()
        .map(|size| (size, other.of_size(size).difference(&base.of_size(size))))
        .collect()
}

/// An alternative is often a copy of the baseline that kept its name.
fn distinct_names(scenarios: &[&Scenario]) -> Vec<String> {
    let namings: [fn(&Scenario) -> &str; 3] = [Scenario::name, Scenario::file_name, Scenario::file];
    for name_of in namings {
        let names: Vec<String> = scenarios
            .iter()
            .map(|scenario| printable(name_of(scenario)))
            .collect();
        let distinct: BTreeSet<&String> = names.iter().collect();
        if distinct.len() == names.len() {
            return names;
        }
    }
    scenarios
        .iter()
        .zip(1..)
        .map(|(scenario, number)| format!("{} ({number})", scenario.name()))
        .collect()
}
