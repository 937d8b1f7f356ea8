//! The parties of one run.

mod draw;
mod listed;
mod present;
mod shut;
mod stream;

pub(crate) use draw::{draw_requests, draw_walk_ins};
pub(crate) use listed::{Given, Listed, Place, complete};
pub(crate) use present::draw_present;
pub(crate) use shut::draw_shut;

use serde::{Deserialize, Serialize};

use crate::floor::Party;
use crate::time::Millis;

/// How a party comes by its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Source {
    WalkIn,
    /// Asks the book for a slot before the service, and may be declined.
    Request,
    /// Is already in the book.
    Booked,
}

/// Whether a party booked or walked in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SourceKind {
    /// It came without a booking.
    WalkIn,
    /// It booked, or asked to.
    Booked,
}

impl SourceKind {
    pub(crate) fn of(is_booked: bool) -> Self {
        if is_booked {
            Self::Booked
        } else {
            Self::WalkIn
        }
    }

    /// `walk-in` or `booked`.
    pub fn name(self) -> &'static str {
        match self {
            Self::WalkIn => "walk-in",
            Self::Booked => "booked",
        }
    }
}

/// What a party will do. The host is only ever handed a [`Party`], so it cannot know any of this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Conduct {
    pub(crate) stay: Millis,
    /// [`Millis::NEVER`] for a party that never gives up.
    pub(crate) patience: Millis,
    /// Negative is early.
    pub(crate) late: Millis,
    pub(crate) no_show: bool,
}

impl Conduct {
    /// Of a party that comes on time and never gives up.
    pub(crate) fn patient(stay: Millis) -> Self {
        Self {
            stay,
            patience: Millis::NEVER,
            late: Millis::ZERO,
            no_show: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Guest {
    /// When a walk-in arrives, or the time that any other party wants.
    pub(crate) time: Millis,
    pub(crate) party: Party,
    pub(crate) source: Source,
    /// Requests reach the book in this order.
    pub(crate) order: u32,
    pub(crate) conduct: Conduct,
}
