//! The engine: it plays one service's guests through the room and emits a record for each.

mod calendar;
mod departures;
mod diary;
mod holds;
mod host;
mod opening;
mod outlook;
mod record;
mod service;
mod waitlist;

use calendar::Calendar;
use host::Host;
pub use record::Outcome;
pub(crate) use record::{Idle, Log, Monitor, Record};

use crate::book::Reservation;
use crate::error::{Error, Result};
use crate::floor::Setup;
use crate::guests::{Guest, Source};
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// A party's place in the order of arrival.
type Ticket = u32;
/// A booking's place in the host's diary.
type BookingId = u32;

/// How and when a party's wait ended. Records are made of these some hundreds at a time, which keeps the event loop
/// small.
#[derive(Clone, Copy)]
struct Ending {
    at: Millis,
    ticket: Ticket,
    outcome: Outcome,
    setup: Setup,
}

/// A room and its buffers, kept from run to run so that a run allocates nothing once they have grown.
pub(crate) struct Engine<'s> {
    scenario: &'s Scenario,
    guests: Vec<Guest>,
    calendar: Calendar,
    host: Host<'s>,
    /// Each request's order and guest, packed.
    requests: Vec<u64>,
    endings: Vec<Ending>,
    /// Whether the clock reached [`Millis::HORIZON`].
    overran: bool,
}

impl<'s> Engine<'s> {
    pub(crate) fn new(scenario: &'s Scenario) -> Self {
        let (calendar, host) = (
            Calendar::new(scenario.floor.tables.len()),
            Host::new(scenario),
        );
        let (guests, requests, endings) = Default::default();
        Self {
            scenario,
            guests,
            calendar,
            host,
            requests,
            endings,
            overran: false,
        }
    }

    /// An empty guest list for the next run.
    pub(crate) fn new_guest_list(&mut self) -> &mut Vec<Guest> {
        self.guests.clear();
        &mut self.guests
    }

    /// Runs one service from an empty room until nobody waits or is still to come. Guests who are booked or replayed
    /// come first in the list, and `booked` has the reservation of each.
    pub(crate) fn run(&mut self, booked: &[Reservation], monitor: &mut impl Monitor) -> Result<()> {
        let play = if self.open(booked, monitor) {
            Self::play::<true>
        } else {
            Self::play::<false>
        };
        let mut is_over = false;
        while !is_over {
            is_over = play(self);
            self.report(monitor);
            self.endings.clear();
        }
        if self.overran {
            return Err(overran(self.scenario));
        }
        self.host.take_idles().for_each(|idle| monitor.idle(idle));
        Ok(())
    }

    #[inline(never)]
    fn report(&self, monitor: &mut impl Monitor) {
        for &Ending {
            at,
            ticket,
            outcome,
            setup,
        } in &self.endings
        {
            let arrival = self.calendar.arrival(ticket);
            let Guest {
                party,
                source,
                conduct,
                ..
            } = &self.guests[arrival.guest as usize];
            let booked_for = (*source != Source::WalkIn)
                .then(|| self.host.diary.reservation(arrival.booking).start);
            monitor.record(Record {
                guest: arrival.guest,
                party: *party,
                booked_for,
                arrived: booked_for
                    .map_or(arrival.at, |due| (due + conduct.late).max(Millis::ZERO)),
                outcome,
                waited: Span::new(arrival.at, at),
                left: if outcome == Outcome::Seated {
                    at + conduct.stay
                } else {
                    at
                },
                setup,
            });
        }
    }
}

/// The error for a backlog that outlasts the clock.
pub(crate) fn overran(scenario: &Scenario) -> Error {
    Error::in_file(
        &scenario.file,
        "the backlog would take over 35,000 years to seat; check that stays are in minutes",
    )
}
