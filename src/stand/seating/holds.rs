//! Which tables to keep empty for a party that has waited long.

use super::Search;
use super::turn::turn_of;
use crate::floor::{Setup, TableBits, TableIndex};
use crate::policy::{PartyId, QueueRule, Waiter};
use crate::stand::Stand;
use crate::stand::tables::on_any;
use crate::time::{Millis, Span};

impl Stand {
    /// The first party in turn that has waited `hold_after` and has no tables, and the setup that should be whole soonest.
    pub(crate) fn next_hold(&self, hold_after: Millis) -> Option<(PartyId, Setup)> {
        let is_due = |waiter: &Waiter| {
            waiter.since <= self.now - hold_after
                && waiter.hold.is_none()
                && self.entry(waiter.party).tables.is_none()
        };
        if !self.waitlist.front().iter().any(is_due) {
            return None;
        }
        on_any!(&self.tables, tables => Search::new(self.view(), tables, &mut Vec::new()).first_hold(self.waitlist.front(), &is_due))
    }
}

impl<const W: usize> Search<'_, W> {
    fn first_hold(
        &self,
        front: &[Waiter],
        is_due: &impl Fn(&Waiter) -> bool,
    ) -> Option<(PartyId, Setup)> {
        let stand = self.stand;
        let rule = stand.service.rules.queue.rule();
        let mut best = None;
        let mut best_turn = i32::MAX;
        let mut claimed = TableBits::EMPTY;
        for is_booked in [true, false] {
            for waiter in front.iter().filter(|waiter| waiter.is_booked == is_booked) {
                let turn = turn_of(waiter, rule, stand.now);
                if is_due(waiter)
                    && turn < best_turn
                    && let Some(setup) = self.soonest_whole(waiter, claimed)
                {
                    (best, best_turn) = (Some((waiter.party, setup)), turn);
                }
                if rule == QueueRule::FirstCome {
                    claimed |= self.claim_of(waiter);
                }
            }
        }
        best
    }

    /// By planned stays, and of the setups that are neither held nor `claimed`.
    fn soonest_whole(&self, waiter: &Waiter, claimed: TableBits<W>) -> Option<Setup> {
        let (floor, now) = (self.stand.floor(), self.stand.now);
        let class = self.stand.class(waiter.class);
        let open = class.reach.narrowed() - claimed - self.tables.held - self.kept_from(waiter);
        let length = self.stand.entry(waiter.party).length;
        let mut soonest = None;
        let mut soonest_time = Millis::NEVER;
        class.find_where(floor, &open, |setup| {
            let tables = floor.members(setup);
            let expected = |&table: &TableIndex| self.tables.timetable.expected_free(table, now);
            if tables.iter().all(|table| expected(table) < soonest_time) {
                let empty = tables.iter().map(expected).fold(now, Millis::max);
                let time = self.clear_from(tables, empty, length);
                if time < soonest_time {
                    (soonest, soonest_time) = (Some(setup), time);
                }
            }
            // None can be sooner than now, so the search may end there.
            soonest_time == now
        });
        soonest
    }

    /// When a stay of `length` could first begin at `tables`, from `start` on and with no booking moved.
    fn clear_from(&self, tables: &[TableIndex], mut start: Millis, length: Millis) -> Millis {
        let obstacles = || tables.iter().flat_map(|&table| self.obstacles(table));
        while let Some(obstacle) =
            obstacles().find(|obstacle| obstacle.overlaps(Span::needed(start, length)))
        {
            start = obstacle.end;
        }
        start
    }

    /// The bookings and blocks of a table.
    fn obstacles(&self, table: TableIndex) -> impl Iterator<Item = Span> {
        let stand = self.stand;
        let bookings = self
            .tables
            .promises(table)
            .map(move |promise| stand.entry(promise.party).reservation());
        let booked = bookings.map(move |booking| booking.still_needed(stand.now));
        booked.chain(stand.floor().table(table).blocked.iter().copied())
    }
}
