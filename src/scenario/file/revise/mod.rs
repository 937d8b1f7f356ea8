//! The owner's TOML, changed only where the document has changed.
//!
//! Edits do not touch the text. When it is asked for, it is parsed again and compared with the document. A value that
//! changed loses the comments that spoke of it; a section or a row keeps its own while it is still there.

mod inline;
mod sections;

use rustc_hash::FxHashMap;
use toml_edit::DocumentMut;

use super::ids::ids_of;
use super::node::{Node, Value};
use super::{parse, write};

/// `source` brought up to date with `document`. `None` if no such text reads back as `document`.
pub(crate) fn text(source: &str, document: &Node) -> Option<String> {
    let written = parse::document("", source).ok()?;
    let change = Change {
        old: &written,
        new: document,
    };
    if change.is_nothing() && document.note.is_none() && !document.has_inner_notes() {
        return Some(source.to_owned());
    }
    let (heading, body) = split_heading(source);
    let mut body: DocumentMut = body.parse().ok()?;
    sections::revise_root(body.as_table_mut(), change)?;
    let text = revised_heading(heading, document.note.as_deref()) + &body.to_string();

    let read_back = parse::document("", &text).ok()?;
    is_same(&read_back, document).then_some(text)
}

/// A value as the text has it, and as the document has it now.
#[derive(Clone, Copy)]
struct Change<'a> {
    old: &'a Node,
    new: &'a Node,
}

impl Change<'_> {
    fn is_nothing(self) -> bool {
        is_same(self.old, self.new)
    }

    /// Whether the new value was put in the old one's place, and is not the old one with parts changed.
    fn is_replacement(self) -> bool {
        self.old.origin != self.new.origin
    }

    /// For each item of the new list, the position in the old list that it came from. None is named twice.
    fn sources(self) -> Vec<Option<usize>> {
        let old_items = self.old.items().iter().enumerate();
        let mut unclaimed: FxHashMap<_, _> = old_items
            .map(|(position, item)| (&item.origin, position))
            .collect();
        let new_items = self.new.items().iter();
        new_items
            .map(|item| unclaimed.remove(&item.origin))
            .collect()
    }
}

/// A table's values by their keys, in the very letters in which those are written.
fn by_key(table: &Node) -> FxHashMap<&str, &Node> {
    let entries = table.entries().iter();
    entries.map(|(key, node)| (key.as_str(), node)).collect()
}

/// Whether two values mean the same, whatever their notes and the order of their keys.
pub(crate) fn is_same(one: &Node, other: &Node) -> bool {
    match (&one.value, &other.value) {
        (Value::Text(one), Value::Text(other)) => one == other,
        (Value::Number(one), Value::Number(other)) => one == other || one.total_cmp(other).is_eq(),
        (Value::Flag(one), Value::Flag(other)) => one == other,
        (Value::List(ones), Value::List(others)) => {
            ones.len() == others.len() && ones.iter().zip(others).all(|(a, b)| is_same(a, b))
        }
        (Value::Table(ones), Value::Table(_)) => {
            let others = by_key(other);
            let is_matched = |(key, one): &(String, Node)| {
                let other = others.get(key.as_str());
                other.is_some_and(|other| is_same_under(key, one, other))
            };
            ones.len() == others.len() && ones.iter().all(is_matched)
        }
        _ => false,
    }
}

/// As [`is_same`], but a range of ids is also the same as the list of them.
fn is_same_under(key: &str, one: &Node, other: &Node) -> bool {
    is_same(one, other)
        || key.eq_ignore_ascii_case("ids") && ids_of(one).is_ok_and(|ids| Ok(ids) == ids_of(other))
}

/// Splits off the comments that open a file, which belong to no one key.
fn split_heading(source: &str) -> (&str, &str) {
    let is_heading = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let lines = source.split_inclusive('\n').take_while(is_heading);
    source.split_at(lines.map(str::len).sum())
}

/// The note as a paragraph before the owner's heading. A paragraph that shares a line with it is an earlier note, and
/// goes.
fn revised_heading(heading: &str, note: Option<&str>) -> String {
    let Some(note) = note.map(write::heading) else {
        return heading.to_owned();
    };
    let is_noted = |line: &str| note.lines().any(|noted| noted == line);
    let owners: String = heading
        .split_inclusive("\n\n")
        .filter(|paragraph| !paragraph.lines().any(is_noted))
        .collect();
    if owners.is_empty() {
        note
    } else {
        format!("{note}\n{owners}")
    }
}
