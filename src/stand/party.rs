//! What a host knows of one party.

use serde::Serialize;

use super::Outcome;
use crate::floor::{ClassId, Party, Setup, Wish};
use crate::policy::{PartyId, Ticket, Waiter};
use crate::time::{Millis, Span};

/// Where a party is in its evening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Presence {
    /// The host has not heard of it. Only a simulation has such parties.
    Unknown,
    /// It has booked, and has not come yet.
    Expected,
    /// It has come before its booked time, at which it begins to wait.
    Early,
    /// It is on the waitlist.
    Waiting,
    /// It is at its tables.
    Seated,
    /// It is at its tables, and has paid.
    Paid,
    /// It has got up, and its tables are being reset.
    Left,
    /// It has left, and its tables have been reset.
    Cleared,
    /// It has called its booking off.
    Cancelled,
    /// It never sat down.
    WentWithout(Outcome),
}

impl Presence {
    /// Whether it may yet be seated.
    pub(crate) fn is_to_sit(self) -> bool {
        matches!(self, Self::Expected | Self::Early | Self::Waiting)
    }

    pub(crate) fn is_at_the_door(self) -> bool {
        matches!(self, Self::Early | Self::Waiting)
    }

    pub(crate) fn is_at_a_table(self) -> bool {
        matches!(self, Self::Seated | Self::Paid)
    }
}

/// Tables promised for a planned stay and its reset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reservation {
    pub(crate) start: Millis,
    pub(crate) length: Millis,
    /// [`Setup::NONE`] for a party that is expected but has no tables.
    pub(crate) setup: Setup,
}

impl Reservation {
    #[inline]
    pub(crate) fn span(self) -> Span {
        Span::new(self.start, self.start + self.length)
    }

    /// A party that is due but not seated still has its whole stay ahead.
    #[inline]
    pub(super) fn still_needed(self, now: Millis) -> Span {
        Span::new(
            self.start,
            Span::needed(self.start.max(now), self.length).end,
        )
    }

    #[inline]
    pub(crate) fn has_tables(self) -> bool {
        !self.setup.is_none()
    }
}

/// A party's line in the host's book. A time that has not come yet is [`Millis::NEVER`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) party: Party,
    pub(crate) presence: Presence,
    pub(super) class: ClassId,
    /// Those that are booked for it until it sits, and then those that it has.
    pub(crate) tables: Setup,
    /// Its planned stay and reset.
    pub(crate) length: Millis,
    /// The time that it booked, which a walk-in has not.
    pub(super) due: Millis,
    pub(crate) arrived: Millis,
    pub(crate) ticket: Ticket,
    pub(crate) sat: Millis,
    /// How long its order waits for the kitchen.
    pub(crate) kitchen_delay: Millis,
    pub(crate) server: Option<u16>,
    /// When it paid, left or went without, whichever it did last.
    pub(crate) finished: Millis,
}

impl Default for Entry {
    fn default() -> Self {
        Self::UNKNOWN
    }
}

impl Entry {
    pub(super) const UNKNOWN: Self = Self {
        party: Party {
            size: 0,
            wish: Wish {
                section: None,
                kind: None,
            },
        },
        presence: Presence::Unknown,
        class: 0,
        tables: Setup::NONE,
        length: Millis::ZERO,
        due: Millis::NEVER,
        arrived: Millis::NEVER,
        ticket: 0,
        sat: Millis::NEVER,
        kitchen_delay: Millis::ZERO,
        server: None,
        finished: Millis::NEVER,
    };

    #[inline]
    pub(crate) fn is_booked(&self) -> bool {
        self.due < Millis::NEVER
    }

    #[inline]
    pub(crate) fn booked_for(&self) -> Option<Millis> {
        self.is_booked().then_some(self.due)
    }

    /// Of a booked party that has yet to sit.
    #[inline]
    pub(crate) fn reservation(&self) -> Reservation {
        Reservation {
            start: self.due,
            length: self.length,
            setup: self.tables,
        }
    }

    /// The later of its arrival and its booked time.
    #[inline]
    pub(crate) fn waits_from(&self) -> Millis {
        self.booked_for()
            .map_or(self.arrived, |due| due.max(self.arrived))
    }

    #[inline]
    pub(super) fn as_waiter(&self, party: PartyId) -> Waiter {
        Waiter {
            party,
            ticket: self.ticket,
            since: self.waits_from(),
            class: self.class,
            size: self.party.size,
            is_booked: self.is_booked(),
            hold: Setup::NONE,
        }
    }
}
