//! Whether an unread column ties rows together, as an order's id does its item lines or its split checks.

use rustc_hash::FxHashMap;

use super::vocabulary::Concept;
use super::{Column, Columns};
use crate::read::model::Field;
use crate::read::values::{Stamp, unanimous, whole};

const ROWS_TRIED: usize = 5000;
/// Fewer repeats than one for this many values may be chance.
const FEW_REPEATS: usize = 50;
/// One repeat in this many may be of a party that moved or grew.
const FEW_STRAYS: usize = 10;
/// A value that has more rows than this in a day is a terminal's or a server's.
const MOST_LINES: usize = 40;
/// Shorter values come again by chance, as a table's number does.
const SHORTEST_ID: usize = 3;

/// Where the values of a column come again within a day.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeats {
    Nowhere,
    WithinParties,
}

/// `None` unless the sheet lacks the ids of its orders, and the column's values behave as those would.
pub(super) fn id_repeats(columns: &Columns<'_>, position: usize) -> Option<Repeats> {
    if !could_hold_ids(columns, position) {
        return None;
    }
    let start = *columns.start_fields().first()?;
    let sample = &columns.all[position].sample;
    let has_long_values = sample.mostly(|cell| cell.len() >= SHORTEST_ID);
    let mut first_rows = FxHashMap::default();
    let mut repeats = 0;
    let mut strays = 0;
    for row in columns.sheet.body().take(ROWS_TRIED) {
        if row.cell(position).is_empty() {
            continue;
        }
        let day_in = |field| Stamp::day_in(columns.cell(row, field));
        let first = *first_rows
            .entry((row.cell(position), day_in(Field::Date).or(day_in(start))))
            .or_insert(row);
        if first.line == row.line {
            continue;
        }
        let is_same = |field| columns.cell(row, field) == columns.cell(first, field);
        let is_same_party = if columns.has_values(Field::Tables) {
            is_same(Field::Tables) && (has_long_values || is_same(start))
        } else {
            is_same(Field::Size) && (has_long_values || is_same(start))
        };
        if is_same_party {
            repeats += 1;
        } else {
            strays += 1;
        }
    }
    let values = first_rows.len();
    if strays * FEW_STRAYS > repeats || repeats > MOST_LINES * values {
        None
    } else if values > 1 && repeats * FEW_REPEATS >= values {
        Some(Repeats::WithinParties)
    } else {
        (!columns.has(Field::Id) && has_long_values).then_some(Repeats::Nowhere)
    }
}

fn could_hold_ids(columns: &Columns<'_>, position: usize) -> bool {
    let Column { header, sample } = &columns.all[position];
    let has_better =
        columns.has(Field::Id) && !columns.speaks_of(Field::Id, &[Concept::Check, Concept::Bill]);
    let is_other_thing = header.has_any(&[
        Concept::Guest,
        Concept::Item,
        Concept::Table,
        Concept::Amount,
        Concept::Total,
    ]);
    !has_better
        && !is_other_thing
        && sample.has_ids()
        && sample.has_digits()
        && !sample.has_money_marks()
        && !sample.has_spoiled_ids()
        && !goes_by_the_head(columns, position)
}

/// As a deposit does, which comes again with every party of that size.
fn goes_by_the_head(columns: &Columns<'_>, position: usize) -> bool {
    let rates = columns.sheet.body().take(ROWS_TRIED).filter_map(|row| {
        let size = whole(columns.cell(row, Field::Size))?;
        whole(row.cell(position))?.checked_div(size)
    });
    unanimous(rates).is_some()
}
