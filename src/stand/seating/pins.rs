//! Pins on the bookings that have nowhere else to go. Most searches would meet the same ones, and try them again.
//!
//! Four things keep a booking from a table: a block, another booking, a hold, and a party that is not expected to have
//! left. Blocks never change, and the passing of time only adds to the rest. So a pin holds until some table is
//! *released*, which the stand's tables note as it happens. Each search begins by taking out the pins of the bookings that
//! could use such a table. To take out one too many costs only time.

use super::Search;
use crate::floor::{TableBits, TableIndex};
use crate::stand::Entry;
use crate::stand::tables::Promise;
use crate::time::{Millis, Span};

impl<const W: usize> Search<'_, W> {
    /// Pins the free tables on which it is the earliest booking. Any booking that is just like it could go to just the
    /// same places, and is pinned too.
    pub(super) fn pin(&mut self, promise: Promise) {
        let Self { stand, tables, .. } = *self;
        let stuck = stand.entry(promise.party);
        // One at joined tables may keep some of them, and the table of one of no length is open to any other.
        let may_have_a_like =
            |entry: &Entry| entry.tables.count() == 1 && entry.length > Millis::ZERO;
        let mut pins = TableBits::of(stand.floor(), stuck.tables);
        if may_have_a_like(stuck) {
            pins |= tables
                .timetable
                .booked(Span::needed(promise.start, Millis::ZERO))
                & stand.class(stuck.class).reach.narrowed();
        }
        // A pinned table has no blocks, so what the timetable shows for it are bookings.
        pins = (pins & tables.timetable.free()) - tables.blocked - self.pins.tables;
        pins.retain(|table| match tables.promises(table).next() {
            Some(first) if first.start == promise.start => {
                let other = stand.entry(first.party);
                first == promise
                    || (other.class == stuck.class
                        && other.length == stuck.length
                        && may_have_a_like(other))
            }
            _ => false,
        });
        self.pins.tables |= pins;
        self.pins.latest = self.pins.latest.max(promise.start);
        self.pins.shortest = self.pins.shortest.min(stuck.length);
    }

    #[inline(never)]
    pub(super) fn go_over_the_pins(&mut self) {
        let tables = self.tables;
        self.pins.tables = self.pins.tables & tables.timetable.free();
        (tables.released - tables.held).for_each(|released| {
            self.pins.tables -= self.pins_that_could_use(released);
        });
    }

    #[inline]
    fn pins_that_could_use(&self, table: TableIndex) -> TableBits<W> {
        let Self {
            stand,
            tables,
            pins,
            ..
        } = *self;
        let back = tables.timetable.expected_free(table, stand.now);
        if back > pins.latest.max(stand.now) {
            return TableBits::EMPTY;
        }
        let next = tables
            .promises(table)
            .next()
            .map(|next| (next.party, stand.entry(next.party).reservation()));
        // Most pins are ruled out at once, since they start before it is back, or before its next booking is over.
        let taken_until = match next {
            Some((_, booking))
                if booking.start < back + pins.shortest && booking.length > Millis::ZERO =>
            {
                back.max(booking.span().end)
            }
            _ => back,
        };
        let mut ruled_out = tables
            .timetable
            .booked_ahead(Span::new(stand.now, taken_until));
        if let Some((_, booking)) = next {
            ruled_out.set_all(stand.floor(), booking.setup, false);
        }
        let mut could_use = pins.tables - ruled_out;
        could_use.retain(|pinned| {
            tables
                .promises(pinned)
                .next()
                .is_none_or(|Promise { start, party }| {
                    let entry = stand.entry(party);
                    let needed = entry.reservation().still_needed(stand.now);
                    back <= start.max(stand.now)
                        && stand.class(entry.class).reach.contains(table)
                        && next.is_none_or(|(other, booking)| {
                            other == party || !booking.span().overlaps(needed)
                        })
                })
        });
        could_use
    }
}
