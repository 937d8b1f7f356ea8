//! Many services of one scenario.

use super::job::Job;
use super::options::Options;
use super::plan::{Plan, Roster};
use crate::engine::{Engine, Log};
use crate::error::{Faults, Result};
use crate::history::Account;
use crate::measure::{Metrics, Summary};
use crate::scenario::Scenario;

/// The result of [`simulate`].
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) plan: Plan,
    pub(crate) seed: u64,
    pub(crate) runs: u64,
    pub(crate) summary: Summary,
    /// Of the file that listed parties, if one did.
    pub(crate) account: Account,
}

impl Simulation {
    /// The figures over all parties and runs.
    pub fn metrics(&self) -> &Metrics {
        &self.summary.metrics
    }

    /// The service that the timeline shows.
    pub(crate) fn first_service(&self) -> Result<Log> {
        self.plan.log(&mut Engine::new(&self.plan.scenario), self.seed, 0)
    }
}

/// Simulates many services with random guests.
pub fn simulate(scenario: &Scenario, options: &Options) -> Result<Simulation> {
    simulate_roster(scenario, Roster::Drawn, Account::default(), options)
}

pub(crate) fn simulate_roster(
    scenario: &Scenario,
    roster: Roster,
    mut account: Account,
    options: &Options,
) -> Result<Simulation> {
    let runs = if matches!(roster, Roster::Exactly(_)) { 1 } else { options.runs };
    if matches!(roster, Roster::Drawn) && scenario.expected_parties() == 0.0 {
        account.warnings.push(format!("{}: nobody arrives; give [walk_ins] or [bookings] a per_hour", scenario.file));
    }
    let mut job = Job::new(vec![Plan::new(scenario.clone(), roster)], options.seed, 0..runs, true);
    let summary = options.install(|| {
        options.progress.start(runs);
        Ok(job.breakdown(&options.tally_one(&job)?, 0).summary())
    })?;
    let plan = job.plans.remove(0);
    account.warnings.extend(unplaced_bookings(&plan, &account.file));
    Ok(Simulation { plan, seed: options.seed, runs, summary, account })
}

fn unplaced_bookings(plan: &Plan, file: &str) -> Vec<String> {
    let mut warnings = Faults::new(file);
    for (booking, reservation) in plan.listed().iter().zip(&plan.booked) {
        if !reservation.has_tables() {
            warnings.at(
                booking.line,
                "the book has no tables for this party at its time, so it takes its chance ahead of the walk-ins",
            );
        } else if !booking.given.tables.is_empty()
            && booking.given.tables != plan.scenario.floor.members(reservation.setup)
        {
            warnings.at(
                booking.line,
                format!("its tables are taken then, so it was given {}", plan.scenario.floor.label(reservation.setup)),
            );
        }
    }
    warnings.into_list().iter().map(ToString::to_string).collect()
}
