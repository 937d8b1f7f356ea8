//! The best mix of tables for a room.

mod budget;
mod by_shift;
mod climb;
mod final_round;
mod findings;
mod layout;
mod losses;
mod mixes;
mod new_site;
#[cfg(feature = "front")]
pub(crate) mod request;
mod search;
mod show;
mod space;

pub use by_shift::ShiftMix;
#[cfg(test)]
pub(crate) use findings::MixAdvice;
pub use search::Search;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::race::{Goal, Race, RunBudget};
use crate::error::{Diagnostic, Result};
use crate::floor::TableIndex;
use crate::measure::{GrowingQueue, Metric, Metrics, Target};
use crate::results::shifts::ShiftFigures;
use crate::run::{Job, Options, Plan};
use crate::scenario::Scenario;
use budget::BudgetShares;
use by_shift::{ByShift, ShiftSearch};
use climb::Climb;
use final_round::{TodaysFloor, run_final};
use layout::{MixFloors, Rejoined};
use losses::{left_standing, losses};
use mixes::Mixes;

const FINALISTS: usize = 5;
/// What warnings call the winner.
const THE_BEST: &str = "the best mix";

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
    pub shifts: Vec<ShiftFigures>,
    #[serde(skip)]
    growing_queue: Option<GrowingQueue>,
}

/// The result of [`optimize`].
#[derive(Clone, Debug)]
pub struct Optimization {
    seed: u64,
    by: Metric,
    /// The user's.
    targets: Vec<Target>,
    /// The metrics by which a mix had to be no worse than today's floor.
    guards: Vec<Metric>,
    /// `None` if there are too many to count.
    mixes: Option<usize>,
    mixes_raced: usize,
    runs_used: u64,
    final_runs: u64,
    pub(crate) current: Candidate,
    /// Best first; never empty.
    pub(crate) best: Vec<Candidate>,
    /// Only of a week.
    by_shift: Option<ByShift>,
    /// If so, `current` is a floor by rule of thumb.
    is_new_site: bool,
    /// If so, mixes have the same seats and not the same floor space.
    is_by_seats: bool,
    warnings: Vec<Diagnostic>,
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

/// Races mixes of tables on common guests, then measures the finalists and today's floor on fresh runs.
///
/// For a new [site](Scenario::site_from_toml), a floor in proportion to its parties stands in for today's.
pub fn optimize(scenario: &Scenario, search: &Search, options: &Options) -> Result<Optimization> {
    if !scenario.is_site() {
        return search_floors(scenario, search, scenario.is_week(), options);
    }
    let (furnished, search) = options.once(|| {
        let mut search = search.clone();
        let furnished = new_site::furnished(scenario, &mut search, options.progress.stop())?;
        Ok((furnished, search))
    })?;
    let mut found = search_floors(&furnished, &search, scenario.is_week(), options)?;
    found.is_new_site = true;
    // The other warnings tell of what would be lost of a floor that was never there.
    let tie = Goal::new(&furnished, search.by, &search.targets)?.why_all_tie(&furnished);
    let unseated = left_standing(found.winner(), THE_BEST, |_| true);
    found.warnings = tie.into_iter().chain(unseated).collect();
    Ok(found)
}

/// With `by_shift`, each shift of a week is also searched by itself.
fn search_floors(
    scenario: &Scenario,
    search: &Search,
    by_shift: bool,
    options: &Options,
) -> Result<Optimization> {
    let search = &sparing_shifts(search, scenario);
    let rejoined = Rejoined::new(scenario, search)?;
    let layout = MixFloors::new(&rejoined.scenario, search)?;
    let mixes =
        options.once(|| Mixes::list(&layout, search, options.progress.stop()).map(Arc::new))?;

    let goal = Goal::new(scenario, search.by, &search.targets)?;
    let climb = Climb {
        layout: &layout,
        mixes: &mixes,
        base: layout.today,
        race: Race {
            today: scenario,
            goal: &goal,
            options,
        },
    };
    let budget = BudgetShares::new(scenario, search, &mixes, by_shift)?;

    options.install(|| {
        options.progress.start(budget.steps(scenario));
        let mut run_budget = RunBudget::new(budget.heats, 0);
        let finalists = climb.run(None, FINALISTS, &mut run_budget)?;
        let mut plans = vec![Plan::drawn(scenario.clone())];
        for mix in &finalists.best {
            plans.push(Plan::drawn(climb.scenario(mix)?));
        }
        let fresh_runs = run_budget.next_run..run_budget.next_run + budget.final_runs;
        let job = Job::new(plans, options.seed, fresh_runs.clone(), false);
        let today_is = TodaysFloor::among(&layout, &mixes.space, search);
        let ranking = options.once(|| run_final(&job, &goal, &mixes.space, today_is, options))?;
        let winner = &ranking.finalists[0].scenario;

        let mut warnings = layout.warnings(&mixes.space.sizes);
        warnings.extend(rejoined.warning.clone());
        warnings.extend(goal.why_all_tie(scenario));
        warnings.extend(losses(&layout, scenario, winner, THE_BEST));
        let shift_search = ShiftSearch {
            layout: &layout,
            mixes: &mixes,
            goal: goal.of_a_shift(),
            options,
            winner,
            start: &finalists.best[0],
        };
        let by_shift = by_shift
            .then(|| shift_search.run(budget.by_shift, fresh_runs))
            .transpose()?;
        Ok(Optimization {
            seed: options.seed,
            by: goal.by,
            targets: goal.targets.clone(),
            guards: goal.guards.clone(),
            mixes: mixes.is_complete.then_some(mixes.listed.len()),
            mixes_raced: finalists.mixes_tried,
            runs_used: run_budget.used
                + job.size()
                + by_shift.as_ref().map_or(0, |found| found.runs_used),
            by_shift,
            final_runs: budget.final_runs,
            current: ranking.today,
            best: ranking.finalists,
            is_new_site: false,
            is_by_seats: search.area.is_none(),
            warnings,
        })
    })
}

/// The tables that a search may take out, unless it is told to keep them.
pub(super) fn replaceable_tables(today: &Scenario) -> Result<Vec<TableIndex>> {
    let layout = MixFloors::new(today, &sparing_shifts(&Search::default(), today))?;
    let tables = layout.replaceable().map(|piece| piece.tables.start);
    Ok(tables.collect())
}

/// A mix must not take out a table that a shift names.
fn sparing_shifts(search: &Search, scenario: &Scenario) -> Search {
    let mut search = search.clone();
    search.keep.extend(scenario.ids_closed_by_shifts());
    search
}
