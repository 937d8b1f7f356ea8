//! Revises what has lines of its own: `[sections]`, `[[rows]]` and each `key = value` in them.

use toml_edit::{ArrayOfTables, Item, Table};

use super::{Change, by_key, inline, is_same_under};
use crate::scenario::file::comments::Comments;
use crate::scenario::file::node::Node;
use crate::scenario::file::write;

/// Where a key stands. Only the root's keys are given new headers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Root,
    Section,
}

pub(super) fn revise_root(root: &mut Table, change: Change<'_>) -> Option<()> {
    revise_table(root, change, Level::Root)
}

fn revise_table(table: &mut Table, change: Change<'_>, level: Level) -> Option<()> {
    let old_values = by_key(change.old);
    let new_values = by_key(change.new);
    table.retain(|key, _| new_values.contains_key(key));
    for (key, new) in change.new.entries() {
        match old_values.get(key.as_str()) {
            Some(old) => revise_entry(table, key, Change { old, new }, level)?,
            None => put(table, key, new, level, Comments::default())?,
        }
    }
    Some(())
}

fn revise_entry(table: &mut Table, key: &str, change: Change<'_>, level: Level) -> Option<()> {
    let Change { old, new } = change;
    let is_changed = !is_same_under(key, old, new);
    if !is_changed && new.note.is_none() && !new.has_inner_notes() {
        return Some(());
    }
    let is_section = level == Level::Root && (new.is_table() || new.is_rows());
    let survives = !change.is_replacement() || change.sources().iter().any(Option::is_some);
    let mut comments = Comments::of_entry(table, key);
    // A row with more tables or fewer is still the row that its comments speak of.
    let is_ids = key.eq_ignore_ascii_case("ids");
    if is_changed && !is_ids && !(is_section && survives) {
        comments = comments.detached();
    }
    match table.get_mut(key)? {
        Item::Table(inner) if new.is_table() && (survives || !is_changed) => {
            revise_table(inner, change, Level::Section)?;
            revise_header(inner, key, new, comments);
        }
        Item::ArrayOfTables(rows) if new.is_rows() => revise_rows(rows, key, change)?,
        Item::Value(_) if level == Level::Section && new.has_inner_notes() => {
            put(table, key, new, level, comments)?;
        }
        Item::Value(value) if !(is_section && needs_headers(value, change)) => {
            if is_changed {
                inline::revise(value, change)?;
            }
            let comments = comments.with_note(&write::pair(key, new), new.note.as_deref());
            comments.put_on_value(table, key);
        }
        _ => put(table, key, new, level, comments)?,
    }
    Some(())
}

/// Whether an inline section has outgrown its form: notes need a line for each value, and new rows a line for each row.
fn needs_headers(value: &toml_edit::Value, change: Change<'_>) -> bool {
    let has_new_rows = change.new.is_rows() && change.is_replacement();
    change.new.has_inner_notes() || has_new_rows && !inline::has_line_for_each_row(value)
}

fn revise_header(table: &mut Table, key: &str, node: &Node, mut comments: Comments) {
    if table.is_dotted() || table.is_implicit() {
        // With no header, a note would have no place, and an empty table would not be written at all.
        if node.note.is_none() && !table.is_empty() {
            return;
        }
        table.set_dotted(false);
        table.set_implicit(false);
        comments = comments.spaced();
    }
    let comments = comments.with_note(&format!("[{key}]"), node.note.as_deref());
    comments.put_on_header(table);
}

fn revise_rows(rows: &mut ArrayOfTables, key: &str, change: Change<'_>) -> Option<()> {
    let header = format!("[[{key}]]");
    let written = std::mem::take(rows);
    let first = written.get(0)?;
    let sources = change.sources();
    for (new, source) in change.new.items().iter().zip(&sources) {
        let row = if let Some(position) = *source {
            let old = &change.old.items()[position];
            let mut row = written.get(position)?.clone();
            revise_table(&mut row, Change { old, new }, Level::Section)?;
            let comments = Comments::of_header(&row).with_note(&header, new.note.as_deref());
            comments.put_on_header(&mut row);
            row
        } else if rows.is_empty() {
            // The rows begin where they did. Each later new row follows the one before it.
            let mut comments = Comments::default();
            if !sources.contains(&Some(0)) {
                comments = Comments::of_header(first).detached();
            }
            let mut row = new_table(&header, new, comments)?;
            row.set_position(first.position());
            row
        } else {
            new_table(&header, new, Comments::default())?
        };
        rows.push(row);
    }
    Some(())
}

/// Writes `node` anew under `key`, in the place of whatever is there.
fn put(table: &mut Table, key: &str, node: &Node, level: Level, comments: Comments) -> Option<()> {
    if level == Level::Root && node.is_table() {
        let section = new_table(&format!("[{key}]"), node, comments)?;
        table.insert(key, Item::Table(section));
    } else if level == Level::Root && node.is_rows() {
        let mut rows = ArrayOfTables::new();
        let mut first_comments = Some(comments);
        for row in node.items() {
            let comments = first_comments.take().unwrap_or_default();
            rows.push(new_table(&format!("[[{key}]]"), row, comments)?);
        }
        table.insert(key, Item::ArrayOfTables(rows));
    } else if node.is_table() && node.has_inner_notes() {
        let mut dotted = Table::new();
        dotted.set_dotted(true);
        for (inner_key, value) in node.entries() {
            put(&mut dotted, inner_key, value, level, Comments::default())?;
        }
        table.insert(key, Item::Table(dotted));
    } else {
        table.insert(key, Item::Value(inline::new_value(node)?));
        let comments = comments.with_note(&write::pair(key, node), node.note.as_deref());
        comments.put_on_value(table, key);
    }
    Some(())
}

fn new_table(header: &str, node: &Node, comments: Comments) -> Option<Table> {
    let mut table = Table::new();
    for (key, value) in node.entries() {
        put(&mut table, key, value, Level::Section, Comments::default())?;
    }
    let comments = comments.spaced().with_note(header, node.note.as_deref());
    comments.put_on_header(&mut table);
    Some(table)
}
