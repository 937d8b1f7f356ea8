//! Tonight's book with the fewest moves. Times stay as promised, and tables may change.
//!
//! The [`solver`](super::solver) finds the seating, and the auditor then goes over it.

mod asking;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;
mod solving;
mod terms;

pub(super) use asking::reseat_service;
pub use asking::{Reseating, reseat};

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::placing::Placed;
use super::replay::{Assignment, Replay};
use crate::floor::{Floor, TableIndex};
use crate::guests::Place;
use crate::read::{Remarks, Stage};
use crate::time::minutes;
use terms::Terms;

/// How sure the answer of [`reseat`](crate::reseat) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Proof {
    /// All fit, and no fewer moves would do.
    Optimal,
    /// Not all can fit, and no other seating has more covers, or as many with fewer moves.
    Impossible,
    /// The time ran out or the solver failed, and there may be a better seating.
    BestFound,
}

/// A booking that changes its tables.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The booking's line.
    pub line: usize,
    /// The ids of the tables that it had.
    pub from: Vec<String>,
    /// The ids of those that it gets.
    pub to: Vec<String>,
    /// In minutes after opening.
    #[serde(serialize_with = "minutes::serialize")]
    pub time: f64,
    /// Its guests.
    pub size: u16,
}

/// Another time at which an added request would fit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// The request's position among the [assignments](Reseat::assignments), from 0.
    pub assignment: usize,
    /// In minutes after opening.
    #[serde(serialize_with = "minutes::serialize")]
    pub time: f64,
    /// The same by the clock.
    pub clock: String,
    /// The time that the request wanted, in minutes after opening.
    #[serde(serialize_with = "minutes::serialize")]
    pub wanted: f64,
    /// Its guests.
    pub size: u16,
    /// The ids of the tables that it would have.
    pub tables: Vec<String>,
    /// All that it takes, from the book as it was given.
    pub moves: Vec<Move>,
}

/// The result of [`reseat`](crate::reseat).
#[derive(Clone, Debug)]
pub struct Reseat {
    /// The new book, of one service. Its requests still name their old tables.
    book: Replay,
    remarks: Remarks,
    /// As far as the file's statuses tell them.
    stages: BTreeMap<Place, Stage>,
    terms: Terms,
    time_limit: Duration,
    proof: Proof,
    offers: Vec<Offer>,
    /// Whether the time ran out before all offers were known.
    lacks_offers: bool,
    has_solver_failed: bool,
    /// The bookings that stay on tables which they would not be given.
    misfits: usize,
    /// The tables of the side rooms that the file showed to be shut, which the new book must pass on.
    shut_tables: Vec<TableIndex>,
}

impl Reseat {
    /// How sure the answer is.
    pub fn status(&self) -> Proof {
        self.proof
    }

    /// Whether every booking and every added request has tables, and no row was left out for a fault.
    pub fn all_fit(&self) -> bool {
        self.unseated().next().is_none() && self.book.account.faulty_rows() == 0
    }

    /// The bookings that change their tables, in the order of the list.
    pub fn moves(&self) -> Vec<Move> {
        moves_in(&self.book.service.floor, self.parties())
    }

    /// The tables of each booking in the order of the list, and then of the added requests.
    pub fn assignments(&self) -> impl Iterator<Item = Assignment> {
        self.book.assignments()
    }

    /// For each added request that does not fit, the nearest times before and after at which it would.
    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    fn parties(&self) -> &[Placed] {
        &self.book.services[0].1
    }

    fn unseated(&self) -> impl Iterator<Item = &Placed> {
        self.parties()
            .iter()
            .filter(|placed| !placed.reservation.has_tables())
    }
}

fn moves_in(floor: &Floor, book: &[Placed]) -> Vec<Move> {
    let moved = book.iter().filter(|placed| placed.has_moved(floor));
    let as_move = |placed: &Placed| Move {
        line: placed.request.line,
        from: floor.names(&placed.request.given.tables),
        to: floor.names(floor.members(placed.reservation.setup)),
        time: placed.request.time.as_minutes(),
        size: placed.request.party.size,
    };
    moved.map(as_move).collect()
}
