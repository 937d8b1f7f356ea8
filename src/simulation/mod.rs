//! `simulate`: many services of one scenario. It also plays a single service, and writes the guests of one.

mod bookings;
mod evening;
mod findings;
pub(crate) mod generate;
mod lists;
mod nights;
mod reasons;
mod records;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;
#[cfg(feature = "svg")]
mod table_use;
mod week;

pub use evening::{Evening, Event, Present};
#[cfg(test)]
pub(crate) use findings::{Health, Remark};
pub(crate) use generate::guest_file;
pub use generate::{generate_guests, generate_requests};
pub use lists::{simulate_book, simulate_guests};
pub use nights::rank_runs;
pub use reasons::Reasons;

use crate::error::{Diagnostic, Result};
use crate::guests::Guest;
use crate::measure::{Metrics, Summary};
use crate::numerals::counted;
use crate::read::Account;
use crate::results::shifts::ShiftFigures;
use crate::run::{Job, Options, Plan, Roster, ServicePlan};
use crate::scenario::{Scenario, Service};
use crate::time::Hours;

/// The result of [`simulate`].
#[derive(Clone, Debug)]
pub struct Simulation {
    pub(crate) plan: Plan,
    pub(crate) seed: u64,
    pub(crate) runs: u64,
    pub(crate) summary: Summary,
    /// Of the file that listed parties, if one did.
    pub(crate) account: Account,
    /// Each shift of a week, just as if it had been simulated alone.
    pub(crate) shifts: Vec<Self>,
}

impl Simulation {
    /// The figures over all parties and runs.
    pub fn metrics(&self) -> &Metrics {
        &self.summary.metrics
    }

    /// The figures of each shift, if the scenario is a week.
    pub fn shifts(&self) -> Vec<ShiftFigures> {
        let shifts = self.plan.scenario.shifts().zip(&self.shifts);
        shifts
            .map(|(shift, alone)| ShiftFigures::new(shift, alone.metrics().clone()))
            .collect()
    }

    /// One shift of a week, just as if it had been simulated alone.
    pub fn of_shift(&self, name: &str) -> Option<&Self> {
        let mut shifts = self.plan.scenario.shifts().zip(&self.shifts);
        let (_, alone) = shifts.find(|(shift, _)| shift.is_called(name))?;
        Some(alone)
    }

    /// Of its one service.
    pub(crate) fn hours(&self) -> Hours {
        self.plan.first().service.hours
    }
}

/// Simulates many services, or weeks of shifts, with random guests.
pub fn simulate(scenario: &Scenario, options: &Options) -> Result<Simulation> {
    simulate_roster(scenario, Roster::Drawn, Account::default(), options)
}

/// The guests that [`simulate`] draws for one run.
pub(crate) fn guests_of_run(service: &Service, seed: u64, run: u64) -> Vec<Guest> {
    let mut guests = Vec::new();
    ServicePlan::drawn(service).guests(seed, run, &mut guests);
    guests
}

pub(crate) fn simulate_roster(
    scenario: &Scenario,
    roster: Roster,
    mut account: Account,
    options: &Options,
) -> Result<Simulation> {
    let runs = match roster {
        Roster::Exactly(_) => 1,
        Roster::Drawn | Roster::Booked(_) => options.runs,
    };
    if runs != options.runs && options.has_run_count {
        account.warnings.push(account.fault(format!(
            "a guest file is one service, so it was run once and not {}",
            counted(options.runs, "time")
        )));
    }
    if matches!(roster, Roster::Drawn) && !scenario.is_week() && scenario.expected_parties() == 0.0
    {
        account.warnings.push(Diagnostic::in_scenario(
            scenario.file(),
            "nobody arrives; give [walk_ins] or [bookings] a per_hour",
        ));
    }
    let plans = vec![Plan::new(scenario.clone(), &roster)];
    let mut job = Job::new(plans, options.seed, 0..runs, true);
    let (summary, shifts) = options.install(|| {
        options.progress.start(runs);
        if scenario.is_week() {
            return week::simulate(&job, runs, options);
        }
        Ok((
            job.breakdown(&options.tally_one(&job)?, 0).summary(),
            Vec::new(),
        ))
    })?;
    let plan = job.plans.remove(0);
    let troubled = bookings::troubled_bookings(plan.first(), &account);
    account.warnings.extend(troubled);
    Ok(Simulation {
        plan,
        seed: options.seed,
        runs,
        summary,
        account,
        shifts,
    })
}
