//! A floor from the tables that a history names.

mod joins;
mod reset;
mod seats;
mod usage;

pub(crate) use reset::Reset;
pub(super) use usage::{Usage, UsedTable};

use crate::numerals::counted;
use crate::scenario::{Node, ids_as_node};
use crate::stats::at_share;
use joins::{Combination, Join};
use seats::Furniture;

/// A party larger than this has booked the room for a function.
pub(super) const LARGEST_AT_TABLES: u16 = 30;
/// A party larger than this may have.
pub(super) const LARGEST_ORDINARY: u16 = 12;

/// Tables of one size in one section.
struct Row {
    /// Positions among the tables that were used.
    tables: Vec<usize>,
    seats: u16,
    min_party: Option<u16>,
    join: Option<Join>,
}

impl Row {
    fn most_guests(&self) -> usize {
        let joints = self.join.map_or(0, |join| join.max - 1);
        let seats_lost = self.join.map_or(0, |join| join.seats_lost);
        usize::from(self.seats) + joints * usize::from(self.seats - seats_lost)
    }
}

/// The stools of a section, or a table at which strangers sit.
struct Counter {
    id: String,
    tables: Vec<usize>,
    seats: u16,
}

/// The furniture of a room.
pub(super) struct Survey<'a> {
    usage: &'a Usage<'a>,
    rows: Vec<Row>,
    counters: Vec<Counter>,
    combinations: Vec<Combination>,
}

impl<'a> Survey<'a> {
    /// Nothing is joined yet.
    pub(super) fn of(usage: &'a Usage<'a>) -> Self {
        let mut survey = Self {
            usage,
            rows: Vec::new(),
            counters: Vec::new(),
            combinations: Vec::new(),
        };
        let furniture = seats::furniture(usage);
        let is_like = |one: usize, other: usize| {
            furniture[one] == furniture[other]
                && usage.tables[one].section == usage.tables[other].section
        };
        for first in 0..furniture.len() {
            let alike: Vec<usize> = (0..furniture.len())
                .filter(|&other| is_like(first, other))
                .collect();
            match furniture[first] {
                Furniture::Shared { seats } => survey.counters.push(Counter {
                    id: usage.tables[first].id.clone(),
                    tables: vec![first],
                    seats,
                }),
                _ if alike[0] != first => {}
                Furniture::Stool if alike.len() > 1 => survey.add_stools(alike),
                Furniture::Stool => survey.add_row(alike, 1),
                Furniture::Table { seats } => survey.add_row(alike, seats),
            }
        }
        survey.rows.sort_by_key(|row| row.seats);
        for position in 0..survey.rows.len() {
            survey.rows[position].min_party = survey.smallest_party(&survey.rows[position]);
        }
        survey
    }

    fn add_row(&mut self, tables: Vec<usize>, seats: u16) {
        self.rows.push(Row {
            tables,
            seats,
            min_party: None,
            join: None,
        });
    }

    /// Stools `Bar 1` to `Bar 8` become `Bar`, under which the history's own names find their seats.
    fn add_stools(&mut self, stools: Vec<usize>) {
        let first = &self.usage.tables[stools[0]].id;
        let stem = first.trim_end_matches(|letter: char| !letter.is_alphabetic());
        let is_free = |id: &String| {
            let tables = self.usage.tables.iter().map(|table| &table.id);
            let mut taken = tables.chain(self.counters.iter().map(|counter| &counter.id));
            id.chars().count() > 1 && !taken.any(|other| other.to_lowercase() == id.to_lowercase())
        };
        let numbered = (2..).map(|number| format!("Counter {number}"));
        let mut ids = [stem.to_owned(), "Counter".to_owned()]
            .into_iter()
            .chain(numbered);
        self.counters.push(Counter {
            id: ids.find(is_free).unwrap_or_default(),
            seats: stools.len() as u16,
            tables: stools,
        });
    }

    fn tables_at(&self, positions: &[usize]) -> Vec<&'a UsedTable<'a>> {
        positions
            .iter()
            .map(|&position| &self.usage.tables[position])
            .collect()
    }

    fn smallest_party(&self, row: &Row) -> Option<u16> {
        let smaller = self.rows.iter().filter(|other| other.seats < row.seats);
        let smaller: Vec<_> = smaller
            .flat_map(|other| self.tables_at(&other.tables))
            .collect();
        seats::smallest_party(&self.tables_at(&row.tables), &smaller)
            .filter(|&least| least <= row.seats)
    }

    pub(super) fn seats(&self) -> usize {
        let at_tables = self
            .rows
            .iter()
            .map(|row| row.tables.len() * usize::from(row.seats));
        let at_counters = self
            .counters
            .iter()
            .map(|counter| usize::from(counter.seats));
        at_tables.chain(at_counters).sum()
    }

    pub(super) fn largest_table(&self) -> u16 {
        self.rows.iter().map(|row| row.seats).max().unwrap_or(0)
    }

    pub(super) fn join_for(&mut self, largest_party: u16) {
        let has_a_counter = self
            .counters
            .iter()
            .any(|counter| self.largest_at(counter) >= largest_party);
        let largest_at_tables = if has_a_counter { 0 } else { largest_party };
        self.combinations = joins::join(&mut self.rows, self.usage, largest_at_tables);
    }

    pub(super) fn assumes_joins(&self) -> bool {
        let joins = self.rows.iter().filter_map(|row| Some(row.join?.parties));
        let mut parties = joins.chain(
            self.combinations
                .iter()
                .map(|combination| combination.parties),
        );
        parties.any(|parties| parties == 0)
    }

    fn largest_at(&self, counter: &Counter) -> u16 {
        let uses = self
            .tables_at(&counter.tables)
            .into_iter()
            .flat_map(|table| &table.uses);
        let mut sizes: Vec<u16> = uses.map(|party| party.visit.size).collect();
        at_share(&mut sizes, 0.995).unwrap_or(1).min(counter.seats)
    }

    pub(super) fn write(&self, document: &mut Node) {
        let rows = self.rows.iter().map(|row| self.row_node(row));
        let counters = self
            .counters
            .iter()
            .map(|counter| self.counter_node(counter));
        document.set("tables", Node::list(rows.chain(counters)));
        if !self.combinations.is_empty() {
            let rows = self
                .combinations
                .iter()
                .map(|combination| self.combination_node(combination));
            document.set("combinations", Node::list(rows));
        }
    }

    fn ids(&self, positions: &[usize]) -> Vec<String> {
        self.tables_at(positions)
            .iter()
            .map(|table| table.id.clone())
            .collect()
    }

    /// What rows and counters have in common.
    fn node_of(&self, ids: &[String], positions: &[usize], seats: u16) -> Node {
        let tables = self.tables_at(positions);
        let parties: usize = tables.iter().map(|table| table.uses.len()).sum();
        let mut node = Node::table([("ids", ids_as_node(ids))]);
        if !tables[0].section.is_empty() {
            node.set("section", Node::text(tables[0].section));
        }
        let note = format!(
            "measured: what {} usually needed",
            counted(parties, "party")
        );
        node.set("seats", Node::number(seats).noted(note));
        node
    }

    fn row_node(&self, row: &Row) -> Node {
        let mut node = self.node_of(&self.ids(&row.tables), &row.tables, row.seats);
        if let Some(least) = row.min_party {
            let note = "measured: smaller parties hardly sat here, even on full nights";
            node.set("min_party", Node::number(least).noted(note));
        }
        if let Some(join) = row.join {
            let mut value = Node::table([("max", Node::number(join.max as u32))]);
            if join.seats_lost > 0 {
                value.set("seats_lost", Node::number(join.seats_lost));
            }
            node.set("join", value.noted(joining_note(join.parties)));
        }
        node
    }

    fn counter_node(&self, counter: &Counter) -> Node {
        let id = std::slice::from_ref(&counter.id);
        let mut node = self.node_of(id, &counter.tables, counter.seats);
        let shared = match &counter.tables[..] {
            [_] => "measured: it usually has several parties at once".to_owned(),
            stools => format!(
                "assumed: the stools {} stand in a row",
                self.ids(stools).join(", ")
            ),
        };
        node.set("shared", Node::flag(true).noted(shared));
        let largest = Node::number(self.largest_at(counter));
        node.set(
            "max_party",
            largest.noted("measured: hardly any was larger"),
        );
        node
    }

    fn combination_node(&self, combination: &Combination) -> Node {
        let tables = Node::list(self.ids(&combination.tables).into_iter().map(Node::text));
        let seats = Node::number(combination.seats).noted(joining_note(combination.parties));
        Node::table([("tables", tables), ("seats", seats)])
    }
}

fn joining_note(parties: usize) -> String {
    match parties {
        0 => "assumed: so that the large parties of history can sit".to_owned(),
        _ => format!(
            "measured: {} had such tables together",
            counted(parties, "party")
        ),
    }
}
