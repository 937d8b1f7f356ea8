//! The best mix of tables for a room.

mod by_shift;
mod final_round;
mod goal;
mod layout;
mod mixes;
mod race;
mod search;

use std::collections::BTreeMap;

use serde::Serialize;

pub use self::by_shift::ShiftMix;
use self::by_shift::{ByShift, FLOORS_MEASURED, ShiftSearch};
use self::final_round::{Today, run_final};
use self::goal::Goal;
use self::layout::{Layout, Rejoined};
use self::mixes::Mixes;
use self::race::Race;
pub use self::search::Search;
use super::shifts::ShiftFigures;
use super::target::Target;
use crate::error::{Fault, Remedy, Result, Setting, quote};
use crate::measure::{GrowingQueue, Metric, Metrics};
use crate::run::{Job, Options, Plan};
use crate::scenario::Scenario;

const FINALISTS: usize = 5;
const DEFAULT_RUNS_A_MIX: u64 = 500;
const LEAST_DEFAULT_BUDGET: u64 = 20_000;
/// The final gets one part in this many of the budget.
const FINAL_PART: u64 = 4;
/// Of a week, the search for each shift's own mix gets one part in this many, before the rest is shared out.
const SHIFTS_PART: u64 = 3;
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
    /// Each shift and its difference from today's floor, if the scenario is a week.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shifts: Vec<ShiftFigures>,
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
    /// Only of a week.
    pub(crate) by_shift: Option<ByShift>,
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

    /// The best mix for each shift, if the scenario is a week.
    pub fn by_shift(&self) -> &[ShiftMix] {
        self.by_shift
            .as_ref()
            .map_or(&[], |by_shift| &by_shift.mixes)
    }

    /// What changing to [those mixes](Self::by_shift) would add to the winner's week, paired, on fresh runs.
    pub fn gain_by_shift(&self) -> Option<&Metrics> {
        self.by_shift.as_ref().map(|by_shift| &by_shift.gain)
    }
}

/// Races every mix of tables on common guests, then measures the finalists and today's floor on fresh runs.
pub fn optimize(scenario: &Scenario, search: &Search, options: &Options) -> Result<Optimization> {
    // A mix must not take out a table that a shift names.
    let mut search = search.clone();
    search.keep.extend(scenario.ids_closed_by_shifts());
    let search = &search;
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
    let budget = Budget::new(scenario, search, mixes_raced, finalists)?;
    let final_floors = finalists as u64 + 1;
    let final_runs = (budget.main / FINAL_PART / final_floors).clamp(FEWEST_RUNS, MOST_FINAL_RUNS);
    let mut warnings = layout.warnings(&mixes.sizes);
    warnings.extend(rejoined.warning.clone());
    warnings.extend(goal.why_all_tie(scenario));

    options.install(|| {
        options.progress.start(budget.main + budget.by_shift);
        let heats = race.run(
            mixes_raced,
            finalists,
            budget.main - final_runs * final_floors,
        )?;
        let mut plans = vec![Plan::drawn(scenario.clone())];
        for &mix in &heats.survivors {
            plans.push(Plan::drawn(build(mix)?));
        }
        let fresh_runs = heats.next_run..heats.next_run + final_runs;
        let job = Job::new(plans, options.seed, fresh_runs.clone(), false);
        let ranking = run_final(&job, &goal, &mixes.sizes, today_is, options)?;
        let winner = &ranking.finalists[0].scenario;
        warnings.extend(layout.warnings_for(winner));
        warnings.extend(reopened_seats(scenario, winner));
        let mut runs_used = heats.runs_used + job.size();
        let mut by_shift = None;
        if scenario.is_week() {
            let search = ShiftSearch {
                layout: &layout,
                mixes: &mixes,
                goal: goal.of_a_shift(),
                options,
                winner,
            };
            let found = search.run(budget.by_shift, fresh_runs)?;
            runs_used += found.runs_used;
            by_shift = Some(found);
        }
        Ok(Optimization {
            seed: options.seed,
            by: goal.by,
            targets: goal.targets.clone(),
            guards: goal.guards.clone(),
            mixes_raced,
            runs_used,
            by_shift,
            final_runs,
            current: ranking.today,
            best: ranking.finalists,
            warnings,
        })
    })
}

/// Tables seldom fill a section exactly, so a mix may owe some of its gain to seats that have left a closed one.
fn reopened_seats(today: &Scenario, winner: &Scenario) -> Option<Fault> {
    let closed_seats = |service: &Scenario| -> u32 {
        let closed = service.floor.pieces().filter(|piece| piece.first.is_closed);
        closed.map(|piece| u32::from(piece.seats)).sum()
    };
    let mut services = today.services().iter().zip(winner.services());
    let (before, after) =
        services.find(|(before, after)| closed_seats(after) < closed_seats(before))?;
    Some(Fault::new(format!(
        "the shift {} closes {} of the best mix's seats and {} of today's, \
         so some of the gain may come from having more seats open",
        quote(&before.as_shift()?.name),
        closed_seats(after),
        closed_seats(before)
    )))
}

/// In runs, each of which is a service or a week.
struct Budget {
    main: u64,
    by_shift: u64,
}

impl Budget {
    fn new(scenario: &Scenario, search: &Search, mixes: usize, finalists: usize) -> Result<Self> {
        let default = (DEFAULT_RUNS_A_MIX * mixes as u64).max(LEAST_DEFAULT_BUDGET);
        let budget = search.budget.unwrap_or(default);
        // Today's floor may run in both the heats and the final.
        let in_heats = mixes as u64 + 1;
        let mut least = FEWEST_RUNS * (in_heats + finalists as u64 + 1);
        let mut by_shift = 0;
        if scenario.is_week() {
            let least_by_shift = FEWEST_RUNS * (in_heats + FLOORS_MEASURED);
            by_shift = (budget / SHIFTS_PART).max(least_by_shift);
            least += least_by_shift;
        }
        if budget < least {
            let fault = Fault::new(format!(
                "a budget of {budget} runs is too small for {mixes} mixes"
            ));
            let remedy = Remedy::new(format!("give at least {least}"), Setting::Budget);
            return Err(fault.remedy(remedy).into());
        }
        Ok(Self {
            main: budget - by_shift,
            by_shift,
        })
    }
}
