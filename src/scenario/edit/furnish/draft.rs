//! Carries out one edit on the rows and combinations of a file.

use super::{FloorEdit, rows};
use crate::error::{Error, Result, quote, unknown};
use crate::scenario::Written;
use crate::scenario::drawing::{Link, Spots};
use crate::scenario::edit::closing::replace_closed;
use crate::scenario::edit::combinations;
use crate::scenario::file::{Node, fresh_ids, ids_as_node, ids_under, renamed};
use crate::scenario::tables::FloorTable;

/// The keys of a row that [`FloorEdit::Set`] can give to some of its tables.
const KEYS_TO_SET: [&str; 8] = [
    "seats",
    "kind",
    "section",
    "min_party",
    "max_party",
    "blocked",
    "walk_ins_only",
    "shared",
];

/// A floor in the middle of one edit.
pub(super) struct FloorDraft<'a> {
    pub(super) document: &'a mut Node,
    /// As they were before the edit.
    pub(super) tables: Vec<FloorTable>,
    pub(super) links: Vec<Link>,
    pub(super) spots: Spots,
}

impl FloorDraft<'_> {
    /// To give all the tables of a section, and no others, a name that is not in use is to rename it. Gives
    /// the old name and the new.
    pub(super) fn section_renamed_by(&self, edit: &FloorEdit) -> Option<(String, String)> {
        let FloorEdit::Set { ids, key, value } = edit else {
            return None;
        };
        let from = self.table(ids.first()?).ok()?.section;
        let to = value.as_str().unwrap_or("main").to_owned();
        let is_whole_and_new = self.tables.iter().all(|table| {
            ids.contains(&table.id) == (table.section == from)
                && table.section.to_lowercase() != to.to_lowercase()
        });
        (key == "section" && is_whole_and_new).then_some((from, to))
    }

    pub(super) fn apply(&mut self, edit: &FloorEdit) -> Result<()> {
        match edit {
            FloorEdit::Add {
                seats,
                kind,
                section,
            } => self.add(*seats, kind, section),
            FloorEdit::Copy { id } => self.copy(&self.table(id)?),
            FloorEdit::Remove { id } => self.remove(&self.table(id)?)?,
            FloorEdit::Move { id, at } => self.spots.entry(&self.table(id)?.id).at = Some(*at),
            FloorEdit::Reshape { id, shape } => {
                self.spots.entry(&self.table(id)?.id).shape = *shape
            }
            FloorEdit::Rename { id, to } => self.rename(&self.table(id)?, to.trim())?,
            FloorEdit::Set { ids, key, value } => self.set(&self.known(ids)?, key, value)?,
            FloorEdit::Join { ids, seats } => {
                let ids = self.known(ids)?;
                if !self.links.iter().any(|link| are_same(&link.tables, &ids)) {
                    combinations::add(self.document, &ids, *seats, None);
                }
            }
            FloorEdit::Part { ids } => self.part(&self.known(ids)?)?,
        }
        Ok(())
    }

    fn table(&self, id: &str) -> Result<FloorTable> {
        let found = self.tables.iter().find(|table| table.id == id);
        let ids = self.tables.iter().map(|table| &table.id);
        found
            .cloned()
            .ok_or_else(|| Error::bad_value(unknown("table", id, ids)))
    }

    fn known(&self, ids: &[String]) -> Result<Vec<String>> {
        ids.iter().map(|id| Ok(self.table(id)?.id)).collect()
    }

    fn id_after(&self, last: &str) -> String {
        let used: Vec<String> = self.tables.iter().map(|table| table.id.clone()).collect();
        fresh_ids(last, &used).next().unwrap_or_default()
    }

    fn add(&mut self, seats: u16, kind: &str, section: &str) {
        let is_plain = kind.eq_ignore_ascii_case("table");
        let last = match self
            .tables
            .iter()
            .rfind(|table| table.kind.eq_ignore_ascii_case(kind))
        {
            Some(last) => last.id.clone(),
            None if is_plain => String::new(),
            None => kind.chars().take(1).flat_map(char::to_uppercase).collect(),
        };
        let is_shared = kind.eq_ignore_ascii_case("counter");
        let row = Written::table()
            .with("ids", ids_as_node(&[self.id_after(&last)]))
            .with("seats", seats)
            .with_some("kind", (!is_plain).then_some(kind))
            .with_some("section", (section != "main").then_some(section))
            .with_some("shared", is_shared.then_some(true));
        self.document.entry("tables").list_mut().push(row.into());
    }

    fn copy(&mut self, model: &FloorTable) {
        let mut ids = ids_under(self.row_of(model), "ids");
        ids.push(self.id_after(ids.last().map_or("", String::as_str)));
        let row = self.row_of(model);
        // A number counts from the end of the row, and the same tables are to stay kept.
        match row.number_under("walk_ins_only") {
            Some(kept) if model.walk_ins_only => {
                row.set("ids", ids_as_node(&ids));
                row.set("walk_ins_only", kept + 1.0);
            }
            Some(kept) if kept > 0.0 => {
                let mut alone = row.clone();
                alone.set("ids", ids_as_node(&ids[ids.len() - 1..]));
                for key in ["name", "walk_ins_only", "join"] {
                    alone.remove(key);
                }
                self.document.entry("tables").list_mut().push(alone);
            }
            _ => row.set("ids", ids_as_node(&ids)),
        }
    }

    fn row_of(&mut self, table: &FloorTable) -> &mut Node {
        &mut self.document.rows_mut("tables")[table.row]
    }

    fn remove(&mut self, table: &FloorTable) -> Result<()> {
        let gone = [table.id.clone()];
        let cuts = |one: &str, next: &str| one == table.id || next == table.id;
        rows::split(self.document, &self.tables, cuts, rows::Joins::Lost)?;
        self.document
            .entry("tables")
            .list_mut()
            .retain(|row| ids_under(row, "ids") != gone);
        combinations::remove_of(self.document, &gone);
        replace_closed(self.document, &gone, None);
        Ok(())
    }

    fn rename(&mut self, table: &FloorTable, to: &str) -> Result<()> {
        // In `closed`, that name would mean the whole section.
        if to != table.id && self.tables.iter().any(|other| other.section == to) {
            return Err(Error::bad_value(format!(
                "{} is the name of a section; give the table another id",
                quote(to)
            )));
        }
        let row = self.row_of(table);
        let ids = renamed(ids_under(row, "ids"), &table.id, to);
        row.set("ids", ids_as_node(&ids));
        combinations::rename(self.document, &table.id, to);
        replace_closed(self.document, std::slice::from_ref(&table.id), Some(to));
        *self.spots.entry(to) = self.spots.get(&table.id);
        Ok(())
    }

    fn set(&mut self, ids: &[String], key: &str, value: &serde_json::Value) -> Result<()> {
        if !KEYS_TO_SET.contains(&key) {
            return Err(Error::bad_value(unknown(
                "key of a table",
                key,
                KEYS_TO_SET,
            )));
        }
        let is_chosen = |id: &str| ids.iter().any(|chosen| chosen == id);
        let cuts = |one: &str, next: &str| is_chosen(one) != is_chosen(next);
        rows::split(self.document, &self.tables, cuts, rows::Joins::Kept)?;
        let becomes_shared = key == "shared" && value.as_bool() == Some(true);
        for row in self.document.rows_mut("tables") {
            if ids_under(row, "ids").iter().any(|id| is_chosen(id)) {
                rows::set(row, key, value);
                if becomes_shared {
                    row.remove("join");
                }
            }
        }
        if becomes_shared {
            combinations::remove_of(self.document, ids);
        }
        if let ("seats", Some(seats)) = (key, value.as_f64()) {
            combinations::resize(self.document, &self.tables, ids, seats);
        }
        Ok(())
    }

    fn part(&mut self, ids: &[String]) -> Result<()> {
        let is_meant = |members: &[String]| are_same(members, ids);
        let joins = |id: &str| {
            self.tables
                .iter()
                .any(|table| table.id == id && table.join_max > 1)
        };
        let cuts =
            |one: &str, next: &str| joins(one) && is_meant(&[one.to_owned(), next.to_owned()]);
        rows::split(self.document, &self.tables, cuts, rows::Joins::Lost)?;
        combinations::remove_if(self.document, is_meant);
        Ok(())
    }
}

fn are_same(ids: &[String], others: &[String]) -> bool {
    ids.len() == others.len() && ids.iter().all(|id| others.contains(id))
}
