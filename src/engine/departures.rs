//! When each setup comes free, as a tournament tree with a leaf for each table.
//!
//! A table has at most one departure, so its leaf is fixed and every update replays the same few matches. A binary
//! heap does fewer comparisons, but mispredicts about two branches a party where this has none.

use crate::floor::{MOST_TABLES, Setup, TableIndex};
use crate::time::Millis;

const TABLE_BITS: u32 = MOST_TABLES.ilog2();
/// Unpacks to a time after [`Millis::HORIZON`].
const VACANT: u64 = u64::MAX;

pub(super) struct Departures {
    /// Each key is a time and a table, packed. Node `n` holds the lesser of `2n` and `2n + 1`.
    keys: Vec<u64>,
    setup_of: Vec<Setup>,
    first: u64,
}

impl Departures {
    pub(super) fn new(tables: usize) -> Self {
        Self { keys: vec![VACANT; 2 * tables.next_power_of_two()], setup_of: vec![Setup::NONE; tables], first: VACANT }
    }

    pub(super) fn clear(&mut self) {
        self.keys.fill(VACANT);
        self.first = VACANT;
    }

    /// Later than [`Millis::HORIZON`] if there is none.
    #[inline(always)]
    pub(super) fn next(&self) -> Millis {
        Millis((self.first >> TABLE_BITS) as i64)
    }

    /// `table` is any of the setup's, and `at` is no later than [`Millis::HORIZON`].
    #[inline(always)]
    pub(super) fn schedule(&mut self, at: Millis, table: TableIndex, setup: Setup) {
        self.setup_of[usize::from(table)] = setup;
        self.set(table.into(), (at.0 as u64) << TABLE_BITS | u64::from(table));
    }

    /// A setup that has come free by `now`.
    #[inline(always)]
    pub(super) fn take(&mut self, now: Millis) -> Option<Setup> {
        if self.next() > now {
            return None;
        }
        let table = self.first as usize % MOST_TABLES;
        self.set(table, VACANT);
        Some(self.setup_of[table])
    }

    #[inline(always)]
    fn set(&mut self, table: usize, mut key: u64) {
        let keys = &mut self.keys[..];
        let mut node = keys.len() / 2 + table;
        while node > 1 {
            keys[node] = key;
            key = key.min(keys[node ^ 1]);
            node /= 2;
        }
        self.first = key;
    }
}
