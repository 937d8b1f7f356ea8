//! Whether the tables that a row names are ones that the book would give its party.

use crate::floor::{Classes, Floor, Setup, TableSet};
use crate::guests::Listed;

/// That the row names a closed table, if it does. The book then takes it to name none.
pub(crate) fn closure(floor: &Floor, row: &Listed) -> Option<String> {
    let closed = floor.first_closed(&row.given.tables)?;
    Some(format!("table {} is closed", closed.id))
}

/// Whether `given` is what the row asks for, as any tables are if it names none.
pub(crate) fn is_as_named(floor: &Floor, row: &Listed, given: Setup) -> bool {
    let named = &row.given.tables;
    match floor.anywhere_at(named, row.party.size) {
        Some(shared) => shared.seats.contains(&floor.first_member(given)),
        None => named.is_empty() || named == floor.members(given),
    }
}

/// Why the named tables do not suit the party, if they do not. They are the row's all the same.
pub(crate) fn misfit(floor: &Floor, classes: &mut Classes, row: &Listed) -> Option<String> {
    let named = &row.given.tables;
    if named.is_empty() {
        return None;
    }
    let mut only_those = TableSet::EMPTY;
    for &table in named {
        only_those.set(table, true);
    }
    let class = classes.id(floor, &row.party, row.is_booked());

    if classes[class]
        .find_where(floor, &only_those, |setup| is_as_named(floor, row, setup))
        .is_some()
    {
        return None;
    }
    let tables = match floor.anywhere_at(named, row.party.size) {
        Some(shared) => shared.id.clone(),
        None => floor.names(named).join("+"),
    };
    if let Some(most) = floor.max_party(named).filter(|&most| row.party.size > most) {
        return Some(format!("table {tables} takes no party of more than {most}"));
    }
    let is_kept = named.iter().any(|&table| floor.table(table).walk_ins_only);
    Some(if is_kept && row.is_booked() {
        format!("table {tables} is kept for walk-ins")
    } else {
        format!("table {tables} does not suit a party of {}", row.party.size)
    })
}
