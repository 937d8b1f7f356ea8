//! Where parties sat, with each way of saying so read only once.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::rows::Entry;
use super::tables;
use crate::read::model::{Field, Spot};

#[derive(Default)]
pub(super) struct Spots<'a> {
    all: Vec<Spot>,
    /// By the cells of the section and then of the tables.
    positions: FxHashMap<Vec<&'a str>, usize>,
    cells: Vec<&'a str>,
}

impl<'a> Spots<'a> {
    pub(super) fn position_of(&mut self, party: &Entry<'a>) -> usize {
        self.cells.clear();
        self.cells.push(party.text(Field::Section));
        self.cells.extend(party.table_cells());
        if let Some(&position) = self.positions.get(&self.cells) {
            return position;
        }
        self.positions.insert(self.cells.clone(), self.all.len());
        self.all.push(Spot {
            section: party.text(Field::Section).to_owned(),
            tables: table_names(party),
        });
        self.all.len() - 1
    }

    pub(super) fn into_list(self) -> Vec<Spot> {
        self.all
    }
}

/// Each of a party's tables once.
pub(super) fn table_names(party: &Entry<'_>) -> Vec<String> {
    let mut names: Vec<String> = party.table_cells().flat_map(tables::names).collect();
    let mut seen = BTreeSet::new();
    names.retain(|name| seen.insert(name.clone()));
    names
}
