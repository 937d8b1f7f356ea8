//! Which tables are promised in each slot, for a book whose entries all start on one.
//!
//! It answers as the [`Timetable`](super::timetable::Timetable) would, but finds a time by arithmetic instead of by search.

use std::ops::Range;

use crate::floor::{Floor, Setup, TableSet};
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// With more slots than this, clearing and marking them costs more than searching the timetable.
const MOST_SLOTS: i64 = 512;

#[derive(Clone, Debug)]
pub(super) struct SlotGrid {
    slot: Millis,
    /// 2^64 over the slot, rounded up. Multiplying by it divides exactly, since a slot lasts from a minute to a day.
    per_slot: u64,
    /// Up to the last slot on which anything starts. Entries that meet later meet there too.
    busy: Vec<TableSet>,
}

impl SlotGrid {
    /// `None` if a block starts between slots, or the slots are too many.
    pub(super) fn new(scenario: &Scenario) -> Option<Self> {
        let (slot, floor) = (scenario.rules.booking.slot, &scenario.floor);
        let latest = floor.blocks().iter().try_fold(
            scenario.service.hours.last_arrival,
            |latest, (_, block)| {
                (block.start.round_down(slot) == block.start).then(|| latest.max(block.start))
            },
        )?;
        let slots = latest.0 / slot.0 + 1;
        (slots <= MOST_SLOTS).then(|| Self {
            slot,
            per_slot: u64::MAX / slot.0 as u64 + 1,
            busy: vec![TableSet::empty(floor.tables.len()); slots as usize],
        })
    }

    pub(super) fn clear(&mut self) {
        self.busy.iter_mut().for_each(TableSet::clear);
    }

    #[inline(always)]
    fn slots(&self, span: Span) -> Range<usize> {
        let slot_of =
            |time: Millis| ((u128::from(time.0 as u64) * u128::from(self.per_slot)) >> 64) as usize;
        slot_of(span.start)..slot_of(span.end + self.slot - Millis::TICK).min(self.busy.len())
    }

    #[inline]
    pub(super) fn mark(&mut self, floor: &Floor, setup: Setup, span: Span, busy: bool) {
        let slots = self.slots(span);
        TableSet::set_in_each(&mut self.busy[slots], floor, setup, busy);
    }

    /// Takes every table that is busy at some time in `span` out of `room`.
    #[inline(always)]
    pub(super) fn remove_busy(&self, span: Span, room: &mut TableSet) {
        self.busy[self.slots(span)]
            .iter()
            .for_each(|busy| room.subtract(busy));
    }
}
