//! Who has each table when. Unlike a book, it can hold a clash.

use std::collections::BTreeMap;

use super::Problem;
use super::setups::name;
use crate::floor::{SharedTable, TableIndex};
use crate::scenario::Service;
use crate::time::{Millis, Span};

/// A broken rule, before it is given its place in a file.
pub(super) struct Finding {
    pub(super) rule: &'static str,
    pub(super) message: String,
}

impl Finding {
    pub(super) fn at(self, origin: usize, line: usize) -> Problem {
        Problem {
            origin,
            line,
            rule: self.rule,
            message: self.message,
        }
    }
}

/// A table taken by the party of a line, or by a block.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub(super) table: TableIndex,
    pub(super) span: Span,
    /// `None` for a block.
    line: Option<usize>,
}

/// The line tells apart two parties that take a table at the same instant.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    start: Millis,
    line: usize,
}

impl Entry {
    /// Sorts before every other entry that starts then.
    fn first_at(start: Millis) -> Self {
        Self { start, line: 0 }
    }
}

pub(super) struct Ledger<'a> {
    service: &'a Service,
    /// For each table, when each of its entries ends.
    uses: Vec<BTreeMap<Entry, Millis>>,
    /// The longest entry, which bounds how far back a search need look.
    longest: Millis,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(service: &'a Service) -> Self {
        Self {
            service,
            uses: vec![BTreeMap::new(); service.floor.tables.len()],
            longest: Millis::ZERO,
        }
    }

    pub(super) fn enter(&mut self, tables: &[TableIndex], span: Span, line: usize) {
        self.longest = self.longest.max(span.end - span.start);
        let entry = Entry {
            start: span.start,
            line,
        };
        for &table in tables {
            self.uses[usize::from(table)].insert(entry, span.end);
        }
    }

    /// Another party on one of `tables` during `span`.
    pub(super) fn party_during(&self, tables: &[TableIndex], span: Span) -> Option<Use> {
        let nearby = Entry::first_at(span.start - self.longest)..Entry::first_at(span.end);
        for &table in tables {
            let uses = &self.uses[usize::from(table)];
            for (entry, &end) in uses.range(nearby.clone()).rev() {
                let theirs = Span::new(entry.start, end);
                if theirs.overlaps(span) {
                    return Some(Use {
                        table,
                        span: theirs,
                        line: Some(entry.line),
                    });
                }
            }
        }
        None
    }

    /// A block on one of `tables` during `span`.
    pub(super) fn block_during(&self, tables: &[TableIndex], span: Span) -> Option<Use> {
        for &table in tables {
            for &block in &self.service.floor.table(table).blocked {
                if block.overlaps(span) {
                    return Some(Use {
                        table,
                        span: block,
                        line: None,
                    });
                }
            }
        }
        None
    }

    pub(super) fn obstacle(&self, tables: &[TableIndex], span: Span) -> Option<Use> {
        self.party_during(tables, span)
            .or_else(|| self.block_during(tables, span))
    }

    /// The first `size` seats of the shortest stretch that is clear during `span` and has so many.
    pub(super) fn place_at(
        &self,
        shared: &SharedTable,
        size: u16,
        span: Span,
    ) -> Option<Vec<TableIndex>> {
        let seats: Vec<TableIndex> = shared.seats.clone().collect();
        let stretches = seats.split(|&seat| self.obstacle(&[seat], span).is_some());
        let fitting = stretches.filter(|stretch| stretch.len() >= size.into());
        let shortest = fitting.min_by_key(|stretch| stretch.len())?;
        Some(shortest[..size.into()].to_vec())
    }

    /// The rule that `span` breaks by running into `other`, and a sentence. `holder` names the party of a number.
    pub(super) fn describe(
        &self,
        span: Span,
        other: Use,
        holder: &dyn Fn(usize) -> String,
    ) -> Finding {
        let floor = &self.service.floor;
        let (hours, reset) = (self.service.hours, self.service.timing.reset);
        let table = name(floor, &[other.table]);
        let ours = hours.range(span);
        let theirs = hours.range(other.span);
        let resets = if reset > Millis::ZERO {
            ", resets included"
        } else {
            ""
        };
        match other.line {
            Some(line) => Finding {
                rule: "double-booked",
                message: format!(
                    "{table} is double-booked: this party needs it {ours}, \
                     and {} has it {theirs}{resets}",
                    holder(line)
                ),
            },
            None => Finding {
                rule: "blocked",
                message: format!(
                    "{table} is blocked {theirs}, and this party needs it {ours}{resets}"
                ),
            },
        }
    }
}
