//! From a caller's numbers, words and ids to a stand's parties and setups, and back.

use super::Stand;
use crate::error::{Error, Result, quote};
use crate::floor::{Class, LARGEST_PARTY, Names, Party, Setup, TableSet, Wish};
use crate::policy::PartyId;

impl Stand {
    pub(super) fn id_of(&self, number: u32) -> Result<PartyId> {
        let known = number
            .checked_sub(1)
            .filter(|&party| (party as usize) < self.entries.len());
        known.ok_or_else(|| Error::new(format!("there is no party {number}")))
    }

    pub(super) fn party_of(
        &self,
        size: u16,
        section: Option<&str>,
        kind: Option<&str>,
    ) -> Result<Party> {
        if !(1..=LARGEST_PARTY).contains(&size) {
            return Err(Error::bad_value(format!(
                "expected from 1 to {LARGEST_PARTY} guests, found {size}"
            )));
        }
        let find = |what: &str, names: &Names, word: Option<&str>| {
            let unknown = |word| Error::new(format!("the floor has no {what} {}", quote(word)));
            word.map(|word| names.find(word).ok_or_else(|| unknown(word)))
                .transpose()
        };
        let wish = Wish {
            section: find("section", &self.floor().sections, section)?,
            kind: find("kind of table", &self.floor().kinds, kind)?,
        };
        Ok(Party { size, wish })
    }

    fn tables_named(&self, ids: &[String]) -> Result<TableSet> {
        let mut tables = TableSet::EMPTY;
        for id in ids {
            for table in self
                .floor()
                .find_named(id)
                .ok_or_else(|| no_such_table(id))?
            {
                tables.set(table, true);
            }
        }
        Ok(tables)
    }

    /// The open tables with these `ids`, suited to the party or not. Of a whole shared table, it takes the first free seats.
    pub(super) fn any_setup(&mut self, party: PartyId, ids: &[String]) -> Result<Setup> {
        let (floor, entry) = (self.floor(), self.entry(party));
        let mut named = Vec::new();
        self.tables_named(ids)?.for_each(|table| named.push(table));
        if let Some(closed) = floor.first_closed(&named) {
            return Err(Error::new(format!("table {} is closed", closed.id)));
        }
        let is_whole = matches!(ids, [id] if floor.find_piece(id).is_some());
        if is_whole && floor.anywhere_at(&named, entry.party.size).is_some() {
            named.retain(|&table| self.is_free(table));
            named.truncate(entry.party.size.into());
        }
        if named.is_empty() {
            return Err(Error::new("the command names no free seats"));
        }
        Ok(self.setup_of(&named))
    }

    /// The setup of `class` that has just the tables with these `ids`.
    pub(super) fn setup_in(&self, class: &Class, party: Party, ids: &[String]) -> Result<Setup> {
        let floor = self.floor();
        let tables = self.tables_named(ids)?;
        let has_all = |setup: Setup| usize::from(setup.count()) == tables.count();
        class
            .find_where(floor, &tables, has_all)
            .ok_or_else(|| Error::new(self.misfit(party, ids, tables)))
    }

    /// Why the `tables` with these `ids` are no setup of the party's.
    fn misfit(&self, party: Party, ids: &[String], tables: TableSet) -> String {
        let floor = self.floor();
        let mut named = Vec::new();
        tables.for_each(|table| named.push(floor.table(table)));
        let (given, size) = (quote(&ids.join("+")), party.size);
        let seats: u32 = named.iter().map(|table| u32::from(table.seats)).sum();
        if named.is_empty() {
            "the command names no tables".to_owned()
        } else if let Some(closed) = named.iter().find(|table| table.is_closed) {
            format!("table {} is closed", closed.id)
        } else if seats < size.into() {
            format!("{given} has only {seats} seats for this party of {size}")
        } else if Class::new(floor, party, false, &[])
            .find_where(floor, &tables, |setup| {
                usize::from(setup.count()) == named.len()
            })
            .is_some()
        {
            format!("{given} is kept for walk-ins")
        } else if let [table] = named[..]
            && size < table.min_party
        {
            format!("{given} takes no party of fewer than {}", table.min_party)
        } else if named.len() > 1 {
            format!(
                "{given} are not the fewest neighbours, nor a listed combination, that suit this party of {size}"
            )
        } else {
            format!(
                "{given} is not what this party of {size} wished for, or takes no party so large"
            )
        }
    }

    /// A table, or all the seats of a shared one.
    pub(super) fn whole(&self, id: &str) -> Result<Setup> {
        let piece = self.floor().find_piece(id);
        let setup = piece.and_then(|piece| self.floor().setup_of(&Vec::from_iter(piece.tables)));
        setup.ok_or_else(|| no_such_table(id))
    }

    pub(crate) fn ids_of(&self, setup: Setup) -> Vec<String> {
        self.floor().names(self.floor().members(setup))
    }
}

fn no_such_table(id: &str) -> Error {
    Error::new(format!("the floor has no table {}", quote(id)))
}
