//! The engine: it plays one service's guests through the room, and tells a monitor what became of each.
//!
//! To read it, start with [`room`], which has the order of an instant. Then:
//!
//! - [`host`] asks the policy who sits next, and holds tables for those who have waited long;
//! - [`tables`] knows which tables a party may take, with [`diary`] for the bookings, [`holds`] for the holds and
//!   [`keeps`] for the keep rules;
//! - [`crew`] knows whether the kitchen and the servers can take another party;
//! - [`calendar`] knows when something happens next.
//!
//! [`shortcut`] plays the commonest kind of service again, only faster. Nothing else depends on it.

mod calendar;
mod crew;
mod departures;
mod diary;
mod event;
mod holds;
mod host;
mod keeps;
mod monitor;
mod opening;
mod outlook;
mod record;
mod room;
mod shortcut;
mod stop;
mod tables;
mod timers;
mod waitlist;

pub(crate) use departures::overran;
pub(crate) use event::Event;
pub use event::EventKind;
pub(crate) use monitor::{Log, Monitor};
pub(crate) use opening::Midway;
pub use record::Outcome;
pub(crate) use record::{Cause, Idle, Record};
pub(crate) use room::Room;
pub(crate) use stop::Stop;
#[cfg(test)]
pub(crate) use stop::cancelled;

use crate::book::Reservation;
use crate::error::Result;
use crate::floor::Shut;
use crate::guests::Guest;
use crate::scenario::Service;
use crate::stats::grown_to;
use crate::time::Millis;
use shortcut::Shortcut;

/// Beside a run of more parties than this, a new engine costs little, and the buffers of many would fill the memory.
const LONG_RUN_PARTIES: f64 = 10_000.0;

/// Plays whole services. It keeps its buffers, so that a run allocates little once they have grown.
pub(crate) struct Engine<'s> {
    service: &'s Service,
    guests: Vec<Guest>,
    room: Option<Room<'s>>,
    shortcut: Option<Shortcut<'s>>,
    stop: Stop<'s>,
    /// For nights on which tables are shut, by pattern.
    others: Vec<Option<Box<Self>>>,
}

impl<'s> Engine<'s> {
    pub(crate) fn new(service: &'s Service) -> Self {
        Self {
            service,
            guests: Vec::new(),
            room: None,
            shortcut: None,
            stop: Stop::default(),
            others: Vec::new(),
        }
    }

    pub(crate) fn stopped_by(self, stop: Stop<'s>) -> Self {
        Self { stop, ..self }
    }

    /// The engine for a night on which these groups of `sometimes_closed` are shut. With none, it is this one.
    #[inline]
    pub(crate) fn with_shut(&mut self, shut: Shut) -> &mut Self {
        if shut == Shut::NONE {
            return self;
        }
        let Self { service, stop, .. } = *self;
        let is_new = grown_to(&mut self.others, shut.position()).is_none();
        if is_new && service.expected_parties() > LONG_RUN_PARTIES {
            self.others.fill_with(|| None);
        }
        self.others[shut.position()]
            .get_or_insert_with(|| Box::new(Self::new(service.with_shut(shut)).stopped_by(stop)))
    }

    /// An empty guest list for the next run.
    pub(crate) fn new_guest_list(&mut self) -> &mut Vec<Guest> {
        self.guests.clear();
        &mut self.guests
    }

    /// Runs one service from an empty room until nobody waits or is still to come. Guests who are booked or replayed
    /// come first in the list, and `booked` has the reservation of each.
    pub(crate) fn run(&mut self, booked: &[Reservation], monitor: &mut impl Monitor) -> Result<()> {
        let service = self.service;
        service.need_tables()?;
        if !monitor.wants_events() && Shortcut::can_play(service, &self.guests) {
            let shortcut = self.shortcut.get_or_insert_with(|| Shortcut::new(service));
            return shortcut.play(&self.guests, self.stop, monitor);
        }
        let new_room = || Room::new(service).stopped_by(self.stop);
        let room = self.room.get_or_insert_with(new_room);
        // The two lists change places, so that neither is copied.
        std::mem::swap(&mut self.guests, room.guest_list());
        room.open(booked, monitor);
        room.run_until(Millis::NEVER, monitor)
    }
}
