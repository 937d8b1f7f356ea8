//! A set of tables, one bit each.

use super::{Floor, Setup, TableIndex};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TableSet(Box<[u64]>);

/// The word that holds a table, and its bit there.
#[inline]
fn locate(table: TableIndex) -> (usize, u64) {
    (usize::from(table / 64), 1 << (table % 64))
}

impl TableSet {
    pub(crate) fn empty(tables: usize) -> Self {
        Self(vec![0; tables.div_ceil(64)].into())
    }

    pub(crate) fn full(tables: usize) -> Self {
        let mut set = Self::empty(tables);
        set.fill(tables);
        set
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub(crate) fn contains(&self, table: TableIndex) -> bool {
        let (word, bit) = locate(table);
        self.0[word] & bit != 0
    }

    #[inline]
    pub(crate) fn contains_all(&self, tables: &[TableIndex]) -> bool {
        tables.iter().all(|&table| self.contains(table))
    }

    #[inline]
    pub(crate) fn insert(&mut self, tables: &[TableIndex]) {
        tables.iter().for_each(|&table| self.set(table, true));
    }

    #[inline]
    pub(crate) fn remove(&mut self, tables: &[TableIndex]) {
        tables.iter().for_each(|&table| self.set(table, false));
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, table: TableIndex, is_in: bool) {
        let (word, bit) = locate(table);
        self.0[word] = self.0[word] & !bit | if is_in { bit } else { 0 };
    }

    /// Puts a setup's tables in, or takes them out.
    #[inline(always)]
    pub(crate) fn set_all(&mut self, floor: &Floor, setup: Setup, is_in: bool) {
        match setup.only_table() {
            Some(table) => self.set(table, is_in),
            None => floor.members(setup).iter().for_each(|&table| self.set(table, is_in)),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    /// Becomes the set of all `tables` that it was made for.
    pub(crate) fn fill(&mut self, tables: usize) {
        if let [whole @ .., last] = &mut *self.0 {
            whole.fill(u64::MAX);
            *last = u64::MAX >> (tables.wrapping_neg() % 64);
        }
    }

    /// Becomes a copy of `other` without allocating.
    #[inline]
    pub(crate) fn assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word = *other);
    }

    /// Removes the tables in `words`, and says whether it held any.
    #[inline]
    pub(crate) fn subtract(&mut self, words: &[u64]) -> bool {
        let mut lost = 0;
        for (word, other) in self.0.iter_mut().zip(words) {
            lost |= *word & other;
            *word &= !other;
        }
        lost != 0
    }
}
