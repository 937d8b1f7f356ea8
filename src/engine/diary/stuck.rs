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

/// Of locked bookings, only the start and the tables matter.
#[derive(Clone, Debug)]
pub(super) struct Peers {
    /// Among the book's classes.
    pub(super) class: ClassId,
    pub(super) span: Span,
    /// A booking that has no peer but itself: one at joined tables, which may keep some of them, or one of no length,
    /// whose table is open to any other.
    pub(super) alone: Option<BookingId>,
    tables: TableSet,
    is_stuck: bool,
}

/// The tables of the stuck bookings that start at one time.
#[derive(Clone, Debug)]
struct Wall {
    start: Millis,
    tables: TableSet,
}

#[derive(Clone, Debug)]
pub(super) struct Stuck<'s> {
    floor: &'s Floor,
    /// Locked bookings never move, so all that start together are peers, and stuck for good.
    is_locked: bool,
    peers: Vec<Peers>,
    /// By class, start and length, or if locked by start alone.
    by_likeness: FxHashMap<(ClassId, Millis, Millis), PeersId>,
    /// The peers that are stuck and might not stay so.
    list: Vec<PeersId>,
    /// Latest first.
    walls: Vec<Wall>,
}

impl<'s> Stuck<'s> {
    pub(super) fn new(floor: &'s Floor, is_locked: bool) -> Self {
        Self {
            floor,
            is_locked,
            peers: Vec::new(),
            by_likeness: FxHashMap::default(),
            list: Vec::new(),
            walls: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.peers.clear();
        self.by_likeness.clear();
        self.list.clear();
        self.walls.clear();
    }

    /// Puts a booking that has tables among its peers.
    pub(super) fn enter(&mut self, id: BookingId, class: ClassId, booked: Reservation) -> PeersId {
        let fresh = self.peers.len();
        let may_reuse_its_tables = booked.setup.count() > 1 || booked.length == Millis::ZERO;
        let is_alone = may_reuse_its_tables && !self.is_locked;
        let key = if self.is_locked {
            (0, booked.start, Millis::ZERO)
        } else {
            (class, booked.start, booked.length)
        };
        let found = if is_alone {
            fresh
        } else {
            *self.by_likeness.entry(key).or_insert(fresh)
        };
        if found == fresh {
            self.peers.push(Peers {
                class,
                span: booked.span(),
                alone: is_alone.then_some(id),
                tables: TableSet::empty(self.floor.tables.len()),
                is_stuck: self.is_locked,
            });
        }
        let peers = &mut self.peers[found];
        peers.tables.set_all(self.floor, booked.setup, true);
        if peers.is_stuck {
            self.wall_in(found);
        }
        found
    }

    /// One of these peers no longer has its tables.
    pub(super) fn withdraw(&mut self, id: PeersId, setup: Setup) {
        let peers = &mut self.peers[id];
        peers.tables.set_all(self.floor, setup, false);
        if !peers.is_stuck {
            return;
        }
        if let Some(wall) = wall_at(&mut self.walls, peers.span.start) {
            wall.set_all(self.floor, setup, false);
        }
        while self
            .walls
            .pop_if(|earliest| earliest.tables.is_empty())
            .is_some()
        {}
        if !self.is_locked && peers.tables.is_empty() {
            peers.is_stuck = false;
            self.list.retain(|&listed| listed != id);
        }
    }

    pub(super) fn contains(&self, id: PeersId) -> bool {
        self.peers[id].is_stuck
    }

    pub(super) fn add(&mut self, id: PeersId) {
        if !self.contains(id) {
            self.peers[id].is_stuck = true;
            self.list.push(id);
            self.wall_in(id);
        }
    }

    fn wall_in(&mut self, id: PeersId) {
        let Peers { span, tables, .. } = &self.peers[id];
        match self
            .walls
            .binary_search_by(|wall| span.start.cmp(&wall.start))
        {
            Ok(position) => self.walls[position].tables.add(tables),
            Err(position) => {
                let wall = Wall {
                    start: span.start,
                    tables: tables.clone(),
                };
                self.walls.insert(position, wall);
            }
        }
    }

    /// Takes the tables of those that start before `time` out of `tables`.
    #[inline]
    pub(super) fn take_out(&self, time: Millis, tables: &mut TableSet) {
        let from_earliest = self.walls.iter().rev();
        let in_the_way = from_earliest.take_while(|wall| wall.start < time);
        tables.subtract_each(in_the_way.map(|wall| &wall.tables));
    }

    /// Drops those that `might_move` now. To drop one too many costs only a search; to keep one would be a fault.
    #[inline(always)]
    pub(super) fn forget(&mut self, might_move: impl Fn(&Peers) -> bool) {
        let mut position = 0;
        while let Some(&id) = self.list.get(position) {
            let peers = &mut self.peers[id];
            if !might_move(peers) {
                position += 1;
                continue;
            }
            peers.is_stuck = false;
            self.list.swap_remove(position);
            if let Some(wall) = wall_at(&mut self.walls, peers.span.start) {
                wall.subtract(&peers.tables);
            }
        }
    }
}

/// It is most often among the earliest.
fn wall_at(walls: &mut [Wall], start: Millis) -> Option<&mut TableSet> {
    let wall = walls.iter_mut().rfind(|wall| wall.start == start)?;
    Some(&mut wall.tables)
}
