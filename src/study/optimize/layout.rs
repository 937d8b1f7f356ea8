//! A mix laid out as a floor: the kept tables as they were, and the new ones shared among sections and kinds.

use std::collections::BTreeMap;

use super::Search;
use crate::error::{Error, Result, quote};
use crate::floor::{Table, TableIndex};
use crate::scenario::{Node, Scenario, expand_ids, fresh_ids};

pub(super) struct Layout<'a> {
    pub(super) today: &'a Scenario,
    /// By table.
    keeps: Vec<bool>,
    /// The seats that new tables replace, by section and kind.
    zones: Vec<((u16, u16), u32)>,
    join: Option<u16>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(today: &'a Scenario, search: &Search) -> Result<Self> {
        let mut keeps = vec![false; today.floor.tables.len()];
        for listed in &search.keep {
            let ids = if today.floor.find(listed).is_some() {
                Ok(vec![listed.clone()])
            } else {
                expand_ids(listed)
            };
            for id in ids.map_err(|problem| Error::in_file("--keep", problem))? {
                let table = today.floor.find(&id).ok_or_else(|| {
                    Error::in_file("--keep", format!("the floor has no table {}", quote(&id)))
                })?;
                keeps[usize::from(table)] = true;
            }
        }
        if let Some(max) = search.join.filter(|max| !(1..=4096).contains(max)) {
            return Err(Error::new(format!(
                "expected --join from 1 to 4,096, found {max}"
            )));
        }
        let mut layout = Self {
            today,
            keeps,
            zones: Vec::new(),
            join: search.join,
        };
        let models: Vec<&Table> = if layout.replaced().next().is_some() {
            layout.replaced().collect()
        } else {
            layout.kept().collect()
        };
        let mut zones = BTreeMap::new();
        models.into_iter().for_each(|table| {
            *zones.entry((table.section, table.kind)).or_default() += u32::from(table.seats)
        });
        layout.zones = zones.into_iter().collect();
        Ok(layout)
    }

    fn tables(&self, kept: bool) -> impl Iterator<Item = &Table> {
        self.today
            .floor
            .tables
            .iter()
            .zip(&self.keeps)
            .filter(move |(_, keeps)| **keeps == kept)
            .map(|(table, _)| table)
    }

    pub(super) fn kept(&self) -> impl Iterator<Item = &Table> {
        self.tables(true)
    }

    pub(super) fn replaced(&self) -> impl Iterator<Item = &Table> {
        self.tables(false)
    }

    fn is_kept(&self, table: &TableIndex) -> bool {
        self.keeps[usize::from(*table)]
    }

    /// The joinable rows that lose tables.
    fn replaced_joins(&self) -> impl Iterator<Item = crate::floor::Join> {
        self.today
            .floor
            .rows
            .iter()
            .filter(|row| !row.tables.clone().all(|table| self.is_kept(&table)))
            .filter_map(|row| row.join)
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let has_terms = self
            .replaced()
            .any(|table| table.walk_ins_only || !table.blocked.is_empty());
        let warnings = [
            (
                has_terms,
                "new tables are never blocked or kept for walk-ins; --keep the tables that should be",
            ),
            (
                self.join.is_none() && self.replaced_joins().next().is_some(),
                "some of today's tables join and the new ones do not; --join MAX lets them",
            ),
        ];
        warnings
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, warning)| warning.to_owned())
            .collect()
    }

    /// Today's scenario with `counts` new tables of `sizes`.
    pub(super) fn scenario(&self, sizes: &[u16], counts: &[u16]) -> Result<Scenario> {
        let floor = &self.today.floor;
        self.today.edited(|document| {
            let written = |key| document.get(key).map_or(&[][..], Node::items);
            let rows: Vec<Node> = self
                .kept_rows(written("tables"))
                .into_iter()
                .chain(self.new_rows(sizes, counts))
                .collect();
            let whole = written("combinations")
                .iter()
                .zip(&floor.combinations)
                .filter(|(_, joined)| {
                    floor
                        .members(joined.setup)
                        .iter()
                        .all(|table| self.is_kept(table))
                });
            let combinations: Vec<Node> = whole.map(|(node, _)| node.clone()).collect();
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
        let mut rows = Vec::new();
        for (node, row) in written.iter().zip(&self.today.floor.rows) {
            let (tables, mut node): (Vec<TableIndex>, Node) =
                (row.tables.clone().collect(), node.clone());
            for run in tables
                .split(|table| !self.is_kept(table))
                .filter(|run| !run.is_empty())
            {
                node.set(
                    "ids",
                    Node::list(
                        run.iter()
                            .map(|&table| Node::text(&self.today.floor.table(table).id)),
                    ),
                );
                rows.push(node.clone());
                node.remove("name");
            }
        }
        rows
    }

    /// Largest first, each table goes to the zone furthest below its share of the seats. Ids rise with size, so that
    /// `lowest-number` also fills small tables first.
    fn new_rows(&self, sizes: &[u16], counts: &[u16]) -> Vec<Node> {
        let floor = &self.today.floor;
        let seats: i64 = sizes
            .iter()
            .zip(counts)
            .map(|(&size, &count)| i64::from(size) * i64::from(count))
            .sum();
        let shares: i64 = self.zones.iter().map(|(_, seats)| i64::from(*seats)).sum();
        let mut owed: Vec<i64> = self
            .zones
            .iter()
            .map(|(_, share)| i64::from(*share) * seats)
            .collect();
        let mut placed: BTreeMap<(u16, usize), usize> = BTreeMap::new();
        for size in sizes
            .iter()
            .zip(counts)
            .rev()
            .flat_map(|(&size, &count)| std::iter::repeat_n(size, count.into()))
        {
            let zone = (0..owed.len())
                .rev()
                .max_by_key(|&zone| owed[zone])
                .unwrap_or(0);
            owed[zone] -= i64::from(size) * shares;
            *placed.entry((size, zone)).or_default() += 1;
        }
        let mut ids = fresh_ids(
            "",
            &self
                .kept()
                .map(|table| table.id.clone())
                .collect::<Vec<_>>(),
        );
        let seats_lost = self
            .replaced_joins()
            .map(|join| join.seats_lost)
            .max()
            .unwrap_or(0);
        let row = |((size, zone), count): ((u16, usize), usize)| {
            let (section, kind) = (
                floor.sections.word(Some(self.zones[zone].0.0)),
                floor.kinds.word(Some(self.zones[zone].0.1)),
            );
            let ids = Node::list(ids.by_ref().take(count).map(Node::text));
            let mut row = Node::table([
                ("ids", ids),
                ("seats", Node::number(size)),
                ("section", Node::text(section)),
                ("kind", Node::text(kind)),
            ]);
            if let Some(max) = self.join.filter(|_| !kind.eq_ignore_ascii_case("booth")) {
                let seats_lost = if seats_lost < size { seats_lost } else { 0 };
                row.set(
                    "join",
                    Node::table([
                        ("max", Node::number(max)),
                        ("seats_lost", Node::number(seats_lost)),
                    ]),
                );
            }
            row
        };
        placed.into_iter().map(row).collect()
    }
}
