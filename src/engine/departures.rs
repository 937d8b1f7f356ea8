//! When each party leaves or its tables come free, as a four-way tournament tree with a leaf for each table.
//!
//! A table has at most one departure, so its leaf is fixed and every update replays the same few matches. A binary
//! heap does fewer comparisons, but mispredicts about two branches a party where this has none.

use crate::error::{Error, Result};
use crate::floor::{MOST_TABLES, TableIndex};
use crate::scenario::Service;
use crate::time::Millis;

/// When the tables of a party that `left` are reset. It is an error if that is beyond the clock's reach.
#[inline]
pub(super) fn checked_departure(service: &Service, left: Millis) -> Result<Millis> {
    let cleared = left + service.timing.reset;
    if cleared < Millis::HORIZON {
        Ok(cleared)
    } else {
        Err(overran(service))
    }
}

/// The error for a backlog that outlasts the clock.
#[cold]
pub(crate) fn overran(service: &Service) -> Error {
    Error::in_scenario(
        &service.file,
        "the backlog would take over 35,000 years to seat; check that stays are in minutes",
    )
}

const WAYS: usize = 4;
/// A tree has at least so many levels, which lets the climb through them be unrolled. They hold 64 tables.
const FEWEST_LEVELS: u32 = 3;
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

    #[inline]
    fn new(at: Millis, table: TableIndex) -> Self {
        let packed = ((at.0 as u64) << TABLE_BITS) | u64::from(table);
        Self(f64::from_bits(packed + Self::BIAS))
    }

    #[inline]
    fn time(self) -> Millis {
        Millis(((self.0.to_bits() - Self::BIAS) >> TABLE_BITS) as i64)
    }

    #[inline]
    fn table(self) -> usize {
        self.0.to_bits() as usize % MOST_TABLES
    }

    #[inline]
    fn min(self, other: Self) -> Self {
        if self.0 < other.0 { self } else { other }
    }
}

/// `T` says whose departure it is.
#[derive(Clone)]
pub(super) struct Departures<T> {
    /// Node `n` holds the least of `4n` to `4n + 3`. Arrays that fit the largest floor need no bounds checks.
    keys: Box<[Key; NODES]>,
    whose: Box<[T; MOST_TABLES]>,
    /// The node of table 0.
    first_leaf: usize,
    root: Key,
    next: Millis,
}

impl<T: Copy> Departures<T> {
    pub(super) fn new(tables: usize, nobody: T) -> Self {
        let levels = tables.next_power_of_two().ilog2().div_ceil(WAYS.ilog2());
        Self {
            keys: Box::new([Key::VACANT; _]),
            whose: Box::new([nobody; _]),
            first_leaf: WAYS.pow(levels.max(FEWEST_LEVELS)),
            root: Key::VACANT,
            next: Key::VACANT.time(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.keys[..2 * self.first_leaf].fill(Key::VACANT);
        self.set_root(Key::VACANT);
    }

    fn set_root(&mut self, key: Key) {
        self.root = key;
        self.next = key.time();
    }

    /// Later than [`Millis::HORIZON`] if there is none.
    #[inline]
    pub(super) fn next(&self) -> Millis {
        self.next
    }

    /// `table` is any of the party's, and `at` is from opening to [`Millis::HORIZON`].
    #[inline(always)]
    pub(super) fn schedule(&mut self, at: Millis, table: TableIndex, whose: T) {
        let key = Key::new(at, table);
        self.whose[usize::from(table) % MOST_TABLES] = whose;
        self.root = self.root.min(key);
        self.next = self.next.min(at);
        self.climb(table.into(), |keys, node| keys[node] = keys[node].min(key));
    }

    /// The next departure. There must be one.
    #[inline(always)]
    pub(super) fn take(&mut self) -> T {
        let table = self.root.table();
        let mut least = Key::VACANT;
        self.climb(table, |keys, node| {
            keys[node] = least;
            // The three other nodes of its match differ from it in the last two bits.
            let rivals = keys[node ^ 1].min(keys[node ^ 2]).min(keys[node ^ 3]);
            least = least.min(rivals);
        });
        self.set_root(least);
        self.whose[table]
    }

    /// Visits a table's leaf and each node between it and the root.
    #[inline]
    fn climb(&mut self, table: usize, mut visit: impl FnMut(&mut [Key; NODES], usize)) {
        let keys = &mut *self.keys;
        let mut node = (self.first_leaf + table) % NODES;
        for _ in 0..FEWEST_LEVELS {
            visit(keys, node);
            node /= WAYS;
        }
        while node > 1 {
            visit(keys, node);
            node /= WAYS;
        }
    }
}
