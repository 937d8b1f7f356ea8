//! The search for one service's rules: a step at a time, each the winner of a race, and each confirmed on fresh runs.

use super::adjustment::{Adjustment, adjusted};
use super::alternatives::near;
use super::lever::Lever;
use crate::error::Result;
use crate::measure::{Metrics, Slice};
use crate::planning::race::{FEWEST_RUNS, Goal, Race, RunBudget};
use crate::run::Options;
use crate::scenario::Scenario;

/// A step is given about so many runs for each alternative, within these numbers of steps.
const RUNS_AN_ALTERNATIVE: u64 = 250;
const FEWEST_STEPS: u64 = 4;
const MOST_STEPS: u64 = 16;
/// The search ends after so many steps on end that found nothing.
const MOST_FAILURES: u32 = 2;
const FINALISTS: usize = 2;
/// One part in this many confirms: of a step's runs, and at the end of all.
const CONFIRMING_PART: u64 = 3;
const REVIEW_PART: u64 = 6;
const MOST_REVIEWS: u64 = 3;
/// More runs than this would only confirm what is plain.
const MOST_CONFIRMING_RUNS: u64 = 10_000;

pub(super) struct Ascent<'a> {
    /// What is adjusted.
    pub(super) base: &'a Scenario,
    /// What the guards hold it to.
    pub(super) today: &'a Scenario,
    pub(super) levers: &'a [Lever],
    pub(super) goal: &'a Goal,
    pub(super) options: &'a Options,
}

/// An adjustment, and what the best rules would lose without it.
pub(super) struct Gain {
    pub(super) adjustment: Adjustment,
    pub(super) difference: Metrics,
}

impl Ascent<'_> {
    /// The most telling comes first.
    pub(super) fn run(&self, run_budget: &mut RunBudget) -> Result<Vec<Gain>> {
        let for_review = run_budget.left / REVIEW_PART;
        let alternatives = near(self.base.first_service(), self.levers, &[])
            .len()
            .max(1) as u64;
        let steps =
            (run_budget.left / RUNS_AN_ALTERNATIVE / alternatives).clamp(FEWEST_STEPS, MOST_STEPS);
        let a_step = (run_budget.left - for_review) / steps;
        let mut made = Vec::new();
        let mut failures = 0;
        for _ in 0..steps {
            match self.step(&made, a_step, run_budget)? {
                Some(better) => {
                    made = better;
                    failures = 0;
                }
                None => failures += 1,
            }
            if failures == MOST_FAILURES {
                break;
            }
        }
        self.review(made, run_budget)
    }

    /// Rules that are clearly better than those `made`, if any are near.
    fn step(
        &self,
        made: &[Adjustment],
        budget: u64,
        run_budget: &mut RunBudget,
    ) -> Result<Option<Vec<Adjustment>>> {
        let field = near(self.base.first_service(), self.levers, made);
        let build = |position: usize| adjusted(self.base, &field[position]);
        let race = Race {
            today: self.today,
            build: &build,
            goal: self.goal,
            first_run: run_budget.next_run,
            options: self.options,
        };
        let heats = race.run(field.len(), FINALISTS, budget - budget / CONFIRMING_PART)?;
        run_budget.pay_for(&heats);

        let finalists = heats.survivors.iter().map(|&position| &field[position][..]);
        let Some(trial) = self.trial(made, finalists, budget / CONFIRMING_PART, run_budget)? else {
            return Ok(None);
        };
        let constraints = self.goal.constraints_by(&trial.today);
        let mut best: Option<(usize, &Slice)> = None;
        for (&position, slice) in heats.survivors.iter().zip(&trial.others) {
            let standing = |slice: &Slice| self.goal.standing(&slice.metrics(), &constraints);
            let is_best =
                best.is_none_or(|(_, best)| standing(slice).compare(standing(best)).is_lt());
            if is_best && self.goal.clearly_prefers(slice, &trial.own, &constraints) {
                best = Some((position, slice));
            }
        }
        Ok(best.map(|(position, _)| field[position].clone()))
    }

    /// Tries the rules without each adjustment in turn, and drops those that a later one has made needless.
    fn review(&self, mut made: Vec<Adjustment>, run_budget: &mut RunBudget) -> Result<Vec<Gain>> {
        let mut reviews_left = MOST_REVIEWS;
        loop {
            let without = |position: usize| [&made[..position], &made[position + 1..]].concat();
            let lesser: Vec<Vec<Adjustment>> = (0..made.len()).map(without).collect();
            let budget = run_budget.left / reviews_left.min(2);
            let Some(trial) =
                self.trial(&made, lesser.iter().map(Vec::as_slice), budget, run_budget)?
            else {
                return Ok(Vec::new());
            };
            reviews_left -= 1;
            let constraints = self.goal.constraints_by(&trial.today);
            let mut gains = Vec::new();
            let mut needless = Vec::new();
            for (&adjustment, lesser) in made.iter().zip(&trial.others) {
                let gain = Gain {
                    adjustment,
                    difference: trial.own.difference(lesser),
                };
                if self.goal.would_miss(&trial.own, lesser, &constraints) {
                    gains.push(gain);
                } else {
                    needless.push(gain);
                }
            }
            let cost = |gain: &Gain| self.goal.cost(gain.difference[self.goal.by].value);
            // Two may each seem needless only because of the other, so they go one at a time while runs last.
            match needless.iter().max_by(|a, b| cost(a).total_cmp(&cost(b))) {
                Some(weakest) if reviews_left > 0 => {
                    made.retain(|&kept| kept != weakest.adjustment)
                }
                _ => {
                    gains.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
                    return Ok(gains);
                }
            }
        }
    }

    /// `None` if there are no `others`, or the budget is too small to tell anything.
    fn trial<'o>(
        &self,
        own: &[Adjustment],
        others: impl Iterator<Item = &'o [Adjustment]>,
        budget: u64,
        run_budget: &mut RunBudget,
    ) -> Result<Option<RuleTrial>> {
        let mut scenarios = Vec::new();
        for adjustments in others {
            scenarios.push(adjusted(self.base, adjustments)?);
        }
        if scenarios.is_empty() {
            return Ok(None);
        }
        scenarios.extend([adjusted(self.base, own)?, self.today.clone()]);
        let runs = (budget / scenarios.len() as u64).min(MOST_CONFIRMING_RUNS);
        if runs < FEWEST_RUNS {
            return Ok(None);
        }
        let mut others = run_budget.measure(scenarios, runs, self.options)?;
        let today = others.pop().map(|today| today.metrics());
        Ok(today
            .zip(others.pop())
            .map(|(today, own)| RuleTrial { today, own, others }))
    }
}

/// Some rules beside others, on the same fresh runs.
struct RuleTrial {
    today: Metrics,
    own: Slice,
    others: Vec<Slice>,
}
