//! Bookings that have nowhere to move. Most searches meet the same ones, so they are remembered.
//!
//! Four things keep a booking from a table: a block, another booking, a hold, and a party that is not expected to have
//! left. Blocks never change, and the passing of time only adds to the rest. So a booking stays stuck until another
//! booking is withdrawn, a hold ends or a table comes free, and each of those calls [`Stuck::forget`].
//!
//! Bookings at single tables with the same class and times could move to just the same places. They are peers, and are
//! stuck or not together, so that the work does not grow with the floor.

use rustc_hash::FxHashMap;

use crate::book::Reservation;
use crate::floor::{ClassId, Floor, Setup, TableSet};
use crate::policy::BookingId;
use crate::time::{Millis, Span};

/// A position in [`Stuck::peers`].
pub(super) type PeersId = usize;

#[derive(Clone, Debug)]
pub(super) struct Peers {
    /// Among the book's classes.
    pub(super) class: ClassId,
    pub(super) span: Span,
    /// A booking at joined tables may keep some of them, and so has no peer but itself.
    pub(super) joined: Option<BookingId>,
    tables: TableSet,
    is_stuck: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Stuck<'s> {
    floor: &'s Floor,
    /// Locked bookings never move, so all that start together are peers, and stuck for good.
    is_locked: bool,
    peers: Vec<Peers>,
    /// By class, start and length.
    of_singles: FxHashMap<(ClassId, Millis, Millis), PeersId>,
    /// The peers that are stuck, latest first.
    list: Vec<PeersId>,
}

impl<'s> Stuck<'s> {
    pub(super) fn new(floor: &'s Floor, is_locked: bool) -> Self {
        Self {
            floor,
            is_locked,
            peers: Vec::new(),
            of_singles: FxHashMap::default(),
            list: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.peers.clear();
        self.of_singles.clear();
        self.list.clear();
    }

    /// Puts a booking that has tables among its peers.
    pub(super) fn enter(&mut self, id: BookingId, class: ClassId, booked: Reservation) -> PeersId {
        let fresh = self.peers.len();
        let is_joined = !self.is_locked && booked.setup.count() > 1;
        let key = if self.is_locked {
            (0, booked.start, Millis::ZERO)
        } else {
            (class, booked.start, booked.length)
        };
        let peers = if is_joined {
            fresh
        } else {
            *self.of_singles.entry(key).or_insert(fresh)
        };
        if peers == fresh {
            self.peers.push(Peers {
                class,
                span: booked.span(),
                joined: is_joined.then_some(id),
                tables: TableSet::empty(self.floor.tables.len()),
                is_stuck: false,
            });
        }
        self.peers[peers]
            .tables
            .set_all(self.floor, booked.setup, true);
        if self.is_locked {
            self.add(peers);
        }
        peers
    }

    /// One of these peers no longer has its tables.
    pub(super) fn withdraw(&mut self, id: PeersId, setup: Setup) {
        let peers = &mut self.peers[id];
        peers.tables.set_all(self.floor, setup, false);
        if peers.is_stuck && peers.tables.is_empty() {
            peers.is_stuck = false;
            // They are most often the earliest.
            if let Some(position) = self.list.iter().rposition(|&listed| listed == id) {
                self.list.remove(position);
            }
        }
    }

    pub(super) fn contains(&self, id: PeersId) -> bool {
        self.peers[id].is_stuck
    }

    pub(super) fn add(&mut self, id: PeersId) {
        if !std::mem::replace(&mut self.peers[id].is_stuck, true) {
            let start_of = |id: PeersId| self.peers[id].span.start;
            let later = self
                .list
                .partition_point(|&other| start_of(other) > start_of(id));
            self.list.insert(later, id);
        }
    }

    /// Takes the tables of those that start before `time` out of `tables`.
    #[inline]
    pub(super) fn take_out(&self, time: Millis, tables: &mut TableSet) {
        for &id in self.list.iter().rev() {
            let peers = &self.peers[id];
            if peers.span.start >= time {
                break;
            }
            tables.subtract(&peers.tables);
        }
    }

    /// Drops those that `might_move` now. To drop one too many costs only a search; to keep one would be a fault.
    #[inline(always)]
    pub(super) fn forget(&mut self, might_move: impl Fn(&Peers) -> bool) {
        if self.is_locked {
            return;
        }
        self.list.retain(|&id| {
            let peers = &mut self.peers[id];
            peers.is_stuck = !might_move(peers);
            peers.is_stuck
        });
    }
}
