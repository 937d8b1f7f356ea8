//! The values of a document by their dotted keys.

use super::ids::ids_under;
use super::node::{Node, Value};
use crate::error::unknown;

pub(crate) fn path_of(key: &str) -> Vec<&str> {
    let parts = key.split('.');
    parts.map(|part| part.trim_matches(['"', '\''])).collect()
}

/// The row of `tables.ROW.count`, a key that no file has.
pub(crate) fn counted_row<'a>(path: &[&'a str]) -> Option<&'a str> {
    let [tables, row, count] = path else {
        return None;
    };
    let is_count = tables.eq_ignore_ascii_case("tables") && count.eq_ignore_ascii_case("count");
    is_count.then_some(row)
}

pub(crate) fn look_up(document: &Node, key: &str) -> Option<serde_json::Value> {
    let path = path_of(key.trim());
    match counted_row(&path) {
        Some(row) => {
            let row = find(document, &["tables", row])?;
            Some(ids_under(row, "ids").len().into())
        }
        None => find(document, &path).map(Node::to_json),
    }
}

pub(crate) fn find<'a>(mut node: &'a Node, path: &[&str]) -> Option<&'a Node> {
    for part in path {
        node = match &node.value {
            Value::List(rows) => &rows[row_position(rows, part).ok()?],
            _ => node.get(part)?,
        };
    }
    Some(node)
}

/// A row goes by its position from 0, or else by its name.
pub(crate) fn row_position(rows: &[Node], wanted: &str) -> Result<usize, String> {
    if let Ok(position) = wanted.parse::<usize>()
        && position < rows.len()
    {
        return Ok(position);
    }
    let name = |row: &Node| row.word_under("name");
    let is_wanted = |name: String| name.to_lowercase() == wanted.to_lowercase();
    let named = rows.iter().position(|row| name(row).is_some_and(is_wanted));
    named.ok_or_else(|| {
        let positions = (0..rows.len()).map(|position| position.to_string());
        unknown("row", wanted, rows.iter().filter_map(name).chain(positions))
    })
}
