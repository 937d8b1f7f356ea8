//! The tables that are pushed together: as the history names them, as the user says, or as its large parties need.

use std::collections::BTreeMap;

use serde::Serialize;

use super::TableRow;
use super::numbering::Numbered;
use super::overflow::{Room, Run};
use super::told::KnownJoins;
use crate::history::evidence::usage::Usage;
use crate::stats::at_share;

const MOST_SEATS_LOST: u16 = 2;

/// Why some tables are taken to join.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ground {
    /// So many parties were rung up on them together.
    Named(usize),
    Told,
    /// So many parties were too large for one while the others stood idle.
    Assumed(usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Join {
    pub(super) max: usize,
    pub(super) seats_lost: u16,
    pub(super) ground: Ground,
}

pub(super) struct Combination {
    /// Positions among the tables that were used.
    pub(super) tables: Vec<usize>,
    pub(super) seats: u16,
    pub(super) ground: Ground,
}

/// Tables that the model pushes together, though neither the history nor the user has said that they can be.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct AssumedJoin {
    /// A combination, or two neighbours of a row that joins.
    pub(crate) tables: Vec<String>,
    /// Those that were too large for their own table while these stood idle.
    pub(crate) parties: usize,
}

/// The tables of a room, with their joins.
#[derive(Default)]
pub(super) struct Joined {
    pub(super) rows: Vec<TableRow>,
    pub(super) combinations: Vec<Combination>,
    pub(super) assumed: Vec<AssumedJoin>,
}

impl Joined {
    /// A counter can seat a party of `at_a_counter`.
    pub(super) fn of(
        rows: Vec<TableRow>,
        usage: &Usage<'_>,
        known: &KnownJoins,
        at_a_counter: u16,
    ) -> Self {
        let mut seats = vec![None; usage.tables.len()];
        for row in &rows {
            for &table in &row.tables {
                seats[table] = Some(row.seats);
            }
        }
        let room = Room {
            usage,
            seats: &seats,
            known,
        };
        let mut joined = Self {
            rows,
            ..Self::default()
        };
        joined.add_named(&room);
        for tables in &known.together {
            joined.combine(tables, room.seats_at(tables), Ground::Told);
        }
        let largest = joined.largest_party().max(at_a_counter);
        let runs = room.needed_runs(|run| joined.has(run), largest);
        joined.add_assumed(&runs, &room);
        // A row that was joined later may have them now.
        let rows = &joined.rows;
        joined.combinations.retain(|combination| {
            let seats_them = |row: &TableRow| {
                row.joins(&combination.tables)
                    && row.seats_at(combination.tables.len()) >= combination.seats
            };
            !rows.iter().any(seats_them)
        });
        joined
    }

    fn has(&self, tables: &[usize]) -> bool {
        let mut combinations = self.combinations.iter();
        self.rows.iter().any(|row| row.joins(tables))
            || combinations.any(|combination| combination.tables == tables)
    }

    fn largest_party(&self) -> u16 {
        let longest = |row: &TableRow| row.seats_at(row.join.map_or(1, |join| join.max));
        let combined = self.combinations.iter().map(|tables| tables.seats);
        let all = self.rows.iter().map(longest).chain(combined);
        all.max().unwrap_or(0)
    }

    fn combine(&mut self, tables: &[usize], seats: u16, ground: Ground) {
        if !self.has(tables) {
            self.combinations.push(Combination {
                tables: tables.to_vec(),
                seats,
                ground,
            });
        }
    }

    /// Each stretch of like neighbours that `join_of` has a join for becomes a row of its own.
    fn join_stretches(
        &mut self,
        room: &Room<'_>,
        mut join_of: impl FnMut(&TableRow) -> Option<Join>,
    ) {
        for row in std::mem::take(&mut self.rows) {
            if row.join.is_some() {
                self.rows.push(row);
                continue;
            }
            let part = |tables| TableRow { tables, ..row };
            let mut parts = vec![part(Vec::new())];
            for tables in stretches(&row.tables, room) {
                let mut stretch = part(tables);
                stretch.join = join_of(&stretch);
                match stretch.join {
                    Some(_) => parts.push(stretch),
                    None => parts[0].tables.extend(stretch.tables),
                }
            }
            parts.retain(|part| !part.tables.is_empty());
            parts.sort_by_key(|part| part.tables[0]);
            self.rows.extend(parts);
        }
    }

    fn add_named(&mut self, room: &Room<'_>) {
        let mut named = room.usage.sets.clone();
        named.retain(|tables, _| !room.known.forbids(tables));
        self.join_stretches(room, |stretch| take_named_runs(stretch, &mut named));
        for (tables, mut sizes) in named {
            let usual = at_share(&mut sizes, 0.9).unwrap_or(0);
            let is_too_small =
                |&table: &usize| room.seats[table].is_some_and(|seats| seats < usual);
            if sizes.len() > 1 && tables.iter().all(is_too_small) {
                let ground = Ground::Named(sizes.len());
                self.combine(&tables, usual.next_multiple_of(2), ground);
            }
        }
    }

    fn add_assumed(&mut self, runs: &[Run], room: &Room<'_>) {
        let mut assumed: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
        self.join_stretches(room, |stretch| {
            let join = join_for_runs(stretch, runs)?;
            for pair in stretch.tables.windows(2) {
                if !room.known.together.iter().any(|told| has_all(told, pair)) {
                    let over_it = runs.iter().filter(|run| has_all(&run.tables, pair));
                    assumed.insert(pair.to_vec(), over_it.map(|run| run.parties).sum());
                }
            }
            Some(join)
        });
        for run in runs {
            if !self.has(&run.tables) {
                let seats = room.seats_at(&run.tables);
                self.combine(&run.tables, seats, Ground::Assumed(run.parties));
                assumed.insert(run.tables.clone(), run.parties);
            }
        }
        for (tables, parties) in assumed {
            let ids = tables.iter().map(|&table| &room.usage.tables[table].id);
            self.assumed.push(AssumedJoin {
                tables: ids.cloned().collect(),
                parties,
            });
        }
    }
}

fn has_all(tables: &[usize], some: &[usize]) -> bool {
    some.iter().all(|table| tables.contains(table))
}

/// Cuts a row at each gap in its numbers, and between tables that must stay apart.
fn stretches(row: &[usize], room: &Room<'_>) -> Vec<Vec<usize>> {
    let tables = &room.usage.tables;
    let mut stretches = Vec::new();
    let mut stretch: Vec<usize> = Vec::new();
    for &table in row {
        if let Some(&last) = stretch.last()
            && (!Numbered::are_neighbours(&tables[last], &tables[table])
                || room.known.forbids(&[&stretch[..], &[table]].concat()))
        {
            stretches.push(std::mem::take(&mut stretch));
        }
        stretch.push(table);
    }
    stretches.push(stretch);
    stretches
}

fn tables_needed(size: u16, seats: u16, seats_lost: u16) -> usize {
    1 + usize::from(size.saturating_sub(seats).div_ceil(seats - seats_lost))
}

/// If a third of the neighbours of a stretch have been named together, all are taken to join.
fn take_named_runs(row: &TableRow, named: &mut BTreeMap<Vec<usize>, Vec<u16>>) -> Option<Join> {
    let is_run = |set: &Vec<usize>| row.tables.windows(set.len()).any(|run| run == set);
    let are_named = |pair: &&[usize]| {
        let mut runs = named.keys().filter(|set| is_run(set));
        runs.any(|run| pair.iter().all(|table| run.contains(table)))
    };
    let joints = row.tables.windows(2).filter(are_named).count();
    if joints == 0 || 3 * joints < row.tables.len() - 1 {
        return None;
    }
    let runs: BTreeMap<Vec<usize>, Vec<u16>> = named.extract_if(.., |set, _| is_run(set)).collect();
    let explained_by = |&seats_lost: &u16| {
        let mut parties = 0;
        for (run, sizes) in &runs {
            let is_explained =
                |&&size: &&u16| tables_needed(size, row.seats, seats_lost) == run.len();
            parties += sizes.iter().filter(is_explained).count();
        }
        parties
    };
    let losses = 0..=MOST_SEATS_LOST.min(row.seats - 1);
    Some(Join {
        max: runs.keys().map(Vec::len).max()?,
        seats_lost: losses.rev().max_by_key(explained_by)?,
        ground: Ground::Named(runs.values().map(Vec::len).sum()),
    })
}

/// If most neighbours of a stretch are needed together, all are taken to join, and the file stays short.
fn join_for_runs(stretch: &TableRow, runs: &[Run]) -> Option<Join> {
    let is_within = |run: &&Run| has_all(&stretch.tables, &run.tables);
    let within = Vec::from_iter(runs.iter().filter(is_within));
    let are_needed = |pair: &&[usize]| within.iter().any(|run| has_all(&run.tables, pair));
    let joints = stretch.tables.windows(2).filter(are_needed).count();
    // One run is shorter as a combination.
    if within.len() < 2 || 2 * joints < stretch.tables.len() {
        return None;
    }
    Some(Join {
        max: within.iter().map(|run| run.tables.len()).max()?,
        seats_lost: 0,
        ground: Ground::Assumed(within.iter().map(|run| run.parties).sum()),
    })
}
