//! A recut floor as `[[tables]]` and `[[combinations]]`. A row that does not change stays as it was written.

use std::collections::BTreeSet;

use super::recut::{Newcomers, Recut};
use crate::floor::{Floor, Join, TableIndex};
use crate::scenario::{Node, Spots, ids_as_node};

/// Each of the `named_sections` keeps a row, if only an empty one, since other keys name it.
pub(super) fn write(
    document: &mut Node,
    floor: &Floor,
    recut: &Recut<'_>,
    named_sections: &BTreeSet<u16>,
) {
    let written = |key| document.get(key).map_or(&[][..], Node::items);
    let mut rows = Rows::new(written("tables"), floor);
    for position in 0..floor.rows.len() {
        rows.carry_over(position, recut);
    }
    for newcomers in &recut.newcomers {
        if newcomers.lengthened_row().is_none() {
            rows.add(newcomers);
        }
    }
    for &section in named_sections {
        rows.keep_section(section, recut);
    }
    let rows = rows.made;

    let mut combinations = Vec::new();
    for (node, combination) in written("combinations").iter().zip(&floor.combinations) {
        let members = floor.members(combination.setup);
        if !members.iter().any(|&table| recut.goes(table)) {
            combinations.push(node.clone());
        }
    }

    let spots = Spots::of(document);
    document.set("tables", Node::list(rows));
    spots.write(document);
    if combinations.len() == floor.combinations.len() {
        return;
    }
    if combinations.is_empty() {
        document.remove("combinations");
    } else {
        document.set("combinations", Node::list(combinations));
    }
}

struct Rows<'a> {
    /// Today's rows.
    written: &'a [Node],
    floor: &'a Floor,
    /// The row names in use, in lower case.
    pub(crate) names: Vec<String>,
    made: Vec<Node>,
}

impl<'a> Rows<'a> {
    fn new(written: &'a [Node], floor: &'a Floor) -> Self {
        let names = written.iter().filter_map(name_of);
        Self {
            written,
            floor,
            names: names.map(|name| name.to_lowercase()).collect(),
            made: Vec::new(),
        }
    }

    /// A row splits where tables are taken out of it, since their neighbours no longer touch.
    fn carry_over(&mut self, position: usize, recut: &Recut<'_>) {
        let node = &self.written[position];
        let tables: Vec<TableIndex> = self.floor.rows[position].tables.clone().collect();
        let mut newcomers = recut.newcomers.iter();
        let added = newcomers.find(|newcomers| newcomers.lengthened_row() == Some(position));
        if added.is_none() && !tables.iter().any(|&table| recut.goes(table)) {
            self.made.push(node.clone());
            return;
        }
        let kept_today = tables
            .iter()
            .filter(|&&table| self.floor.table(table).walk_ins_only)
            .count();
        let is_a_number = node
            .get("walk_ins_only")
            .is_some_and(|kept| kept.as_word().is_some());
        let mut still_to_come = tables.iter().filter(|&&table| !recut.goes(table)).count();
        let parts = tables.split(|&table| recut.goes(table));
        for (number, neighbours) in parts.filter(|part| !part.is_empty()).enumerate() {
            let id = |&table: &TableIndex| self.floor.table(table).id.clone();
            let mut ids: Vec<String> = neighbours.iter().map(id).collect();
            // A row that grows loses nothing, and so is in one part.
            if let Some(newcomers) = added {
                ids.extend_from_slice(&newcomers.ids);
            }
            let mut part = node.clone();
            part.set("ids", ids_as_node(&ids));
            still_to_come -= neighbours.len();
            if is_a_number {
                // As many tables as today are for walk-ins, from the end of what is left of the row.
                let kept = kept_today.saturating_sub(still_to_come).min(ids.len());
                part.set("walk_ins_only", Node::number(kept as u32));
            }
            if number > 0
                && let Some(name) = self.name_after(position)
            {
                part.set("name", name);
            }
            self.made.push(part);
        }
    }

    fn add(&mut self, newcomers: &Newcomers<'_>) {
        let floor = self.floor;
        let written = self.written;
        let model = newcomers.model.map(|row| row.position);
        let copied = |row: Option<usize>, key| written[row?].get(key).cloned();
        let join = newcomers.join.map(join_as_node);
        let section = floor.sections.word(Some(newcomers.section));
        let kind = floor.kinds.word(Some(newcomers.kind));
        let values = [
            ("name", model.and_then(|row| self.name_after(row))),
            ("ids", Some(ids_as_node(&newcomers.ids))),
            ("seats", Some(Node::number(newcomers.size))),
            ("section", Some(Node::text(section))),
            ("kind", Some(Node::text(kind))),
            ("min_party", copied(model, "min_party")),
            ("max_party", copied(model, "max_party")),
            ("join", join),
            ("blocked", copied(newcomers.blocked, "blocked")),
            (
                "walk_ins_only",
                newcomers.walk_ins_only.then(|| Node::flag(true)),
            ),
        ];
        let given = values
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)));
        self.made.push(Node::table(given));
    }

    fn keep_section(&mut self, section: u16, recut: &Recut<'_>) {
        let floor = self.floor;
        let own = || {
            floor
                .pieces()
                .filter(|piece| piece.first.section == section)
        };
        let is_emptied = own().all(|piece| recut.goes(piece.tables.start))
            && recut.newcomers.iter().all(|new| new.section != section);
        if is_emptied && let Some(piece) = own().next() {
            self.made.push(Node::table([
                ("ids", Node::list([])),
                ("seats", Node::number(piece.seats)),
                ("section", Node::text(floor.sections.word(Some(section)))),
            ]));
        }
    }

    /// `window-2` for a row made from `window`, since no two may have one name.
    fn name_after(&mut self, position: usize) -> Option<Node> {
        let name = name_of(&self.written[position])?;
        let mut numbered = (2..=usize::MAX).map(|number| format!("{name}-{number}"));
        let unused = numbered.find(|name| !self.names.contains(&name.to_lowercase()))?;
        self.names.push(unused.to_lowercase());
        Some(Node::text(unused))
    }
}

pub(crate) fn join_as_node(join: Join) -> Node {
    let mut node = Node::table([("max", Node::number(join.max))]);
    if join.seats_lost > 0 {
        node.set("seats_lost", Node::number(join.seats_lost));
    }
    node
}

fn name_of(row: &Node) -> Option<String> {
    row.get("name")?.as_word()
}
