//! Groups of tables that are shut on some nights.

use super::{Floor, TableIndex};

/// Of one service. Each pattern of shut groups is prepared once, and so many groups have 256.
pub(crate) const MOST_CLOSURES: usize = u8::BITS as usize;

/// One row of `sometimes_closed`.
#[derive(Clone, Debug)]
pub(crate) struct Closure {
    /// In floor order, each once.
    pub(crate) tables: Vec<TableIndex>,
    /// The chance that they are shut for a service.
    pub(crate) share: f64,
}

/// Which of a floor's [closures](Floor::closures) are in force for one service, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shut(u8);

impl Shut {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn has(self, closure: usize) -> bool {
        self.0 & (1 << closure) != 0
    }

    pub(crate) fn with(self, closure: usize) -> Self {
        Self(self.0 | (1 << closure))
    }

    /// Its place among the floor's [patterns](Floor::shut_patterns).
    pub(crate) fn position(self) -> usize {
        self.0.into()
    }

    /// The same, less each closure that has any of `tables`.
    pub(crate) fn sparing(self, floor: &Floor, tables: &[TableIndex]) -> Self {
        let mut rest = Self::NONE;
        for (position, closure) in floor.closures.iter().enumerate() {
            let is_spared = tables.iter().any(|table| closure.tables.contains(table));
            if self.has(position) && !is_spared {
                rest = rest.with(position);
            }
        }
        rest
    }
}

impl Floor {
    /// How many values [`Shut`] can have on it.
    pub(crate) fn shut_patterns(&self) -> usize {
        1 << self.closures.len()
    }

    /// Closes the tables that are `shut`, and leaves nothing more to chance.
    pub(crate) fn settle_closures(&mut self, shut: Shut) {
        for (position, closure) in std::mem::take(&mut self.closures).iter().enumerate() {
            if shut.has(position) {
                self.close(&closure.tables);
            }
        }
    }

    pub(crate) fn close(&mut self, tables: &[TableIndex]) {
        for &table in tables {
            self.tables[usize::from(table)].is_closed = true;
        }
    }
}
