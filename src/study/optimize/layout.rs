//! A mix laid out as a floor: the kept tables as they were, and the new ones shared among sections and kinds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::search::Search;
use crate::error::{Error, Fault, Remedy, Result, Setting, quote};
use crate::floor::{Floor, Join, MOST_TABLES, Table, TableIndex};
use crate::scenario::{Node, Scenario, expand_ids, fresh_ids};

/// The tables of one section and kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Zone {
    section: u16,
    kind: u16,
}

/// New tables that are all alike. Rows are ordered by size first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NewRow {
    size: u16,
    zone: Zone,
}

pub(super) struct Layout<'a> {
    pub(super) today: &'a Scenario,
    /// By table.
    keeps: Vec<bool>,
    /// The seats that new tables replace in each zone.
    zones: BTreeMap<Zone, i64>,
    join: Option<u16>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(today: &'a Scenario, search: &Search) -> Result<Self> {
        let keeps = tables_to_keep(&today.floor, &search.keep)?;
        if let Some(most) = search.join
            && !(1..=MOST_TABLES).contains(&usize::from(most))
        {
            let problem = format!("expected from 1 to 4,096, found {most}");
            return Err(Error::in_setting(Setting::Join, problem));
        }
        // Where nothing is replaced, new tables follow the whole floor.
        let keeps_all = keeps.iter().all(|&is_kept| is_kept);
        let mut zones = BTreeMap::new();
        for (table, &is_kept) in today.floor.tables.iter().zip(&keeps) {
            if keeps_all || !is_kept {
                let zone = Zone {
                    section: table.section,
                    kind: table.kind,
                };
                *zones.entry(zone).or_default() += i64::from(table.seats);
            }
        }
        Ok(Self {
            today,
            keeps,
            zones,
            join: search.join,
        })
    }

    fn tables(&self, kept: bool) -> impl Iterator<Item = &Table> {
        let tables = self.today.floor.tables.iter().zip(&self.keeps);
        tables
            .filter(move |&(_, &is_kept)| is_kept == kept)
            .map(|(table, _)| table)
    }

    pub(super) fn kept(&self) -> impl Iterator<Item = &Table> {
        self.tables(true)
    }

    pub(super) fn replaced(&self) -> impl Iterator<Item = &Table> {
        self.tables(false)
    }

    fn is_kept(&self, table: TableIndex) -> bool {
        self.keeps[usize::from(table)]
    }

    /// The joinable rows that lose tables.
    fn replaced_joins(&self) -> impl Iterator<Item = Join> {
        let rows = self.today.floor.rows.iter();
        rows.filter(|row| !row.tables.clone().all(|table| self.is_kept(table)))
            .filter_map(|row| row.join)
    }

    pub(super) fn warnings(&self) -> Vec<Fault> {
        let mut warnings = Vec::new();
        if self
            .replaced()
            .any(|table| table.walk_ins_only || !table.blocked.is_empty())
        {
            let warning = Fault::new("new tables are never blocked or kept for walk-ins");
            let remedy = Remedy::new("name the tables that should be", Setting::Keep);
            warnings.push(warning.remedy(remedy));
        }
        if self.join.is_none() && self.replaced_joins().next().is_some() {
            let warning = Fault::new("some of today's tables join and the new ones do not");
            let remedy = Remedy::new("say how many may", Setting::Join);
            warnings.push(warning.remedy(remedy));
        }
        warnings
    }

    /// Today's scenario with `counts` new tables of `sizes`.
    pub(super) fn scenario(&self, sizes: &[u16], counts: &[u16]) -> Result<Scenario> {
        self.today.edited(|document| {
            let written = |key| document.get(key).map_or(&[][..], Node::items);
            let mut rows = self.kept_rows(written("tables"));
            rows.extend(self.new_rows(sizes, counts));
            let combinations = self.kept_combinations(written("combinations"));
            document.set("tables", Node::list(rows));
            document.remove("combinations");
            if !combinations.is_empty() {
                document.set("combinations", Node::list(combinations));
            }
            Ok(())
        })
    }

    /// A row splits where tables are taken out of it, since their neighbours no longer touch.
    fn kept_rows(&self, written: &[Node]) -> Vec<Node> {
        let floor = &self.today.floor;
        let mut rows = Vec::new();
        for (node, row) in written.iter().zip(&floor.rows) {
            let mut node = node.clone();
            let tables: Vec<TableIndex> = row.tables.clone().collect();
            for neighbours in tables.split(|&table| !self.is_kept(table)) {
                if neighbours.is_empty() {
                    continue;
                }
                let ids = neighbours
                    .iter()
                    .map(|&table| Node::text(&floor.table(table).id));
                node.set("ids", Node::list(ids));
                rows.push(node.clone());
                // Only the first part keeps the row's name.
                node.remove("name");
            }
        }
        rows
    }

    /// The combinations of which every table is kept.
    fn kept_combinations(&self, written: &[Node]) -> Vec<Node> {
        let floor = &self.today.floor;
        let mut kept = Vec::new();
        for (node, combination) in written.iter().zip(&floor.combinations) {
            let members = floor.members(combination.setup);
            if members.iter().all(|&table| self.is_kept(table)) {
                kept.push(node.clone());
            }
        }
        kept
    }

    /// Largest first, each table goes to the zone furthest below its share of the seats.
    fn share_out(&self, sizes: &[u16], counts: &[u16]) -> BTreeMap<NewRow, usize> {
        let mut tables = Vec::new();
        for (&size, &count) in sizes.iter().zip(counts).rev() {
            tables.extend(std::iter::repeat_n(size, count.into()));
        }
        let new_seats: i64 = tables.iter().map(|&size| i64::from(size)).sum();
        let old_seats: i64 = self.zones.values().sum();
        // The seats that each zone is owed, times `old_seats` to keep them whole.
        let mut owed = self.zones.clone();
        for seats in owed.values_mut() {
            *seats *= new_seats;
        }
        let mut rows = BTreeMap::new();
        for size in tables {
            let neediest = owed.iter_mut().min_by_key(|(_, seats)| Reverse(**seats));
            if let Some((&zone, seats)) = neediest {
                *seats -= i64::from(size) * old_seats;
                *rows.entry(NewRow { size, zone }).or_default() += 1;
            }
        }
        rows
    }

    /// Ids rise with size, so that `lowest-number` also fills small tables first.
    fn new_rows(&self, sizes: &[u16], counts: &[u16]) -> Vec<Node> {
        let floor = &self.today.floor;
        let taken: Vec<String> = self.kept().map(|table| table.id.clone()).collect();
        let mut ids = fresh_ids("", &taken);
        let losses = self.replaced_joins().map(|join| join.seats_lost);
        let lost_today = losses.max().unwrap_or(0);
        let mut rows = Vec::new();
        for (NewRow { size, zone }, count) in self.share_out(sizes, counts) {
            let section = floor.sections.word(Some(zone.section));
            let kind = floor.kinds.word(Some(zone.kind));
            let mut row = Node::table([
                ("ids", Node::list(ids.by_ref().take(count).map(Node::text))),
                ("seats", Node::number(size)),
                ("section", Node::text(section)),
                ("kind", Node::text(kind)),
            ]);
            if let Some(most) = self.join
                && !kind.eq_ignore_ascii_case("booth")
            {
                let seats_lost = if lost_today < size { lost_today } else { 0 };
                let join = Node::table([
                    ("max", Node::number(most)),
                    ("seats_lost", Node::number(seats_lost)),
                ]);
                row.set("join", join);
            }
            rows.push(row);
        }
        rows
    }
}

/// For each table, whether `lists` such as `1-4,B1` name it.
fn tables_to_keep(floor: &Floor, lists: &[String]) -> Result<Vec<bool>> {
    let fault = |problem: String| Error::in_setting(Setting::Keep, problem);
    let mut keeps = vec![false; floor.tables.len()];
    for list in lists {
        // An id may itself look like a range.
        let ids = match floor.find(list) {
            Some(_) => vec![list.clone()],
            None => expand_ids(list).map_err(fault)?,
        };
        for id in ids {
            let Some(table) = floor.find(&id) else {
                return Err(fault(format!("the floor has no table {}", quote(&id))));
            };
            keeps[usize::from(table)] = true;
        }
    }
    Ok(keeps)
}
