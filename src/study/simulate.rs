//! Many services of one scenario.

use crate::engine::{Engine, Log};
use crate::error::{Fault, Faults, Result};
use crate::history::Account;
use crate::measure::{Metrics, Summary};
use crate::run::Job;
use crate::run::Options;
use crate::run::{Plan, Roster};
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
        self.plan
            .log(&mut Engine::new(&self.plan.scenario), self.seed, 0)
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
    let runs = if matches!(roster, Roster::Exactly(_)) {
        1
    } else {
        options.runs
    };
    if matches!(roster, Roster::Drawn) && scenario.expected_parties() == 0.0 {
        account.warnings.push(Fault::in_file(
            &scenario.file,
            "nobody arrives; give [walk_ins] or [bookings] a per_hour",
        ));
    }
    let mut job = Job::new(
        vec![Plan::new(scenario.clone(), roster)],
        options.seed,
        0..runs,
        true,
    );
    let summary = options.install(|| {
        options.progress.start(runs);
        Ok(job.breakdown(&options.tally_one(&job)?, 0).summary())
    })?;
    let plan = job.plans.remove(0);
    account.warnings.extend(unplaced_bookings(&plan, &account));
    Ok(Simulation {
        plan,
        seed: options.seed,
        runs,
        summary,
        account,
    })
}

fn unplaced_bookings(plan: &Plan, account: &Account) -> Vec<Fault> {
    let floor = &plan.scenario.floor;
    let mut warnings = Faults::new(&account.name());
    for (booking, reservation) in plan.listed().iter().zip(&plan.booked) {
        let named = &booking.given.tables;
        let message = if !reservation.has_tables() {
            "the book has no tables for this party at its time, so it takes its chance ahead of the walk-ins".to_owned()
        } else if !named.is_empty() && named != floor.members(reservation.setup) {
            format!(
                "its tables are taken then, so it was given {}",
                floor.label(reservation.setup)
            )
        } else {
            continue;
        };
        warnings.push(account.fault_at(booking.place(), message));
    }
    warnings.into_list()
}
