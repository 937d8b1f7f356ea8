//! The tables that are pushed together: as the history names them, or else as its large parties need.

use std::collections::BTreeMap;

use super::TableRow;
use crate::history::evidence::usage::{Usage, UsedTable};
use crate::stats::at_share;

/// Where fewer of a row's parties are too large for their table, it is not taken to join.
const LEAST_OVERFLOW: f64 = 0.01;
const MOST_SEATS_LOST: u16 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Join {
    pub(super) max: usize,
    pub(super) seats_lost: u16,
    /// The parties that were seen on such tables. With none it is assumed.
    pub(super) parties: usize,
}

pub(super) struct Combination {
    /// Positions among the tables that were used.
    pub(super) tables: Vec<usize>,
    pub(super) seats: u16,
    /// With none it is assumed.
    pub(super) parties: usize,
}

/// Gives the rows their joins, so that a party of `largest` can sit if the floor has the seats at all.
pub(super) fn join(rows: &mut [TableRow], usage: &Usage<'_>, largest: u16) -> Vec<Combination> {
    let mut named = usage.sets.clone();
    for row in rows.iter_mut() {
        row.join = take_named_runs(row, &mut named).or_else(|| for_overflow(row, usage));
    }
    let mut combinations = Vec::new();
    for (tables, mut sizes) in named {
        let seats_of = |table: &usize| {
            rows.iter()
                .find(|row| row.tables.contains(table))
                .map(|row| row.seats)
        };
        let Some(each) = tables.iter().map(seats_of).collect::<Option<Vec<u16>>>() else {
            continue;
        };
        let usual = at_share(&mut sizes, 0.9).unwrap_or(0);
        if sizes.len() > 1 && each.iter().all(|&seats| seats < usual) {
            combinations.push(Combination {
                tables,
                seats: usual.next_multiple_of(2),
                parties: sizes.len(),
            });
        }
    }
    let is_seated = rows
        .iter()
        .any(|row| row.most_guests() >= usize::from(largest))
        || combinations
            .iter()
            .any(|combination| combination.seats >= largest);
    if !is_seated && lengthen_a_join(rows, largest).is_none() {
        combinations.extend(of_the_largest_tables(rows, largest));
    }
    combinations
}

fn tables_needed(size: u16, seats: u16, seats_lost: u16) -> usize {
    1 + usize::from(size.saturating_sub(seats).div_ceil(seats - seats_lost))
}

/// If most neighbours of the row have been named together, all are taken to join.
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
        parties: runs.values().map(Vec::len).sum(),
    })
}

/// A party that is too large for its table sat on several, and was rung up on one.
fn for_overflow(row: &TableRow, usage: &Usage<'_>) -> Option<Join> {
    let tables = || row.tables.iter().map(|&table| &usage.tables[table]);
    let uses: usize = tables().map(|table| table.uses.len()).sum();
    let sizes = tables().flat_map(UsedTable::sizes_alone);
    let mut too_large: Vec<u16> = sizes.filter(|&size| size > row.seats).collect();
    if (too_large.len() as f64) < LEAST_OVERFLOW * uses as f64 || row.tables.len() < 2 {
        return None;
    }
    let usual = at_share(&mut too_large, 0.98)?;
    Some(Join {
        max: tables_needed(usual, row.seats, 0).min(row.tables.len()),
        seats_lost: 0,
        parties: 0,
    })
}

/// Of the rows that are long enough, it takes the one that the party would take least of.
fn lengthen_a_join(rows: &mut [TableRow], size: u16) -> Option<()> {
    let needed = |row: &TableRow| tables_needed(size, row.seats, 0);
    let part_taken = |row: &TableRow| needed(row) as f64 / row.tables.len() as f64;
    let long_enough = rows
        .iter_mut()
        .filter(|row| needed(row) <= row.tables.len());
    let row = long_enough.min_by(|a, b| part_taken(a).total_cmp(&part_taken(b)))?;
    row.join = Some(Join {
        max: needed(row),
        seats_lost: 0,
        parties: 0,
    });
    Some(())
}

fn of_the_largest_tables(rows: &[TableRow], size: u16) -> Option<Combination> {
    let mut from_the_largest: Vec<&TableRow> = rows.iter().collect();
    from_the_largest.sort_by_key(|row| std::cmp::Reverse(row.seats));
    let mut combination = Combination {
        tables: Vec::new(),
        seats: 0,
        parties: 0,
    };
    for row in from_the_largest {
        for &table in &row.tables {
            combination.tables.push(table);
            combination.seats += row.seats;
            if combination.seats >= size {
                combination.seats = size;
                return Some(combination);
            }
        }
    }
    None
}
