//! Keeping `[[combinations]]` true to the tables that they name.

use super::renamed;
use crate::scenario::ids::ids_under;
use crate::scenario::{FloorTable, Node};

fn rows(document: &mut Node) -> &mut [Node] {
    document
        .get_mut("combinations")
        .map_or(&mut [], Node::items_mut)
}

fn as_node(ids: &[String]) -> Node {
    Node::list(ids.iter().map(Node::text))
}

/// A combination may spell an id in another letter case than its row does. This gives it the row's.
pub(super) fn respell(document: &mut Node, tables: &[FloorTable]) {
    for row in rows(document) {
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
            row.set("tables", as_node(&ids));
        }
    }
}

pub(super) fn add(document: &mut Node, ids: &[String], seats: u16, min_party: Option<u16>) {
    let mut row = Node::table([("tables", as_node(ids)), ("seats", Node::number(seats))]);
    if let Some(least) = min_party {
        row.set("min_party", Node::number(least));
    }
    document.entry("combinations").list_mut().push(row);
}

pub(super) fn remove_if(document: &mut Node, is_gone: impl Fn(&[String]) -> bool) {
    let Some(combinations) = document.get_mut("combinations") else {
        return;
    };
    combinations
        .list_mut()
        .retain(|row| !is_gone(&ids_under(row, "tables")));
    if combinations.items().is_empty() {
        document.remove("combinations");
    }
}

pub(super) fn rename(document: &mut Node, from: &str, to: &str) {
    for row in rows(document) {
        let ids = ids_under(row, "tables");
        if ids.iter().any(|id| id == from) {
            row.set("tables", as_node(&renamed(ids, from, to)));
        }
    }
}

/// The `resized` among `tables` now have `seats`, and their combinations gain or lose as many.
pub(super) fn resize(document: &mut Node, tables: &[FloorTable], resized: &[String], seats: f64) {
    let mut useless = Vec::new();
    for row in rows(document) {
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
            if let Some(before) = row.get(key).and_then(Node::as_number) {
                row.set(key, Node::number((before + gain).max(1.0)));
            }
        }
        if row.get("seats").and_then(Node::as_number) <= Some(largest) {
            useless.push(ids);
        }
    }
    remove_if(document, |ids| useless.iter().any(|gone| gone == ids));
}
