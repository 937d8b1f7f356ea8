//! Other tables in the floor space of some of today's: a few at a time, each step the winner of a race, and each
//! confirmed on fresh runs.

mod needs;
mod rooms;
mod swap;

use std::sync::Arc;

use rayon::prelude::*;

use super::nights::{Nights, takings_by_table, takings_metric};
use crate::error::Result;
use crate::measure::Metric;
use crate::planning::race::{Goal, Race, RunBudget};
use crate::run::Options;
use crate::scenario::{Area, Scenario};
use crate::stats::at_share;
use needs::Needs;
use rooms::{Refit, Rooms};
use swap::Swap;

const MOST_STEPS: u64 = 4;
/// The tables that earn most in a history have a pull that no model sees, so only this share of them may go.
const MAY_GO: f64 = 0.8;
const FINALISTS: usize = 3;
/// One part in this many of a step's runs confirms it.
const CONFIRMING_PART: u64 = 4;

/// Today's floor with other tables.
#[derive(Clone, Debug)]
pub(crate) struct NewFloor {
    pub(super) swap: Swap,
    /// Today's, with the swap made.
    pub(super) scenario: Scenario,
    /// What the tables that go earn today in a run, by [`takings_metric`].
    pub(super) takings_today: f64,
    pub(super) are_takings_real: bool,
    /// The space of those, and of the new ones.
    pub(super) freed: Area,
    pub(super) taken: Area,
}

/// What a search of other tables came to.
#[derive(Clone)]
pub(super) enum TablesFound {
    Better(Box<NewFloor>),
    NoneBetter,
    /// No table may go, or none would fit in its place.
    NoneToTry,
}

#[derive(Clone)]
struct Entrant {
    refit: Refit,
    scenario: Scenario,
}

/// `in_history` is what each table really earns, if that is known.
pub(super) fn search(
    today: &Scenario,
    in_history: Option<&[f64]>,
    by: Metric,
    budget: u64,
    options: &Options,
) -> Result<TablesFound> {
    let (takings, most_earned) = match in_history {
        Some(takings) => (takings.to_vec(), at_share(&mut takings.to_vec(), MAY_GO)),
        None => (
            options.once(|| {
                Ok(takings_by_table(
                    &Nights::of(today, options)?,
                    takings_metric(by),
                ))
            })?,
            None,
        ),
    };
    let needs = Needs::of(today);
    let rooms = Rooms::of(today, &takings, most_earned, &needs)?;
    let race = Race {
        today,
        goal: &Goal::new(today, Some(by), &[])?,
        options,
    };
    let mut best = Entrant {
        refit: rooms.unchanged(),
        scenario: today.clone(),
    };
    let mut run_budget = RunBudget::new(budget, 0);
    for _ in 0..MOST_STEPS {
        let field = options.once(|| Ok(Arc::new(field(today, &rooms, &best.refit, &needs))))?;
        if field.is_empty() && best.refit.tables_out() == 0 {
            return Ok(TablesFound::NoneToTry);
        }
        match better(race, &field, &best, budget / MOST_STEPS, &mut run_budget)? {
            Some(winner) => best = winner,
            None => break,
        }
    }
    if best.refit.tables_out() == 0 {
        return Ok(TablesFound::NoneBetter);
    }
    let swap = rooms.swap(&best.refit);
    let going = swap.takes_out.iter().filter_map(|id| today.floor.find(id));
    let [freed, taken] = rooms.space(&best.refit);
    Ok(TablesFound::Better(Box::new(NewFloor {
        takings_today: going.map(|table| takings[usize::from(table)]).sum(),
        are_takings_real: in_history.is_some(),
        swap,
        scenario: best.scenario,
        freed,
        taken,
    })))
}

/// The floors one step on that still seat everyone. One that is no valid scenario, as when it leaves a shift no open
/// table, is not among them.
fn field(today: &Scenario, rooms: &Rooms<'_>, from: &Refit, needs: &Needs) -> Vec<Entrant> {
    let entrant = |refit: Refit| {
        let scenario = rooms.swap(&refit).applied_to(today).ok()?;
        let is_fair = needs.are_met_by(&scenario);
        is_fair.then_some(Entrant { refit, scenario })
    };
    let steps = Vec::from_iter(rooms.steps_from(from));
    steps.into_par_iter().filter_map(entrant).collect()
}

/// Of those that clearly beat the best `so_far`, the least trouble that is as good as any.
fn better(
    race: Race<'_>,
    field: &[Entrant],
    so_far: &Entrant,
    budget: u64,
    run_budget: &mut RunBudget,
) -> Result<Option<Entrant>> {
    let confirming = budget / CONFIRMING_PART;
    let scenario_of = |entrant: &Entrant| Ok(entrant.scenario.clone());
    let mut finalists = race.run(
        field,
        scenario_of,
        FINALISTS,
        budget - confirming,
        run_budget,
    )?;
    if finalists.is_empty() {
        return Ok(None);
    }
    finalists.sort_by_key(|entrant| entrant.refit.tables_out());
    let all = std::iter::once(so_far).chain(&finalists);
    let scenarios = Vec::from_iter(all.map(|entrant| entrant.scenario.clone()));
    let runs = confirming / scenarios.len() as u64;
    let slices = run_budget.measure(scenarios, runs, race.options)?;
    let mut to_beat = &slices[0];
    let mut winner = None;
    for (entrant, slice) in finalists.into_iter().zip(&slices[1..]) {
        if race.goal.clearly_prefers(slice, to_beat, &[]) {
            to_beat = slice;
            winner = Some(entrant);
        }
    }
    Ok(winner)
}
