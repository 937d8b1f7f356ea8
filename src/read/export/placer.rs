//! Parties' tables on a scenario's floor.

use rustc_hash::FxHashMap;

use super::columns::Concept;
use super::meanings::is_room;
use super::rows::Entry;
use super::tables::Finder;
use crate::error::quote;
use crate::floor::{Floor, TableIndex};
use crate::history::Field;

type Found = Result<Vec<TableIndex>, String>;

/// Finds the tables of parties on a floor, where two rooms may each have a table 1.
pub(super) struct Placer<'a> {
    floor: &'a Floor,
    /// By section and cell.
    found: FxHashMap<[&'a str; 2], Found>,
    /// By table: the room of the file that it is in, where parties of several rooms seem to sit at it.
    rooms: FxHashMap<TableIndex, &'a str>,
}

impl<'a> Placer<'a> {
    pub(super) fn new(floor: &'a Floor, parties: &[Entry<'a>]) -> Self {
        let mut placer = Self {
            floor,
            found: FxHashMap::default(),
            rooms: FxHashMap::default(),
        };
        let mut uses: FxHashMap<(TableIndex, &str), usize> = FxHashMap::default();
        for party in parties.iter().filter(|party| !room(party).is_empty()) {
            for table in placer.find(party).unwrap_or_default() {
                *uses.entry((table, room(party))).or_default() += 1;
            }
        }
        // The room that the floor gives a table has it, or else the room that uses it most.
        let is_own = |table: TableIndex, room: &str| {
            floor.sections.find(room) == Some(floor.table(table).section)
        };
        let mut claims: Vec<_> = uses.into_iter().collect();
        claims.sort_by_key(|&((table, room), count)| (is_own(table, room), count, room));
        placer.rooms = claims.into_iter().map(|(claim, _)| claim).collect();
        placer
    }

    fn find(&mut self, party: &Entry<'a>) -> Found {
        let section = party.text(Field::Section);
        let mut tables = Vec::new();
        for cell in party.table_cells() {
            let finder = || Finder {
                floor: self.floor,
                section: self.floor.sections.find(section),
            };
            let found = self
                .found
                .entry([section, cell])
                .or_insert_with(|| finder().tables(cell));
            tables.extend(found.as_ref().map_err(|name| quote(name))?);
        }
        tables.sort_unstable();
        tables.dedup();
        Ok(tables)
    }

    /// In floor order. `Err` has the words for a table that the floor lacks.
    pub(super) fn tables(&mut self, party: &Entry<'a>) -> Found {
        let tables = self.find(party)?;
        let room = room(party);
        if room.is_empty() {
            return Ok(tables);
        }
        for &table in &tables {
            if let Some(own) = self.rooms.get(&table)
                && self.are_different_rooms(own, room)
            {
                let id = self.floor.piece_at(table).id;
                return Err(format!("{} in {}", quote(id), quote(room)));
            }
        }
        Ok(tables)
    }

    /// "Window" beside "Inside" may be no more than a wish, so the floor or the words must bear two rooms out.
    fn are_different_rooms(&self, one: &str, other: &str) -> bool {
        let is_section = |room: &str| self.floor.sections.find(room).is_some();
        let are_rooms = (is_section(one) || is_room(one)) && (is_section(other) || is_room(other));
        one.to_lowercase() != other.to_lowercase()
            && (are_rooms || self.floor.sections.words().len() > 1)
    }

    /// A party that has a room and no table yet is to sit in that room, if the floor has it.
    pub(super) fn wish(&self, party: &Entry<'a>) -> Option<u16> {
        if room(party).is_empty() || party.table_cells().next().is_some() {
            return None;
        }
        self.floor.sections.find(room(party))
    }
}

/// A revenue centre is no room: the till that an order is rung up on may decide it.
fn room<'a>(party: &Entry<'a>) -> &'a str {
    if party
        .columns
        .speaks_of(Field::Section, &[Concept::RevenueCentre])
    {
        ""
    } else {
        party.text(Field::Section)
    }
}
