//! Tables kept empty for a party that has waited long, and how long they stand idle.

use super::record::Idle;
use crate::floor::{TableIndex, TableSet};
use crate::time::{Millis, Span};

#[derive(Clone, Debug)]
pub(super) struct Holds {
    held: TableSet,
    /// By table: since when it has been both held and empty.
    idle_since: Vec<Option<Millis>>,
    /// Those that have ended and are not yet reported.
    idles: Vec<Idle>,
}

impl Holds {
    pub(super) fn new(tables: usize) -> Self {
        Self {
            held: TableSet::empty(tables),
            idle_since: vec![None; tables],
            idles: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.held.clear();
        self.idle_since.fill(None);
        self.idles.clear();
    }

    pub(super) fn held(&self) -> &TableSet {
        &self.held
    }

    pub(super) fn begin(&mut self, tables: &[TableIndex], free: &TableSet, now: Millis) {
        for &table in tables {
            self.held.set(table, true);
            if free.contains(table) {
                self.idle_since[usize::from(table)] = Some(now);
            }
        }
    }

    pub(super) fn end(&mut self, tables: &[TableIndex], now: Millis) {
        self.stop_idling(tables, now);
        for &table in tables {
            self.held.set(table, false);
        }
    }

    pub(super) fn came_free(&mut self, tables: &[TableIndex], now: Millis) {
        if self.held.is_empty() {
            return;
        }
        for &table in tables {
            if self.held.contains(table) {
                self.idle_since[usize::from(table)] = Some(now);
            }
        }
    }

    pub(super) fn stop_idling(&mut self, tables: &[TableIndex], now: Millis) {
        if self.held.is_empty() {
            return;
        }
        for &table in tables {
            if let Some(since) = self.idle_since[usize::from(table)].take()
                && since < now
            {
                self.idles.push(Idle {
                    table,
                    span: Span::new(since, now),
                });
            }
        }
    }

    pub(super) fn take_idles(&mut self) -> impl Iterator<Item = Idle> + '_ {
        self.idles.drain(..)
    }
}
