//! The state of the tables, and which of them a waiting party may take: those that are free, not held or kept for
//! another, and not needed for a booking or a block before its planned stay is over.

use super::diary::Diary;
use super::holds::Holds;
use super::keeps::Keeps;
use super::monitor::Monitor;
use crate::floor::{ClassId, Classes, Party, Setup, TableIndex, TableSet};
use crate::policy::{Availability, BookingId, Seating, Waiter};
use crate::scenario::{Assign, Service};
use crate::stats::grown_to;
use crate::time::{Millis, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
struct Refusal {
    /// The diary's count of them.
    openings: u64,
    planned_use: Millis,
}

#[derive(Clone)]
pub(super) struct Tables<'s> {
    service: &'s Service,
    now: Millis,
    classes: Classes,
    free: TableSet,
    holds: Holds,
    keeps: Keeps<'s>,
    diary: Diary<'s>,
    /// By ticket: the diary's count of openings when the party last had no option. Until that count moves, it has none.
    refused_at: Vec<u64>,
    /// By class: the last refusal of a booked party whose tables were all taken, which holds for all like it.
    class_refusals: Vec<Option<Refusal>>,
    /// The last option that was found, while nothing has changed since. The diary has the moves that it needs.
    last_found: Option<Seating>,
    /// The tables being tried for a party.
    open: TableSet,
}

impl<'s> Tables<'s> {
    pub(super) fn new(service: &'s Service) -> Self {
        let count = service.floor.tables.len();
        Self {
            service,
            now: Millis::ZERO,
            classes: Classes::default(),
            free: TableSet::full(count),
            holds: Holds::new(count),
            keeps: Keeps::new(service),
            diary: Diary::new(service),
            refused_at: Vec::new(),
            class_refusals: Vec::new(),
            last_found: None,
            open: TableSet::empty(count),
        }
    }

    /// Makes every table free, and empties the diary.
    pub(super) fn clear(&mut self, are_bookings_on_slots: bool) {
        self.free.fill(self.service.floor.tables.len());
        self.holds.clear();
        self.diary.clear(are_bookings_on_slots);
        self.advance_to(Millis::ZERO);
    }

    pub(super) fn expect(&mut self, tickets: usize) {
        self.class_refusals.clear();
        self.refused_at.clear();
        self.refused_at.resize(tickets, u64::MAX);
    }

    pub(super) fn now(&self) -> Millis {
        self.now
    }

    pub(super) fn advance_to(&mut self, now: Millis) {
        self.now = now;
        self.last_found = None;
    }

    pub(super) fn diary(&self) -> &Diary<'s> {
        &self.diary
    }

    pub(super) fn diary_mut(&mut self) -> &mut Diary<'s> {
        &mut self.diary
    }

    pub(super) fn report_idles(&mut self, monitor: &mut impl Monitor) {
        for idle in self.holds.take_idles() {
            monitor.idle(idle);
        }
    }

    /// `None` for a party that nothing but the `barred` tables could ever seat.
    pub(super) fn class_of(
        &mut self,
        party: &Party,
        booking: Option<BookingId>,
        barred: Option<Setup>,
    ) -> Option<ClassId> {
        let floor = &self.service.floor;
        let class = match barred {
            None => self.classes.id(floor, party, booking.is_some()),
            Some(barred) => self
                .classes
                .id_without(floor, *party, booking.is_some(), barred),
        };
        let has_named_tables = || booking.is_some_and(|id| self.diary.reservation(id).has_tables());
        (self.classes[class].is_seatable() || has_named_tables()).then_some(class)
    }

    /// Tables have been reset.
    pub(super) fn free(&mut self, setup: Setup) {
        let floor = &self.service.floor;
        self.free.set_all(floor, setup, true);
        self.diary.came_free(floor.members(setup), self.now);
        self.holds.came_free(floor.members(setup), self.now);
    }

    /// Something has ended, such as a block, after which a party that was refused may be let in.
    pub(super) fn note_opening(&mut self) {
        self.diary.note_opening();
    }

    /// Takes its tables from a booking that has not come in time, or may no longer sit.
    pub(super) fn release(&mut self, booking: BookingId) {
        self.diary.release(booking);
    }

    /// Ends the booking and the hold of a party that is going unseated.
    pub(super) fn drop_claims(&mut self, waiter: &Waiter) {
        self.last_found = None;
        if let Some(booking) = waiter.booking {
            self.diary.release(booking);
        }
        self.end_hold(waiter);
    }

    fn end_hold(&mut self, waiter: &Waiter) {
        if !waiter.hold.is_none() {
            self.holds
                .end(self.service.floor.members(waiter.hold), self.now);
            self.diary.reconsider();
        }
    }

    /// Seats a party, and moves the bookings in its way. It returns false, and does nothing, if `setup` is no option.
    pub(super) fn give(&mut self, waiter: &Waiter, setup: Setup) -> bool {
        let was_just_found = self.last_found
            == Some(Seating {
                ticket: waiter.ticket,
                setup,
            });
        if !was_just_found
            && self
                .search(waiter, None, |option| option == setup)
                .is_none()
        {
            return false;
        }
        self.last_found = None;
        let stay = self.planned_stay(waiter);
        self.diary.make_planned_moves(stay);
        if let Some(booking) = waiter.booking {
            self.diary.take_up(booking, setup);
        }
        self.end_hold(waiter);
        self.occupy(setup, self.now + self.planned_use(waiter));
        true
    }

    /// Marks tables as taken until they are `due_back`.
    #[inline]
    pub(super) fn occupy(&mut self, setup: Setup, due_back: Millis) {
        let floor = &self.service.floor;
        self.free.set_all(floor, setup, false);
        self.holds.stop_idling(floor.members(setup), self.now);
        self.diary.taken_until(floor.members(setup), due_back);
    }

    /// Whether the party was found to have no option, and no room has opened up since.
    pub(super) fn is_still_refused(&self, waiter: &Waiter) -> bool {
        self.refused_at[waiter.ticket as usize] == self.diary.openings()
    }

    /// Whether a setup that the party could take is empty and reset, even if it is kept for another.
    #[inline]
    pub(super) fn has_free_setup(&self, waiter: &Waiter) -> bool {
        let floor = &self.service.floor;
        let own = self.booked_tables(waiter);
        let may_take_others = own.is_none() || !self.is_locked();
        (may_take_others && self.classes[waiter.class].fits_within(floor, &self.free))
            || own.is_some_and(|own| self.free.contains_all(floor, own))
    }

    /// Whether tables are booked or held for the party.
    pub(super) fn has_own(&self, waiter: &Waiter) -> bool {
        !waiter.hold.is_none() || self.booked_tables(waiter).is_some()
    }

    /// The party's setup that could seat it soonest, by planned stays, of those that are neither held nor `claimed`.
    pub(super) fn soonest_whole(&self, waiter: &Waiter, claimed: &TableSet) -> Option<Setup> {
        let class = &self.classes[waiter.class];
        let mut open = class.reach.clone();
        open.subtract(claimed);
        open.subtract(self.holds.held());
        self.keeps.take_out_all(waiter, self.now, &mut open);
        let length = self.planned_use(waiter);
        let mut soonest = None;
        let mut soonest_time = Millis::NEVER;
        class.find_where(&self.service.floor, &open, |setup| {
            let time = self.diary.whole_by(setup, self.now, length);
            if time < soonest_time {
                soonest = Some(setup);
                soonest_time = time;
            }
            // None can be sooner than now, so the search may end there.
            time == self.now
        });
        soonest
    }

    pub(super) fn hold(&mut self, setup: Setup) {
        self.last_found = None;
        self.holds
            .begin(self.service.floor.members(setup), &self.free, self.now);
    }

    pub(super) fn planned_use(&self, waiter: &Waiter) -> Millis {
        match waiter.booking {
            Some(booking) => self.diary.reservation(booking).length,
            None => self.service.planned_use(waiter.size),
        }
    }

    fn planned_stay(&self, waiter: &Waiter) -> Span {
        Span::needed(self.now, self.planned_use(waiter))
    }

    fn booked_tables(&self, waiter: &Waiter) -> Option<Setup> {
        let reservation = self.diary.reservation(waiter.booking?);
        reservation.has_tables().then_some(reservation.setup)
    }

    fn is_locked(&self) -> bool {
        self.service.bookings.assign == Assign::Locked
    }

    /// Kept apart from its caller, which most often knows the answer already.
    #[inline(never)]
    fn search_afresh(&mut self, waiter: &Waiter, claimed: Option<&TableSet>) -> Option<Setup> {
        let openings = self.diary.openings();
        let found = if claimed.is_none() && self.has_only_taken_tables(waiter) {
            self.search_for_class(waiter)
        } else {
            self.search(waiter, claimed, |_| true)
        };
        match found {
            Some(setup) => {
                self.last_found = Some(Seating {
                    ticket: waiter.ticket,
                    setup,
                })
            }
            None if claimed.is_none() => self.refused_at[waiter.ticket as usize] = openings,
            None => {}
        }
        found
    }

    /// Whether it has booked tables and none is free, so that its options are just those of its class.
    fn has_only_taken_tables(&self, waiter: &Waiter) -> bool {
        let Some(own) = self.booked_tables(waiter) else {
            return false;
        };
        let mut own = self.service.floor.members(own).iter();
        !self.is_locked() && waiter.hold.is_none() && !own.any(|&table| self.free.contains(table))
    }

    fn search_for_class(&mut self, waiter: &Waiter) -> Option<Setup> {
        let refusal = Some(Refusal {
            openings: self.diary.openings(),
            planned_use: self.planned_use(waiter),
        });
        if *grown_to(&mut self.class_refusals, waiter.class) == refusal {
            return None;
        }
        let found = self.search(waiter, None, |_| true);
        if found.is_none() {
            self.class_refusals[waiter.class] = refusal;
        }
        found
    }

    /// Offers a party's options to `accept`, from the best, until it takes one.
    #[inline]
    fn search(
        &mut self,
        waiter: &Waiter,
        claimed: Option<&TableSet>,
        mut accept: impl FnMut(Setup) -> bool,
    ) -> Option<Setup> {
        let floor = &self.service.floor;
        let stay = self.planned_stay(waiter);
        self.last_found = None;
        self.diary.plan_no_moves();

        // Its booked tables come first, whatever others claim or hold.
        let booked = self.booked_tables(waiter);
        if let Some(own) = booked {
            if self.free.contains_all(floor, own)
                && !self.diary.is_blocked(own, stay)
                && accept(own)
            {
                return Some(own);
            }
            if self.is_locked() {
                return None;
            }
        }

        let class = &self.classes[waiter.class];
        if class.is_ruled_out(&self.free) {
            return None;
        }
        self.open.assign(&self.free);
        self.open.subtract(self.holds.held());
        if let Some(claimed) = claimed {
            self.open.subtract(claimed);
        }
        for &table in floor.members(waiter.hold) {
            self.open.set(table, self.free.contains(table));
        }
        let keeps_none = self.keeps.are_none();
        if !keeps_none {
            self.keeps
                .narrow(waiter, self.now, &self.free, &mut self.open);
        }
        // Leaving out seats would change which stretch is the shortest.
        if !class.may_share {
            self.diary.rule_out(&mut self.open, stay, waiter.booking);
        }
        class.find_where(floor, &self.open, |setup| {
            (keeps_none || self.keeps.can_spare(setup))
                && self
                    .diary
                    .plan_moves(setup, stay, waiter.booking, self.holds.held())
                && accept(setup)
        })
    }
}

impl Availability for Tables<'_> {
    fn first_option(&mut self, waiter: &Waiter, claimed: Option<&TableSet>) -> Option<Setup> {
        if self.is_still_refused(waiter) {
            return None;
        }
        if let Some(found) = self
            .last_found
            .filter(|found| found.ticket == waiter.ticket && claimed.is_none())
        {
            return Some(found.setup);
        }
        self.search_afresh(waiter, claimed)
    }

    fn options(&mut self, waiter: &Waiter) -> Vec<Setup> {
        let floor = &self.service.floor;
        let mut options: Vec<Setup> = Vec::new();
        self.search(waiter, None, |setup| {
            // Booked tables come up again among those of the party's class.
            if options
                .first()
                .is_none_or(|first| floor.members(*first) != floor.members(setup))
            {
                options.push(setup);
            }
            false
        });
        options
    }

    fn claim(&self, waiter: &Waiter, claimed: &mut TableSet) {
        match self.booked_tables(waiter) {
            Some(own) if self.is_locked() => claimed.set_all(&self.service.floor, own, true),
            _ if self.keeps.are_none() => claimed.add(&self.classes[waiter.class].reach),
            _ => {
                let mut reach = self.classes[waiter.class].reach.clone();
                self.keeps.take_out_all(waiter, self.now, &mut reach);
                claimed.add(&reach);
            }
        }
    }

    fn expected_back(&self, table: TableIndex) -> Option<Millis> {
        (!self.free.contains(table)).then(|| self.diary.expected_free(table, self.now))
    }
}
