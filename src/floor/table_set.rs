//! A set of tables, one bit each.

use super::TableIndex;

#[derive(Clone, Debug, PartialEq, Eq)]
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
        tables.iter().map(|&table| locate(table)).for_each(|(word, bit)| self.0[word] |= bit);
    }

    #[inline]
    pub(crate) fn remove(&mut self, tables: &[TableIndex]) {
        tables.iter().map(|&table| locate(table)).for_each(|(word, bit)| self.0[word] &= !bit);
    }

    /// Becomes the set of all `tables` that it was made for.
    pub(crate) fn fill(&mut self, tables: usize) {
        for (word, first) in self.0.iter_mut().zip((0..tables).step_by(64)) {
            *word = u64::MAX >> (64 - (tables - first).min(64));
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
