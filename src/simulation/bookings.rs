//! How the bookings of a file fare in a simulation around them.

use super::Simulation;
use crate::book::{HouseRules, closure, is_as_named, misfit};
use crate::error::{Diagnostic, Diagnostics};
use crate::floor::Classes;
use crate::read::Account;
use crate::results::bookings::{BookingOutlook, SentAway, outlooks};
use crate::run::{Roster, ServicePlan};

impl Simulation {
    pub(super) fn is_around_a_book(&self) -> bool {
        matches!(self.plan.first().roster, Roster::Booked(_))
    }

    /// In the order of the file.
    pub(super) fn bookings(&self) -> Vec<BookingOutlook> {
        let plan = self.plan.first();
        let booked = plan.listed().iter().zip(&plan.booked);
        outlooks(&plan.service, booked, &self.summary.risks)
    }
}

pub(super) fn troubled_bookings(plan: &ServicePlan, account: &Account) -> Vec<Diagnostic> {
    let service = &plan.service;
    let floor = &service.floor;
    let mut classes = Classes::default();
    let mut rules = HouseRules::new(service);
    let mut warnings = Diagnostics::new(&account.name());
    for (booking, reservation) in plan.listed().iter().zip(&plan.booked) {
        let mut warn = |message: &str| warnings.push(account.fault_at(booking.place(), message));
        let breach = rules.judge(booking);
        if let Some(sent_away) = SentAway::of(service, &mut classes, booking, reservation.setup) {
            warn(&format!("this party is sent away: {}", sent_away.cause()));
            continue;
        }
        if let Some(breach) = breach {
            let cause = breach.explain(booking.time, service.hours);
            warn(&format!("{cause}, but it comes all the same"));
        }
        if !reservation.has_tables() {
            warn(
                "the book has no tables for this party at its time, \
                 so it takes its chance ahead of the walk-ins",
            );
        } else if let Some(cause) = closure(floor, booking) {
            warn(&format!(
                "{cause}, so the party was moved to {}",
                floor.label(reservation.setup)
            ));
        } else if !is_as_named(floor, booking, reservation.setup) {
            let given = floor.label(reservation.setup);
            warn(&format!(
                "its tables are taken or blocked during its stay, so it was given {given}"
            ));
        } else if let Some(cause) = misfit(floor, &mut classes, booking) {
            warn(&format!(
                "{cause}, but the party is booked there as this row says"
            ));
        }
    }
    warnings.into_list()
}
