//! What the host expects of each table: its blocks, its bookings, and when its party should leave.

use super::BookingId;
use crate::book::{Book, Reservation};
use crate::floor::{Party, Setup, TableIndex, TableSet};
use crate::scenario::{Assign, Scenario};
use crate::time::{Millis, Span};

/// The host expects an overdue table to come free in this time.
const OVERDUE: Millis = Millis::minutes(10);

#[derive(Clone, Copy, Debug)]
struct Booking {
    party: Party,
    /// It has no tables once the party is seated, gone or past its grace.
    reservation: Reservation,
}

/// A booking on a table, by its start and then its guest's position.
type Promise = (Millis, u32, BookingId);

#[derive(Debug)]
pub(super) struct Diary<'s> {
    scenario: &'s Scenario,
    book: Book<'s>,
    bookings: Vec<(Booking, u32)>,
    /// By table, earliest first.
    promises: Vec<Vec<Promise>>,
    /// By table: when its party and reset are planned to be over. `None` while it is free.
    due_back: Vec<Option<Millis>>,
    displaced: Vec<Promise>,
    moves: Vec<Reservation>,
}

impl<'s> Diary<'s> {
    pub(super) fn new(scenario: &'s Scenario) -> Self {
        let tables = scenario.floor.tables.len();
        let (bookings, displaced, moves) = Default::default();
        Self {
            scenario,
            book: Book::new(scenario),
            bookings,
            promises: vec![Vec::new(); tables],
            due_back: vec![None; tables],
            displaced,
            moves,
        }
    }

    pub(super) fn clear(&mut self) {
        self.book.clear();
        self.bookings.clear();
        self.promises.iter_mut().for_each(Vec::clear);
        self.due_back.fill(None);
    }

    /// Puts a request to the book.
    pub(super) fn request(&mut self, guest: u32, party: Party, wanted_slot: Millis) -> Option<BookingId> {
        let reservation = self.book.book_slot(party, wanted_slot)?;
        Some(self.note(guest, Booking { party, reservation }))
    }

    /// Copies in a booking that was made already.
    pub(super) fn copy_in(&mut self, guest: u32, party: Party, reservation: Reservation) -> BookingId {
        self.book.enter(reservation);
        self.note(guest, Booking { party, reservation })
    }

    fn note(&mut self, guest: u32, booking: Booking) -> BookingId {
        let id = self.bookings.len() as BookingId;
        self.bookings.push((booking, guest));
        self.promise(id, booking.reservation.setup);
        id
    }

    #[inline]
    pub(super) fn reservation(&self, id: BookingId) -> Reservation {
        self.bookings[id as usize].0.reservation
    }

    /// Moves a booking's promises to `setup`. The book is the caller's to keep in step.
    fn promise(&mut self, id: BookingId, setup: Setup) {
        let (floor, (Booking { reservation, .. }, guest)) = (&self.scenario.floor, &mut self.bookings[id as usize]);
        for &table in floor.members(reservation.setup) {
            self.promises[usize::from(table)].retain(|promise| promise.2 != id);
        }
        reservation.setup = setup;
        let promise = (reservation.start, *guest, id);
        for &table in floor.members(setup) {
            let promises = &mut self.promises[usize::from(table)];
            promises.insert(promises.partition_point(|other| *other < promise), promise);
        }
    }

    /// Takes a booking's tables from it.
    pub(super) fn release(&mut self, id: BookingId) {
        if self.reservation(id).has_tables() {
            // Nothing consults the book during a locked service.
            if self.scenario.bookings.assign == Assign::Pooled {
                self.book.cancel(self.reservation(id));
            }
            self.promise(id, Setup::NONE);
        }
    }

    pub(super) fn set_due_back(&mut self, tables: &[TableIndex], due_back: Option<Millis>) {
        tables.iter().for_each(|&table| self.due_back[usize::from(table)] = due_back);
    }

    #[inline]
    pub(super) fn is_blocked(&self, setup: Setup, span: Span) -> bool {
        let floor = &self.scenario.floor;
        floor.members(setup).iter().any(|&table| floor.table(table).blocked.iter().any(|block| block.overlaps(span)))
    }

    /// When a stay of `length` could first begin on `setup`, by planned stays and with no booking moved.
    pub(super) fn whole_by(&self, setup: Setup, now: Millis, length: Millis) -> Millis {
        let (floor, tables) = (&self.scenario.floor, self.scenario.floor.members(setup));
        let obstacles = tables.iter().flat_map(|&table| {
            let booked =
                self.promises[usize::from(table)].iter().map(|promise| still_needed(self.reservation(promise.2), now));
            booked.chain(floor.table(table).blocked.iter().copied())
        });
        let mut start =
            tables.iter().map(|&table| expected_free(self.due_back[usize::from(table)], now)).fold(now, Millis::max);
        while let Some(obstacle) = obstacles.clone().find(|obstacle| obstacle.overlaps(Span::needed(start, length))) {
            start = obstacle.end;
        }
        start
    }

    /// Whether a party may take the free `setup` for `stay`, which starts now. Under pooled assignment, the
    /// bookings in its way are moved if all of them can be. `own` is the party's own booking.
    #[inline]
    pub(super) fn make_room(&mut self, setup: Setup, stay: Span, own: Option<BookingId>, held: &TableSet) -> bool {
        if self.is_blocked(setup, stay) {
            return false;
        }
        self.displaced.clear();
        for &table in self.scenario.floor.members(setup) {
            let in_the_way = self.promises[usize::from(table)].iter().take_while(|promise| promise.0 < stay.end);
            self.displaced.extend(in_the_way.filter(|promise| Some(promise.2) != own));
        }
        self.displaced.is_empty()
            || (self.scenario.bookings.assign == Assign::Pooled && self.move_displaced(setup, stay.start, own, held))
    }

    fn move_displaced(&mut self, taken: Setup, now: Millis, own: Option<BookingId>, held: &TableSet) -> bool {
        self.displaced.sort_unstable();
        self.displaced.dedup();
        let Self { scenario, book, bookings, due_back, displaced, moves, .. } = self;
        let (floor, booking) = (&scenario.floor, |id: BookingId| bookings[id as usize].0);
        let taken = floor.members(taken);
        let leaving = displaced.iter().map(|promise| promise.2).chain(own).map(|id| booking(id).reservation);
        // Most attempts fail, so only bookings whose other tables could be of use are lifted from the book first.
        let frees_others =
            |reservation: &Reservation| floor.members(reservation.setup).iter().any(|table| !taken.contains(table));
        leaving.clone().filter(frees_others).for_each(|reservation| book.cancel(reservation));

        moves.clear();
        for Booking { party, reservation } in displaced.iter().map(|promise| booking(promise.2)) {
            let start = reservation.start.max(now);
            let is_usable = |&table: &TableIndex| {
                expected_free(due_back[usize::from(table)], now) <= start
                    && !taken.contains(&table)
                    && !held.contains(table)
            };
            let found =
                book.find(party, still_needed(reservation, now), |setup| floor.members(setup).iter().all(is_usable));
            let Some(setup) = found else {
                moves.iter().for_each(|&moved| book.cancel(moved));
                leaving.filter(frees_others).for_each(|reservation| book.enter(reservation));
                return false;
            };
            moves.push(Reservation { setup, ..reservation });
            book.enter(Reservation { setup, ..reservation });
        }

        leaving.filter(|reservation| !frees_others(reservation)).for_each(|reservation| book.cancel(reservation));
        for position in 0..self.moves.len() {
            self.promise(self.displaced[position].2, self.moves[position].setup);
        }
        own.into_iter().for_each(|own| self.promise(own, Setup::NONE));
        true
    }
}

#[inline]
fn expected_free(due_back: Option<Millis>, now: Millis) -> Millis {
    due_back.map_or(now, |due_back| if due_back > now { due_back } else { now + OVERDUE })
}

/// A party that is due but not seated still has its whole stay ahead.
fn still_needed(reservation: Reservation, now: Millis) -> Span {
    Span::new(reservation.start, Span::needed(reservation.start.max(now), reservation.length).end)
}
