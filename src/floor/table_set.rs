//! A set of tables, one bit each.

use std::ops::Range;

use super::{Floor, Setup, TableIndex, WORD_BITS};

/// Most rooms fit the first word, which is kept inline so that an operation on them is a few instructions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TableSet {
    first: u64,
    rest: Box<[Block]>,
}

/// Further words come in blocks, since a loop of a known length compiles to a few vector instructions.
type Block = [u64; BLOCK_WORDS];
const BLOCK_WORDS: usize = 8;

/// `word` with `bits` set or cleared.
#[inline]
fn with(word: u64, bits: u64, is_in: bool) -> u64 {
    let cleared = word & !bits;
    let added = if is_in { bits } else { 0 };
    cleared | added
}

#[inline]
fn combine_block(block: &mut Block, other: Block, combine: impl Fn(u64, u64) -> u64) {
    for position in 0..BLOCK_WORDS {
        block[position] = combine(block[position], other[position]);
    }
}

/// How many words a floor of so many tables needs beyond the first.
pub(super) fn further_words(tables: usize) -> usize {
    tables.saturating_sub(1) / WORD_BITS
}

/// The word that a table is in, and its bit there.
#[inline]
pub(super) fn word_and_bit(table: TableIndex) -> (usize, u64) {
    let table = usize::from(table);
    (table / WORD_BITS, 1 << (table % WORD_BITS))
}

impl TableSet {
    pub(crate) fn empty(tables: usize) -> Self {
        let blocks = further_words(tables).div_ceil(BLOCK_WORDS);
        Self {
            first: 0,
            rest: vec![Block::default(); blocks].into(),
        }
    }

    pub(crate) fn full(tables: usize) -> Self {
        let mut set = Self::empty(tables);
        set.fill(tables);
        set
    }

    /// Puts in all of a floor's `tables`.
    pub(crate) fn fill(&mut self, tables: usize) {
        for table in 0..tables {
            self.set(table as TableIndex, true);
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, other: &Self) {
        self.combine(other, |word, other| word | other);
    }

    /// Takes out every table that is in any of `others`.
    #[inline]
    pub(crate) fn subtract_each<'a>(&mut self, others: impl Iterator<Item = &'a Self> + Clone) {
        for other in others.clone() {
            self.first &= !other.first;
        }
        for (position, block) in self.rest.iter_mut().enumerate() {
            // A copy stays in registers.
            let mut left = *block;
            for other in others.clone() {
                combine_block(&mut left, other.rest[position], |word, other| word & !other);
            }
            *block = left;
        }
    }

    /// Keeps only the tables that `keep` accepts.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(TableIndex) -> bool) {
        for position in 0..=self.further_words().len() {
            let mut unseen = self.word(position);
            while unseen != 0 {
                let lowest = unseen.trailing_zeros() as usize;
                let table = (position * WORD_BITS + lowest) as TableIndex;
                if !keep(table) {
                    self.set(table, false);
                }
                unseen &= unseen - 1; // Drops the lowest bit.
            }
        }
    }

    #[inline]
    pub(super) fn word(&self, position: usize) -> u64 {
        if position == 0 {
            self.first
        } else {
            self.further_words()[position - 1]
        }
    }

    #[inline]
    fn word_mut(&mut self, position: usize) -> &mut u64 {
        if position == 0 {
            &mut self.first
        } else {
            &mut self.rest.as_flattened_mut()[position - 1]
        }
    }

    /// All but the first. The last few may lie beyond the floor, and are empty.
    #[inline]
    pub(super) fn further_words(&self) -> &[u64] {
        self.rest.as_flattened()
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
    pub(crate) fn is_empty(&self) -> bool {
        self.first == 0 && self.rest.iter().all(|block| *block == Block::default())
    }

    #[inline]
    pub(crate) fn contains(&self, table: TableIndex) -> bool {
        let (position, bit) = word_and_bit(table);
        self.word(position) & bit != 0
    }

    #[inline]
    pub(crate) fn contains_all(&self, floor: &Floor, setup: Setup) -> bool {
        match setup.in_first_word() {
            Some(bits) => self.first & bits == bits,
            None => floor
                .members(setup)
                .iter()
                .all(|&table| self.contains(table)),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, table: TableIndex, is_in: bool) {
        let (position, bit) = word_and_bit(table);
        let word = self.word_mut(position);
        *word = with(*word, bit, is_in);
    }

    /// Puts a setup's tables in, or takes them out.
    #[inline]
    pub(crate) fn set_all(&mut self, floor: &Floor, setup: Setup, is_in: bool) {
        Self::set_in_each(std::slice::from_mut(self), floor, setup, is_in);
    }

    #[inline]
    pub(crate) fn set_in_each(sets: &mut [Self], floor: &Floor, setup: Setup, is_in: bool) {
        #[inline(never)]
        fn one_by_one(sets: &mut [TableSet], tables: &[TableIndex], is_in: bool) {
            for &table in tables {
                for set in &mut *sets {
                    set.set(table, is_in);
                }
            }
        }
        match setup.in_first_word() {
            Some(bits) => {
                for set in sets {
                    set.first = with(set.first, bits, is_in);
                }
            }
            None => one_by_one(sets, floor.members(setup), is_in),
        }
    }

    /// Replaces each word by what `combine` makes of it and the same word of `other`.
    #[inline]
    fn combine(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        self.first = combine(self.first, other.first);
        if !self.rest.is_empty() {
            std::hint::cold_path();
            for (block, other) in self.rest.iter_mut().zip(&other.rest) {
                combine_block(block, *other, &combine);
            }
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.first = 0;
        if !self.rest.is_empty() {
            self.rest.fill(Block::default());
        }
    }

    /// Becomes a copy of `other` without allocating.
    #[inline]
    pub(crate) fn assign(&mut self, other: &Self) {
        self.combine(other, |_, other| other);
    }

    #[inline]
    pub(crate) fn subtract(&mut self, other: &Self) {
        self.combine(other, |word, other| word & !other);
    }

    /// Removes the tables in `words`, and says whether it held any.
    #[inline]
    pub(crate) fn subtract_words(&mut self, words: &[u64]) -> bool {
        let mut lost = self.first & words[0];
        self.first &= !words[0];
        for (word, other) in self.rest.as_flattened_mut().iter_mut().zip(&words[1..]) {
            lost |= *word & other;
            *word &= !other;
        }
        lost != 0
    }
}
