//! Parties' tables on a scenario's floor.

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::Concept;
use super::meanings::is_room;
use super::rows::Entry;
use super::tables::{Finder, names};
use crate::error::quote;
use crate::floor::{Floor, Names, Shut, TableIndex, Wish};
use crate::guests::Place;
use crate::read::model::Field;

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
            let found = self
                .found
                .entry([section, cell])
                .or_insert_with(|| Finder::new(self.floor, section).tables(cell));
            tables.extend(found.as_ref().map_err(|name| quote(name))?);
        }
        tables.sort_unstable();
        tables.dedup();
        Ok(tables)
    }

    /// In floor order. `Err` has the words for a table that the floor lacks.
    pub(super) fn tables(&mut self, party: &Entry<'a>) -> Found {
        let tables = self
            .find(party)
            .or_else(|unknown| self.counter_of(party).ok_or(unknown))?;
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

    /// A till names each stool, as B1 to B9, where a floor has them as the one shared table of their section.
    fn counter_of(&self, party: &Entry<'a>) -> Option<Vec<TableIndex>> {
        let is_lettered = party.text(Field::Tables).starts_with(char::is_alphabetic);
        if !party.columns.is_till || !is_lettered {
            return None;
        }
        let section = self.floor.sections.find(party.text(Field::Section))?;
        let pieces = self.floor.pieces();
        let mut counters =
            pieces.filter(|piece| piece.is_shared() && piece.first.section == section);
        let only = counters.next().filter(|_| counters.next().is_none())?;
        Some(only.tables.collect())
    }

    /// "Window" beside "Inside" may be no more than a wish, so the floor or the words must bear two rooms out.
    fn are_different_rooms(&self, one: &str, other: &str) -> bool {
        let is_section = |room: &str| self.floor.sections.find(room).is_some();
        let are_rooms = (is_section(one) || is_room(one)) && (is_section(other) || is_room(other));
        one.to_lowercase() != other.to_lowercase()
            && (are_rooms || self.floor.sections.words().len() > 1)
    }

    /// `T2` stands for table 2 on a floor with no `T2`. But a file that has both names may mean two tables by them.
    pub(super) fn doubt_of_names(&self, parties: &[Entry<'a>]) -> Option<(Place, String)> {
        let mut cells = FxHashSet::default();
        let mut first_uses = Vec::new();
        for party in parties {
            for cell in party.table_cells() {
                if cells.insert([party.text(Field::Section), cell]) {
                    first_uses.extend(names(cell).into_iter().map(|name| (name, party)));
                }
            }
        }
        let all_names: FxHashSet<&str> = first_uses.iter().map(|(name, _)| name.as_str()).collect();
        for (name, party) in &first_uses {
            let Some(number) = name.strip_prefix(['T', 't']) else {
                continue;
            };
            let finder = Finder::new(self.floor, party.text(Field::Section));
            if all_names.contains(number)
                && self.floor.find_piece(name).is_none()
                && finder.tables(name).is_ok()
            {
                let doubt = format!(
                    "{} is read as table {number}, which other rows name too; \
                     if they are two tables, add {name} to the floor",
                    quote(name)
                );
                return Some((party.place, doubt));
            }
        }
        None
    }

    /// The groups of `sometimes_closed` whose tables the rows say to be shut.
    pub(super) fn shut_rooms(&self, parties: &[Entry<'a>]) -> Shut {
        let cells = FxHashSet::from_iter(parties.iter().map(|party| party.text(Field::ShutTables)));
        let finder = Finder::new(self.floor, "");
        let named = cells
            .into_iter()
            .filter_map(|cell| finder.tables(cell).ok());
        let tables = FxHashSet::from_iter(named.flatten());
        let mut shut = Shut::NONE;
        for (position, closure) in self.floor.closures.iter().enumerate() {
            if closure.tables.iter().all(|table| tables.contains(table)) {
                shut = shut.with(position);
            }
        }
        shut
    }

    /// The first wish for what the floor lacks, which may be a slip of the pen.
    pub(super) fn unknown_wish(&self, parties: &[Entry<'a>]) -> Option<(Place, String)> {
        let wishes = [
            (Field::WishedSection, "section", &self.floor.sections),
            (Field::WishedKind, "kind of table", &self.floor.kinds),
        ];
        for party in parties {
            for (field, what, names) in wishes {
                let word = party.text(field);
                if !word.is_empty() && names.find(word).is_none() {
                    let doubt = format!(
                        "the floor has no {what} {}, so that wish is not kept",
                        quote(word)
                    );
                    return Some((party.place, doubt));
                }
            }
        }
        None
    }

    /// A party that has a room and no table yet is to sit in that room, if the floor has it.
    pub(super) fn wish(&self, party: &Entry<'a>) -> Wish {
        let section = match party.text(Field::WishedSection) {
            "" if party.table_cells().next().is_none() => room(party),
            wished => wished,
        };
        let named = |names: &Names, word: &str| match word {
            "" => None,
            word => names.find(word),
        };
        Wish {
            section: named(&self.floor.sections, section),
            kind: named(&self.floor.kinds, party.text(Field::WishedKind)),
        }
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
