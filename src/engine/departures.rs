//! When each setup comes free, as a four-way tournament tree with a leaf for each table.
//!
//! A table has at most one departure, so its leaf is fixed and every update replays the same few matches. A binary
//! heap does fewer comparisons, but mispredicts about two branches a party where this has none.

use crate::floor::{MOST_TABLES, Setup, TableIndex};
use crate::time::Millis;

const WAYS: usize = 4;
const NODES: usize = 2 * MOST_TABLES;
const TABLE_BITS: u32 = MOST_TABLES.ilog2();

/// A time and a table, packed into the bits of a positive float. Those order as integers do, and the lesser of two
/// floats takes one instruction where that of two integers takes three.
#[derive(Clone, Copy)]
struct Key(f64);

impl Key {
    /// Keeps the float from being subnormal, which some processors are slow with.
    const BIAS: u64 = f64::MIN_POSITIVE.to_bits();
    /// Its time is after [`Millis::HORIZON`].
    const VACANT: Self = Self(f64::MAX);

    #[inline(always)]
    fn new(at: Millis, table: TableIndex) -> Self {
        Self(f64::from_bits(
            ((at.0 as u64) << TABLE_BITS | u64::from(table)) + Self::BIAS,
        ))
    }

    #[inline(always)]
    fn time(self) -> Millis {
        Millis(((self.0.to_bits() - Self::BIAS) >> TABLE_BITS) as i64)
    }

    #[inline(always)]
    fn table(self) -> usize {
        self.0.to_bits() as usize % MOST_TABLES
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        if self.0 < other.0 { self } else { other }
    }
}

pub(super) struct Departures {
    /// Node `n` holds the least of `4n` to `4n + 3`. Arrays that fit the largest floor need no bounds checks.
    keys: Box<[Key; NODES]>,
    setup_of: Box<[Setup; MOST_TABLES]>,
    /// The node of table 0.
    first_leaf: usize,
    root: Key,
    next: Millis,
}

impl Departures {
    pub(super) fn new(tables: usize) -> Self {
        let first_leaf = WAYS.pow(
            tables
                .next_power_of_two()
                .ilog2()
                .div_ceil(WAYS.ilog2())
                .max(3),
        );
        let (keys, setup_of) = (Box::new([Key::VACANT; _]), Box::new([Setup::NONE; _]));
        Self {
            keys,
            setup_of,
            first_leaf,
            root: Key::VACANT,
            next: Key::VACANT.time(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.keys[..2 * self.first_leaf].fill(Key::VACANT);
        (self.root, self.next) = (Key::VACANT, Key::VACANT.time());
    }

    /// Later than [`Millis::HORIZON`] if there is none.
    #[inline(always)]
    pub(super) fn next(&self) -> Millis {
        self.next
    }

    /// `table` is any of the setup's, and `at` is no later than [`Millis::HORIZON`].
    #[inline(always)]
    pub(super) fn schedule(&mut self, at: Millis, table: TableIndex, setup: Setup) {
        let key = Key::new(at, table);
        self.setup_of[usize::from(table) % MOST_TABLES] = setup;
        (self.root, self.next) = (self.root.min(key), self.next.min(at));
        self.climb(table.into(), |keys, node| keys[node] = keys[node].min(key));
    }

    /// A setup that has come free by `now`.
    #[inline(always)]
    pub(super) fn take(&mut self, now: Millis) -> Option<Setup> {
        if self.next > now {
            return None;
        }
        let (table, mut least) = (self.root.table(), Key::VACANT);
        self.climb(table, |keys, node| {
            keys[node] = least;
            least = least.min(keys[node ^ 1].min(keys[node ^ 2]).min(keys[node ^ 3]));
        });
        (self.root, self.next) = (least, least.time());
        Some(self.setup_of[table])
    }

    /// Visits a table's leaf and each node between it and the root. There are at least three.
    #[inline(always)]
    fn climb(&mut self, table: usize, mut visit: impl FnMut(&mut [Key; NODES], usize)) {
        let (keys, mut node) = (&mut *self.keys, (self.first_leaf + table) % NODES);
        for _ in 0..3 {
            visit(keys, node);
            node /= WAYS;
        }
        while node > 1 {
            visit(keys, node);
            node /= WAYS;
        }
    }
}
