//! The keys that name parts of the floor: `closed` and `seating.fill`.

use std::ops::Range;

use super::cursor::Cursor;
use super::document::{Node, Value};
use super::ids::expand_ids;
use crate::error::{quote, unknown};
use crate::floor::{Floor, Names, TableIndex};

/// The items of a list, or the one value that stands for a list.
fn one_or_more(field: Cursor<'_>) -> Vec<Cursor<'_>> {
    match field.node.value {
        Value::List(_) => field.items(),
        _ => vec![field],
    }
}

pub(super) fn close(field: Cursor<'_>, floor: &mut Floor) {
    let mut last = field;
    for item in one_or_more(field) {
        let Some(name) = item.word() else {
            continue;
        };
        if let Err(problem) = close_item(floor, &name) {
            item.complain(problem);
        }
        last = item;
    }
    if !floor.tables.is_empty() && floor.tables.iter().all(|table| table.is_closed) {
        last.complain("every table is closed; leave at least one open");
    }
}

/// One item of `closed`: an id, a section, or ranges and lists of them.
fn close_item(floor: &mut Floor, item: &str) -> Result<(), String> {
    // An id may itself look like a range.
    let names = match part_named(floor, item) {
        Some(_) => vec![item.to_owned()],
        None => expand_ids(item)?,
    };
    for name in names {
        match part_named(floor, &name) {
            Some(Part::Table(tables)) => {
                for table in tables {
                    floor.tables[usize::from(table)].is_closed = true;
                }
            }
            Some(Part::Section(section)) => {
                for table in &mut floor.tables {
                    table.is_closed |= table.section == section;
                }
            }
            None => return Err(no_such_part(floor, &name)),
        }
    }
    Ok(())
}

pub(super) enum Part {
    Table(Range<TableIndex>),
    Section(u16),
}

/// Where a table `Bar` and a section `bar` differ only in letter case, the table's own spelling means the table.
fn means_the_table(name: &str, id: &str, section: &str) -> bool {
    name == id && name != section
}

pub(super) fn part_named(floor: &Floor, name: &str) -> Option<Part> {
    let piece = floor.find_piece(name);
    let Some(section) = floor.sections.find(name) else {
        return Some(Part::Table(piece?.tables));
    };
    match piece {
        Some(piece) if means_the_table(name, piece.id, floor.sections.word(Some(section))) => {
            Some(Part::Table(piece.tables))
        }
        _ => Some(Part::Section(section)),
    }
}

fn no_such_part(floor: &Floor, name: &str) -> String {
    if floor.find_named(name).is_some() {
        return format!(
            "{} is only part of a shared table; close it whole, or give it fewer seats",
            quote(name)
        );
    }
    let sections = floor.sections.words().iter().map(String::as_str);
    let known = sections.chain(floor.pieces().map(|piece| piece.id));
    unknown("table or section", name, known)
}

pub(super) fn read_fill(field: Cursor<'_>, floor: &Floor) -> Vec<u16> {
    let mut fill = Vec::new();
    for item in one_or_more(field) {
        let Some(name) = item.word() else {
            continue;
        };
        match floor.sections.find(&name) {
            Some(section) if fill.contains(&section) => {
                item.complain(format!("the section {} is given twice", quote(&name)));
            }
            Some(section) => fill.push(section),
            None => item.complain(unknown("section", &name, floor.sections.words())),
        }
    }
    fill
}

/// Takes the ids of tables that are `gone` out of the scenario's `closed` and its shifts', and puts in their `successor`.
pub(super) fn replace_closed(document: &mut Node, gone: &[String], successor: Option<&str>) {
    let mut sections = Names::default();
    for row in document.rows("tables") {
        let section = row.get("section").and_then(Node::as_word);
        sections.intern(section.as_deref().unwrap_or("main"));
    }
    let mut ids = Names::default();
    for id in gone {
        ids.intern(id);
    }
    let is_gone = |name: &String| {
        let Some(id) = ids.find(name) else {
            return false;
        };
        match sections.find(name) {
            Some(section) => {
                means_the_table(name, ids.word(Some(id)), sections.word(Some(section)))
            }
            None => true,
        }
    };
    document.change_week_and_shifts(|part| replace_in(part, is_gone, successor));
}

fn replace_in(owner: &mut Node, is_gone: impl Fn(&String) -> bool, successor: Option<&str>) {
    let Some(closed) = owner.get_mut("closed") else {
        return;
    };

    let mut left = Vec::new();
    let mut has_changed = false;
    for item in closed.one_or_more() {
        let word = item.as_word().unwrap_or_default();
        let names = match expand_ids(&word) {
            Ok(names) if !is_gone(&word) => names,
            _ => vec![word],
        };
        if names.iter().any(&is_gone) {
            has_changed = true;
            left.extend(names.iter().filter(|name| !is_gone(name)).map(Node::text));
            left.extend(successor.map(Node::text));
        } else {
            left.push(item.clone());
        }
    }
    if has_changed {
        closed.value = Value::List(left);
    }
}

#[cfg(test)]
mod tests {
    use crate::scenario::{FloorEdit, Scenario};

    #[test]
    fn a_closed_table_that_goes_does_not_close_the_section_of_its_name() {
        let text = r#"
version = 1
closed = ["Bar"]
service = { opens = "18:00", last_arrival = "22:00" }
parties = [{ size = 2, stay = 60 }]
tables = [{ ids = "1", seats = 2 }, { ids = ["2", "Bar"], seats = 2, section = "bar" }]
"#;
        let room = Scenario::from_toml("room", text).unwrap();
        let closed_after = |edit| -> Vec<bool> {
            let tables = room.with_floor_edit(&edit).unwrap().tables();
            tables.iter().map(|table| table.closed).collect()
        };
        let id = || "Bar".to_owned();
        assert_eq!(closed_after(FloorEdit::Remove { id: id() }), [false, false]);
        let to = "Counter".to_owned();
        assert_eq!(
            closed_after(FloorEdit::Rename { id: id(), to }),
            [false, false, true]
        );
        let to = "bar".to_owned();
        let refusal = room.with_floor_edit(&FloorEdit::Rename { id: id(), to });
        assert!(refusal.unwrap_err().to_string().contains("a section"));
    }
}
