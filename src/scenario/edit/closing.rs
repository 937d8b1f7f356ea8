//! The keys that name tables and sections, for whatever changes the tables under them.

use crate::floor::Names;
use crate::scenario::Scenario;
use crate::scenario::file::{FloorPart, Node, Value, expand_ids, means_the_table, part_named};

impl Scenario {
    /// The tables that any shift of its file closes by their ids, and not as a section. Some may be ranges.
    pub(crate) fn ids_closed_by_shifts(&self) -> Vec<String> {
        let rows = self.document.rows("shifts");
        let lists = rows.iter().filter_map(|row| row.get("closed"));
        let mut names: Vec<String> = lists.flat_map(|list| self.names_in(list)).collect();
        names.retain(|name| !self.is_a_section(name));
        names
    }

    /// Takes the sections that `recut`, its file with other tables, no longer has out of each closing and `fill`.
    pub(super) fn forget_lost_sections(&self, recut: &mut Node) {
        let tables = recut.rows("tables").iter();
        let left = Vec::from_iter(tables.map(|row| self.floor.sections.find(&section_of(row))));
        let is_lost = |name: &String| {
            let section = self.floor.sections.find(name);
            section.is_some() && !left.contains(&section)
        };
        recut.change_week_and_shifts(|part| self.forget_in(part, is_lost));
    }

    /// Gives a section another name in each closing, `fill` and preference of `document`, which is its file.
    pub(crate) fn rename_section(&self, document: &mut Node, from: &str, to: &str) {
        let section = self.floor.sections.find(from);
        let is_meant = |name: &str| self.floor.sections.find(name) == section;
        document.change_week_and_shifts(|part| self.rename_in(part, is_meant, to));
    }

    fn rename_in(&self, part: &mut Node, is_meant: impl Fn(&str) -> bool, to: &str) {
        let is_closed_section = |name: &str| self.is_a_section(name) && is_meant(name);
        change_closings(part, |closing| {
            let names = self.names_in(closing);
            if names.iter().any(|name| is_closed_section(name)) {
                let renamed =
                    |name: &String| Node::text(if is_closed_section(name) { to } else { name });
                *closing = Node::list(names.iter().map(renamed));
            }
        });
        if let Some(fill) = part.get_in_mut("seating", "fill") {
            let rename = |item: &mut Node| {
                if item.as_word().is_some_and(|name| is_meant(&name)) {
                    *item = Node::text(to);
                }
            };
            rename(fill);
            for item in fill.items_mut() {
                rename(item);
            }
        }
        if let Some(weights) = part.get_in_mut("preferences", "section")
            && let Value::Table(weights) = &mut weights.value
        {
            for (name, _) in weights.iter_mut().filter(|(name, _)| is_meant(name)) {
                to.clone_into(name);
            }
        }
    }

    /// `part` is a scenario's document or a row of its shifts.
    fn forget_in(&self, part: &mut Node, is_lost: impl Fn(&String) -> bool) {
        change_closings(part, |closing| {
            let mut names = self.names_in(closing);
            let written = names.len();
            names.retain(|name| !(self.is_a_section(name) && is_lost(name)));
            if names.len() < written {
                *closing = names.into();
            }
        });
        let Some(fill) = part.get_in_mut("seating", "fill") else {
            return;
        };
        let items = fill.one_or_more().iter();
        let names: Vec<String> = items.filter_map(Node::as_word).collect();
        if names.iter().any(&is_lost) {
            *fill = Node::list(names.iter().filter(|name| !is_lost(name)).map(Node::text));
        }
    }

    /// The ids in a range whose ends are tables, since rooms often skip a number. Any other `item` stays as it is.
    pub(crate) fn without_gaps(&self, item: &str) -> Vec<String> {
        let exists = |name: &String| part_named(&self.floor, name).is_some();
        let whole = vec![item.to_owned()];
        let mut ids = expand_ids(item).unwrap_or_default();
        let has_ends = ids.first().is_some_and(exists) && ids.last().is_some_and(exists);
        if exists(&whole[0]) || !has_ends || ids.iter().all(exists) {
            return whole;
        }
        ids.retain(exists);
        ids
    }

    /// Each section, id or range in a closing.
    fn names_in(&self, closing: &Node) -> Vec<String> {
        let mut names = Vec::new();
        for word in closing.one_or_more().iter().filter_map(Node::as_word) {
            if self.is_a_section(&word) {
                names.push(word);
            } else {
                names.extend(word.split(',').map(|name| name.trim().to_owned()));
            }
        }
        names
    }

    fn is_a_section(&self, name: &str) -> bool {
        matches!(part_named(&self.floor, name), Some(FloorPart::Section(_)))
    }
}

/// The closings of a scenario or of a row of its shifts are its `closed`, and the `tables` of each of its
/// `sometimes_closed`. A group that loses all its tables stays, so that the later ones keep their luck.
fn change_closings(part: &mut Node, change: impl Fn(&mut Node)) {
    if let Some(closed) = part.get_mut("closed") {
        change(closed);
    }
    for group in part.rows_mut("sometimes_closed") {
        if let Some(tables) = group.get_mut("tables") {
            change(tables);
        }
    }
}

fn section_of(row: &Node) -> String {
    row.word_under("section")
        .unwrap_or_else(|| "main".to_owned())
}

/// Takes the ids of tables that are `gone` out of the scenario's closings and its shifts', and puts in their `successor`.
pub(super) fn replace_closed(document: &mut Node, gone: &[String], successor: Option<&str>) {
    let mut sections = Names::default();
    for row in document.rows("tables") {
        sections.intern(&section_of(row));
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
    document.change_week_and_shifts(|part| {
        change_closings(part, |closing| replace_in(closing, is_gone, successor));
    });
}

fn replace_in(closing: &mut Node, is_gone: impl Fn(&String) -> bool, successor: Option<&str>) {
    let mut left = Vec::new();
    let mut has_changed = false;
    for item in closing.one_or_more() {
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
        closing.value = Value::List(left);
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
