//! How long held tables stand empty.

use rustc_hash::FxHashMap;

use super::monitor::Monitor;
use super::record::Idle;
use crate::floor::{Setup, TableIndex};
use crate::policy::PartyId;
use crate::stand::Stand;
use crate::time::{Millis, Span};

#[derive(Clone, Copy, PartialEq)]
enum Held {
    No,
    InUse,
    IdleSince(Millis),
}

/// It is told of each step once the stand has taken it.
#[derive(Clone)]
pub(super) struct Idles {
    by_table: Vec<Held>,
    holds: FxHashMap<PartyId, Setup>,
}

impl Idles {
    pub(super) fn new(tables: usize) -> Self {
        Self {
            by_table: vec![Held::No; tables],
            holds: FxHashMap::default(),
        }
    }

    pub(super) fn clear(&mut self) {
        if !self.holds.is_empty() {
            *self = Self::new(self.by_table.len());
        }
    }

    pub(super) fn hold_began(&mut self, stand: &Stand, party: PartyId, setup: Setup) {
        self.holds.insert(party, setup);
        for &table in stand.floor().members(setup) {
            self.by_table[usize::from(table)] = match stand.is_free(table) {
                true => Held::IdleSince(stand.time()),
                false => Held::InUse,
            };
        }
    }

    #[inline]
    pub(super) fn cleared(&mut self, stand: &Stand, party: PartyId) {
        if self.holds.is_empty() {
            return;
        }
        for &table in stand.floor().members(stand.entry(party).tables) {
            let held = &mut self.by_table[usize::from(table)];
            if *held == Held::InUse {
                *held = Held::IdleSince(stand.time());
            }
        }
    }

    /// The party has sat down or gone. A booked one may have taken tables that are held for another.
    #[inline]
    pub(super) fn wait_ended(&mut self, stand: &Stand, party: PartyId, monitor: &mut impl Monitor) {
        if self.holds.is_empty() {
            return;
        }
        let floor = stand.floor();
        for &table in floor.members(stand.entry(party).tables) {
            if self.by_table[usize::from(table)] != Held::No {
                self.set(table, Held::InUse, stand.time(), monitor);
            }
        }
        for &table in floor.members(self.holds.remove(&party).unwrap_or(Setup::NONE)) {
            self.set(table, Held::No, stand.time(), monitor);
        }
    }

    fn set(&mut self, table: TableIndex, held: Held, now: Millis, monitor: &mut impl Monitor) {
        let before = std::mem::replace(&mut self.by_table[usize::from(table)], held);
        if let Held::IdleSince(since) = before
            && since < now
        {
            monitor.idle(Idle {
                table,
                span: Span::new(since, now),
            });
        }
    }
}
