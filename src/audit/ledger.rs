//! Who has each table when. Unlike a book, it can hold a clash.

use std::collections::BTreeMap;

use super::setups::name;
use crate::floor::TableIndex;
use crate::scenario::{Scenario, Service};
use crate::time::{Millis, Span};

/// A table taken by the party of a line, or by a block.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) table: TableIndex,
    pub(super) span: Span,
    line: Option<usize>,
}

pub(super) struct Ledger<'a> {
    scenario: &'a Scenario,
    /// By table: start and line to end.
    uses: Vec<BTreeMap<(Millis, usize), Millis>>,
    longest: Millis,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        Self {
            scenario,
            uses: vec![BTreeMap::new(); scenario.floor.tables.len()],
            longest: Millis::ZERO,
        }
    }

    pub(super) fn enter(&mut self, tables: &[TableIndex], span: Span, line: usize) {
        self.longest = self.longest.max(span.end - span.start);
        tables.iter().for_each(|&table| {
            _ = self.uses[usize::from(table)].insert((span.start, line), span.end)
        });
    }

    /// Another party on one of `tables` during `span`.
    pub(super) fn party_during(&self, tables: &[TableIndex], span: Span) -> Option<Use> {
        tables.iter().find_map(|&table| {
            let nearby = self.uses[usize::from(table)]
                .range((span.start - self.longest, 0)..(span.end, 0))
                .rev();
            let mut uses = nearby.map(|(&(start, line), &end)| Use {
                table,
                span: Span::new(start, end),
                line: Some(line),
            });
            uses.find(|other| other.span.overlaps(span))
        })
    }

    pub(super) fn block_during(&self, tables: &[TableIndex], span: Span) -> Option<Use> {
        tables.iter().find_map(|&table| {
            let block = self
                .scenario
                .floor
                .table(table)
                .blocked
                .iter()
                .find(|block| block.overlaps(span))?;
            Some(Use {
                table,
                span: *block,
                line: None,
            })
        })
    }

    pub(super) fn obstacle(&self, tables: &[TableIndex], span: Span) -> Option<Use> {
        self.party_during(tables, span)
            .or_else(|| self.block_during(tables, span))
    }

    /// The rule that `span` breaks by running into `other`, and a sentence. `holder` names the party of a number.
    pub(super) fn describe(
        &self,
        span: Span,
        other: Use,
        holder: &dyn Fn(usize) -> String,
    ) -> (&'static str, String) {
        let floor = &self.scenario.floor;
        let Service { hours, reset, .. } = &self.scenario.service;
        let (table, ours, theirs) = (
            name(floor, &[other.table]),
            hours.range(span),
            hours.range(other.span),
        );
        let resets = if *reset > Millis::ZERO {
            ", resets included"
        } else {
            ""
        };
        match other.line {
            Some(line) => (
                "double-booked",
                format!(
                    "{table} is double-booked: this party needs it {ours}, and {} has it {theirs}{resets}",
                    holder(line)
                ),
            ),
            None => (
                "blocked",
                format!("{table} is blocked {theirs}, and this party needs it {ours}{resets}"),
            ),
        }
    }
}
