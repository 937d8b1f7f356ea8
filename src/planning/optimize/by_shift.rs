//! What a mix of its own for each shift would add to the best mix for the week.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::climb::Climb;
use super::layout::MixFloors;
use super::mixes::Mixes;
use super::space::Counts;
use crate::error::Result;
use crate::measure::Metrics;
use crate::planning::race::{Goal, Race, RunBudget};
use crate::run::{Job, LONG, Options, Plan, ServicePlan};
use crate::scenario::Scenario;

/// The week's winner, and the week with a mix for each shift.
pub(super) const FLOORS_MEASURED: u64 = 2;

/// The mix that did best for one shift, measured on runs that played no part in choosing it or the week's winner.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ShiftMix {
    /// The shift's name.
    pub name: String,
    /// Its services a week.
    pub weight: f64,
    /// How many tables have each number of seats, as in a [`Candidate`](crate::Candidate).
    pub mix: BTreeMap<u16, usize>,
    /// The figures of one service with this mix.
    pub metrics: Metrics,
    /// It minus the week's winner in this shift, paired. Where the two are close, it may be a loss.
    pub difference: Metrics,
    /// Whether it meets the targets for shares and waits, and does no worse than the week's winner by the other
    /// constraints.
    pub meets_target: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct ByShift {
    /// In the order of the week.
    pub(super) mixes: Vec<ShiftMix>,
    /// The week with those mixes minus the week's winner, paired.
    pub(super) gain: Metrics,
    /// In weeks.
    pub(super) runs_used: u64,
}

/// What the search of one shift came to.
#[derive(Clone, Serialize, Deserialize)]
struct ShiftFound {
    best: Counts,
    services_used: u64,
    next_run: u64,
}

pub(super) struct ShiftSearch<'a> {
    pub(super) layout: &'a MixFloors<'a>,
    pub(super) mixes: &'a Mixes,
    /// That of a single shift.
    pub(super) goal: Goal,
    pub(super) options: &'a Options,
    /// The best mix for the week.
    pub(super) winner: &'a Scenario,
    /// A mix that is good for the week.
    pub(super) start: &'a Counts,
}

impl ShiftSearch<'_> {
    /// `budget` is in weeks. The mixes are measured on as many runs as the week's final had, and on later ones.
    pub(super) fn run(&self, budget: u64, week_final: Range<u64>) -> Result<ByShift> {
        let measured_runs = week_final.end - week_final.start;
        let race_budget = budget - FLOORS_MEASURED * measured_runs;
        let todays = self.layout.today.services();
        let found = self.options.each(todays.len(), LONG, |shift| {
            let mut run_budget = RunBudget::new(race_budget, 0);
            let climb = Climb {
                layout: self.layout,
                mixes: self.mixes,
                base: &self.layout.today.without_other_shifts(&todays[shift]),
                race: Race {
                    today: &self.winner.narrowed_to(&self.winner.services()[shift]),
                    goal: &self.goal,
                    options: self.options,
                },
            };
            let mut finalists = climb.run(Some(self.start), 1, &mut run_budget)?;
            Ok(ShiftFound {
                best: finalists.best.remove(0),
                services_used: run_budget.used,
                next_run: run_budget.next_run,
            })
        })?;
        let mut best = Vec::new();
        let mut services_used = 0;
        let mut next_run = week_final.end;
        for (today, found) in todays.iter().zip(found) {
            let shift = self.layout.today.without_other_shifts(today);
            best.push(
                self.layout
                    .applied_to(&shift, &self.mixes.space.sizes, &found.best)?,
            );
            services_used += found.services_used;
            next_run = next_run.max(found.next_run);
        }
        let mut by_shift = self.measure(&best, next_run..next_run + measured_runs)?;
        by_shift.runs_used += services_used.div_ceil(todays.len() as u64);
        Ok(by_shift)
    }

    fn measure(&self, best: &[Scenario], fresh_runs: Range<u64>) -> Result<ByShift> {
        const WINNER: usize = 0;
        const CHANGING: usize = 1;
        let mut changing = Plan::drawn(self.winner.clone());
        changing.services = best
            .iter()
            .map(|shift| ServicePlan::drawn(shift.first_service()))
            .collect();
        let plans = vec![Plan::drawn(self.winner.clone()), changing];
        let job = Job::new(plans, self.options.seed, fresh_runs, false);
        let tally = self.options.tally_here(&job)?;

        let winners = job.shift_breakdowns(&tally, WINNER);
        let owns = job.shift_breakdowns(&tally, CHANGING);
        let mut mixes = Vec::new();
        for (position, shift) in self.winner.shifts().enumerate() {
            let own = owns[position].overall();
            let winner = winners[position].overall();
            let metrics = own.metrics();
            let to_match = |metric| winner.estimate(metric).value.unwrap_or(0.0);
            let constraints = self.goal.constraints(to_match);
            mixes.push(ShiftMix {
                name: shift.name.clone(),
                weight: shift.weight,
                mix: self.mixes.space.mix_of(&best[position]),
                meets_target: constraints.iter().all(|target| target.is_met(&metrics)),
                metrics,
                difference: own.difference(&winner),
            });
        }
        let week = |position| job.breakdown(&tally, position).overall();
        Ok(ByShift {
            mixes,
            gain: week(CHANGING).difference(&week(WINNER)),
            runs_used: job.size(),
        })
    }
}
