//! The keys that name parts of the floor: `closed` and `seating.fill`.

use super::cursor::Cursor;
use super::document::Value;
use super::ids::expand_ids;
use crate::error::{quote, unknown};
use crate::floor::{Floor, TableIndex};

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
        match tables_named(floor, &name) {
            Ok(tables) => {
                for table in tables {
                    floor.tables[usize::from(table)].is_closed = true;
                }
            }
            Err(problem) => item.complain(problem),
        }
        last = item;
    }
    if !floor.tables.is_empty() && floor.tables.iter().all(|table| table.is_closed) {
        last.complain("every table is closed; leave at least one open");
    }
}

/// The tables of one item of `closed`: an id, a section, or ranges and lists of them.
pub(crate) fn tables_named(floor: &Floor, name: &str) -> Result<Vec<TableIndex>, String> {
    if let Some(tables) = table_or_section(floor, name) {
        return Ok(tables);
    }
    let mut tables = Vec::new();
    for part in expand_ids(name)? {
        match table_or_section(floor, &part) {
            Some(named) => tables.extend(named),
            None if floor.find_named(&part).is_some() => {
                return Err(format!(
                    "{} is only part of a shared table; close it whole, or give it fewer seats",
                    quote(&part)
                ));
            }
            None => {
                let sections = floor.sections.words().iter().map(String::as_str);
                let known = sections.chain(floor.pieces().map(|piece| piece.id));
                return Err(unknown("table or section", &part, known));
            }
        }
    }
    Ok(tables)
}

/// Where a table `Bar` and a section `bar` differ only in letter case, the table's own spelling means the table.
fn table_or_section(floor: &Floor, name: &str) -> Option<Vec<TableIndex>> {
    let piece = floor.find_piece(name);
    let Some(section) = floor.sections.find(name) else {
        return Some(piece?.tables.collect());
    };
    if let Some(piece) = piece
        && piece.id == name
        && floor.sections.word(Some(section)) != name
    {
        return Some(piece.tables.collect());
    }
    let all = 0..floor.tables.len() as TableIndex;
    Some(
        all.filter(|&table| floor.table(table).section == section)
            .collect(),
    )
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
