//! A floor from the tables that a history names.

mod joins;
pub(super) mod numbering;
mod overflow;
mod told;

pub(crate) use joins::AssumedJoin;
pub(super) use told::ToldJoins;

use crate::error::Result;
use crate::floor;
use crate::history::evidence::seats::{self, Furniture};
use crate::history::evidence::usage::{Usage, UsedTable};
use crate::numerals::counted;
use crate::scenario::{Written, noted};
use crate::stats::at_share;
use joins::{Combination, Ground, Join, Joined};

/// Tables of one size in one section.
struct TableRow {
    /// Positions among the tables that were used.
    tables: Vec<usize>,
    seats: u16,
    min_party: Option<u16>,
    join: Option<Join>,
}

impl TableRow {
    /// At so many of its tables together.
    fn seats_at(&self, tables: usize) -> u16 {
        let seats_lost = self.join.map_or(0, |join| join.seats_lost);
        self.seats + (tables as u16 - 1) * (self.seats - seats_lost)
    }

    fn joins(&self, tables: &[usize]) -> bool {
        self.join.is_some_and(|join| tables.len() <= join.max)
            && self.tables.windows(tables.len()).any(|run| run == tables)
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
    rows: Vec<TableRow>,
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
        self.rows.push(TableRow {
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

    fn smallest_party(&self, row: &TableRow) -> Option<u16> {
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

    /// Gives the joins that it had to assume.
    pub(super) fn join(&mut self, told: &ToldJoins) -> Result<Vec<AssumedJoin>> {
        let known = told.among(&self.rows, self.usage)?;
        let at_counters = self.counters.iter().map(|counter| self.largest_at(counter));
        let at_a_counter = at_counters.max().unwrap_or(0);
        let rows = std::mem::take(&mut self.rows);
        let joined = Joined::of(rows, self.usage, &known, at_a_counter);
        (self.rows, self.combinations) = (joined.rows, joined.combinations);
        Ok(joined.assumed)
    }

    fn largest_at(&self, counter: &Counter) -> u16 {
        let uses = self
            .tables_at(&counter.tables)
            .into_iter()
            .flat_map(|table| &table.uses);
        let mut sizes: Vec<u16> = uses.map(|party| party.visit.size).collect();
        at_share(&mut sizes, 0.995).unwrap_or(1).min(counter.seats)
    }

    pub(super) fn table_rows(&self) -> Vec<Written> {
        let rows = self.rows.iter().map(|row| self.table_row(row));
        let counters = self
            .counters
            .iter()
            .map(|counter| self.counter_row(counter));
        rows.chain(counters).collect()
    }

    /// `None` if there are none.
    pub(super) fn combination_rows(&self) -> Option<Vec<Written>> {
        let mut rows = Vec::new();
        for combination in &self.combinations {
            let seats = noted(combination.seats, joining_note(combination.ground));
            let row = Written::table().with("tables", self.ids(&combination.tables));
            rows.push(row.with("seats", seats));
        }
        (!rows.is_empty()).then_some(rows)
    }

    fn ids(&self, positions: &[usize]) -> Vec<String> {
        self.tables_at(positions)
            .iter()
            .map(|table| table.id.clone())
            .collect()
    }

    /// What rows and counters have in common.
    fn bare_row(&self, ids: &[String], positions: &[usize], seats: u16) -> Written {
        let tables = self.tables_at(positions);
        let section = tables[0].section;
        let parties: usize = tables.iter().map(|table| table.uses.len()).sum();
        let note = format!(
            "measured: what {} usually needed",
            counted(parties, "party")
        );
        Written::table()
            .with("ids", Written::ids(ids))
            .with_some("section", (!section.is_empty()).then_some(section))
            .with("seats", noted(seats, note))
    }

    fn table_row(&self, row: &TableRow) -> Written {
        let note = "measured: smaller parties hardly sat here, even on full nights";
        let join = row.join.map(|seen| {
            let (max, seats_lost) = (seen.max as u16, seen.seats_lost);
            noted(floor::Join { max, seats_lost }, joining_note(seen.ground))
        });
        self.bare_row(&self.ids(&row.tables), &row.tables, row.seats)
            .with_some("min_party", row.min_party.map(|least| noted(least, note)))
            .with_some("join", join)
    }

    fn counter_row(&self, counter: &Counter) -> Written {
        let shared = match &counter.tables[..] {
            [_] => "measured: it usually has several parties at once".to_owned(),
            stools => format!(
                "assumed: the stools {} stand in a row",
                self.ids(stools).join(", ")
            ),
        };
        let largest = noted(self.largest_at(counter), "measured: hardly any was larger");
        let id = std::slice::from_ref(&counter.id);
        self.bare_row(id, &counter.tables, counter.seats)
            .with("shared", noted(true, shared))
            .with("max_party", largest)
    }
}

fn joining_note(ground: Ground) -> String {
    match ground {
        Ground::Named(parties) => format!(
            "measured: {} had such tables together",
            counted(parties, "party")
        ),
        Ground::Told => "given: you said that they join".to_owned(),
        Ground::Assumed(parties) => format!(
            "assumed: {} overfilled one beside idle neighbours",
            counted(parties, "party")
        ),
    }
}
