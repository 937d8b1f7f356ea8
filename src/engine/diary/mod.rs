//! The night's bookings, table by table. [`moves`] works out whether a party may sit in front of them.

mod moves;
mod stuck;

use moves::Move;
use stuck::{Peers, PeersId, Stuck};

use super::outlook::Outlook;
use crate::book::{Book, Reservation};
use crate::floor::{ClassId, Party, Setup, TableIndex, TableSet};
use crate::policy::BookingId;
use crate::scenario::{Assign, Service};
use crate::time::{Millis, Span};

#[derive(Clone, Copy, Debug)]
struct Booking {
    guest: u32,
    /// Among the book's classes.
    class: ClassId,
    /// It has no tables once the party is seated, gone or past its grace.
    reservation: Reservation,
    /// `None` while it has no tables.
    peers: Option<PeersId>,
}

/// A booking on a table. Promises order by their start, and then by their guest's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Promise {
    start: Millis,
    guest: u32,
    booking: BookingId,
}

/// What other bookings gain when one is withdrawn from its tables.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gain {
    /// Its own party has sat down at them.
    Nothing,
    /// Another party has them until then.
    From(Millis),
    Everything,
}

#[derive(Clone, Debug)]
pub(super) struct Diary<'s> {
    service: &'s Service,
    book: Book<'s>,
    outlook: Outlook,
    bookings: Vec<Booking>,
    /// By table, latest first, since they are taken up from the earliest.
    promises: Vec<Vec<Promise>>,
    /// How often something has happened after which a party that was refused might be let in: a table came free, a
    /// block or a hold ended, or a booking was released or moved.
    openings: u64,
    stuck: Stuck<'s>,
    /// The bookings in the way of the setup that was last tried, and where they would go.
    displaced: Vec<Promise>,
    moves: Vec<Move>,
    /// Kept here so that no search allocates.
    before_ruling_out: TableSet,
}

impl<'s> Diary<'s> {
    pub(super) fn new(service: &'s Service) -> Self {
        let tables = service.floor.tables.len();
        Self {
            service,
            book: Book::new(service),
            outlook: Outlook::new(tables),
            bookings: Vec::new(),
            promises: vec![Vec::new(); tables],
            openings: 0,
            stuck: Stuck::new(&service.floor, service.bookings.assign == Assign::Locked),
            displaced: Vec::new(),
            moves: Vec::new(),
            before_ruling_out: TableSet::empty(tables),
        }
    }

    /// `on_slots` says that every booking of the coming service will start on a slot.
    pub(super) fn clear(&mut self, on_slots: bool) {
        self.book.clear(on_slots);
        self.outlook.clear();
        self.bookings.clear();
        for promises in &mut self.promises {
            promises.clear();
        }
        self.stuck.clear();
    }

    /// Puts a request to the book. `None` declines it.
    pub(super) fn request(
        &mut self,
        guest: u32,
        party: Party,
        wanted_slot: Millis,
    ) -> Option<BookingId> {
        let reservation = self.book.book_slot(party, wanted_slot)?;
        Some(self.add(guest, party, reservation))
    }

    /// Copies in a booking that was made already.
    pub(super) fn copy_in(
        &mut self,
        guest: u32,
        party: Party,
        reservation: Reservation,
    ) -> BookingId {
        self.book.enter(reservation);
        self.add(guest, party, reservation)
    }

    fn add(&mut self, guest: u32, party: Party, reservation: Reservation) -> BookingId {
        let id = self.bookings.len() as BookingId;
        self.bookings.push(Booking {
            guest,
            class: self.book.class_of(party),
            reservation,
            peers: None,
        });
        self.promise(id, reservation.setup);
        id
    }

    pub(super) fn reservation(&self, id: BookingId) -> Reservation {
        self.bookings[id as usize].reservation
    }

    pub(super) fn guest(&self, id: BookingId) -> u32 {
        self.bookings[id as usize].guest
    }

    pub(super) fn openings(&self) -> u64 {
        self.openings
    }

    pub(super) fn note_opening(&mut self) {
        self.openings += 1;
    }

    /// Gives tables to a booking that has none. The book is the caller's to keep in step.
    fn promise(&mut self, id: BookingId, setup: Setup) {
        let booking = &mut self.bookings[id as usize];
        booking.reservation.setup = setup;
        if !setup.is_none() {
            booking.peers = Some(self.stuck.enter(id, booking.class, booking.reservation));
        }
        let promise = Promise {
            start: booking.reservation.start,
            guest: booking.guest,
            booking: id,
        };
        for &table in self.service.floor.members(setup) {
            let promises = &mut self.promises[usize::from(table)];
            let later = promises
                .iter()
                .take_while(|other| **other > promise)
                .count();
            promises.insert(later, promise);
        }
    }

    /// Takes its tables from a booking whose party will not sit at them.
    pub(super) fn release(&mut self, id: BookingId) {
        self.note_opening();
        self.withdraw(id, Gain::Everything);
    }

    pub(super) fn release_all_before(&mut self, time: Millis) {
        for id in 0..self.bookings.len() as BookingId {
            if self.reservation(id).start < time {
                self.release(id);
            }
        }
    }

    /// Ends a booking whose party sits down at `setup`. If those are its own tables, no room opens up.
    pub(super) fn take_up(&mut self, id: BookingId, setup: Setup) {
        if setup == self.reservation(id).setup {
            self.withdraw(id, Gain::Nothing);
        } else {
            self.release(id);
        }
    }

    /// Takes its tables from a booking.
    fn withdraw(&mut self, id: BookingId, gain: Gain) {
        let reservation = self.reservation(id);
        let tables = self.service.floor.members(reservation.setup);
        self.bookings[id as usize].reservation.setup = Setup::NONE;
        for &table in tables {
            let promises = &mut self.promises[usize::from(table)];
            // It is nearly always the earliest.
            if promises.pop_if(|earliest| earliest.booking == id).is_none() {
                promises.retain(|promise| promise.booking != id);
            }
        }
        let Some(peers) = self.bookings[id as usize].peers.take() else {
            return;
        };
        self.stuck.withdraw(peers, reservation.setup);
        // Nothing consults the book during a locked service.
        if !self.is_pooled() {
            return;
        }
        self.book.cancel(reservation);
        for &table in tables {
            let clear_from = match gain {
                Gain::Nothing => return,
                Gain::From(time) => time,
                Gain::Everything => self.outlook.due_back(table).unwrap_or(Millis::ZERO),
            };
            self.offer_to_stuck(table, Span::new(clear_from, reservation.span().end));
        }
    }

    /// A table has become open to bookings with one of these `starts`. Those that could use it may be stuck no more.
    #[inline(always)]
    fn offer_to_stuck(&mut self, table: TableIndex, starts: Span) {
        let is_booked_by_another = |stuck: &Peers| {
            let next = self.promises[usize::from(table)].last();
            next.is_some_and(|next| {
                let span = self.bookings[next.booking as usize].reservation.span();
                Some(next.booking) != stuck.alone && span.overlaps(stuck.span)
            })
        };
        self.stuck.forget(
            #[inline(always)]
            |stuck| {
                (starts.start..starts.end).contains(&stuck.span.start)
                    && self.book.could_use(stuck.class, table)
                    && !is_booked_by_another(stuck)
            },
        );
    }

    fn is_pooled(&self) -> bool {
        self.service.bookings.assign == Assign::Pooled
    }

    /// For when room has opened up in a way that the diary does not see.
    pub(super) fn reconsider(&mut self) {
        self.note_opening();
        self.stuck.forget(|_| true);
    }

    pub(super) fn taken_until(&mut self, tables: &[TableIndex], due_back: Millis) {
        for &table in tables {
            self.outlook.take(table, due_back);
        }
    }

    pub(super) fn came_free(&mut self, tables: &[TableIndex], now: Millis) {
        self.note_opening();
        for &table in tables {
            let was_expected = self.outlook.expected_free(table, now);
            self.outlook.free(table);
            self.offer_to_stuck(table, Span::new(Millis::ZERO, was_expected));
        }
    }

    pub(super) fn expected_free(&self, table: TableIndex, now: Millis) -> Millis {
        self.outlook.expected_free(table, now)
    }

    #[inline]
    pub(super) fn is_blocked(&self, setup: Setup, span: Span) -> bool {
        let floor = &self.service.floor;
        let is_blocked = |&table: &TableIndex| {
            floor
                .table(table)
                .blocked
                .iter()
                .any(|block| block.overlaps(span))
        };
        floor.has_blocks_after(span.start) && floor.members(setup).iter().any(is_blocked)
    }

    /// When a stay of `length` could first begin on `setup`, by planned stays and with no booking moved.
    pub(super) fn whole_by(&self, setup: Setup, now: Millis, length: Millis) -> Millis {
        let tables = self.service.floor.members(setup);
        let mut start = now;
        for &table in tables {
            start = start.max(self.outlook.expected_free(table, now));
        }
        let obstacles = || tables.iter().flat_map(|&table| self.obstacles(table, now));
        while let Some(obstacle) =
            obstacles().find(|obstacle| obstacle.overlaps(Span::needed(start, length)))
        {
            start = obstacle.end;
        }
        start
    }

    /// The bookings and blocks of a table.
    fn obstacles(&self, table: TableIndex, now: Millis) -> impl Iterator<Item = Span> {
        let promises = self.promises[usize::from(table)].iter();
        let booked =
            promises.map(move |promise| still_needed(self.reservation(promise.booking), now));
        booked.chain(self.service.floor.table(table).blocked.iter().copied())
    }

    /// Removes the tables of stuck bookings that would be in the way of `stay`, since no plan could succeed there.
    /// It only saves time, so it may leave some in.
    #[inline]
    pub(super) fn rule_out(&mut self, tables: &mut TableSet, stay: Span, own: Option<BookingId>) {
        let Some(own) = own.filter(|&own| self.is_stuck(own)) else {
            self.stuck.take_out(stay.end, tables);
            return;
        };
        // A party's own booking is never in its way, so those tables stay as they were.
        self.before_ruling_out.assign(tables);
        self.stuck.take_out(stay.end, tables);
        for &table in self.service.floor.members(self.reservation(own).setup) {
            tables.set(table, self.before_ruling_out.contains(table));
        }
    }

    fn is_stuck(&self, id: BookingId) -> bool {
        let peers = self.bookings[id as usize].peers;
        peers.is_some_and(|peers| self.stuck.contains(peers))
    }
}

/// A party that is due but not seated still has its whole stay ahead.
fn still_needed(reservation: Reservation, now: Millis) -> Span {
    let end = Span::needed(reservation.start.max(now), reservation.length).end;
    Span::new(reservation.start, end)
}
