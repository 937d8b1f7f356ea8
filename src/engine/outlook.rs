//! When the host expects each table back, going by planned stays.

use crate::floor::{TableIndex, TableSet};
use crate::time::Millis;

/// The host expects an overdue table to come free in this time.
const OVERDUE: Millis = Millis::minutes(10);

#[derive(Debug)]
pub(super) struct Outlook {
    /// By table: when its party and reset are planned to be over. `None` while it is free.
    due_back: Vec<Option<Millis>>,
    in_use: TableSet,
    /// For the few coming times that have been asked about, the tables due back only after each.
    later_than: Vec<(Millis, TableSet)>,
    /// How many of those are current; the rest are kept for their memory.
    current: usize,
}

impl Outlook {
    pub(super) fn new(tables: usize) -> Self {
        Self {
            due_back: vec![None; tables],
            in_use: TableSet::empty(tables),
            later_than: Vec::new(),
            current: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.due_back.fill(None);
        self.in_use.clear();
        self.current = 0;
    }

    pub(super) fn set(&mut self, table: TableIndex, due_back: Option<Millis>) {
        self.due_back[usize::from(table)] = due_back;
        self.in_use.set(table, due_back.is_some());
        self.later_than[..self.current]
            .iter_mut()
            .for_each(|(time, tables)| tables.set(table, due_back > Some(*time)));
    }

    #[inline]
    pub(super) fn expected_free(&self, table: TableIndex, now: Millis) -> Millis {
        self.due_back[usize::from(table)].map_or(now, |due_back| {
            if due_back > now {
                due_back
            } else {
                now + OVERDUE
            }
        })
    }

    /// The tables that are not expected to be free at `time`. Overdue ones may be missing.
    #[inline]
    pub(super) fn not_back_by(&mut self, time: Millis, now: Millis) -> &TableSet {
        if time <= now {
            return &self.in_use;
        }
        let known = self.later_than[..self.current]
            .iter()
            .position(|(known, _)| *known == time);
        let position = known.unwrap_or_else(|| self.look_ahead(time, now));
        &self.later_than[position].1
    }

    fn look_ahead(&mut self, time: Millis, now: Millis) -> usize {
        let position = self.later_than[..self.current]
            .iter()
            .position(|(known, _)| *known <= now)
            .unwrap_or(self.current);
        if position == self.later_than.len() {
            self.later_than
                .push((time, TableSet::empty(self.due_back.len())));
        }
        self.current = self.current.max(position + 1);
        let (known, tables) = &mut self.later_than[position];
        *known = time;
        self.due_back
            .iter()
            .zip(0..)
            .for_each(|(due_back, table)| tables.set(table, *due_back > Some(time)));
        position
    }
}
