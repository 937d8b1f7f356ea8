//! The bookings that are stuck: they have nowhere else to go. Most searches would meet the same ones, and try them again.
//!
//! Four things keep a booking from a table: a block, another booking, a hold, and a party that is not expected to have
//! left. Blocks never change, and the passing of time only adds to the rest. So a booking stays stuck until some table is
//! *released*, which the stand's tables note as it happens. Each search begins by unmarking the bookings that could use
//! such a table, and the search for who sits next leaves its marks for the next. To unmark one too many costs only time.

use super::Search;
use crate::floor::{TableBits, TableIndex};
use crate::stand::Entry;
use crate::stand::tables::Promise;
use crate::time::{Millis, Span};

impl<const W: usize> Search<'_, W> {
    /// Marks the free tables on which it is the earliest booking. Any booking that is just like it could go to just the
    /// same places, and is marked too.
    pub(super) fn mark_as_stuck(&mut self, promise: Promise) {
        let Self { stand, tables, .. } = *self;
        let own = stand.entry(promise.party);
        // One at joined tables may keep some of them, and the table of one of no length is open to any other.
        let may_have_a_like =
            |entry: &Entry| entry.tables.count() == 1 && entry.length > Millis::ZERO;
        let mut marks = TableBits::of(stand.floor(), own.tables);
        if may_have_a_like(own) {
            marks |= tables
                .timetable
                .booked(Span::needed(promise.start, Millis::ZERO))
                & stand.class(own.class).reach.narrowed();
        }
        // No table with a block is marked, so all that the timetable shows for a marked one are bookings.
        marks = (marks & tables.timetable.free()) - tables.blocked - self.stuck.tables;
        marks.retain(|table| match tables.promises(table).next() {
            Some(first) if first.start == promise.start => {
                let other = stand.entry(first.party);
                first == promise
                    || (other.class == own.class
                        && other.length == own.length
                        && may_have_a_like(other))
            }
            _ => false,
        });
        self.stuck.tables |= marks;
        self.stuck.latest = self.stuck.latest.max(promise.start);
        self.stuck.shortest = self.stuck.shortest.min(own.length);
    }

    #[inline(never)]
    pub(super) fn unmark_for_the_released(&mut self) {
        let tables = self.tables;
        self.stuck.tables = self.stuck.tables & tables.timetable.free();
        (tables.released - tables.held).for_each(|released| {
            self.stuck.tables -= self.stuck_that_could_use(released);
        });
    }

    /// Those of the marked tables whose booking `table` might now have room for.
    #[inline]
    fn stuck_that_could_use(&self, table: TableIndex) -> TableBits<W> {
        let Self {
            stand,
            tables,
            stuck,
            ..
        } = *self;
        let back = tables.timetable.expected_free(table, stand.now);
        if back > stuck.latest.max(stand.now) {
            return TableBits::EMPTY;
        }
        let next = tables
            .promises(table)
            .next()
            .map(|next| (next.party, stand.entry(next.party).reservation()));
        // If no stuck booking fits between its coming back and its next booking, it is of no use until that is over.
        let of_use_from = match next {
            Some((_, next)) if next.start < back + stuck.shortest && next.length > Millis::ZERO => {
                back.max(next.span().end)
            }
            _ => back,
        };
        // A marked table that is booked before then has its stuck booking, which is its earliest, before then too.
        let mut too_early = tables
            .timetable
            .booked_ahead(Span::new(stand.now, of_use_from));
        // But that next booking may itself be stuck, and could keep this table while it changes another.
        if let Some((_, next)) = next {
            too_early.set_all(stand.floor(), next.setup, false);
        }
        let mut could_use = stuck.tables - too_early;
        could_use.retain(|marked| {
            tables
                .promises(marked)
                .next()
                .is_none_or(|Promise { start, party }| {
                    let entry = stand.entry(party);
                    let needed = entry.reservation().still_needed(stand.now);
                    back <= start.max(stand.now)
                        && stand.class(entry.class).reach.contains(table)
                        && next.is_none_or(|(other, next)| {
                            other == party || !next.span().overlaps(needed)
                        })
                })
        });
        could_use
    }
}
