//! The quantities that rise and fall through a service, and the areas under them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::time::{Millis, Span};

/// Spend a millisecond is kept as an integer, multiplied by this.
pub(super) const RATE_SCALE: f64 = (1_u64 << 30) as f64;

#[derive(Clone, Copy)]
pub(super) enum Level {
    Guests,
    Tables,
    Waiting,
    /// Spend a millisecond, times [`RATE_SCALE`].
    SpendRate,
    Held,
    /// 1 while the kitchen works on an order.
    Cooking,
    /// The parties of the servers on duty.
    Served,
}

impl Level {
    pub(super) const ALL: [Self; 7] = [
        Self::Guests,
        Self::Tables,
        Self::Waiting,
        Self::SpendRate,
        Self::Held,
        Self::Cooking,
        Self::Served,
    ];
}

/// A value for each level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ByLevel<T>([T; Level::ALL.len()]);

impl<T> Index<Level> for ByLevel<T> {
    type Output = T;

    #[inline]
    fn index(&self, level: Level) -> &T {
        &self.0[level as usize]
    }
}

impl<T> IndexMut<Level> for ByLevel<T> {
    #[inline]
    fn index_mut(&mut self, level: Level) -> &mut T {
        &mut self.0[level as usize]
    }
}

/// How a level changed within one period. Noting just the two ends of a stay costs the same however long it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Change {
    pub(super) rise: i128,
    /// The sum of each rise times its instant.
    pub(super) moment: i128,
}

impl Change {
    #[inline]
    pub(super) fn note(&mut self, at: Millis, rise: i64) {
        self.rise += i128::from(rise);
        self.moment += i128::from(rise) * i128::from(at.0);
    }

    pub(super) fn add(&mut self, other: Self) {
        self.rise += other.rise;
        self.moment += other.moment;
    }

    /// The area in `period` under a level that stood at `height` when the period began.
    pub(super) fn area(self, period: Span, height: i128) -> i128 {
        let if_unchanged = height * i128::from((period.end - period.start).0);
        // Each rise counts from its instant to the end of the period.
        let from_rises = self.rise * i128::from(period.end.0) - self.moment;
        if_unchanged + from_rises
    }
}
