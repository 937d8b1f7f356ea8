//! Successive halving: every scenario still in the race meets the same further guests, and the worse half drops out.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::goal::{Goal, Standing};
use super::{RunBudget, measure_on, parties_worth_a_run};
use crate::error::Result;
use crate::measure::{Metric, Target};
use crate::run::Options;
use crate::scenario::Scenario;

/// An entrant gets no more runs than this in one heat, whatever the budget.
const MOST_RUNS_A_HEAT: u64 = 10_000;
/// The first heat is kept short: most entrants are plainly bad, and a few runs show it.
const MOST_RUNS_AT_FIRST: u64 = 32;
/// A later heat has at most this many times the runs of all before it.
const MOST_GROWTH: u64 = 3;
/// How many margins are held against an entrant at a constraint: as measured, surely complying, and maybe complying.
const DOUBTS: [f64; 3] = [0.0, 1.0, -1.0];

/// What the entrants of a search are held to.
#[derive(Clone, Copy)]
pub(crate) struct Race<'a> {
    /// What the guards go by.
    pub(crate) today: &'a Scenario,
    pub(crate) goal: &'a Goal,
    pub(crate) options: &'a Options,
}

/// A metric's mean over the heats so far, and the half-width of its interval.
#[derive(Clone, Copy, Default)]
struct RunningMean {
    value: f64,
    margin: f64,
}

impl RunningMean {
    /// `weight` is the heat's share of all the runs so far.
    fn add_heat(&mut self, value: f64, margin: f64, weight: f64) {
        self.value = self.value * (1.0 - weight) + value * weight;
        self.margin = margin * weight.sqrt();
    }
}

/// How a scenario did in one heat.
#[derive(Clone, Serialize, Deserialize)]
struct Showing {
    /// In the goal's metric.
    figure: Option<f64>,
    /// The value and the margin of the metric of each of the goal's constraints.
    constrained: Vec<(f64, f64)>,
}

/// How a scenario has done in the heats so far.
#[derive(Default)]
struct Scorecard {
    cost: RunningMean,
    /// The metric of each of the goal's constraints.
    constrained: Vec<RunningMean>,
}

impl Scorecard {
    /// `weight` is the heat's share of all the runs so far.
    fn add_heat(&mut self, goal: &Goal, showing: Showing, weight: f64) {
        self.cost.add_heat(goal.cost(showing.figure), 0.0, weight);
        self.constrained
            .resize(showing.constrained.len(), RunningMean::default());
        for (mean, (value, margin)) in self.constrained.iter_mut().zip(showing.constrained) {
            mean.add_heat(value, margin, weight);
        }
    }

    /// Of one of the goal's constrained metrics.
    fn figure(&self, goal: &Goal, metric: Metric) -> f64 {
        let mut means = goal.constrained().zip(&self.constrained);
        let found = means.find(|(constrained, _)| *constrained == metric);
        found.map_or(0.0, |(_, mean)| mean.value)
    }

    fn standing(&self, goal: &Goal, constraints: &[Target], doubt: f64) -> Standing {
        let shortfalls = constraints
            .iter()
            .zip(&self.constrained)
            .map(|(target, mean)| {
                let margins = if target.is_ceiling { doubt } else { -doubt };
                target.shortfall(mean.value + margins * mean.margin)
            });
        goal.standing_of(&shortfalls.collect::<Vec<_>>(), self.cost.value)
    }
}

struct Entrant {
    position: usize,
    scorecard: Scorecard,
}

impl Race<'_> {
    /// The `finalists` that are left of some `entrants`, after at most `budget` fresh runs.
    pub(in crate::planning) fn run<T: Clone + Sync>(
        &self,
        entrants: &[T],
        scenario_of: impl Fn(&T) -> Result<Scenario> + Sync,
        finalists: usize,
        budget: u64,
        run_budget: &mut RunBudget,
    ) -> Result<Vec<T>> {
        let scenario_at = |position: usize| scenario_of(&entrants[position]);
        let (survivors, left) = self.options.once(|| {
            let mut left = *run_budget;
            let survivors =
                self.heats(entrants.len(), &scenario_at, finalists, budget, &mut left)?;
            Ok((survivors, left))
        })?;
        *run_budget = left;
        Ok(survivors
            .into_iter()
            .map(|position| entrants[position].clone())
            .collect())
    }

    /// The positions of the `finalists`.
    fn heats(
        &self,
        entrants: usize,
        scenario_at: &(dyn Fn(usize) -> Result<Scenario> + Sync),
        finalists: usize,
        budget: u64,
        run_budget: &mut RunBudget,
    ) -> Result<Vec<usize>> {
        let mut field: Vec<Entrant> = (0..entrants)
            .map(|position| Entrant {
                position,
                scorecard: Scorecard::default(),
            })
            .collect();
        let mut today = Scorecard::default();
        let mut runs_used = 0;
        let mut runs_each = 0;
        while field.len() > finalists {
            let running = field.len() as u64 + u64::from(self.is_guarded());
            let affordable = (budget - runs_used) / running;
            let longest = (MOST_GROWTH * runs_each).clamp(MOST_RUNS_AT_FIRST, MOST_RUNS_A_HEAT);
            let even_share = affordable / heats_left(field.len(), finalists);
            let runs = even_share.clamp(1, longest).min(affordable);
            if runs > 0 {
                runs_used += runs * running;
                runs_each += runs;
                let heat = run_budget.take_fresh(runs);
                let weight = runs as f64 / runs_each as f64;
                let parties = (runs * running) as f64 * parties_worth_a_run(self.today);
                let showings = self.options.each(running as usize, parties, |lane| {
                    let scenario = match field.get(lane) {
                        Some(entrant) => scenario_at(entrant.position)?,
                        None => self.today.clone(),
                    };
                    self.measure(scenario, heat.clone())
                })?;
                let scorecards = field.iter_mut().map(|entrant| &mut entrant.scorecard);
                for (scorecard, showing) in scorecards.chain([&mut today]).zip(showings) {
                    scorecard.add_heat(self.goal, showing, weight);
                }
            }
            let constraints = self
                .goal
                .constraints(|metric| today.figure(self.goal, metric));
            let places = field.len().div_ceil(2).max(finalists);
            field = select(field, places, self.goal, &constraints);
        }
        run_budget.pay(runs_used);
        Ok(field.iter().map(|entrant| entrant.position).collect())
    }

    /// Whether entrants are held to today's scenario, which then runs in every heat.
    fn is_guarded(&self) -> bool {
        !self.goal.guards.is_empty()
    }

    fn measure(&self, scenario: Scenario, heat: Range<u64>) -> Result<Showing> {
        let slice = measure_on(vec![scenario], heat, self.options)?.remove(0);
        let mut constrained = Vec::new();
        for metric in self.goal.constrained() {
            let estimate = slice.estimate(metric);
            constrained.push((
                estimate.value.unwrap_or(0.0),
                estimate.margin().unwrap_or(0.0),
            ));
        }
        Ok(Showing {
            figure: slice.estimate(self.goal.by).value,
            constrained,
        })
    }
}

/// How often a field must be halved to leave only the finalists.
fn heats_left(entrants: usize, finalists: usize) -> u64 {
    entrants
        .div_ceil(finalists)
        .next_power_of_two()
        .ilog2()
        .into()
}

/// The best often lies right at a constraint, where noise decides which side it shows on. So places go in turn
/// to the best as measured, the best that surely complies, and the best that may.
fn select(field: Vec<Entrant>, places: usize, goal: &Goal, constraints: &[Target]) -> Vec<Entrant> {
    let mut best_places = vec![usize::MAX; field.len()];
    for (turn, doubt) in DOUBTS.into_iter().enumerate() {
        let standings: Vec<Standing> = field
            .iter()
            .map(|entrant| entrant.scorecard.standing(goal, constraints, doubt))
            .collect();
        let mut order: Vec<usize> = (0..field.len()).collect();
        order.sort_by(|&a, &b| standings[a].compare(standings[b]));
        for (rank, entrant) in order.into_iter().enumerate() {
            let place = DOUBTS.len() * rank + turn;
            best_places[entrant] = best_places[entrant].min(place);
        }
    }
    let mut placed: Vec<(usize, Entrant)> = best_places.into_iter().zip(field).collect();
    placed.sort_by_key(|(place, _)| *place);
    placed.truncate(places);
    placed.into_iter().map(|(_, entrant)| entrant).collect()
}
