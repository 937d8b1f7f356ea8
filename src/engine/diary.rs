//! The night's bookings, table by table, and whether a party may sit in front of them.

use super::BookingId;
use super::outlook::Outlook;
use crate::book::{Book, Reservation};
use crate::floor::{Party, Setup, TableIndex, TableSet};
use crate::scenario::{Assign, Scenario};
use crate::time::{Millis, Span};

#[derive(Clone, Copy, Debug)]
struct Booking {
    guest: u32,
    party: Party,
    /// It has no tables once the party is seated, gone or past its grace.
    reservation: Reservation,
    /// Whether it is in [`Diary::stuck`].
    is_stuck: bool,
}

/// A booking on a table, by its start and then its guest's position.
type Promise = (Millis, u32, BookingId);

#[derive(Debug)]
pub(super) struct Diary<'s> {
    scenario: &'s Scenario,
    book: Book<'s>,
    outlook: Outlook,
    bookings: Vec<Booking>,
    /// By table, latest first, since they are taken up from the earliest.
    promises: Vec<Vec<Promise>>,
    /// Bookings with nowhere to move. Most passes meet the same ones, and they stay so until some room opens up.
    stuck: Vec<BookingId>,
    displaced: Vec<Promise>,
    moves: Vec<Reservation>,
    not_back: TableSet,
    /// Whether something has happened after which a party that was refused might be let in.
    pub(super) is_stirred: bool,
}

impl<'s> Diary<'s> {
    pub(super) fn new(scenario: &'s Scenario) -> Self {
        let tables = scenario.floor.tables.len();
        let (bookings, stuck, displaced, moves) = Default::default();
        let (book, outlook, promises) = (
            Book::new(scenario),
            Outlook::new(tables),
            vec![Vec::new(); tables],
        );
        Self {
            scenario,
            book,
            outlook,
            bookings,
            promises,
            stuck,
            displaced,
            moves,
            not_back: TableSet::empty(tables),
            is_stirred: false,
        }
    }

    /// `on_slots` says that every booking of the coming service will start on a slot.
    pub(super) fn clear(&mut self, on_slots: bool) {
        self.book.clear(on_slots);
        self.outlook.clear();
        self.bookings.clear();
        self.promises.iter_mut().for_each(Vec::clear);
        self.stuck.clear();
    }

    /// Puts a request to the book.
    pub(super) fn request(
        &mut self,
        guest: u32,
        party: Party,
        wanted_slot: Millis,
    ) -> Option<BookingId> {
        let reservation = self.book.book_slot(party, wanted_slot)?;
        Some(self.note(guest, party, reservation))
    }

    /// Copies in a booking that was made already.
    pub(super) fn copy_in(
        &mut self,
        guest: u32,
        party: Party,
        reservation: Reservation,
    ) -> BookingId {
        self.book.enter(reservation);
        self.note(guest, party, reservation)
    }

    fn note(&mut self, guest: u32, party: Party, made: Reservation) -> BookingId {
        let (id, reservation) = (
            self.bookings.len() as BookingId,
            Reservation {
                setup: Setup::NONE,
                ..made
            },
        );
        self.bookings.push(Booking {
            guest,
            party,
            reservation,
            is_stuck: false,
        });
        self.promise(id, made.setup);
        id
    }

    #[inline]
    pub(super) fn reservation(&self, id: BookingId) -> Reservation {
        self.bookings[id as usize].reservation
    }

    /// Moves a booking's promises to `setup`. The book is the caller's to keep in step.
    fn promise(&mut self, id: BookingId, setup: Setup) {
        let (
            floor,
            Booking {
                guest, reservation, ..
            },
        ) = (&self.scenario.floor, &mut self.bookings[id as usize]);
        let promise = (reservation.start, *guest, id);
        for &table in floor.members(std::mem::replace(&mut reservation.setup, setup)) {
            let promises = &mut self.promises[usize::from(table)];
            if promises.pop_if(|earliest| earliest.2 == id).is_none() {
                promises.retain(|other| other.2 != id);
            }
        }
        for &table in floor.members(setup) {
            let promises = &mut self.promises[usize::from(table)];
            promises.insert(
                promises.iter().filter(|other| **other > promise).count(),
                promise,
            );
        }
    }

    /// Takes a booking's tables from it. `taken_up` says that its party now sits at them, so no room opens up.
    pub(super) fn release(&mut self, id: BookingId, taken_up: bool) {
        self.is_stirred |= !taken_up;
        self.vacate(
            id,
            if taken_up {
                Millis::NEVER
            } else {
                Millis::ZERO
            },
        );
    }

    /// As [`release`](Self::release), where a party has the tables until `free_from`.
    fn vacate(&mut self, id: BookingId, free_from: Millis) {
        let Booking {
            reservation,
            is_stuck,
            ..
        } = self.bookings[id as usize];
        // Nothing consults the book during a locked service.
        if reservation.has_tables() && self.scenario.rules.booking.assign == Assign::Pooled {
            self.book.cancel(reservation);
            if is_stuck || free_from < Millis::NEVER {
                self.unstick(|other, stuck| other == id || stuck.start >= free_from);
            }
        }
        self.promise(id, Setup::NONE);
    }

    /// For when room has opened up in a way that the diary does not see.
    pub(super) fn reconsider(&mut self) {
        self.is_stirred = true;
        self.unstick(|_, _| true);
    }

    #[inline]
    fn unstick(&mut self, may_move: impl Fn(BookingId, Reservation) -> bool) {
        self.stuck.retain(|&id| {
            let booking = &mut self.bookings[id as usize];
            booking.is_stuck = !may_move(id, booking.reservation);
            booking.is_stuck
        });
    }

    pub(super) fn taken_until(&mut self, tables: &[TableIndex], due_back: Millis) {
        tables
            .iter()
            .for_each(|&table| self.outlook.set(table, Some(due_back)));
    }

    pub(super) fn came_free(&mut self, tables: &[TableIndex], now: Millis) {
        for &table in tables {
            let expected = self.outlook.expected_free(table, now);
            // A booking that clashes with the table's next one still cannot go there.
            let next = self.promises[usize::from(table)]
                .last()
                .map(|promise| (promise.2, self.reservation(promise.2).span()));
            let clashes = |id, stuck: Reservation| {
                next.is_some_and(|(next, span)| next != id && span.overlaps(stuck.span()))
            };
            self.unstick(|id, stuck| stuck.start < expected && !clashes(id, stuck));
            self.outlook.set(table, None);
        }
    }

    #[inline]
    pub(super) fn is_blocked(&self, setup: Setup, span: Span) -> bool {
        let floor = &self.scenario.floor;
        !floor.blocks().is_empty()
            && floor.members(setup).iter().any(|&table| {
                floor
                    .table(table)
                    .blocked
                    .iter()
                    .any(|block| block.overlaps(span))
            })
    }

    /// When a stay of `length` could first begin on `setup`, by planned stays and with no booking moved.
    pub(super) fn whole_by(&self, setup: Setup, now: Millis, length: Millis) -> Millis {
        let (floor, tables) = (&self.scenario.floor, self.scenario.floor.members(setup));
        let obstacles = tables.iter().flat_map(|&table| {
            let booked = self.promises[usize::from(table)]
                .iter()
                .map(|promise| still_needed(self.reservation(promise.2), now));
            booked.chain(floor.table(table).blocked.iter().copied())
        });
        let mut start = tables
            .iter()
            .map(|&table| self.outlook.expected_free(table, now))
            .fold(now, Millis::max);
        while let Some(obstacle) = obstacles
            .clone()
            .find(|obstacle| obstacle.overlaps(Span::needed(start, length)))
        {
            start = obstacle.end;
        }
        start
    }

    /// Removes tables for which [`make_room`](Self::make_room) is already known to fail.
    #[inline]
    pub(super) fn rule_out(&self, tables: &mut TableSet, stay: Span, own: Option<BookingId>) {
        for &id in &self.stuck {
            let stuck = self.reservation(id);
            if stuck.start < stay.end && Some(id) != own {
                tables.set_all(&self.scenario.floor, stuck.setup, false);
            }
        }
    }

    /// Whether a party may take the free `setup` for `stay`, which starts now. Under pooled assignment, the
    /// bookings in its way are moved if all of them can be. `own` is the party's own booking.
    #[inline(always)]
    pub(super) fn make_room(
        &mut self,
        setup: Setup,
        stay: Span,
        own: Option<BookingId>,
        held: &TableSet,
    ) -> bool {
        self.displaced.clear();
        for &table in self.scenario.floor.members(setup) {
            for &promise in self.promises[usize::from(table)]
                .iter()
                .rev()
                .take_while(|promise| promise.0 < stay.end)
            {
                if Some(promise.2) != own && !self.displaced.contains(&promise) {
                    if self.bookings[promise.2 as usize].is_stuck {
                        return false;
                    }
                    self.displaced.push(promise);
                }
            }
        }
        let may_move = self.scenario.rules.booking.assign == Assign::Pooled;
        !self.is_blocked(setup, stay)
            && (self.displaced.is_empty() || (may_move && self.move_displaced(setup, stay, held)))
    }

    /// Old entries stay in the book until all have new tables: to use what another has left would be a chain.
    #[inline(never)]
    fn move_displaced(&mut self, taken: Setup, stay: Span, held: &TableSet) -> bool {
        self.displaced.sort_unstable();
        self.moves.clear();
        while let Some(&(.., id)) = self.displaced.get(self.moves.len()) {
            if let Some(&previous) = self.moves.last() {
                self.book.enter(previous);
            }
            let Some(setup) = self.new_tables(id, taken, stay.start, held) else {
                // With less room the first might be moved elsewhere, and then the others fit.
                self.is_stirred |= !self.moves.is_empty();
                self.moves.iter().for_each(|&moved| self.book.cancel(moved));
                self.displaced[..self.moves.len()]
                    .iter()
                    .for_each(|promise| {
                        self.book
                            .enter(self.bookings[promise.2 as usize].reservation)
                    });
                return false;
            };
            self.moves.push(Reservation {
                setup,
                ..self.reservation(id)
            });
        }
        for position in 0..self.moves.len() {
            let (id, moved) = (self.displaced[position].2, self.moves[position]);
            // A single table lies within those taken; of several, some may be left free.
            let is_covered = self.reservation(id).setup.count() == 1;
            self.vacate(id, if is_covered { stay.end } else { Millis::ZERO });
            self.book.enter(moved);
            self.promise(id, moved.setup);
        }
        self.is_stirred = true;
        true
    }

    /// Where a booking could go, other than to the `taken` tables. It may keep some of its own.
    fn new_tables(
        &mut self,
        id: BookingId,
        taken: Setup,
        now: Millis,
        held: &TableSet,
    ) -> Option<Setup> {
        let (
            floor,
            Booking {
                party, reservation, ..
            },
        ) = (&self.scenario.floor, self.bookings[id as usize]);
        let (start, is_joined) = (reservation.start.max(now), reservation.setup.count() > 1);
        if is_joined {
            self.book.cancel(reservation);
        }
        let mut is_stuck = self.moves.is_empty();
        self.not_back.assign(self.outlook.not_back_by(start, now));
        let found = self.book.find(
            party,
            still_needed(reservation, now),
            [held, &self.not_back],
            |setup| {
                let tables = floor.members(setup);
                let is_open = setup != reservation.setup
                    && tables
                        .iter()
                        .all(|&table| self.outlook.expected_free(table, now) <= start);
                is_stuck &= !is_open;
                is_open
                    && !tables
                        .iter()
                        .any(|table| floor.members(taken).contains(table))
            },
        );
        if is_joined {
            self.book.enter(reservation);
        }
        if is_stuck {
            self.bookings[id as usize].is_stuck = true;
            self.stuck.push(id);
        }
        found
    }
}

/// A party that is due but not seated still has its whole stay ahead.
fn still_needed(reservation: Reservation, now: Millis) -> Span {
    Span::new(
        reservation.start,
        Span::needed(reservation.start.max(now), reservation.length).end,
    )
}
