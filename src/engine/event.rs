//! What happens in a room, step by step, for a monitor that asks for it.

use serde::Serialize;

use crate::floor::Setup;
use crate::stand::Outcome;
use crate::time::Millis;

/// What happened to a party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EventKind {
    /// Before opening, the book promised it the tables.
    Booked,
    /// Its booking was moved to the tables, to make room for the party that is seated next.
    BookingMoved,
    /// It did not come in time, and its tables were given up.
    BookingReleased,
    /// It began to wait: it came, or came early and its booked time is here.
    Arrived,
    /// The host began to keep the tables for it.
    HoldBegan,
    /// It sat down at the tables.
    Seated,
    /// It got up from the tables.
    Left,
    /// Its tables have been reset.
    Cleared,
    /// It gave up, or was sent away.
    WentAway(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Event {
    pub(crate) at: Millis,
    /// The party's position among the run's guests.
    pub(crate) guest: u32,
    pub(crate) kind: EventKind,
    /// [`Setup::NONE`] where no tables are concerned.
    pub(crate) setup: Setup,
}
