//! Moving bookings out of a party's way. A plan moves none, and is carried out only if the party is seated.

use super::{Booking, Diary, Gain, still_needed};
use crate::book::Reservation;
use crate::floor::{Setup, TableSet};
use crate::policy::BookingId;
use crate::time::{Millis, Span};

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    booking: BookingId,
    to: Reservation,
}

impl Diary<'_> {
    pub(in crate::engine) fn plan_no_moves(&mut self) {
        self.moves.clear();
    }

    /// Whether a party may take the free `setup` for `stay`, which starts now. It may if no block is in the way, and
    /// every booking that is can move. Locked ones count as stuck. `own` is the party's own booking.
    #[inline]
    pub(in crate::engine) fn plan_moves(
        &mut self,
        setup: Setup,
        stay: Span,
        own: Option<BookingId>,
        held: &TableSet,
    ) -> bool {
        self.moves.clear();
        self.displaced.clear();
        for &table in self.service.floor.members(setup) {
            let from_earliest = self.promises[usize::from(table)].iter().rev();
            for promise in from_earliest.take_while(|promise| promise.start < stay.end) {
                if Some(promise.booking) == own || self.displaced.contains(promise) {
                    continue;
                }
                if self.is_stuck(promise.booking) {
                    return false;
                }
                self.displaced.push(*promise);
            }
        }
        if self.is_blocked(setup, stay) {
            return false;
        }
        self.displaced.is_empty() || self.place_displaced(setup, stay.start, held)
    }

    /// Finds new tables for each displaced booking, from the earliest. All keep their old entries meanwhile, since to
    /// use what another has left would be a chain.
    fn place_displaced(&mut self, taken: Setup, now: Millis, held: &TableSet) -> bool {
        if self.displaced.len() > 1 {
            self.displaced.sort_unstable();
        }
        let mut pencilled = 0;
        for position in 0..self.displaced.len() {
            // The one before is pencilled in, so that this one cannot be given the same tables.
            if let Some(previous) = self.moves.last() {
                self.book.enter(previous.to);
                pencilled += 1;
            }
            let booking = self.displaced[position].booking;
            let Some(setup) = self.new_tables(booking, taken, now, held) else {
                break;
            };
            self.moves.push(Move {
                booking,
                to: Reservation {
                    setup,
                    ..self.reservation(booking)
                },
            });
        }
        for planned in &self.moves[..pencilled] {
            self.book.cancel(planned.to);
            // It may have kept some of its own tables.
            self.book
                .enter(self.bookings[planned.booking as usize].reservation);
        }
        let are_all_placed = self.moves.len() == self.displaced.len();
        if !are_all_placed && pencilled > 0 {
            // With less room the first might go elsewhere, and then the others fit. So this refusal is not for good.
            self.note_opening();
        }
        are_all_placed
    }

    /// Where a booking could go, other than to the `taken` tables. It may keep some of its own. One that could go
    /// nowhere at all is noted as stuck.
    fn new_tables(
        &mut self,
        id: BookingId,
        taken: Setup,
        now: Millis,
        held: &TableSet,
    ) -> Option<Setup> {
        let floor = &self.service.floor;
        let Booking {
            class,
            reservation,
            peers,
            ..
        } = self.bookings[id as usize];
        let start = reservation.start.max(now);
        let span = still_needed(reservation, now);
        let is_joined = reservation.setup.count() > 1;
        // A party that is overdue needs its tables for longer than it has them, so the book must be asked.
        let is_lifted = is_joined && span != reservation.span();
        if is_lifted {
            self.book.cancel(reservation);
        }
        let own = if is_joined && !is_lifted {
            reservation.setup
        } else {
            Setup::NONE
        };
        let mut has_anywhere = false;
        let is_out_of_the_way = |setup| {
            if setup == reservation.setup {
                return false;
            }
            has_anywhere = true;
            !floor
                .members(setup)
                .iter()
                .any(|table| floor.members(taken).contains(table))
        };
        let not_back = self.outlook.not_back_by(start, now);
        let book = &mut self.book;
        let mut found = book.find_also_among(own, class, span, [held, not_back], is_out_of_the_way);
        if !floor.shared.is_empty() && found.is_some() {
            // The seats being taken are not clear, which may change the shortest stretch.
            let mut being_taken = TableSet::empty(floor.tables.len());
            being_taken.set_all(floor, taken, true);
            let barred = [held, not_back, &being_taken];
            found = book.find_also_among(own, class, span, barred, |_| true);
        }
        if is_lifted {
            book.enter(reservation);
        }
        // With others pencilled in, its lack of room would not last.
        if !has_anywhere
            && self.moves.is_empty()
            && let Some(peers) = peers
        {
            self.stuck.add(peers);
        }
        found
    }

    /// Carries out the last plan, for a party that sits down for `stay`.
    pub(in crate::engine) fn make_planned_moves(&mut self, stay: Span) {
        for position in 0..self.moves.len() {
            let Move { booking, to } = self.moves[position];
            // A single table lies within those taken. Of several, some may be left free.
            let is_covered = self.reservation(booking).setup.count() == 1;
            let gain = if is_covered {
                Gain::From(stay.end)
            } else {
                Gain::Everything
            };
            self.withdraw(booking, gain);
            self.book.enter(to);
            self.promise(booking, to.setup);
            self.note_opening();
        }
    }

    /// The guests whose bookings the last seating moved, each with its new tables.
    pub(in crate::engine) fn last_moves(&self) -> impl Iterator<Item = (u32, Setup)> {
        self.moves
            .iter()
            .map(|moved| (self.guest(moved.booking), moved.to.setup))
    }
}
