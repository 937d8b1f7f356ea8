//! A set of tables, one bit each, as plain integers.

use std::ops::{BitAnd, BitOr, BitOrAssign, Range, Sub, SubAssign};

use super::{Floor, MOST_TABLES, Setup, TableIndex, WORD_BITS};

/// It holds 64 tables for each of its `WORDS`, which is a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableBits<const WORDS: usize>([u64; WORDS]);

/// Wide enough for any floor. Code that is run for every party takes the narrowest that will do.
pub(crate) type TableSet = TableBits<{ MOST_TABLES / WORD_BITS }>;

/// The word that a table is in, and its bit there.
#[inline]
pub(super) fn word_and_bit(table: TableIndex) -> (usize, u64) {
    let table = usize::from(table);
    (table / WORD_BITS, 1 << (table % WORD_BITS))
}

impl<const WORDS: usize> TableBits<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    /// All of a floor of so many `tables`.
    pub(crate) fn full(tables: usize) -> Self {
        Self(std::array::from_fn(|position| {
            match tables.saturating_sub(position * WORD_BITS) {
                WORD_BITS.. => u64::MAX,
                count => (1 << count) - 1,
            }
        }))
    }

    #[inline]
    pub(crate) fn of(floor: &Floor, setup: Setup) -> Self {
        let mut set = Self::EMPTY;
        set.set_all(floor, setup, true);
        set
    }

    /// The same tables in fewer words, which must hold them.
    #[inline]
    pub(crate) fn narrowed<const FEWER: usize>(&self) -> TableBits<FEWER> {
        TableBits(std::array::from_fn(|position| self.word(position)))
    }

    #[inline]
    pub(super) fn word(&self, position: usize) -> u64 {
        self.0[position % WORDS]
    }

    /// All but the first. The last few may lie beyond the floor, and are empty.
    #[inline]
    pub(super) fn further_words(&self) -> &[u64] {
        &self.0[1..]
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn contains(&self, table: TableIndex) -> bool {
        let (position, bit) = word_and_bit(table);
        self.word(position) & bit != 0
    }

    #[inline]
    pub(crate) fn contains_all(&self, floor: &Floor, setup: Setup) -> bool {
        match floor.in_one_word(setup) {
            Some((position, bits)) => self.word(position) & bits == bits,
            None => floor
                .members(setup)
                .iter()
                .all(|&table| self.contains(table)),
        }
    }

    #[inline]
    pub(crate) fn contains_any(&self, floor: &Floor, setup: Setup) -> bool {
        match floor.in_one_word(setup) {
            Some((position, bits)) => self.word(position) & bits != 0,
            None => floor
                .members(setup)
                .iter()
                .any(|&table| self.contains(table)),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, table: TableIndex, is_in: bool) {
        let (position, bit) = word_and_bit(table);
        self.set_bits(position, bit, is_in);
    }

    /// Puts a setup's tables in, or takes them out.
    #[inline]
    pub(crate) fn set_all(&mut self, floor: &Floor, setup: Setup, is_in: bool) {
        if let Some((position, bits)) = floor.in_one_word(setup) {
            return self.set_bits(position, bits, is_in);
        }
        std::hint::cold_path();
        for &table in floor.members(setup) {
            self.set(table, is_in);
        }
    }

    #[inline]
    fn set_bits(&mut self, position: usize, bits: u64, is_in: bool) {
        let word = &mut self.0[position % WORDS];
        *word = if is_in { *word | bits } else { *word & !bits };
    }

    #[inline]
    pub(crate) fn for_each(mut self, mut visit: impl FnMut(TableIndex)) {
        self.retain(|table| {
            visit(table);
            true
        });
    }

    /// Keeps only the tables that `keep` accepts.
    #[inline]
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(TableIndex) -> bool) {
        for (position, word) in self.0.iter_mut().enumerate() {
            let mut unseen = *word;
            while unseen != 0 {
                let lowest = unseen.trailing_zeros() as usize;
                let is_dropped = !keep((position * WORD_BITS + lowest) as TableIndex);
                *word &= !(u64::from(is_dropped) << lowest);
                unseen &= unseen - 1; // Drops the lowest bit.
            }
        }
    }

    /// The first of `tables` that is in the set, or the first that is not.
    pub(super) fn first_among(&self, tables: Range<usize>, is_in: bool) -> Option<usize> {
        let mut from = tables.start;
        while from < tables.end {
            let word = self.word(from / WORD_BITS);
            let wanted = if is_in { word } else { !word };
            let ahead = wanted >> (from % WORD_BITS);
            if ahead != 0 {
                let found = from + ahead.trailing_zeros() as usize;
                return (found < tables.end).then_some(found);
            }
            from = (from / WORD_BITS + 1) * WORD_BITS;
        }
        None
    }

    #[inline]
    fn combined(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for position in 0..WORDS {
            self.0[position] = combine(self.0[position], other.0[position]);
        }
        self
    }
}

impl<const WORDS: usize> BitOr for TableBits<WORDS> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combined(other, |word, other| word | other)
    }
}

impl<const WORDS: usize> BitAnd for TableBits<WORDS> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combined(other, |word, other| word & other)
    }
}

impl<const WORDS: usize> Sub for TableBits<WORDS> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combined(other, |word, other| word & !other)
    }
}

impl<const WORDS: usize> BitOrAssign for TableBits<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> SubAssign for TableBits<WORDS> {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
