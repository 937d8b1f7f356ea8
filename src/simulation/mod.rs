//! `simulate`: many services of one scenario. The other studies build on it.

mod evening;
mod findings;
pub(crate) mod generate;
mod lists;
mod nights;
mod records;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;

pub use evening::{Evening, Event, Present};
#[cfg(test)]
pub(crate) use findings::{Health, Remark};
pub(crate) use generate::guest_file;
pub use generate::{generate_guests, generate_requests};
pub use lists::{simulate_book, simulate_guests};
pub use nights::rank_runs;

use crate::book::{HouseRules, closure, is_as_named, misfit};
use crate::engine::{Engine, Log};
use crate::error::{Diagnostic, Diagnostics, Result};
use crate::floor::Classes;
use crate::guests::Guest;
use crate::measure::{Metrics, Summary};
use crate::numerals::counted;
use crate::read::Account;
use crate::results::bookings::{BookingOutlook, SentAway, at_risk, outlooks};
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
        let is_meant = |alone: &&Self| {
            alone
                .plan
                .scenario
                .as_shift()
                .is_some_and(|shift| shift.is_called(name))
        };
        self.shifts.iter().find(is_meant)
    }

    /// Of its one service.
    pub(crate) fn hours(&self) -> Hours {
        self.plan.first().service.hours
    }

    /// The service that the timeline shows. Of a week, it is the first shift's.
    pub(crate) fn first_service(&self) -> Result<Log> {
        let plan = self.plan.first();
        let mut engine = Engine::new(&plan.service);
        plan.log(&mut engine, self.seed, 0)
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
    let tally = options.install(|| {
        options.progress.start(runs);
        options.tally_one(&job)
    })?;
    let summary = job.breakdown(&tally, 0).summary();
    let mut shifts = Vec::new();
    for (service, breakdown) in scenario
        .services()
        .iter()
        .zip(job.shift_breakdowns(&tally, 0))
    {
        shifts.push(Simulation {
            plan: Plan::drawn(scenario.narrowed_to(service)),
            seed: options.seed,
            runs,
            summary: breakdown.summary(),
            account: Account::default(),
            shifts: Vec::new(),
        });
    }
    let plan = job.plans.remove(0);
    account
        .warnings
        .extend(troubled_bookings(plan.first(), &account));
    Ok(Simulation {
        plan,
        seed: options.seed,
        runs,
        summary,
        account,
        shifts,
    })
}

fn troubled_bookings(plan: &ServicePlan, account: &Account) -> Vec<Diagnostic> {
    let service = &plan.service;
    let floor = &service.floor;
    let mut classes = Classes::default();
    let mut rules = HouseRules::new(service);
    let mut warnings = Diagnostics::new(&account.name());
    for (booking, reservation) in plan.listed().iter().zip(&plan.booked) {
        let breach = rules.judge(booking);
        if let Some(sent_away) = SentAway::of(service, &mut classes, booking, reservation.setup) {
            let message = format!("this party is sent away: {}", sent_away.cause());
            warnings.push(account.fault_at(booking.place(), message));
            continue;
        }
        if let Some(breach) = breach {
            let cause = breach.explain(booking.time, service.hours);
            let message = format!("{cause}, but it comes all the same");
            warnings.push(account.fault_at(booking.place(), message));
        }
        if !reservation.has_tables() {
            let message = "the book has no tables for this party at its time, \
                           so it takes its chance ahead of the walk-ins";
            warnings.push(account.fault_at(booking.place(), message));
        } else if let Some(cause) = closure(floor, booking) {
            let message = format!(
                "{cause}, so the party was moved to {}",
                floor.label(reservation.setup)
            );
            warnings.push(account.fault_at(booking.place(), message));
        } else if !is_as_named(floor, booking, reservation.setup) {
            let given = floor.label(reservation.setup);
            let message =
                format!("its tables are taken or blocked during its stay, so it was given {given}");
            warnings.push(account.fault_at(booking.place(), message));
        } else if let Some(cause) = misfit(floor, &mut classes, booking) {
            let message = format!("{cause}, but the party is booked there as this row says");
            warnings.push(account.fault_at(booking.place(), message));
        }
    }
    warnings.into_list()
}

impl Simulation {
    pub(crate) fn is_around_a_book(&self) -> bool {
        matches!(self.plan.first().roster, Roster::Booked(_))
    }

    /// In the order of the file.
    pub(crate) fn bookings(&self) -> Vec<BookingOutlook> {
        let plan = self.plan.first();
        let booked = plan.listed().iter().zip(&plan.booked);
        outlooks(&plan.service, booked, &self.summary.risks)
    }

    pub(crate) fn bookings_at_risk(&self) -> Vec<BookingOutlook> {
        at_risk(self.bookings())
    }
}
