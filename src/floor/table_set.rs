//! A set of tables, one bit each.

use super::{Floor, Setup, TableIndex};

/// Most rooms fit the first word, which is kept inline so that an operation on them is a few instructions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TableSet {
    first: u64,
    rest: Box<[u64]>,
}

/// `word` with `bits` set or cleared.
#[inline(always)]
fn with(word: u64, bits: u64, is_in: bool) -> u64 {
    word & !bits | if is_in { bits } else { 0 }
}

impl TableSet {
    pub(crate) fn empty(tables: usize) -> Self {
        Self {
            first: 0,
            rest: vec![0; tables.saturating_sub(1) / 64].into(),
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

    pub(crate) fn add(&mut self, other: &Self) {
        self.combine(other, |word, other| word | other);
    }

    /// Keeps only the tables that `keep` accepts.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(TableIndex) -> bool) {
        for position in 0..=self.rest.len() {
            let mut unseen = self.word(position);
            while unseen != 0 {
                let table = (position * 64) as TableIndex + unseen.trailing_zeros() as TableIndex;
                if !keep(table) {
                    self.set(table, false);
                }
                unseen &= unseen - 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn word(&self, position: usize) -> u64 {
        if position == 0 {
            self.first
        } else {
            self.rest[position - 1]
        }
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.first == 0 && (self.rest.is_empty() || self.rest.iter().all(|word| *word == 0))
    }

    #[inline(always)]
    pub(crate) fn contains(&self, table: TableIndex) -> bool {
        self.word(usize::from(table / 64)) >> (table % 64) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn contains_all(&self, floor: &Floor, setup: Setup) -> bool {
        match setup.in_first_word() {
            Some(bits) => self.first & bits == bits,
            None => floor
                .members(setup)
                .iter()
                .all(|&table| self.contains(table)),
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, table: TableIndex, is_in: bool) {
        let word = if table < 64 {
            &mut self.first
        } else {
            &mut self.rest[usize::from(table / 64) - 1]
        };
        *word = with(*word, 1 << (table % 64), is_in);
    }

    /// Puts a setup's tables in, or takes them out.
    #[inline(always)]
    pub(crate) fn set_all(&mut self, floor: &Floor, setup: Setup, is_in: bool) {
        Self::set_in_each(std::slice::from_mut(self), floor, setup, is_in);
    }

    #[inline(always)]
    pub(crate) fn set_in_each(sets: &mut [Self], floor: &Floor, setup: Setup, is_in: bool) {
        #[inline(never)]
        fn one_by_one(sets: &mut [TableSet], tables: &[TableIndex], is_in: bool) {
            sets.iter_mut()
                .for_each(|set| tables.iter().for_each(|&table| set.set(table, is_in)));
        }
        match setup.in_first_word() {
            Some(bits) => sets
                .iter_mut()
                .for_each(|set| set.first = with(set.first, bits, is_in)),
            None => one_by_one(sets, floor.members(setup), is_in),
        }
    }

    /// Replaces each word by what `combine` makes of it and its fellow.
    #[inline(always)]
    fn combine(&mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) {
        self.first = combine(self.first, other.first);
        if !self.rest.is_empty() {
            std::hint::cold_path();
            self.rest
                .iter_mut()
                .zip(&other.rest)
                .for_each(|(word, other)| *word = combine(*word, *other));
        }
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.first = 0;
        if !self.rest.is_empty() {
            self.rest.fill(0);
        }
    }

    /// Becomes a copy of `other` without allocating.
    #[inline(always)]
    pub(crate) fn assign(&mut self, other: &Self) {
        self.combine(other, |_, other| other);
    }

    #[inline(always)]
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
