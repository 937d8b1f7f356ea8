//! Taking some tables out of a floor and putting others in. A row that does not change stays as it was written.

use std::collections::BTreeSet;

use super::closing::replace_closed;
use super::combinations;
use super::written::Written;
use crate::error::Result;
use crate::floor::{Floor, Join, TableIndex};
use crate::scenario::Scenario;
use crate::scenario::drawing::Spots;
use crate::scenario::file::{Node, ids_as_node};

/// New tables that are all alike. The rows that they name go by their positions in today's floor.
pub(crate) struct NewTables {
    pub(crate) ids: Vec<String>,
    pub(crate) size: u16,
    pub(crate) section: u16,
    pub(crate) kind: u16,
    pub(crate) join: Option<Join>,
    pub(crate) walk_ins_only: bool,
    /// The row whose name, area and limits on parties they take.
    pub(crate) like: Option<usize>,
    /// The row whose blocks they take.
    pub(crate) blocked: Option<usize>,
    /// The row at whose end they go, if they need none of their own.
    pub(crate) lengthens: Option<usize>,
}

impl Scenario {
    /// A copy with the `new` tables, and without those that `goes` marks. Their combinations go with them.
    pub(crate) fn with_tables_replaced(&self, goes: &[bool], new: &[NewTables]) -> Result<Self> {
        let mut rows = RowRewriter {
            written: self.document.rows("tables"),
            floor: &self.floor,
            goes,
            new,
            names: Vec::new(),
            made: Vec::new(),
        };
        let names = rows.written.iter().filter_map(|row| row.word_under("name"));
        rows.names.extend(names.map(|name| name.to_lowercase()));
        for position in 0..self.floor.rows.len() {
            rows.carry_over(position);
        }
        for tables in new.iter().filter(|tables| tables.lengthens.is_none()) {
            rows.add(tables);
        }
        let fills = self.all_services.iter().map(|service| &service.floor.fill);
        for &section in BTreeSet::from_iter(fills.flatten()) {
            rows.keep_section(section);
        }
        let gone = self
            .floor
            .tables
            .iter()
            .zip(goes)
            .filter(|(_, goes)| **goes);
        let gone: Vec<String> = gone.map(|(table, _)| table.id.clone()).collect();
        self.rewritten(|document| {
            replace_closed(document, &gone, None);
            document.set("tables", rows.made);
            Spots::of(&self.document).write(document);
            combinations::remove_of(document, &gone);
            self.forget_lost_sections(document);
            Ok(())
        })
    }
}

struct RowRewriter<'a> {
    /// Today's rows.
    written: &'a [Node],
    floor: &'a Floor,
    /// By table.
    goes: &'a [bool],
    new: &'a [NewTables],
    /// The row names in use, in lower case.
    names: Vec<String>,
    made: Vec<Written>,
}

impl RowRewriter<'_> {
    /// A row splits where tables are taken out of it, since their neighbours no longer touch.
    fn carry_over(&mut self, position: usize) {
        let Self { floor, goes, .. } = *self;
        let goes = |table: &TableIndex| goes[usize::from(*table)];
        let node = &self.written[position];
        let tables: Vec<TableIndex> = floor.rows[position].tables.clone().collect();
        let added = self.new.iter().find(|new| new.lengthens == Some(position));
        if added.is_none() && !tables.iter().any(goes) {
            self.made.push(Written::of(node.clone()));
            return;
        }
        let is_kept = |table: &&TableIndex| floor.table(**table).walk_ins_only;
        let kept_today = tables.iter().filter(is_kept).count();
        let is_a_number = node.number_under("walk_ins_only").is_some();
        let mut still_to_come = tables.iter().filter(|table| !goes(table)).count();
        let parts = tables.split(goes).filter(|part| !part.is_empty());
        for (number, neighbours) in parts.enumerate() {
            let id = |&table: &TableIndex| floor.table(table).id.clone();
            let mut ids: Vec<String> = neighbours.iter().map(id).collect();
            // A row that grows loses nothing, and so is in one part.
            if let Some(new) = added {
                ids.extend_from_slice(&new.ids);
            }
            still_to_come -= neighbours.len();
            // As many tables as today are for walk-ins, from the end of what is left of the row.
            let kept = kept_today.saturating_sub(still_to_come).min(ids.len());
            let name = (number > 0).then(|| self.name_after(position)).flatten();
            let part = Written::of(node.clone())
                .with("ids", ids_as_node(&ids))
                .with_some("walk_ins_only", is_a_number.then_some(kept as u32))
                .with_some("name", name);
            self.made.push(part);
        }
    }

    fn add(&mut self, new: &NewTables) {
        let Self { floor, written, .. } = *self;
        let copied = |row: Option<usize>, key| written[row?].get(key).cloned();
        let row = Written::table()
            .with_some("name", new.like.and_then(|row| self.name_after(row)))
            .with("ids", ids_as_node(&new.ids))
            .with("seats", new.size)
            .with("section", floor.sections.word(Some(new.section)))
            .with("kind", floor.kinds.word(Some(new.kind)))
            .with_some("min_party", copied(new.like, "min_party"))
            .with_some("max_party", copied(new.like, "max_party"))
            .with_some("area", copied(new.like, "area"))
            .with_some("join", new.join)
            .with_some("blocked", copied(new.blocked, "blocked"))
            .with_some("walk_ins_only", new.walk_ins_only.then_some(true));
        self.made.push(row);
    }

    /// A section that `fill` names keeps a row, if only an empty one.
    fn keep_section(&mut self, section: u16) {
        let floor = self.floor;
        let own = || {
            floor
                .pieces()
                .filter(|piece| piece.first.section == section)
        };
        let is_emptied = own().all(|piece| self.goes[usize::from(piece.tables.start)])
            && self.new.iter().all(|new| new.section != section);
        if is_emptied && let Some(piece) = own().next() {
            let row = Written::table()
                .with("ids", Node::list([]))
                .with("seats", piece.seats)
                .with("section", floor.sections.word(Some(section)));
            self.made.push(row);
        }
    }

    /// `window-2` for a row made from `window`, since no two may have one name.
    fn name_after(&mut self, position: usize) -> Option<String> {
        let name = self.written[position].word_under("name")?;
        let mut numbered = (2..=usize::MAX).map(|number| format!("{name}-{number}"));
        let unused = numbered.find(|name| !self.names.contains(&name.to_lowercase()))?;
        self.names.push(unused.to_lowercase());
        Some(unused)
    }
}
