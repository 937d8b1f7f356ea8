//! What every mix starts from, worked out once: today's rows and sections, and the order in which tables go.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::floor::{Floor, Join, Piece, Table, TableIndex, TableRow};

/// A row of today's floor that has tables.
pub(super) struct StockRow<'a> {
    /// Among the floor's rows.
    pub(super) position: usize,
    /// Its last table. The others have its size and rules, but may not be closed or kept for walk-ins as it is.
    pub(super) last: &'a Table,
    pub(super) count: usize,
    pub(super) join: Option<Join>,
    pub(super) is_all_for_walk_ins: bool,
    pub(super) is_all_kept: bool,
    pub(super) ends_in_kept_table: bool,
    pub(super) has_combinations: bool,
}

/// What a section asks of any table that stands in it.
pub(super) struct StockSection {
    /// The seats that mixes share out.
    pub(super) seats: i64,
    /// The kind that has the most seats.
    pub(super) kind: u16,
    /// The position of a row with its blocks, if all its tables are blocked alike, as when a patio opens late.
    pub(super) blocked: Option<usize>,
    /// Only if all its tables are for walk-ins.
    pub(super) walk_ins_only: bool,
}

pub(super) struct Stock<'a> {
    pub(super) floor: &'a Floor,
    /// By table.
    keeps: Vec<bool>,
    pub(super) rows: Vec<StockRow<'a>>,
    pub(super) sections: BTreeMap<u16, StockSection>,
    /// The tables of each size that are not kept, the first to go first.
    pub(super) leavers: BTreeMap<u16, Vec<TableIndex>>,
}

/// A table's turn to go. Fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TurnToGo {
    /// A combination or a block of its own would go with it.
    takes_a_rule: bool,
    /// How far its row has shrunk by then, so that rows shrink in step.
    share_gone: usize,
    table: Reverse<TableIndex>,
}

/// Fine enough to tell apart the tables of the longest row.
const WHOLE_ROW: usize = 1 << 16;

/// The middle of the share of `count` tables that the one at `position` makes up.
pub(super) fn share_at(position: usize, count: usize) -> usize {
    (2 * position + 1) * WHOLE_ROW / (2 * count)
}

impl<'a> Stock<'a> {
    pub(super) fn new(floor: &'a Floor, keeps: Vec<bool>) -> Self {
        let mut combined = vec![false; floor.tables.len()];
        for combination in &floor.combinations {
            for &table in floor.members(combination.setup) {
                combined[usize::from(table)] = true;
            }
        }
        let rows = rows_of(floor, &keeps, &combined);
        Self {
            floor,
            sections: sections_of(floor, &rows, &keeps),
            leavers: leavers(floor, &keeps, &combined),
            rows,
            keeps,
        }
    }

    pub(super) fn tables(&self, kept: bool) -> impl Iterator<Item = Piece<'_>> {
        let pieces = self.floor.pieces();
        pieces.filter(move |piece| self.keeps[usize::from(piece.tables.start)] == kept)
    }

    /// A shared table is no model for any other.
    pub(super) fn rows_of_size(&self, size: u16) -> impl Iterator<Item = &StockRow<'a>> {
        self.rows
            .iter()
            .filter(move |row| row.last.seats == size && !row.last.is_seat())
    }
}

fn rows_of<'a>(floor: &'a Floor, keeps: &[bool], combined: &[bool]) -> Vec<StockRow<'a>> {
    let mut rows = Vec::new();
    for (position, row) in floor.rows.iter().enumerate() {
        let tables = usize::from(row.tables.start)..usize::from(row.tables.end);
        let Some(last) = tables.clone().next_back() else {
            continue;
        };
        rows.push(StockRow {
            position,
            last: &floor.tables[last],
            count: tables.len(),
            join: row.join,
            is_all_for_walk_ins: floor.tables[tables.start].walk_ins_only,
            is_all_kept: !keeps[tables.clone()].contains(&false),
            ends_in_kept_table: keeps[last],
            has_combinations: combined[tables].contains(&true),
        });
    }
    rows
}

fn sections_of(
    floor: &Floor,
    rows: &[StockRow<'_>],
    keeps: &[bool],
) -> BTreeMap<u16, StockSection> {
    // Where nothing can be replaced, new tables follow the whole floor.
    let keeps_all = !keeps.contains(&false);
    let mut seats_by_kind: BTreeMap<u16, BTreeMap<u16, i64>> = BTreeMap::new();
    for (table, &is_kept) in floor.tables.iter().zip(keeps) {
        if !table.is_closed && (keeps_all || !is_kept) {
            let kinds = seats_by_kind.entry(table.section).or_default();
            *kinds.entry(table.kind).or_default() += i64::from(table.seats);
        }
    }
    let mut sections = BTreeMap::new();
    for (name, kinds) in seats_by_kind {
        let own: Vec<&StockRow<'_>> = rows.iter().filter(|row| row.last.section == name).collect();
        let first = own[0];
        let blocks = &first.last.blocked;
        let is_blocked = !blocks.is_empty() && own.iter().all(|row| row.last.blocked == *blocks);
        let is_for_walk_ins = own.iter().all(|row| row.is_all_for_walk_ins);
        let commonest = kinds.iter().min_by_key(|&(_, &seats)| Reverse(seats));
        let section = StockSection {
            seats: kinds.values().sum(),
            kind: commonest.map_or(first.last.kind, |(&kind, _)| kind),
            blocked: is_blocked.then_some(first.position),
            walk_ins_only: is_for_walk_ins,
        };
        sections.insert(name, section);
    }
    sections
}

fn leavers(floor: &Floor, keeps: &[bool], combined: &[bool]) -> BTreeMap<u16, Vec<TableIndex>> {
    let is_pinned = |table: TableIndex| keeps[usize::from(table)] || combined[usize::from(table)];
    let mut turns = Vec::new();
    for row in &floor.rows {
        let mut order = ends_first(row, is_pinned);
        order.retain(|&table| !keeps[usize::from(table)]);
        order.sort_by_key(|&table| combined[usize::from(table)]);
        for (position, &table) in order.iter().enumerate() {
            let has_own_block = row.tables.len() == 1 && !floor.table(table).blocked.is_empty();
            turns.push(TurnToGo {
                takes_a_rule: combined[usize::from(table)] || has_own_block,
                share_gone: share_at(position, order.len()),
                table: Reverse(table),
            });
        }
    }
    turns.sort();
    let mut leavers: BTreeMap<u16, Vec<TableIndex>> = BTreeMap::new();
    for turn in turns {
        let Reverse(table) = turn.table;
        leavers
            .entry(floor.table(table).seats)
            .or_default()
            .push(table);
    }
    leavers
}

/// A row's tables from its end and then from its start, as far as a pinned one, so that it stays in one piece for as
/// long as it can. Those between come last.
fn ends_first(row: &TableRow, is_pinned: impl Fn(TableIndex) -> bool) -> Vec<TableIndex> {
    let mut rest = row.tables.clone();
    let mut order = Vec::new();
    while !rest.is_empty() && !is_pinned(rest.end - 1) {
        order.extend(rest.next_back());
    }
    while !rest.is_empty() && !is_pinned(rest.start) {
        order.extend(rest.next());
    }
    order.extend(rest.rev());
    order
}
