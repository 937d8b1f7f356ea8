//! Audits that the events tell the same story as the records, and that each guest did as it was drawn to.

use super::Problem;
use crate::engine::{Event, EventKind, Record};
use crate::floor::Setup;
use crate::guests::Guest;
use crate::scenario::Service;
use crate::stand::Outcome;
use crate::time::Millis;

pub(super) fn audit_stream(
    service: &Service,
    guests: &[Guest],
    records: &[Record],
    events: &[Event],
) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut report = |guest, rule, message: &str| {
        problems.push(Problem::of_guest(guest, rule, message.to_owned()))
    };
    for pair in events.windows(2) {
        if pair[1].at < pair[0].at {
            report(
                pair[1].guest,
                "wrong-event",
                "its event comes after a later one",
            );
        }
    }
    let mut told = vec![Vec::new(); guests.len()];
    for event in events {
        // No record shows these. They are judged with the host's other decisions.
        if !matches!(
            event.kind,
            EventKind::Booked | EventKind::BookingMoved | EventKind::HoldBegan
        ) {
            told[event.guest as usize].push(Step {
                at: event.at,
                kind: event.kind,
                setup: tables_of(event),
            });
        }
    }
    for record in records {
        let guest = &guests[record.guest as usize];
        if let Some(message) = wrong_conduct(guest, record) {
            report(record.guest, "wrong-conduct", message);
        }
        if told[record.guest as usize] != steps(service, guest, record) {
            report(
                record.guest,
                "wrong-event",
                "its events do not agree with its record",
            );
        }
    }
    problems
}

/// An event of one party, as far as its record can vouch for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub(super) at: Millis,
    pub(super) kind: EventKind,
    pub(super) setup: Setup,
}

/// A record does not say which tables a booking lost.
fn tables_of(event: &Event) -> Setup {
    if event.kind == EventKind::BookingReleased {
        Setup::NONE
    } else {
        event.setup
    }
}

/// What must have happened to a party with this record.
pub(super) fn steps(service: &Service, guest: &Guest, record: &Record) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut add = |at, kind, setup| steps.push(Step { at, kind, setup });
    let grace = service.bookings.grace;
    if let Some(due) = record.booked_for
        && record.outcome != Outcome::Declined
        && (guest.conduct.no_show || guest.conduct.late > grace)
    {
        add(due + grace, EventKind::BookingReleased, Setup::NONE);
    }
    if record.outcome.arrived() {
        add(record.waited.start, EventKind::Arrived, Setup::NONE);
    }
    match record.outcome {
        Outcome::Declined | Outcome::NoShow => {}
        Outcome::Seated => {
            add(record.waited.end, EventKind::Seated, record.setup);
            add(record.left, EventKind::Left, record.setup);
            add(
                record.left + service.timing.reset,
                EventKind::Cleared,
                record.setup,
            );
        }
        outcome => add(record.waited.end, EventKind::WentAway(outcome), Setup::NONE),
    }
    steps
}

fn wrong_conduct(guest: &Guest, record: &Record) -> Option<&'static str> {
    let conduct = guest.conduct;
    if record.outcome == Outcome::Declined {
        return None;
    }
    if record.booked_for.is_some() && conduct.no_show != (record.outcome == Outcome::NoShow) {
        return Some("it is a no-show exactly when it was not going to come");
    }
    let joins_list = record
        .booked_for
        .map_or(guest.time, |due| due + conduct.late.max(Millis::ZERO));
    if record.outcome.arrived() && record.waited.start != joins_list {
        return Some("its wait does not start when it came");
    }
    if record.wait() > conduct.patience
        || (record.outcome == Outcome::GaveUp && record.wait() < conduct.patience)
    {
        return Some("it did not give up when its patience ended");
    }
    let time_at_table = conduct.stay + record.kitchen_delay;
    if record.outcome == Outcome::Seated && record.left != record.waited.end + time_at_table {
        return Some("it did not leave when its stay ended");
    }
    None
}
