//! How the searches choose among scenarios: all meet the same guests, and the worse drop out.

mod goal;
mod heats;

pub(crate) use goal::Goal;
pub(super) use heats::Race;

use std::ops::Range;

use crate::error::Result;
use crate::measure::Slice;
use crate::run::{Job, Options, Plan};
use crate::scenario::Scenario;

/// An interval takes this many runs.
pub(super) const FEWEST_RUNS: u64 = 2;

/// The runs that a search has had, and those that it may still have.
#[derive(Clone, Copy, Debug)]
pub(super) struct RunBudget {
    pub(super) left: u64,
    pub(super) used: u64,
    /// The first run that no scenario has met.
    pub(super) next_run: u64,
}

impl RunBudget {
    pub(super) fn new(budget: u64, first_run: u64) -> Self {
        Self {
            left: budget,
            used: 0,
            next_run: first_run,
        }
    }

    /// So many runs that no scenario has met.
    fn take_fresh(&mut self, runs: u64) -> Range<u64> {
        let fresh = self.next_run..self.next_run + runs;
        self.next_run = fresh.end;
        fresh
    }

    fn pay(&mut self, runs: u64) {
        self.left = self.left.saturating_sub(runs);
        self.used += runs;
    }

    /// The figures of each scenario on the same fresh `runs`.
    pub(super) fn measure(
        &mut self,
        scenarios: Vec<Scenario>,
        runs: u64,
        options: &Options,
    ) -> Result<Vec<Slice>> {
        self.pay(runs * scenarios.len() as u64);
        measure_on(scenarios, self.take_fresh(runs), options)
    }
}

/// The figures of each scenario on the same `runs`.
pub(super) fn measure_on(
    scenarios: Vec<Scenario>,
    runs: Range<u64>,
    options: &Options,
) -> Result<Vec<Slice>> {
    options.once(|| {
        let plans = scenarios.into_iter().map(Plan::drawn).collect();
        let job = Job::new(plans, options.seed, runs, false);
        let tally = options.tally_here(&job)?;
        let overall = |position| job.breakdown(&tally, position).overall();
        Ok((0..job.plans.len()).map(overall).collect())
    })
}

/// The runs of a scenario that take about as long as so many walk-in parties do. Default budgets go by it.
pub(super) fn runs_worth(parties: f64, scenario: &Scenario) -> u64 {
    (parties / parties_worth_a_run(scenario)) as u64
}

/// The walk-in parties that take about as long as one run of a scenario.
fn parties_worth_a_run(scenario: &Scenario) -> f64 {
    const A_REQUEST: f64 = 4.0;
    const WITH_A_CREW: f64 = 2.0;
    const A_SERVICE: f64 = 10.0;
    let mut a_run = 0.0;
    for service in scenario.services() {
        let walk_ins = service.expected_walk_ins();
        let requests = service.expected_requests();
        let has_crew = service.kitchen.is_some() || service.servers.is_some();
        let a_walk_in = if has_crew { WITH_A_CREW } else { 1.0 };
        a_run += A_SERVICE + a_walk_in * walk_ins + A_REQUEST * requests;
    }
    a_run
}
