//! Keeping `[[combinations]]` true to the tables that they name.

use rustc_hash::FxHashSet;

use crate::scenario::Written;
use crate::scenario::file::{Node, Value, ids_under, renamed};
use crate::scenario::tables::FloorTable;

const KEY: &str = "combinations";

/// A combination may spell an id in another letter case than its row does. This gives it the row's.
pub(super) fn respell(document: &mut Node, tables: &[FloorTable]) {
    for row in document.rows_mut(KEY) {
        let written = ids_under(row, "tables");
        let mut ids = written.clone();
        for id in &mut ids {
            let lowercase = id.to_lowercase();
            if let Some(table) = tables
                .iter()
                .find(|table| table.id.to_lowercase() == lowercase)
            {
                id.clone_from(&table.id);
            }
        }
        if ids != written {
            row.set("tables", ids);
        }
    }
}

pub(super) fn add(document: &mut Node, ids: &[String], seats: u16, min_party: Option<u16>) {
    let row = Written::table()
        .with("tables", ids.to_vec())
        .with("seats", seats)
        .with_some("min_party", min_party);
    document.entry(KEY).list_mut().push(row.into());
}

/// Removes those that have any of these tables, in any letter case.
pub(super) fn remove_of(document: &mut Node, tables: &[String]) {
    let tables: FxHashSet<String> = tables.iter().map(|id| id.to_lowercase()).collect();
    remove_if(document, |members| {
        members.iter().any(|id| tables.contains(&id.to_lowercase()))
    });
}

/// The key goes with its last row.
pub(super) fn remove_if(document: &mut Node, is_gone: impl Fn(&[String]) -> bool) {
    if let Some(combinations) = document.get_mut(KEY)
        && let Value::List(rows) = &mut combinations.value
    {
        rows.retain(|row| !is_gone(&ids_under(row, "tables")));
        if rows.is_empty() {
            document.remove(KEY);
        }
    }
}

pub(super) fn rename(document: &mut Node, from: &str, to: &str) {
    for row in document.rows_mut(KEY) {
        let ids = ids_under(row, "tables");
        if ids.iter().any(|id| id == from) {
            row.set("tables", renamed(ids, from, to));
        }
    }
}

/// The `resized` among `tables` now have `seats`, and their combinations gain or lose as many.
pub(super) fn resize(document: &mut Node, tables: &[FloorTable], resized: &[String], seats: f64) {
    let mut useless = Vec::new();
    for row in document.rows_mut(KEY) {
        let ids = ids_under(row, "tables");
        let mut gain = 0.0;
        let mut largest = 0.0_f64;
        for table in tables.iter().filter(|table| ids.contains(&table.id)) {
            let before = f64::from(table.seats);
            let after = if resized.contains(&table.id) {
                seats
            } else {
                before
            };
            gain += after - before;
            largest = largest.max(after);
        }
        if gain == 0.0 {
            continue;
        }
        for key in ["seats", "min_party"] {
            if let Some(before) = row.number_under(key) {
                row.set(key, (before + gain).max(1.0));
            }
        }
        if row.number_under("seats") <= Some(largest) {
            useless.push(ids);
        }
    }
    remove_if(document, |ids| useless.iter().any(|gone| gone == ids));
}

#[cfg(test)]
mod tests {
    use crate::scenario::{FloorEdit, Scenario};

    #[test]
    fn a_combination_goes_with_its_table_however_that_is_taken_out() {
        let text = r#"
version = 1
service = { opens = "18:00", last_arrival = "22:00" }
parties = [{ size = 2, stay = 60 }]
tables = [{ ids = "B1-B2", seats = 4 }]
combinations = [{ tables = ["b1", "b2"], seats = 8 }]
"#;
        let room = Scenario::from_toml("room", text).unwrap();
        let shortened = room.with(["tables.0.count=1"]).unwrap();
        assert_eq!(shortened.get("combinations"), None);
        let redrawn = room.with_floor_edit(&FloorEdit::Remove { id: "B2".into() });
        assert_eq!(redrawn.unwrap().get("combinations"), None);
    }
}
