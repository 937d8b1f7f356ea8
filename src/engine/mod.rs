//! The engine: it plays one service's guests at a [`Stand`], and tells a monitor what became of each.
//!
//! The stand knows what a host knows, and says who may sit where. The engine knows the rest: when each guest comes,
//! gives up and leaves. Start with [`room`], which has the order of an instant. [`opening`] readies a room, [`visits`]
//! has what each party goes through, and [`calendar`] knows when something happens next.
//!
//! [`shortcut`] plays the commonest kind of service again, only faster. Nothing else depends on it.

mod calendar;
mod departures;
mod event;
mod give_ups;
mod idles;
mod monitor;
mod opening;
mod record;
mod room;
mod shortcut;
mod stop;
mod timers;
mod visits;

pub(crate) use departures::overran;
pub(crate) use event::Event;
pub use event::EventKind;
pub(crate) use monitor::{Log, Monitor};
pub(crate) use record::{Cause, Idle, Record};
pub(crate) use room::Room;
pub(crate) use stop::Stop;
#[cfg(test)]
pub(crate) use stop::cancelled;

use crate::error::Result;
use crate::floor::Shut;
use crate::guests::Guest;
use crate::scenario::Service;
use crate::stand::{Reservation, Stand};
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

    /// Runs one service from an empty room until nobody waits or is still to come. Guests who have booked already come
    /// first in the list, and `booked` has the reservation of each. It is the same in all of an engine's runs.
    pub(crate) fn run(&mut self, booked: &[Reservation], monitor: &mut impl Monitor) -> Result<()> {
        let service = self.service;
        service.need_tables()?;
        if !monitor.wants_events() && Shortcut::can_play(service, &self.guests) {
            let shortcut = self.shortcut.get_or_insert_with(|| Shortcut::new(service));
            return shortcut.play(&self.guests, self.stop, monitor);
        }
        let room = self.room.get_or_insert_with(|| {
            let stand = if booked.is_empty() {
                Stand::for_requests(service)
            } else {
                Stand::for_starts(service, booked.iter().map(|booking| booking.start))
            };
            Room::new(service, stand).stopped_by(self.stop)
        });
        // The two lists change places, so that neither is copied.
        std::mem::swap(&mut self.guests, room.guest_list());
        room.take_bookings(booked, Millis::ZERO, monitor)?;
        room.begin(Millis::ZERO, monitor)?;
        room.run_until(Millis::NEVER, monitor)
    }
}
