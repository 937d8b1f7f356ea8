//! Successive halving: every mix still in the race meets the same further guests, and the worse half drops out.

use std::cmp::Ordering;
use std::ops::Range;

use rayon::prelude::*;

use crate::error::Result;
use crate::measure::Metric;
use crate::run::Job;
use crate::run::Options;
use crate::run::Plan;
use crate::scenario::Scenario;
use crate::study::target::Target;

/// A mix gets no more runs than this in one heat, whatever the budget.
const MOST_RUNS_A_HEAT: u64 = 10_000;
/// The first heat is kept short: most mixes are plainly bad, and a few runs show it.
const MOST_RUNS_AT_FIRST: u64 = 32;

pub(super) struct Race<'a> {
    pub(super) today: &'a Scenario,
    pub(super) build: &'a (dyn Fn(usize) -> Result<Scenario> + Sync),
    pub(super) by: Metric,
    pub(super) targets: &'a [Target],
    /// Whether a mix may lose no more parties than today's floor. Otherwise it could cut waits by driving them away.
    pub(super) guards_losses: bool,
    pub(super) options: &'a Options,
}

pub(super) struct Heats {
    pub(super) survivors: Vec<usize>,
    pub(super) runs_used: u64,
    /// The first run that no mix has met.
    pub(super) next_run: u64,
}

/// A metric's mean over the heats so far, and the half-width of its interval.
#[derive(Clone, Copy, Default)]
struct Reading {
    value: f64,
    margin: f64,
}

/// The objective's cost comes first, then the metric of each constraint.
type Form = Vec<Reading>;

impl Race<'_> {
    pub(super) fn constraints(&self, lost_today: f64) -> Vec<Target> {
        self.targets
            .iter()
            .copied()
            .chain(
                self.guards_losses
                    .then(|| Target::ceiling(Metric::LostShare, lost_today)),
            )
            .collect()
    }

    /// The objective as something to minimise.
    pub(super) fn cost(&self, value: Option<f64>) -> f64 {
        value.map_or(f64::MAX / 2.0, |value| {
            if self.by.less_is_better() {
                value
            } else {
                -value
            }
        })
    }

    pub(super) fn run(&self, candidates: usize, finalists: usize, budget: u64) -> Result<Heats> {
        let mut field: Vec<(usize, Form)> = (0..candidates)
            .map(|candidate| (candidate, Form::new()))
            .collect();
        let (mut today, mut runs_used, mut next_run) = (Form::new(), 0, 0);
        while field.len() > finalists {
            let entrants = field.len() as u64 + u64::from(self.guards_losses);
            let (left, heats_left) = (
                budget - runs_used,
                u64::from((field.len().div_ceil(finalists) - 1).ilog2()) + 1,
            );
            let most = MOST_RUNS_A_HEAT.min(MOST_RUNS_AT_FIRST.max(3 * next_run));
            let runs = (left / heats_left / entrants)
                .clamp(1, most)
                .min(left / entrants);
            if runs > 0 {
                let heat = next_run..next_run + runs;
                field.par_iter_mut().try_for_each(|(candidate, form)| {
                    self.measure((self.build)(*candidate)?, heat.clone(), form)
                })?;
                if self.guards_losses {
                    self.measure(self.today.clone(), heat, &mut today)?;
                }
                (runs_used, next_run) = (runs_used + runs * entrants, next_run + runs);
            }
            let places = field.len().div_ceil(2).max(finalists);
            field = select(
                field,
                places,
                &self.constraints(today.last().map_or(0.0, |lost| lost.value)),
            );
        }
        Ok(Heats {
            survivors: field.into_iter().map(|(candidate, _)| candidate).collect(),
            runs_used,
            next_run,
        })
    }

    /// Folds a further heat into `form`, which covers all the runs before it.
    fn measure(&self, scenario: Scenario, heat: Range<u64>, form: &mut Form) -> Result<()> {
        let weight = (heat.end - heat.start) as f64 / heat.end as f64;
        let job = Job::new(vec![Plan::drawn(scenario)], self.options.seed, heat, false);
        let slice = job
            .breakdown(&job.tally(&self.options.progress)?, 0)
            .overall();
        let cost = Reading {
            value: self.cost(slice.estimate(self.by).value),
            margin: 0.0,
        };
        let estimates = self
            .constraints(0.0)
            .into_iter()
            .map(|target| slice.estimate(target.metric));
        let readings = estimates.map(|estimate| Reading {
            value: estimate.value.unwrap_or(0.0),
            margin: estimate.margin().unwrap_or(0.0),
        });
        for (position, new) in [cost].into_iter().chain(readings).enumerate() {
            let old = crate::stats::grown_to(form, position);
            *old = Reading {
                value: old.value * (1.0 - weight) + new.value * weight,
                margin: new.margin * weight.sqrt(),
            };
        }
        Ok(())
    }
}

/// By how much a value misses a target, relative to its bound.
pub(super) fn shortfall(target: Target, value: f64) -> f64 {
    target.excess(value).max(0.0) / target.bound.abs().max(0.01)
}

/// Orders by total shortfall, then by cost.
pub(super) fn compare(a: (f64, f64), b: (f64, f64)) -> Ordering {
    a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))
}

/// The best mix often lies right at a constraint, where noise decides which side it shows on. So places go in turn
/// to the best as measured, the best that surely complies, and the best that may.
fn select(field: Vec<(usize, Form)>, places: usize, constraints: &[Target]) -> Vec<(usize, Form)> {
    let mut best_places = vec![usize::MAX; field.len()];
    for (turn, doubt) in [0.0, 1.0, -1.0].into_iter().enumerate() {
        let standing = |form: &Form| {
            let shortfalls = constraints.iter().zip(&form[1..]).map(|(target, reading)| {
                shortfall(
                    *target,
                    reading.value + if target.is_ceiling { doubt } else { -doubt } * reading.margin,
                )
            });
            (shortfalls.sum::<f64>(), form[0].value)
        };
        let mut order: Vec<((f64, f64), usize)> = field
            .iter()
            .map(|(_, form)| standing(form))
            .zip(0..)
            .collect();
        order.sort_by(|a, b| compare(a.0, b.0));
        for (place, (_, entrant)) in order.into_iter().enumerate() {
            best_places[entrant] = best_places[entrant].min(3 * place + turn);
        }
    }
    let mut placed: Vec<_> = best_places.into_iter().zip(field).collect();
    placed.sort_by_key(|(place, _)| *place);
    placed
        .into_iter()
        .take(places)
        .map(|(_, entrant)| entrant)
        .collect()
}
