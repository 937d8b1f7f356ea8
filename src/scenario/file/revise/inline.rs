//! Revises what stands to the right of an `=`.

use toml_edit::{Array, Decor, InlineTable, Key, Value};

use super::{Change, by_key, is_same_under};
use crate::scenario::file::comments::text_of;
use crate::scenario::file::node::Node;
use crate::scenario::file::write;

/// What comes before a row that has no line of its own yet.
const NEW_LINE: &str = "\n  ";

pub(super) fn new_value(node: &Node) -> Option<Value> {
    let mut value: Value = write::value(node).parse().ok()?;
    value.decor_mut().clear();
    Some(value)
}

pub(super) fn has_line_for_each_row(value: &Value) -> bool {
    let mut rows = value.as_array().into_iter().flatten();
    // The first row may share the line of the opening bracket.
    rows.any(|row| text_of(row.decor().prefix()).contains('\n'))
}

/// Changes `value`, and leaves the spaces and comments around it.
pub(super) fn revise(value: &mut Value, change: Change<'_>) -> Option<()> {
    if change.is_nothing() {
        return Some(());
    }
    let Change { old, new } = change;
    let is_column = new.is_rows() && has_line_for_each_row(value);
    let is_edited = !change.is_replacement();
    let decor = std::mem::take(value.decor_mut());
    match value {
        Value::InlineTable(table) if is_edited => revise_table(table, change)?,
        Value::Array(rows) if is_column => revise_column(rows, change)?,
        Value::Array(items) if is_edited && items.len() == new.items().len() => {
            for (item, (old, new)) in items.iter_mut().zip(old.items().iter().zip(new.items())) {
                revise(item, Change { old, new })?;
            }
        }
        _ => *value = new_value(new)?,
    }
    *value.decor_mut() = decor;
    Some(())
}

fn revise_table(table: &mut InlineTable, change: Change<'_>) -> Option<()> {
    let old_values = by_key(change.old);
    let new_values = by_key(change.new);
    table.retain(|key, _| new_values.contains_key(key));
    let kept = table.len();
    for (key, new) in change.new.entries() {
        match old_values.get(key.as_str()) {
            Some(old) if is_same_under(key, old, new) => {}
            Some(old) => revise(table.get_mut(key)?, Change { old, new })?,
            None => {
                table.insert(key, new_value(new)?);
            }
        }
    }
    // The space before the closing brace belongs to what was the last value, so other keys need placing afresh.
    let has_other_keys = kept < old_values.len() || kept < new_values.len();
    if has_other_keys && !table.to_string().contains('\n') {
        let keys = || change.new.entries().iter().map(|(key, _)| key);
        let position = |wanted: &Key| keys().position(|key| key == wanted.get());
        table.sort_values_by(|one, _, other, _| position(one).cmp(&position(other)));
        table.fmt();
    }
    Some(())
}

/// What lies between two rows of a list.
struct Gap {
    /// The end of the earlier row's line, which may hold a comment on that row.
    ending: String,
    /// From the line break to the later row.
    opening: String,
}

/// The gap before each row, and then the one before the closing bracket.
fn gaps(rows: &Array) -> Vec<Gap> {
    let split = |text: String, default: &str| {
        let (ending, opening) = text
            .find('\n')
            .map_or(("", default), |line_break| text.split_at(line_break));
        Gap {
            ending: ending.to_owned(),
            opening: opening.to_owned(),
        }
    };
    let mut gaps = Vec::new();
    let mut after = "";
    for row in rows {
        let before = text_of(row.decor().prefix());
        gaps.push(split(format!("{after}{before}"), NEW_LINE));
        after = text_of(row.decor().suffix());
    }
    let closing = text_of(Some(rows.trailing()));
    gaps.push(split(format!("{after}{closing}"), "\n"));
    gaps
}

/// Revises rows that have a line each. A row's comments stay with it, and go with it.
fn revise_column(rows: &mut Array, change: Change<'_>) -> Option<()> {
    let gaps = gaps(rows);
    let first_opening = &gaps[0].opening;
    let indent = &first_opening[first_opening.rfind('\n')?..];
    let mut revised = Array::new();
    let mut ending = gaps[0].ending.as_str();
    for (new, source) in change.new.items().iter().zip(change.sources()) {
        let mut row;
        if let Some(position) = source {
            let old = &change.old.items()[position];
            row = rows.get(position)?.clone();
            revise(&mut row, Change { old, new })?;
            *row.decor_mut() = Decor::new(format!("{ending}{}", gaps[position].opening), "");
            ending = &gaps[position + 1].ending;
        } else {
            row = new_value(new)?;
            *row.decor_mut() = Decor::new(format!("{ending}{indent}"), "");
            ending = "";
        }
        revised.push_formatted(row);
    }
    revised.set_trailing_comma(rows.trailing_comma());
    revised.set_trailing(format!("{ending}{}", gaps.last()?.opening));
    *rows = revised;
    Some(())
}
