//! A set of tables, one bit each.

use std::ops::Range;

use super::{Floor, Setup, TableIndex, WORD_BITS};

/// Most rooms fit the first word, which is kept inline so that an operation on them is a few instructions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TableSet {
    first: u64,
    rest: Box<[u64]>,
}

/// `word` with `bits` set or cleared.
#[inline]
fn with(word: u64, bits: u64, is_in: bool) -> u64 {
    let cleared = word & !bits;
    let added = if is_in { bits } else { 0 };
    cleared | added
}

impl TableSet {
    pub(crate) fn empty(tables: usize) -> Self {
        let further_words = tables.saturating_sub(1) / WORD_BITS;
        Self {
            first: 0,
            rest: vec![0; further_words].into(),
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
    pub(crate) fn subtract_each(&mut self, others: &[Self]) {
        if self.rest.is_empty() {
            self.first &= !others.iter().fold(0, |union, other| union | other.first);
        } else {
            for other in others {
                self.subtract(other);
            }
        }
    }

    /// Keeps only the tables that `keep` accepts.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(TableIndex) -> bool) {
        for position in 0..=self.rest.len() {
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
            self.rest[position - 1]
        }
    }

    /// All but the first.
    #[inline]
    pub(super) fn further_words(&self) -> &[u64] {
        &self.rest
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
        self.first == 0 && (self.rest.is_empty() || self.rest.iter().all(|word| *word == 0))
    }

    #[inline]
    pub(crate) fn contains(&self, table: TableIndex) -> bool {
        let table = usize::from(table);
        let word = self.word(table / WORD_BITS);
        (word >> (table % WORD_BITS)) & 1 != 0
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
        let table = usize::from(table);
        let word = if table < WORD_BITS {
            &mut self.first
        } else {
            &mut self.rest[table / WORD_BITS - 1]
        };
        *word = with(*word, 1 << (table % WORD_BITS), is_in);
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
            for set in sets {
                for &table in tables {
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
            for (word, other) in self.rest.iter_mut().zip(&other.rest) {
                *word = combine(*word, *other);
            }
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.first = 0;
        if !self.rest.is_empty() {
            self.rest.fill(0);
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
        for (word, other) in self.rest.iter_mut().zip(&words[1..]) {
            lost |= *word & other;
            *word &= !other;
        }
        lost != 0
    }
}
