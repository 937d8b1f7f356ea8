//! What the metrics are worked out from.

use super::level::{ByLevel, Level};
use super::tally::Parties;
use crate::floor::Floor;
use crate::scenario::Profile;
use crate::time::Span;

/// The sums of some parties and some time, over some runs.
#[derive(Clone, Debug, Default)]
pub(super) struct Sums {
    pub(super) runs: u64,
    pub(super) parties: Parties,
    /// The area under each level, with time in milliseconds.
    pub(super) areas: ByLevel<i128>,
    pub(super) capacity: Capacity,
}

impl Sums {
    pub(super) fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.parties.add(&other.parties);
        for level in Level::ALL {
            self.areas[level] += other.areas[level];
        }
        self.capacity.table_time += other.capacity.table_time;
        self.capacity.seat_time += other.capacity.seat_time;
    }

    /// These sums less a part that was added before.
    pub(super) fn without(&self, part: &Self) -> Self {
        let mut rest = self.clone();
        rest.runs -= part.runs;
        rest.parties.remove(&part.parties);
        for level in Level::ALL {
            rest.areas[level] -= part.areas[level];
        }
        rest.capacity.table_time -= part.capacity.table_time;
        rest.capacity.seat_time -= part.capacity.seat_time;
        rest
    }

    pub(super) fn arrived(&self) -> f64 {
        self.parties.seated as f64 + self.parties.lost as f64
    }

    pub(super) fn area(&self, level: Level) -> f64 {
        self.areas[level] as f64
    }

    pub(super) fn per_run(&self, amount: f64) -> Option<f64> {
        ratio(amount, self.runs as f64)
    }

    /// `spend` is in thousandths.
    pub(super) fn money_per_run(&self, spend: u128) -> Option<f64> {
        ratio(spend as f64, self.runs as f64 * Profile::SPEND_UNITS)
    }

    pub(super) fn per_table_time(&self, amount: f64) -> Option<f64> {
        ratio(amount, self.capacity.table_time as f64)
    }

    pub(super) fn per_seat_time(&self, amount: f64) -> Option<f64> {
        ratio(amount, self.capacity.seat_time as f64)
    }
}

/// A part of nothing is undefined.
pub(super) fn ratio(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// The time on offer, in table-milliseconds and seat-milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Capacity {
    table_time: i128,
    seat_time: i128,
}

impl Capacity {
    /// What a floor offers in `span` of one run. Blocked time is not on offer.
    pub(super) fn of(floor: &Floor, span: Span) -> Self {
        let length = |span: Span| i128::from((span.end - span.start).0);
        let mut capacity = Self::default();
        for table in &floor.tables {
            let blocks = table.blocked.iter().filter_map(|block| block.common(span));
            let open = length(span) - blocks.map(length).sum::<i128>();
            capacity.table_time += open;
            capacity.seat_time += open * i128::from(table.seats);
        }
        capacity
    }

    pub(super) fn times(self, runs: u64) -> Self {
        Self {
            table_time: self.table_time * i128::from(runs),
            seat_time: self.seat_time * i128::from(runs),
        }
    }
}
