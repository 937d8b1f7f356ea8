//! Whether the tables that a row names are ones that the book would give its party.

use crate::floor::{Classes, Floor, TableSet};
use crate::guests::Listed;

/// Why the named tables do not suit the party, if they do not. They are the row's all the same.
pub(crate) fn misfit(floor: &Floor, classes: &mut Classes, row: &Listed) -> Option<String> {
    let named = &row.given.tables;
    if named.is_empty() {
        return None;
    }
    let mut only_those = TableSet::empty(floor.tables.len());
    for &table in named {
        only_those.set(table, true);
    }
    let class = classes.id(floor, &row.party, row.is_booked());
    let is_all_of_them = |setup| floor.members(setup).len() == named.len();
    if classes[class]
        .find_where(floor, &only_those, is_all_of_them)
        .is_some()
    {
        return None;
    }
    let tables = floor.ids(named).join("+");
    let is_kept = named.iter().any(|&table| floor.table(table).walk_ins_only);
    Some(if is_kept && row.is_booked() {
        format!("table {tables} is kept for walk-ins")
    } else {
        format!("table {tables} does not suit a party of {}", row.party.size)
    })
}
