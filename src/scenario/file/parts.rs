//! The keys that name parts of the floor: `closed`, the `tables` of `sometimes_closed`, and `seating.fill`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cursor::Cursor;
use super::ids::expand_ids;
use crate::error::{quote, unknown};
use crate::floor::{Floor, TableIndex};

pub(super) fn close(field: Cursor<'_>, floor: &mut Floor) {
    floor.close(&tables_in(field, floor));
    if !floor.tables.is_empty() && floor.tables.iter().all(|table| table.is_closed) {
        let last = field.one_or_more().last().unwrap_or(field);
        last.complain("every table is closed; leave at least one open");
    }
}

/// The tables that a value such as that of `closed` names, in floor order and each once.
pub(super) fn tables_in(field: Cursor<'_>, floor: &Floor) -> Vec<TableIndex> {
    let mut tables = BTreeSet::new();
    for item in field.one_or_more() {
        if let Some(name) = item.word()
            && let Err(problem) = add_item(floor, &name, &mut tables)
        {
            item.complain(problem);
        }
    }
    Vec::from_iter(tables)
}

/// An item is an id, a section, or ranges and lists of them.
fn add_item(floor: &Floor, item: &str, tables: &mut BTreeSet<TableIndex>) -> Result<(), String> {
    // An id may itself look like a range.
    let names = match part_named(floor, item) {
        Some(_) => vec![item.to_owned()],
        None => expand_ids(item)?,
    };
    for name in names {
        match part_named(floor, &name) {
            Some(FloorPart::Table(own)) => tables.extend(own),
            Some(FloorPart::Section(section)) => {
                let all = 0..floor.tables.len() as TableIndex;
                tables.extend(all.filter(|&table| floor.table(table).section == section));
            }
            None => return Err(no_such_part(floor, &name)),
        }
    }
    Ok(())
}

pub(crate) enum FloorPart {
    Table(Range<TableIndex>),
    Section(u16),
}

/// Where a table `Bar` and a section `bar` differ only in letter case, the table's own spelling means the table.
pub(crate) fn means_the_table(name: &str, id: &str, section: &str) -> bool {
    name == id && name != section
}

pub(crate) fn part_named(floor: &Floor, name: &str) -> Option<FloorPart> {
    let piece = floor.find_piece(name);
    let Some(section) = floor.sections.find(name) else {
        return Some(FloorPart::Table(piece?.tables));
    };
    match piece {
        Some(piece) if means_the_table(name, piece.id, floor.sections.word(Some(section))) => {
            Some(FloorPart::Table(piece.tables))
        }
        _ => Some(FloorPart::Section(section)),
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
    for item in field.one_or_more() {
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
