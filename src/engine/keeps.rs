//! The scenario's keep rules during a service: which free tables a small walk-in party must leave for a larger one.

use crate::floor::{Floor, Setup, TableIndex, TableSet};
use crate::policy::Waiter;
use crate::scenario::{Keep, Service};
use crate::time::Millis;

#[derive(Clone, Debug)]
struct Rule {
    terms: Keep,
    tables: Vec<TableIndex>,
    /// How many of them the party that was last asked about may take.
    spare: usize,
}

impl Rule {
    fn binds(&self, waiter: &Waiter, now: Millis) -> bool {
        let terms = &self.terms;
        let has_waited = |long: Millis| now - waiter.since >= long;
        waiter.booking.is_none()
            && waiter.size < terms.smallest
            && now < terms.until
            && !terms.unless_waited.is_some_and(has_waited)
    }

    fn take_out(&self, tables: &mut TableSet) {
        for &table in &self.tables {
            tables.set(table, false);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Keeps<'s> {
    floor: &'s Floor,
    rules: Vec<Rule>,
}

impl<'s> Keeps<'s> {
    pub(super) fn new(service: &'s Service) -> Self {
        let floor = &service.floor;
        let mut rules = Vec::new();
        for &terms in &service.rules.keep {
            let all = 0..floor.tables.len() as TableIndex;
            rules.push(Rule {
                terms,
                tables: all
                    .filter(|&table| terms.covers(floor.table(table)))
                    .collect(),
                spare: usize::MAX,
            });
        }
        Self { floor, rules }
    }

    #[inline]
    pub(super) fn are_none(&self) -> bool {
        self.rules.is_empty()
    }

    /// Works out how many tables of each size the party may take, and takes out of `open` those of which it may take none.
    #[inline(never)]
    pub(super) fn narrow(
        &mut self,
        waiter: &Waiter,
        now: Millis,
        free: &TableSet,
        open: &mut TableSet,
    ) {
        let is_free = |&&table: &&TableIndex| {
            let mut blocks = self.floor.table(table).blocked.iter();
            free.contains(table) && !blocks.any(|block| (block.start..block.end).contains(&now))
        };
        for rule in &mut self.rules {
            rule.spare = usize::MAX;
            if rule.binds(waiter, now) {
                let count = rule.tables.iter().filter(is_free).count();
                rule.spare = count.saturating_sub(rule.terms.last.into());
            }
            if rule.spare == 0 {
                rule.take_out(open);
            }
        }
    }

    /// Whether that party may have a setup within what [`narrow`](Self::narrow) left it.
    #[inline]
    pub(super) fn can_spare(&self, setup: Setup) -> bool {
        let within = |rule: &Rule| {
            let tables = self.floor.members(setup).iter();
            let taken = tables.filter(|&&table| rule.terms.covers(self.floor.table(table)));
            taken.count() <= rule.spare
        };
        setup.count() == 1 || self.rules.iter().all(within)
    }

    /// Takes out the tables of each rule that binds the party. They are neither held for it nor claimed by it.
    pub(super) fn take_out_all(&self, waiter: &Waiter, now: Millis, tables: &mut TableSet) {
        for rule in self.rules.iter().filter(|rule| rule.binds(waiter, now)) {
            rule.take_out(tables);
        }
    }
}
