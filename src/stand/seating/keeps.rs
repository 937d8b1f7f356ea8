//! The scenario's keep rules: which free tables a small walk-in party must leave for a larger one.

use super::Search;
use crate::floor::{Setup, TableBits};
use crate::policy::Waiter;
use crate::scenario::Keep;

impl<const W: usize> Search<'_, W> {
    /// The rules that apply to the party now, each with its tables.
    fn keep_rules(&self, waiter: &Waiter) -> impl Iterator<Item = &(Keep, TableBits<W>)> {
        let now = self.stand.now;
        self.tables.kept.iter().filter(move |(rule, _)| {
            let has_waited_long = rule
                .unless_waited
                .is_some_and(|long| now - waiter.since >= long);
            !waiter.is_booked && waiter.size < rule.smallest && now < rule.until && !has_waited_long
        })
    }

    /// How many of a rule's `tables` a party that it applies to may take.
    fn spare(&self, rule: &Keep, tables: TableBits<W>) -> usize {
        let (floor, now) = (self.stand.floor(), self.stand.now);
        let mut free = tables & self.tables.timetable.free();
        if floor.has_blocks_after(now) {
            free.retain(|table| {
                let mut blocks = floor.table(table).blocked.iter();
                !blocks.any(|block| (block.start..block.end).contains(&now))
            });
        }
        free.count().saturating_sub(rule.last.into())
    }

    /// The tables of which the party may take none.
    #[inline(never)]
    pub(super) fn none_to_spare(&self, waiter: &Waiter) -> TableBits<W> {
        let mut kept = TableBits::EMPTY;
        for (rule, tables) in self.keep_rules(waiter) {
            if self.spare(rule, *tables) == 0 {
                kept |= *tables;
            }
        }
        kept
    }

    /// Of a setup that has none of [those](Self::none_to_spare).
    #[inline(never)]
    pub(super) fn leaves_enough(&self, waiter: &Waiter, setup: Setup) -> bool {
        let taken = || TableBits::of(self.stand.floor(), setup);
        let mut rules = self.keep_rules(waiter);
        setup.count() == 1
            || rules.all(|(rule, tables)| (taken() & *tables).count() <= self.spare(rule, *tables))
    }

    /// The tables of each rule that applies to the party. They are neither held for it nor claimed by it.
    pub(super) fn kept_from(&self, waiter: &Waiter) -> TableBits<W> {
        self.keep_rules(waiter)
            .fold(TableBits::EMPTY, |kept, (_, tables)| kept | *tables)
    }
}
