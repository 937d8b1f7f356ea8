//! The setups that one waiting party may take now.

use super::Search;
use crate::floor::{Setup, TableBits};
use crate::policy::Waiter;
use crate::scenario::Assign;
use crate::time::Span;

impl<const W: usize> Search<'_, W> {
    /// The setup that it would be given, keeping off the `claimed` tables unless they are its own.
    #[inline(always)]
    pub(super) fn first_option(&mut self, waiter: &Waiter, claimed: TableBits<W>) -> Option<Setup> {
        self.find_option(waiter, claimed, |_| true)
    }

    /// Offers a party's options to `accept`, from the best, until it takes one.
    #[inline(always)]
    pub(super) fn find_option(
        &mut self,
        waiter: &Waiter,
        claimed: TableBits<W>,
        mut accept: impl FnMut(Setup) -> bool,
    ) -> Option<Setup> {
        let stand = self.stand;
        let (floor, free) = (stand.floor(), self.tables.timetable.free());
        let entry = stand.entry(waiter.party);
        let stay = Span::needed(stand.now, entry.length);
        let class = stand.class(waiter.class);

        // Its booked tables come first, whatever others claim or hold.
        let own = entry.tables;
        let has_a_free_table = !own.is_none() && free.contains_any(floor, own);
        if has_a_free_table
            && free.contains_all(floor, own)
            && !floor.is_blocked(own, stay)
            && accept(own)
        {
            self.moves.clear();
            return Some(own);
        }
        if !own.is_none() && self.is_locked() {
            return None;
        }
        // Most parties are refused at this glance.
        let is_usual =
            !has_a_free_table && waiter.hold.is_none() && entry.length >= self.tables.shortest_use;
        if is_usual && class.is_ruled_out(&self.open_to_some) {
            return None;
        }
        let mut open = free - self.tables.held - claimed;
        if !waiter.hold.is_none() {
            open |= free & TableBits::of(floor, waiter.hold);
        }
        if !is_usual && class.is_ruled_out(&open) {
            return None;
        }
        self.find_among(open, waiter, stay, accept)
    }

    /// Of the setups within the `open` tables.
    #[inline(never)]
    fn find_among(
        &mut self,
        mut open: TableBits<W>,
        waiter: &Waiter,
        stay: Span,
        mut accept: impl FnMut(Setup) -> bool,
    ) -> Option<Setup> {
        let (floor, class) = (self.stand.floor(), self.stand.class(waiter.class));
        // To leave out seats of a shared table would change which of its stretches is the shortest.
        if !class.may_share {
            let mut needed = self.plainly_needed(stay);
            // A party's own booking is never in its way.
            needed.set_all(floor, self.stand.entry(waiter.party).tables, false);
            open -= needed;
        }
        let has_keep_rules = !self.tables.kept.is_empty();
        if has_keep_rules {
            open -= self.none_to_spare(waiter);
        }
        class.find_where(
            floor,
            &open,
            #[inline(always)]
            |setup| {
                (!has_keep_rules || self.leaves_enough(waiter, setup))
                    && !floor.is_blocked(setup, stay)
                    && self.plan_moves(waiter.party, setup, stay)
                    && accept(setup)
            },
        )
    }

    /// Some of the tables that a booking which cannot move needs during `stay`. It only spares trying each of them.
    #[inline(always)]
    pub(super) fn plainly_needed(&self, stay: Span) -> TableBits<W> {
        let timetable = &self.tables.timetable;
        if self.is_locked() {
            timetable.booked_ahead(stay)
        } else if self.stuck.tables.is_empty() || self.stuck.latest < stay.end {
            self.stuck.tables
        } else {
            self.stuck.tables & timetable.booked_ahead(stay)
        }
    }

    #[inline]
    pub(super) fn is_locked(&self) -> bool {
        self.stand.service.bookings.assign == Assign::Locked
    }
}
