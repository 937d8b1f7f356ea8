//! Pins on the bookings that have nowhere else to go. Most searches would meet the same ones, and try them again.
//!
//! Four things keep a booking from a table: a block, another booking, a hold, and a party that is not expected to have
//! left. Blocks never change, and the passing of time only adds to the rest. So a pin holds until some table is
//! *released*, which [`Tables`](crate::stand::tables::Tables) notes as it happens. Each search begins by taking out the
//! pins of the bookings that could use such a table. To take out one too many costs only time.

use super::Search;
use crate::floor::{TableBits, TableIndex};
use crate::stand::Entry;
use crate::stand::tables::Promise;
use crate::time::{Millis, Span};

impl<const W: usize> Search<'_, W> {
    /// Of the earliest booking of each table.
    #[inline]
    fn first_promise(&self, table: TableIndex) -> Option<Promise> {
        self.tables.promises(table).next()
    }

    /// Any booking that is just like it could go to just the same places, so those at free tables are pinned too.
    pub(super) fn pin(&mut self, promise: Promise) {
        let stuck = self.stand.entry(promise.party);
        // One at joined tables may keep some of them, and the table of one of no length is open to any other.
        let is_like_others =
            |entry: &Entry| entry.tables.count() == 1 && entry.length > Millis::ZERO;
        let mut tables = TableBits::of(self.stand.floor(), stuck.tables);
        if is_like_others(stuck) {
            let timetable = &self.tables.timetable;
            tables |= (timetable.free()
                & timetable.booked(Span::needed(promise.start, Millis::ZERO)))
                - self.pinned;
        }
        tables.retain(|table| {
            self.first_promise(table).is_some_and(|first| {
                let is_alike = |other: &Entry| {
                    other.class == stuck.class
                        && other.length == stuck.length
                        && is_like_others(other)
                };
                first == promise
                    || (first.start == promise.start
                        && is_like_others(stuck)
                        && is_alike(self.stand.entry(first.party)))
            })
        });
        self.pinned |= tables;
        self.last_pin = self.last_pin.max(promise.start);
    }

    #[inline(never)]
    pub(super) fn go_over_the_pins(&mut self) {
        let Self { stand, tables, .. } = *self;
        let mut pinned = self.pinned;
        (tables.released - tables.held).for_each(|released| {
            let back = tables.timetable.expected_free(released, stand.now);
            // Most often it has been taken again, until after any pinned booking starts.
            if back > stand.now && back > self.last_pin {
                return;
            }
            let next = self.first_promise(released);
            let next = next.map(|next| (next.party, stand.entry(next.party).reservation().span()));
            pinned.retain(|table| {
                let Some(Promise { start, party }) = self.first_promise(table) else {
                    return false;
                };
                let entry = stand.entry(party);
                let needed = entry.reservation().still_needed(stand.now);
                let is_booked_then =
                    next.is_some_and(|(other, span)| other != party && span.overlaps(needed));
                back > start.max(stand.now)
                    || is_booked_then
                    || !stand.class(entry.class).reach.contains(released)
            });
        });
        self.pinned = pinned;
    }
}
