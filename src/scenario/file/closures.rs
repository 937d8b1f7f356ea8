//! The rows of `sometimes_closed`.

use super::cursor::Cursor;
use super::parts;
use crate::floor::{Closure, Floor, MOST_CLOSURES};
use crate::scenario::keys;

/// Those of a scenario, or of a row of its shifts.
pub(super) fn rows_of(part: Cursor<'_>) -> Vec<Cursor<'_>> {
    match part.get("sometimes_closed") {
        Some(field) => field.list("a list such as [{ tables = \"11-14\", share = 0.5 }]"),
        None => Vec::new(),
    }
}

/// `floor` has its `closed` already.
pub(super) fn read(root: Cursor<'_>, floor: &Floor) -> Vec<Closure> {
    let rows = rows_of(root);
    if let Some(one_too_many) = rows.get(MOST_CLOSURES) {
        one_too_many.complain(format!(
            "sometimes_closed may have {MOST_CLOSURES} groups at most for one service, found {}",
            rows.len()
        ));
        return Vec::new();
    }
    let mut closures = Vec::new();
    let mut is_ever_open = Vec::from_iter(floor.tables.iter().map(|table| !table.is_closed));
    for row in rows {
        let Some(closure) = read_row(row, floor) else {
            continue;
        };
        if closure.share == 1.0 && is_ever_open.contains(&true) {
            for &table in &closure.tables {
                is_ever_open[usize::from(table)] = false;
            }
            if !is_ever_open.contains(&true) {
                row.complain(
                    "with this group of sometimes_closed, every table is always closed; leave at least one open",
                );
            }
        }
        closures.push(closure);
    }
    closures
}

fn read_row(row: Cursor<'_>, floor: &Floor) -> Option<Closure> {
    let row = row.called("a group of sometimes_closed");
    row.table(keys::CLOSURE)?;
    let tables = row.need("tables");
    let tables = tables.map(|tables| parts::tables_in(tables, floor));
    let share = row.need("share").and_then(Cursor::share);
    Some(Closure {
        tables: tables?,
        share: share?,
    })
}
