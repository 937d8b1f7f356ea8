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

    /// The setup of `class` that has just the tables with these `ids`.
    pub(super) fn setup_in(&self, class: &Class, party: Party, ids: &[String]) -> Result<Setup> {
        let floor = self.floor();
        let mut tables = TableSet::EMPTY;
        for id in ids {
            for table in floor.find_named(id).ok_or_else(|| no_such_table(id))? {
                tables.set(table, true);
            }
        }
        let has_all = |setup: Setup| usize::from(setup.count()) == tables.count();
        class.find_where(floor, &tables, has_all).ok_or_else(|| {
            let mut named = ids.iter().filter_map(|id| floor.find_named(id)).flatten();
            Error::new(match named.find(|&table| floor.table(table).is_closed) {
                Some(closed) => format!("table {} is closed", floor.table(closed).id),
                None if ids.is_empty() => "the command names no tables".to_owned(),
                None => format!(
                    "{} does not suit this party of {}",
                    quote(&ids.join("+")),
                    party.size
                ),
            })
        })
    }

    /// A table, or all the seats of a shared one.
    pub(super) fn whole(&self, id: &str) -> Result<Setup> {
        let piece = self.floor().find_piece(id);
        let setup = piece.and_then(|piece| self.floor().setup_of(&Vec::from_iter(piece.tables)));
        setup.ok_or_else(|| no_such_table(id))
    }

    pub(super) fn ids_of(&self, setup: Setup) -> Vec<String> {
        self.floor().names(self.floor().members(setup))
    }
}

fn no_such_table(id: &str) -> Error {
    Error::new(format!("the floor has no table {}", quote(id)))
}
