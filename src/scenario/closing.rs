//! The keys that name tables and sections, for whatever changes the tables under them.

use super::document::Value;
use super::sections::{Part, part_named};
use super::{Node, Scenario};

impl Scenario {
    /// The tables that any shift of its file closes by their ids, and not as a section. Some may be ranges.
    pub(crate) fn ids_closed_by_shifts(&self) -> Vec<String> {
        let rows = self.written().rows("shifts");
        let mut names: Vec<String> = rows.iter().flat_map(|row| self.closed_by(row)).collect();
        names.retain(|name| !self.is_a_section(name));
        names
    }

    /// Takes the sections that `recut`, its file with other tables, no longer has out of each `closed` and `fill`.
    pub(crate) fn forget_lost_sections(&self, recut: &mut Node) {
        let section_of = |row: &Node| {
            let section = row.get("section").and_then(Node::as_word);
            self.floor
                .sections
                .find(section.as_deref().unwrap_or("main"))
        };
        let tables = recut.rows("tables");
        let left: Vec<Option<u16>> = tables.iter().map(section_of).collect();
        let is_lost = |name: &String| {
            let section = self.floor.sections.find(name);
            section.is_some() && !left.contains(&section)
        };
        recut.change_week_and_shifts(|part| self.forget_in(part, is_lost));
    }

    /// Gives a section another name in each `closed`, `fill` and preference of `document`, which is its file.
    pub(super) fn rename_section(&self, document: &mut Node, from: &str, to: &str) {
        let section = self.floor.sections.find(from);
        let is_meant = |name: &str| self.floor.sections.find(name) == section;
        document.change_week_and_shifts(|part| self.rename_in(part, is_meant, to));
    }

    fn rename_in(&self, part: &mut Node, is_meant: impl Fn(&str) -> bool, to: &str) {
        let is_closed_section = |name: &str| self.is_a_section(name) && is_meant(name);
        let closed = self.closed_by(part);
        if closed.iter().any(|name| is_closed_section(name)) {
            let renamed =
                |name: &String| Node::text(if is_closed_section(name) { to } else { name });
            part.set("closed", Node::list(closed.iter().map(renamed)));
        }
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
        let mut closed = self.closed_by(part);
        let written = closed.len();
        closed.retain(|name| !(self.is_a_section(name) && is_lost(name)));
        if closed.len() < written {
            part.set("closed", Node::list(closed.into_iter().map(Node::text)));
        }
        let Some(fill) = part.get_in_mut("seating", "fill") else {
            return;
        };
        let items = fill.one_or_more().iter();
        let names: Vec<String> = items.filter_map(Node::as_word).collect();
        if names.iter().any(&is_lost) {
            *fill = Node::list(names.iter().filter(|name| !is_lost(name)).map(Node::text));
        }
    }

    /// Each section, id or range in the `closed` of a scenario or of a row of `[[shifts]]`.
    fn closed_by(&self, row: &Node) -> Vec<String> {
        let Some(closed) = row.get("closed") else {
            return Vec::new();
        };
        let mut names = Vec::new();
        for word in closed.one_or_more().iter().filter_map(Node::as_word) {
            if self.is_a_section(&word) {
                names.push(word);
            } else {
                names.extend(word.split(',').map(|name| name.trim().to_owned()));
            }
        }
        names
    }

    fn is_a_section(&self, name: &str) -> bool {
        matches!(part_named(&self.floor, name), Some(Part::Section(_)))
    }
}
