//! Who has which table when.

pub(super) mod any;
mod timetable;

pub(super) use any::{AnyTables, on_any};
pub(crate) use timetable::OVERDUE;
pub(super) use timetable::Timetable;

use super::Reservation;
use crate::floor::{Floor, Setup, TableBits, TableIndex};
use crate::policy::PartyId;
use crate::scenario::{Keep, Service};
use crate::time::Millis;

/// The tables of a floor that fits sets of `W` words.
#[derive(Clone, Debug)]
pub(super) struct Tables<const W: usize> {
    pub(super) timetable: Timetable<W>,
    /// By table, whose bookings the timetable shows there. From the first step of the service the latest comes first,
    /// since they are taken up from the earliest. Until then they are in no order, so that a long book is quick to fill.
    promises: Vec<Vec<Promise>>,
    has_begun: bool,
    /// Kept empty for parties that have waited long.
    pub(super) held: TableBits<W>,
    /// The least that the scenario plans for a stay and reset.
    pub(super) shortest_use: Millis,
    /// Those that have a block at any time.
    pub(super) blocked: TableBits<W>,
    pub(super) stuck: Stuck<W>,
    /// Those that have come free, or have lost a booking or a hold, since the last search for who sits next.
    pub(super) released: TableBits<W>,
    /// Each keep rule, with its tables.
    pub(super) kept: Vec<(Keep, TableBits<W>)>,
}

/// The bookings that were found to have nowhere else to go. [`stuck`](super::seating::stuck) says how long that holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stuck<const W: usize> {
    /// Those of which each is the earliest.
    pub(super) tables: TableBits<W>,
    /// None of them starts later, and none is shorter.
    pub(super) latest: Millis,
    pub(super) shortest: Millis,
}

impl<const W: usize> Stuck<W> {
    const NONE: Self = Self {
        tables: TableBits::EMPTY,
        latest: Millis::ZERO,
        shortest: Millis::NEVER,
    };
}

/// A booking on a table. Fields are compared in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Promise {
    pub(super) start: Millis,
    pub(super) party: PartyId,
}

impl<const W: usize> Tables<W> {
    fn new(service: &Service, grain: Millis, last_start: Millis) -> Self {
        let planned = service
            .demand
            .profiles
            .iter()
            .flatten()
            .map(|profile| profile.planned_stay);
        let mut tables = Self {
            timetable: Timetable::new(&service.floor, grain, last_start),
            promises: vec![Vec::new(); service.floor.tables.len()],
            has_begun: false,
            held: TableBits::EMPTY,
            shortest_use: planned.min().unwrap_or_default() + service.timing.reset,
            blocked: TableBits::EMPTY,
            stuck: Stuck::NONE,
            released: TableBits::EMPTY,
            kept: Vec::new(),
        };
        tables.learn_the_floor(service);
        tables
    }

    /// For a floor that is new, or on which a table has been closed or opened.
    pub(super) fn learn_the_floor(&mut self, service: &Service) {
        let floor = &service.floor;
        self.stuck = Stuck::NONE;
        for &(setup, _) in floor.blocks() {
            self.blocked.set_all(floor, setup, true);
        }
        self.kept.clear();
        for &rule in &service.rules.keep {
            let mut tables = TableBits::full(floor.tables.len());
            tables.retain(|table| rule.covers(floor.table(table)));
            self.kept.push((rule, tables));
        }
    }

    /// Leaves only the floor's blocks.
    pub(super) fn start_over(&mut self, floor: &Floor) {
        self.timetable.start_over(floor);
        self.promises.iter_mut().for_each(Vec::clear);
        self.has_begun = false;
        (self.held, self.stuck) = (TableBits::EMPTY, Stuck::NONE);
    }

    pub(super) fn begin_service(&mut self) {
        self.has_begun = true;
        for promises in self
            .promises
            .iter_mut()
            .filter(|promises| promises.len() > 1)
        {
            promises.sort_unstable_by(|one, other| other.cmp(one));
        }
    }

    /// The tables must be clear for the whole of it.
    #[inline]
    pub(super) fn book(&mut self, floor: &Floor, party: PartyId, booking: Reservation) {
        let tables = TableBits::of(floor, booking.setup);
        self.timetable.book(tables, booking.span());
        self.stuck.tables -= tables;
        let promise = Promise {
            start: booking.start,
            party,
        };
        for &table in floor.members(booking.setup) {
            let promises = &mut self.promises[usize::from(table)];
            promises.push(promise);
            let mut position = promises.len() - 1;
            while self.has_begun && position > 0 && promises[position - 1] < promise {
                promises.swap(position - 1, position);
                position -= 1;
            }
        }
    }

    #[inline]
    pub(super) fn unbook(&mut self, floor: &Floor, party: PartyId, booking: Reservation) {
        let tables = TableBits::of(floor, booking.setup);
        self.timetable.unbook(tables, booking.span());
        self.stuck.tables -= tables;
        self.released |= tables;
        for &table in floor.members(booking.setup) {
            let promises = &mut self.promises[usize::from(table)];
            // It is nearly always the earliest.
            if promises
                .pop_if(|earliest| earliest.party == party)
                .is_none()
            {
                promises.retain(|promise| promise.party != party);
            }
        }
    }

    #[inline]
    pub(super) fn vacate(&mut self, floor: &Floor, setup: Setup, now: Millis) {
        self.released |= self.timetable.vacate(floor, setup, now);
    }

    pub(super) fn hold(&mut self, floor: &Floor, setup: Setup) {
        self.held.set_all(floor, setup, true);
    }

    pub(super) fn end_hold(&mut self, floor: &Floor, setup: Setup) {
        self.held.set_all(floor, setup, false);
        self.released.set_all(floor, setup, true);
    }

    /// The bookings of a table, from the earliest.
    #[inline]
    pub(super) fn promises(&self, table: TableIndex) -> impl Iterator<Item = Promise> {
        self.promises[usize::from(table)].iter().rev().copied()
    }
}
