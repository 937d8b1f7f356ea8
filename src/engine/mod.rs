//! The engine: it plays one service's guests through the room and emits a record for each.

mod calendar;
mod departures;
mod diary;
mod holds;
mod host;
mod outlook;
mod record;
mod service;
mod waitlist;

use calendar::Calendar;
use host::Host;
pub(crate) use record::{Idle, Log, Monitor, Outcome, Record};
use service::Service;

use crate::book::Reservation;
use crate::error::{Error, Result};
use crate::guests::Guest;
use crate::scenario::Scenario;

/// A party's place in the order of arrival.
type Ticket = u32;
/// A booking's place in the host's diary.
type BookingId = u32;

/// A room and its buffers, kept from run to run so that a run allocates nothing once they have grown.
pub(crate) struct Engine<'s> {
    scenario: &'s Scenario,
    calendar: Calendar,
    host: Host<'s>,
    /// Order and guest of each request.
    requests: Vec<(u32, u32)>,
}

impl<'s> Engine<'s> {
    pub(crate) fn new(scenario: &'s Scenario) -> Self {
        Self {
            scenario,
            calendar: Calendar::new(scenario.floor.tables.len()),
            host: Host::new(scenario),
            requests: Vec::new(),
        }
    }

    /// Runs one service from an empty room until nobody waits or is still to come. Guests who are booked or replayed
    /// come first in `guests`, and `booked` has the reservation of each.
    pub(crate) fn run(&mut self, guests: &[Guest], booked: &[Reservation], monitor: &mut impl Monitor) -> Result<()> {
        let Self { scenario, calendar, host, requests } = self;
        let mut service = Service { scenario, guests, booked, calendar, host, monitor, overran: false };
        service.prepare(requests);
        service.play();
        if service.overran { Err(overran(scenario)) } else { Ok(()) }
    }
}

/// The error for a backlog that outlasts the clock.
pub(crate) fn overran(scenario: &Scenario) -> Error {
    Error::in_file(&scenario.file, "the backlog would take over 35,000 years to seat; check that stays are in minutes")
}
