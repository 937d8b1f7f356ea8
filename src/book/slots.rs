//! Which tables are promised in each slot, for a book whose entries all start on one.
//!
//! It answers as the [`Timetable`](super::timetable::Timetable) would, but finds a time by arithmetic instead of by
//! search.

use std::ops::Range;

use crate::floor::{Floor, Setup, TableSet};
use crate::scenario::Service;
use crate::time::{Millis, Span};

/// With more slots than this, clearing and marking them costs more than searching the timetable.
const MOST_SLOTS: i64 = 512;

#[derive(Clone, Debug)]
pub(super) struct SlotGrid {
    slot: Millis,
    /// 2^64 over the slot, rounded up. Multiplying by it divides exactly, since a slot lasts from a minute to a day.
    slot_reciprocal: u64,
    /// Up to the last slot on which anything starts. Entries that meet later meet there too.
    busy: Vec<TableSet>,
}

impl SlotGrid {
    /// `None` if a block or a sitting starts between slots, or the slots are too many.
    pub(super) fn new(service: &Service) -> Option<Self> {
        let slot = service.bookings.slot;
        let sittings = &service.bookings.times;
        if sittings.iter().any(|&time| time.round_down(slot) != time) {
            return None;
        }
        let floor = &service.floor;
        let mut latest_start = service.hours.last_arrival;
        for (_, block) in floor.blocks() {
            if block.start.round_down(slot) != block.start {
                return None;
            }
            latest_start = latest_start.max(block.start);
        }
        let slots = latest_start.0 / slot.0 + 1;
        if slots > MOST_SLOTS {
            return None;
        }
        Some(Self {
            slot,
            slot_reciprocal: u64::MAX / slot.0 as u64 + 1,
            busy: vec![TableSet::empty(floor.tables.len()); slots as usize],
        })
    }

    pub(super) fn clear(&mut self) {
        for busy in &mut self.busy {
            busy.clear();
        }
    }

    /// The positions in `busy` of the slots that `span` meets.
    #[inline]
    fn slots(&self, span: Span) -> Range<usize> {
        let slot_of = |time: Millis| {
            let product = u128::from(time.0 as u64) * u128::from(self.slot_reciprocal);
            (product >> u64::BITS) as usize
        };
        let end_rounded_up = slot_of(span.end + self.slot - Millis::TICK);
        slot_of(span.start)..end_rounded_up.min(self.busy.len())
    }

    #[inline]
    pub(super) fn mark(&mut self, floor: &Floor, setup: Setup, span: Span, busy: bool) {
        let slots = self.slots(span);
        TableSet::set_in_each(&mut self.busy[slots], floor, setup, busy);
    }

    /// Takes every table that is busy at some time in `span` out of `room`.
    #[inline]
    pub(super) fn remove_busy(&self, span: Span, room: &mut TableSet) {
        room.subtract_each(self.busy[self.slots(span)].iter());
    }
}
