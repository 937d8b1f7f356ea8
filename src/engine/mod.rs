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
use crate::guests::Guest;
use crate::scenario::Service;
use crate::time::Millis;
use shortcut::Shortcut;

/// Plays whole services. It keeps its buffers, so that a run allocates little once they have grown.
pub(crate) struct Engine<'s> {
    service: &'s Service,
    guests: Vec<Guest>,
    room: Option<Room<'s>>,
    shortcut: Option<Shortcut<'s>>,
    stop: Stop<'s>,
}

impl<'s> Engine<'s> {
    pub(crate) fn new(service: &'s Service) -> Self {
        Self {
            service,
            guests: Vec::new(),
            room: None,
            shortcut: None,
            stop: Stop::default(),
        }
    }

    pub(crate) fn stopped_by(self, stop: Stop<'s>) -> Self {
        Self { stop, ..self }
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
