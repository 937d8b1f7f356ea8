//! What the engine tells the world: a flat record for each party.

use crate::floor::{Party, Setup, TableIndex};
use crate::guests::{Guest, Source};
use crate::stand::Outcome;
use crate::time::{Millis, Span};

/// One party's evening. For a party that never arrived, every time is the one that it booked or wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Record {
    /// Its position among the run's guests.
    pub(crate) guest: u32,
    pub(crate) party: Party,
    /// `None` for a walk-in.
    pub(crate) booked_for: Option<Millis>,
    pub(crate) arrived: Millis,
    pub(crate) outcome: Outcome,
    /// From the later of arrival and booked time, until it sat down or went away.
    pub(crate) waited: Span,
    pub(crate) left: Millis,
    pub(crate) setup: Setup,
    /// How long its order waited for the kitchen, which is part of its time at the table.
    pub(crate) kitchen_delay: Millis,
    /// From 0. `None` unless it was seated in a scenario with servers.
    pub(crate) server: Option<u16>,
}

impl Record {
    /// The record of a guest for whom everything happened at `time`. Unless it walked in, it booked that time.
    pub(crate) fn at(index: u32, guest: &Guest, time: Millis, outcome: Outcome) -> Self {
        Self {
            guest: index,
            party: guest.party,
            booked_for: (guest.source != Source::WalkIn).then_some(time),
            arrived: time,
            outcome,
            waited: Span::new(time, time),
            left: time,
            setup: Setup::NONE,
            kitchen_delay: Millis::ZERO,
            server: None,
        }
    }

    #[inline]
    pub(crate) fn wait(&self) -> Millis {
        self.waited.end - self.waited.start
    }

    /// The time at the table.
    #[inline]
    pub(crate) fn stay(&self) -> Span {
        Span::new(self.waited.end, self.left)
    }
}

/// A table kept empty for a waiting party.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Idle {
    pub(crate) table: TableIndex,
    pub(crate) span: Span,
}

/// What a waiting party lacks. Of several, it is the first of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// No setup that it could take is empty and reset.
    Table,
    Server,
    /// It is a walk-in, and the kitchen is further behind than allowed.
    Kitchen,
    /// The tables that are free are kept for a booking, a block, a hold, a larger party or a party ahead of it.
    Kept,
}

impl Cause {
    pub(crate) const ALL: [Self; 4] = [Self::Table, Self::Server, Self::Kitchen, Self::Kept];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Server => "server",
            Self::Kitchen => "kitchen",
            Self::Kept => "kept",
        }
    }
}
