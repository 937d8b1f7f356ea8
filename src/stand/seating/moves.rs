//! Whether the bookings in a party's way could go to other tables.

use super::Search;
use crate::floor::{Setup, TableBits};
use crate::policy::PartyId;
use crate::stand::tables::Promise;
use crate::time::Span;

/// A booking, and its new tables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    pub(crate) party: PartyId,
    pub(crate) to: Setup,
}

impl<const W: usize> Search<'_, W> {
    /// Whether `party` may take the free `setup` for `stay`, which starts now. It may if every booking that it would run
    /// into can move, and those moves are then the search's.
    #[inline(always)]
    pub(super) fn plan_moves(&mut self, party: PartyId, setup: Setup, stay: Span) -> bool {
        self.moves.clear();
        let mut is_clear = true;
        for &table in self.stand.floor().members(setup) {
            if let Some(first) = self.tables.promises(table).next()
                && first.start < stay.end
            {
                if self.is_locked() || (self.stuck.tables.contains(table) && first.party != party) {
                    return false;
                }
                is_clear = false;
            }
        }
        is_clear || self.move_each(party, setup, stay)
    }

    /// From the earliest.
    #[inline(never)]
    fn move_each(&mut self, party: PartyId, setup: Setup, stay: Span) -> bool {
        let mut last = None;
        while let Some(next) = self.next_in_the_way(party, setup, stay, last) {
            let Some(to) = self.new_tables(next, setup) else {
                self.moves.clear();
                return false;
            };
            self.moves.push(Move {
                party: next.party,
                to,
            });
            last = Some(next);
        }
        true
    }

    /// The earliest booking after the `last` that starts on some table of `setup` before `stay` ends.
    #[inline]
    fn next_in_the_way(
        &self,
        party: PartyId,
        setup: Setup,
        stay: Span,
        last: Option<Promise>,
    ) -> Option<Promise> {
        let mut earliest: Option<Promise> = None;
        for &table in self.stand.floor().members(setup) {
            let mut in_the_way = self
                .tables
                .promises(table)
                .take_while(|promise| promise.start < stay.end);
            if let Some(promise) =
                in_the_way.find(|&promise| promise.party != party && Some(promise) > last)
            {
                earliest = Some(earliest.map_or(promise, |other| other.min(promise)));
            }
        }
        earliest
    }

    /// Where a booking could go, other than to the tables that are being `taken`. It may keep some of its own. All the
    /// others keep their tables meanwhile, since to use what one of them leaves would be a chain.
    #[inline]
    fn new_tables(&mut self, promise: Promise, taken: Setup) -> Option<Setup> {
        let Self { stand, tables, .. } = *self;
        let (floor, now) = (stand.floor(), stand.now);
        let entry = stand.entry(promise.party);
        let (booking, class) = (entry.reservation(), stand.class(entry.class));
        let needed = booking.still_needed(now);

        let mut room = class.reach.narrowed() - tables.held;
        room = tables.timetable.back_by(room, booking.start, now);
        if booking.setup.count() == 1 {
            room -= tables.timetable.booked(needed);
            room.set_all(floor, booking.setup, false);
        } else {
            room -= tables.timetable.booked_by_others(floor, booking, needed);
        }
        let Some(best) = class.find_where(floor, &room, |setup| setup != booking.setup) else {
            self.mark_as_stuck(promise);
            return None;
        };
        let mut barred = TableBits::of(floor, taken);
        for planned in self.moves.iter() {
            if stand
                .entry(planned.party)
                .reservation()
                .span()
                .overlaps(needed)
            {
                barred.set_all(floor, planned.to, true);
            }
        }
        // Seats that are barred may change which stretch of a shared table is the shortest.
        if !barred.contains_any(floor, best) && !class.may_share {
            return Some(best);
        }
        let found = class.find(floor, &(room - barred));
        self.may_fit_with_less_room |= found.is_none() && !self.moves.is_empty();
        found
    }
}
