//! The best mix of tables for a room.

mod final_round;
mod goal;
mod layout;
mod mixes;
mod race;
mod search;

use std::collections::BTreeMap;

use serde::Serialize;

use self::final_round::{Today, run_final};
use self::goal::Goal;
use self::layout::{Layout, Rejoined};
use self::mixes::Mixes;
use self::race::Race;
pub use self::search::Search;
use super::target::Target;
use crate::error::{Fault, Remedy, Result, Setting};
use crate::measure::{GrowingQueue, Metric, Metrics};
use crate::run::{Job, Options, Plan};
use crate::scenario::Scenario;

const FINALISTS: usize = 5;
const DEFAULT_RUNS_A_MIX: u64 = 500;
const LEAST_DEFAULT_BUDGET: u64 = 20_000;
/// The final gets one part in this many of the budget.
const FINAL_PART: u64 = 4;
/// An interval takes this many runs.
const FEWEST_RUNS: u64 = 2;
/// More runs than this would only narrow an interval that is narrow already.
const MOST_FINAL_RUNS: u64 = 20_000;

/// A floor as measured on runs that played no part in choosing it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Today's scenario with this floor. It is not serialised.
    #[serde(skip)]
    pub scenario: Scenario,
    /// How many tables have each number of seats, kept tables included. A size on offer that it does not use has 0.
    pub mix: BTreeMap<u16, usize>,
    /// The figures over all parties and runs.
    pub metrics: Metrics,
    /// It minus today's floor, paired.
    pub difference: Metrics,
    /// Whether it meets every constraint.
    pub meets_target: bool,
    /// Whether the runs fail to tell it from the winner.
    pub ties_best: bool,
    #[serde(skip)]
    pub(crate) growing_queue: Option<GrowingQueue>,
}

/// The result of [`optimize`].
#[derive(Clone, Debug)]
pub struct Optimization {
    pub(crate) seed: u64,
    pub(crate) by: Metric,
    /// The user's.
    pub(crate) targets: Vec<Target>,
    /// The metrics by which a mix had to be no worse than today's floor.
    pub(crate) guards: Vec<Metric>,
    pub(crate) mixes_raced: usize,
    pub(crate) runs_used: u64,
    pub(crate) final_runs: u64,
    pub(crate) current: Candidate,
    /// Best first; never empty.
    pub(crate) best: Vec<Candidate>,
    pub(crate) warnings: Vec<Fault>,
}

impl Optimization {
    /// The mixes that reached the final, best first. There is at least one.
    pub fn candidates(&self) -> &[Candidate] {
        &self.best
    }

    /// Today's floor, measured on the same runs as the [`candidates`](Self::candidates).
    pub fn current(&self) -> &Candidate {
        &self.current
    }

    /// The scenario with the best mix as its floor.
    pub fn winner(&self) -> &Scenario {
        &self.best[0].scenario
    }

    /// The winner minus today's floor, paired, on fresh runs.
    pub fn gain(&self) -> &Metrics {
        &self.best[0].difference
    }
}

/// Races every mix of tables on common guests, then measures the finalists and today's floor on fresh runs.
pub fn optimize(scenario: &Scenario, search: &Search, options: &Options) -> Result<Optimization> {
    let rejoined = Rejoined::new(scenario, search)?;
    let layout = Layout::new(&rejoined.scenario, search)?;
    let mixes = Mixes::list(&layout, search)?;
    let goal = Goal::new(scenario, search)?;
    let build = |mix: usize| layout.scenario(&mixes.sizes, &mixes.counts[mix]);
    let race = Race {
        today: scenario,
        build: &build,
        goal: &goal,
        options,
    };

    let today_is = Today::among(&layout, &mixes, search);
    let mixes_raced = mixes.counts.len();
    let finalists = mixes_raced.min(FINALISTS);
    let budget = budget(search, mixes_raced, finalists)?;
    let final_floors = finalists as u64 + 1;
    let final_runs = (budget / FINAL_PART / final_floors).clamp(FEWEST_RUNS, MOST_FINAL_RUNS);
    let mut warnings = layout.warnings(&mixes.sizes);
    warnings.extend(rejoined.warning.clone());
    warnings.extend(goal.why_all_tie(scenario));

    options.install(|| {
        options.progress.start(budget);
        let heats = race.run(mixes_raced, finalists, budget - final_runs * final_floors)?;
        let mut plans = vec![Plan::drawn(scenario.clone())];
        for &mix in &heats.survivors {
            plans.push(Plan::drawn(build(mix)?));
        }
        let fresh_runs = heats.next_run..heats.next_run + final_runs;
        let job = Job::new(plans, options.seed, fresh_runs, false);
        let ranking = run_final(&job, &goal, &mixes.sizes, today_is, options)?;
        warnings.extend(layout.warnings_for(&ranking.finalists[0].scenario));
        Ok(Optimization {
            seed: options.seed,
            by: goal.by,
            targets: goal.targets.clone(),
            guards: goal.guards.clone(),
            mixes_raced,
            runs_used: heats.runs_used + job.size(),
            final_runs,
            current: ranking.today,
            best: ranking.finalists,
            warnings,
        })
    })
}

fn budget(search: &Search, mixes: usize, finalists: usize) -> Result<u64> {
    let default = (DEFAULT_RUNS_A_MIX * mixes as u64).max(LEAST_DEFAULT_BUDGET);
    let budget = search.budget.unwrap_or(default);
    // Today's floor may run in both the heats and the final.
    let floors = (mixes + 1) + (finalists + 1);
    let least = FEWEST_RUNS * floors as u64;
    if budget < least {
        let fault = Fault::new(format!(
            "a budget of {budget} runs is too small for {mixes} mixes"
        ));
        let remedy = Remedy::new(format!("give at least {least}"), Setting::Budget);
        return Err(fault.remedy(remedy).into());
    }
    Ok(budget)
}
