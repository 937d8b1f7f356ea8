//! A request with the book's answer.

use crate::book::{Breach, is_as_named};
use crate::floor::{Floor, Setup};
use crate::guests::Listed;
use crate::stand::{Outcome, Reservation};
use crate::time::Millis;

/// Why a party does not sit at the time that it wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    FitsNowhere,
    TablesTaken,
    Rule(Breach),
}

/// A request with the book's answer.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(crate) request: Listed,
    /// It has no tables if the party cannot be seated in this service.
    pub(crate) reservation: Reservation,
    /// `None` if it sits on time.
    pub(crate) obstacle: Option<Obstacle>,
    /// Of an added request whose tables are taken: so many bookings could move to let it sit on time.
    pub(crate) moves_to_fit: Option<usize>,
}

impl Placed {
    /// A party that has no tables, until it is given some.
    pub(crate) fn new(request: Listed) -> Self {
        Self {
            reservation: Reservation {
                start: request.time,
                length: Millis::ZERO,
                setup: Setup::NONE,
            },
            request,
            obstacle: None,
            moves_to_fit: None,
        }
    }

    pub(crate) fn wait(&self) -> Millis {
        self.reservation.start - self.request.time
    }

    pub(crate) fn is_added(&self) -> bool {
        self.request.is_added()
    }

    pub(crate) fn has_moved(&self, floor: &Floor) -> bool {
        self.reservation.has_tables() && !is_as_named(floor, &self.request, self.reservation.setup)
    }

    /// Whether it keeps the tables that the book gave it.
    pub(crate) fn has_stayed(&self, floor: &Floor) -> bool {
        self.reservation.has_tables()
            && !self.request.given.tables.is_empty()
            && !self.has_moved(floor)
    }

    pub(crate) fn outcome(&self) -> Outcome {
        if self.reservation.has_tables() {
            Outcome::Seated
        } else if self.obstacle == Some(Obstacle::FitsNowhere) {
            Outcome::NoTable
        } else if self.is_added() {
            Outcome::Declined
        } else {
            Outcome::Closed
        }
    }
}
