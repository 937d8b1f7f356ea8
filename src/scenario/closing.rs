//! What shifts put out of use, for a search that changes the tables under them.

use super::sections::{Part, part_named};
use super::{Node, Scenario};

impl Scenario {
    /// The tables that any shift of its file closes by their ids, and not as a section. Some may be ranges.
    pub(crate) fn ids_closed_by_shifts(&self) -> Vec<String> {
        let rows = self.written().get("shifts").map_or(&[][..], Node::items);
        let mut names: Vec<String> = rows.iter().flat_map(|row| self.closed_by(row)).collect();
        names.retain(|name| !self.is_a_section(name));
        names
    }

    /// Takes out of the shifts' `closed` the sections that `recut`, its file with other tables, no longer has.
    pub(crate) fn forget_lost_sections(&self, recut: &mut Node) {
        let section_of = |row: &Node| {
            let section = row.get("section").and_then(Node::as_word);
            self.floor
                .sections
                .find(section.as_deref().unwrap_or("main"))
        };
        let tables = recut.get("tables").map_or(&[][..], Node::items);
        let left: Vec<Option<u16>> = tables.iter().map(section_of).collect();
        let is_lost = |name: &String| {
            self.is_a_section(name) && !left.contains(&self.floor.sections.find(name))
        };
        for row in recut.get_mut("shifts").map_or(&mut [][..], Node::items_mut) {
            let mut names = self.closed_by(row);
            if names.iter().any(is_lost) {
                names.retain(|name| !is_lost(name));
                row.set("closed", Node::list(names.into_iter().map(Node::text)));
            }
        }
    }

    /// Each section, id or range in the `closed` of a row of `[[shifts]]`.
    fn closed_by(&self, row: &Node) -> Vec<String> {
        let Some(closed) = row.get("closed") else {
            return Vec::new();
        };
        let mut names = Vec::new();
        for word in closed
            .items()
            .iter()
            .chain([closed])
            .filter_map(Node::as_word)
        {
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
