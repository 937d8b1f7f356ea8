//! The search for one service's rules: a step at a time, each the winner of a race, and each confirmed on fresh runs.

use super::Improvement;
use super::adjustment::{Adjustment, adjusted};
use super::alternatives::near;
use super::lever::Lever;
use crate::error::Result;
use crate::measure::{Metrics, Slice};
use crate::planning::race::{FEWEST_RUNS, Race, RunBudget};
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

/// What a host can be asked to remember.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) rules: usize,
    /// By one keep rule.
    pub(super) tables_kept: u16,
}

impl Limits {
    fn allow(self, rules: &[Adjustment]) -> bool {
        let keeps_too_many = |rule: &Adjustment| match rule {
            Adjustment::Keep(keep) => keep.last > self.tables_kept,
            _ => false,
        };
        rules.len() <= self.rules && !rules.iter().any(keeps_too_many)
    }
}

pub(super) struct Ascent<'a> {
    /// What is adjusted.
    pub(super) base: &'a Scenario,
    pub(super) levers: &'a [Lever],
    pub(super) limits: Option<Limits>,
    pub(super) race: Race<'a>,
}

impl Ascent<'_> {
    /// The most telling comes first.
    pub(super) fn run(&self, run_budget: &mut RunBudget) -> Result<Vec<Improvement>> {
        let for_review = run_budget.left / REVIEW_PART;
        let alternatives = self.near(&[]).len().max(1) as u64;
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

    /// Takes rules that were found elsewhere, if together they are clearly better than none.
    pub(super) fn all_or_none(
        &self,
        rules: &[Adjustment],
        run_budget: &mut RunBudget,
    ) -> Result<Vec<Improvement>> {
        let goal = self.race.goal;
        let mut lesser = without_each(rules);
        // The last is to have no rule at all.
        if rules.len() > 1 {
            lesser.push(Vec::new());
        }
        let Some(trial) = self.trial(rules, &lesser, run_budget.left, run_budget)? else {
            return Ok(Vec::new());
        };
        let none = &trial.others[lesser.len() - 1];
        if !goal.clearly_prefers(&trial.own, none, &goal.constraints_by(&trial.today)) {
            return Ok(Vec::new());
        }
        let mut improvements = Vec::new();
        for (&adjustment, lesser) in rules.iter().zip(&trial.others) {
            improvements.push(Improvement {
                scenario: self.race.today.clone(),
                adjustment,
                difference: trial.own.difference(lesser),
            });
        }
        Ok(improvements)
    }

    fn near(&self, made: &[Adjustment]) -> Vec<Vec<Adjustment>> {
        let mut field = near(self.base.first_service(), self.levers, made);
        field.retain(|rules| self.limits.is_none_or(|limits| limits.allow(rules)));
        field
    }

    /// Rules that are clearly better than those `made`, if any are near.
    fn step(
        &self,
        made: &[Adjustment],
        budget: u64,
        run_budget: &mut RunBudget,
    ) -> Result<Option<Vec<Adjustment>>> {
        let goal = self.race.goal;
        let field = self.near(made);
        let scenario_of = |rules: &Vec<Adjustment>| adjusted(self.base, rules);
        let for_heats = budget - budget / CONFIRMING_PART;
        let finalists = self
            .race
            .run(&field, scenario_of, FINALISTS, for_heats, run_budget)?;
        let Some(trial) = self.trial(made, &finalists, budget / CONFIRMING_PART, run_budget)?
        else {
            return Ok(None);
        };
        let constraints = goal.constraints_by(&trial.today);
        let mut best: Option<(Vec<Adjustment>, &Slice)> = None;
        for (rules, slice) in finalists.into_iter().zip(&trial.others) {
            let standing = |slice: &Slice| goal.standing(&slice.metrics(), &constraints);
            let is_best = best
                .as_ref()
                .is_none_or(|(_, best)| standing(slice).compare(standing(best)).is_lt());
            if is_best && goal.clearly_prefers(slice, &trial.own, &constraints) {
                best = Some((rules, slice));
            }
        }
        Ok(best.map(|(rules, _)| rules))
    }

    /// Tries the rules without each adjustment in turn, and drops those that a later one has made needless.
    fn review(
        &self,
        mut made: Vec<Adjustment>,
        run_budget: &mut RunBudget,
    ) -> Result<Vec<Improvement>> {
        let goal = self.race.goal;
        let mut reviews_left = MOST_REVIEWS;
        loop {
            let lesser = without_each(&made);
            let budget = run_budget.left / reviews_left.min(2);
            let Some(trial) = self.trial(&made, &lesser, budget, run_budget)? else {
                return Ok(Vec::new());
            };
            reviews_left -= 1;
            let constraints = goal.constraints_by(&trial.today);
            let mut gains = Vec::new();
            let mut needless = Vec::new();
            for (&adjustment, lesser) in made.iter().zip(&trial.others) {
                let gain = Improvement {
                    scenario: self.race.today.clone(),
                    adjustment,
                    difference: trial.own.difference(lesser),
                };
                if goal.would_miss(&trial.own, lesser, &constraints) {
                    gains.push(gain);
                } else {
                    needless.push(gain);
                }
            }
            let cost = |gain: &Improvement| goal.cost(gain.difference[goal.by].value);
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
    fn trial(
        &self,
        own: &[Adjustment],
        others: &[Vec<Adjustment>],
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
        scenarios.extend([adjusted(self.base, own)?, self.race.today.clone()]);
        let runs = (budget / scenarios.len() as u64).min(MOST_CONFIRMING_RUNS);
        if runs < FEWEST_RUNS {
            return Ok(None);
        }
        let mut others = run_budget.measure(scenarios, runs, self.race.options)?;
        let today = others.pop().map(|today| today.metrics());
        Ok(today
            .zip(others.pop())
            .map(|(today, own)| RuleTrial { today, own, others }))
    }
}

fn without_each(rules: &[Adjustment]) -> Vec<Vec<Adjustment>> {
    let without = |position: usize| [&rules[..position], &rules[position + 1..]].concat();
    (0..rules.len()).map(without).collect()
}

/// Some rules beside others, on the same fresh runs.
struct RuleTrial {
    today: Metrics,
    own: Slice,
    others: Vec<Slice>,
}
