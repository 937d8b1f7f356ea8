//! Splitting rows of tables, so that a change reaches only some of them.

use crate::error::{Error, Result, quote};
use crate::floor::LARGEST_PARTY;
use crate::scenario::edit::combinations;
use crate::scenario::file::{Node, ids_as_node};
use crate::scenario::tables::FloorTable;

/// More combinations than this would bury the file.
const MOST_KEPT: usize = 200;

/// What becomes of the joins that cross a cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joins {
    Kept,
    Lost,
}

/// Splits the rows wherever `cuts` says so of two neighbours' ids.
pub(super) fn split(
    document: &mut Node,
    tables: &[FloorTable],
    cuts: impl Fn(&str, &str) -> bool,
    joins: Joins,
) -> Result<()> {
    // From the last, so that the positions of the earlier rows hold.
    for row in tables.chunk_by(|one, next| one.row == next.row).rev() {
        let parts: Vec<&[FloorTable]> =
            row.chunk_by(|one, next| !cuts(&one.id, &next.id)).collect();
        if parts.len() == 1 {
            continue;
        }
        let position = row[0].row;
        let written = document.entry("tables").list_mut();
        let whole = written[position].clone();
        let parts = parts.iter().enumerate();
        written.splice(
            position..=position,
            parts.map(|(number, part)| part_of(&whole, part, number == 0)),
        );
        if joins == Joins::Kept {
            keep_joins(document, row, &cuts)?;
        }
    }
    Ok(())
}

fn part_of(whole: &Node, tables: &[FloorTable], is_first: bool) -> Node {
    let mut part = whole.clone();
    part.set("ids", ids_as_node(&ids_of(tables)));
    if !is_first {
        part.remove("name");
    }
    if whole.number_under("walk_ins_only").is_some() {
        let kept = tables.iter().filter(|table| table.walk_ins_only).count();
        part.set("walk_ins_only", kept as u32);
    }
    part
}

fn ids_of(tables: &[FloorTable]) -> Vec<String> {
    tables.iter().map(|table| table.id.clone()).collect()
}

/// Writes each run of neighbours that crosses a cut as a combination, for the same sizes of party.
fn keep_joins(
    document: &mut Node,
    row: &[FloorTable],
    cuts: impl Fn(&str, &str) -> bool,
) -> Result<()> {
    let model = &row[0];
    let gain = model.seats.saturating_sub(model.seats_lost);
    let mut seats = model.seats;
    let mut kept = 0;
    for length in 2..=row.len().min(model.join_max.into()) {
        let min_party = seats + 1;
        seats = (seats + gain).min(LARGEST_PARTY);
        if seats < min_party {
            break;
        }
        for run in row.windows(length) {
            if run.windows(2).any(|pair| cuts(&pair[0].id, &pair[1].id)) {
                combinations::add(
                    document,
                    &ids_of(run),
                    seats,
                    (length > 2).then_some(min_party),
                );
                kept += 1;
            }
        }
        if kept > MOST_KEPT {
            return Err(Error::bad_value(format!(
                "the row of table {} joins in too many ways to be split; change the whole row",
                quote(&model.id)
            )));
        }
    }
    Ok(())
}

/// A null takes the key away.
pub(super) fn set(row: &mut Node, key: &str, value: &serde_json::Value) {
    if value.is_null() {
        return row.remove(key);
    }
    row.set(key, Node::from_json(value));
    // A table that shrinks below its smallest party would take nobody.
    if let ("seats", Some(seats)) = (key, value.as_f64())
        && seats >= 1.0
        && row.number_under("min_party") > Some(seats)
    {
        row.set("min_party", seats);
    }
}
