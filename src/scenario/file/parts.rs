//! The keys that name parts of the floor: `closed` and `seating.fill`.

use std::ops::Range;

use super::cursor::Cursor;
use super::ids::expand_ids;
use crate::error::{quote, unknown};
use crate::floor::{Floor, TableIndex};

pub(super) fn close(field: Cursor<'_>, floor: &mut Floor) {
    let mut last = field;
    for item in field.one_or_more() {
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
            Some(FloorPart::Table(tables)) => {
                for table in tables {
                    floor.tables[usize::from(table)].is_closed = true;
                }
            }
            Some(FloorPart::Section(section)) => {
                for table in &mut floor.tables {
                    table.is_closed |= table.section == section;
                }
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
