//! A scenario's tables, as callers see them.

use std::ops::Range;

use serde::Serialize;

use super::file::Node;
use super::{Scenario, Service};
use crate::floor::Floor;
use crate::time::Span;

/// One table of a scenario's floor, with every default filled in.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FloorTable {
    /// What records and answers call it.
    pub id: String,
    /// The guests that it has room for, when it is not joined.
    pub seats: u16,
    /// The smallest party that it takes alone.
    pub min_party: u16,
    /// Its part of the room, such as `main`.
    pub section: String,
    /// Such as `table` or `booth`.
    pub kind: String,
    /// The position of its `[[tables]]` row, from 0, as in the key `tables.0.seats`.
    pub row: usize,
    /// The name of that row, if it has one.
    pub row_name: Option<String>,
    /// The most neighbours of the row, itself among them, that may be pushed together. It is 1 if they never are.
    pub join_max: u16,
    /// The seats lost at each joint.
    pub seats_lost: u16,
    /// Whether the book may not use it.
    pub walk_ins_only: bool,
    /// When it is out of use, in minutes after opening and in time order.
    pub blocked: Vec<Range<f64>>,
    /// The largest party that it takes alone, joined or combined, if there is a limit.
    pub max_party: Option<u16>,
    /// Whether strangers sit side by side at it. Records then name its seats, as in `Bar:3-5`.
    pub shared: bool,
    /// Whether the scenario's `closed` puts it out of use.
    pub closed: bool,
}

impl FloorTable {
    pub(crate) fn is_a_counter(&self) -> bool {
        self.shared || self.kind.eq_ignore_ascii_case("counter")
    }
}

impl Scenario {
    /// Every table, in the order written. Neighbours in a row are neighbours on the floor.
    pub fn tables(&self) -> Vec<FloorTable> {
        floor_tables(&self.floor, &self.document)
    }
}

impl Service {
    pub(crate) fn tables(&self) -> Vec<FloorTable> {
        floor_tables(&self.floor, &self.document)
    }
}

pub(super) fn floor_tables(floor: &Floor, document: &Node) -> Vec<FloorTable> {
    let written = document.rows("tables");
    let in_minutes = |span: &Span| span.start.as_minutes()..span.end.as_minutes();
    let mut tables = Vec::with_capacity(floor.tables.len());
    for (position, (row, node)) in floor.rows.iter().zip(written).enumerate() {
        for piece in floor.pieces_in(row) {
            let table = piece.first;
            tables.push(FloorTable {
                id: piece.id.to_owned(),
                seats: piece.seats,
                min_party: table.min_party,
                section: floor.sections.word(Some(table.section)).to_owned(),
                kind: floor.kinds.word(Some(table.kind)).to_owned(),
                row: position,
                row_name: node.word_under("name"),
                join_max: row.join.map_or(1, |join| join.max),
                seats_lost: row.join.map_or(0, |join| join.seats_lost),
                walk_ins_only: table.walk_ins_only,
                blocked: table.blocked.iter().map(in_minutes).collect(),
                max_party: table.max_party,
                shared: piece.is_shared(),
                closed: table.is_closed,
            });
        }
    }
    tables
}
