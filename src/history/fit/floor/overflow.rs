//! The joins that a till does not name. A party that is too large for its table sat at several and was rung up on one,
//! and the others stood idle meanwhile.

use std::collections::BTreeMap;

use super::numbering::Numbered;
use super::told::KnownJoins;
use crate::history::evidence::usage::{Usage, Use};

const LONGEST_RUN: usize = 8;

/// Neighbouring tables that are taken to join.
pub(super) struct Run {
    /// Positions among the tables that were used, in order.
    pub(super) tables: Vec<usize>,
    /// Those that were too large for one of them while the others stood idle.
    pub(super) parties: usize,
}

/// A party that was too large for its table.
struct Overflow {
    size: u16,
    /// The runs that would just have seated it, by whether their other tables stood idle.
    idle: Vec<Vec<usize>>,
    taken: Vec<Vec<usize>>,
}

/// What is known of the room before any join is guessed.
pub(super) struct Room<'a> {
    pub(super) usage: &'a Usage<'a>,
    /// Of each table that was used. A counter has none.
    pub(super) seats: &'a [Option<u16>],
    pub(super) known: &'a KnownJoins,
}

impl Room<'_> {
    /// `is_joined` tells the runs that need no guess, and `largest` is the largest party that can sit without one.
    pub(super) fn needed_runs(
        &self,
        is_joined: impl Fn(&[usize]) -> bool,
        largest: u16,
    ) -> Vec<Run> {
        let all = self.overflows();
        let mut unexplained = Vec::from_iter(&all);
        unexplained.retain(|party| !party.idle.iter().any(|run| is_joined(run)));
        let mut runs = Vec::new();
        while let Some(run) = self.likeliest_habit(&unexplained) {
            unexplained.retain(|party| !party.idle.contains(&run));
            runs.push(run);
        }
        // The largest parties are too few to show a habit, and still sat somewhere.
        let seats = runs.iter().map(|run| self.seats_at(run));
        let largest = seats.fold(largest, u16::max);
        unexplained.retain(|party| party.size > largest && !party.idle.is_empty());
        let most_guests = unexplained.iter().map(|party| party.size).max();
        let mut counts = count(unexplained.iter().flat_map(|party| &party.idle));
        counts.retain(|run, _| Some(self.seats_at(run)) >= most_guests);
        let likeliest = counts
            .into_iter()
            .max_by_key(|&(run, parties)| (parties, std::cmp::Reverse(run.len())));
        runs.extend(likeliest.map(|(run, _)| run.clone()));

        let witnesses = count(all.iter().flat_map(|party| &party.idle));
        let with_witnesses = |tables: Vec<usize>| Run {
            parties: witnesses[&tables],
            tables,
        };
        runs.into_iter().map(with_witnesses).collect()
    }

    pub(super) fn seats_at(&self, tables: &[usize]) -> u16 {
        tables.iter().filter_map(|&table| self.seats[table]).sum()
    }

    /// The run that would explain the most parties, among those that were mostly idle when they were needed.
    fn likeliest_habit(&self, parties: &[&Overflow]) -> Option<Vec<usize>> {
        const FEWEST: usize = 3;
        /// Of the parties of one of its tables.
        const ONE_IN: usize = 100;
        let taken = count(parties.iter().flat_map(|party| &party.taken));
        let mut idle = count(parties.iter().flat_map(|party| &party.idle));
        idle.retain(|run, &mut times| {
            let uses = run.iter().map(|&table| self.usage.tables[table].uses.len());
            times >= FEWEST
                && times * ONE_IN >= uses.min().unwrap_or(0)
                && times >= 2 * taken.get(run).copied().unwrap_or(0)
        });
        let (run, _) = idle
            .into_iter()
            .max_by_key(|&(run, times)| (times, std::cmp::Reverse(run.len())))?;
        Some(run.clone())
    }

    fn overflows(&self) -> Vec<Overflow> {
        let largest_table = self.seats.iter().flatten().copied().max().unwrap_or(0);
        let mut overflows = Vec::new();
        for (position, table) in self.usage.tables.iter().enumerate() {
            let Some(seats) = self.seats[position] else {
                continue;
            };
            // One more guest may have been squeezed in. A model cannot do that, so it matters if no table is larger.
            let most = largest_table.min(seats + 1);
            for party in &table.uses {
                if party.is_alone && party.visit.size > most {
                    overflows.push(self.overflow(position, party));
                }
            }
        }
        overflows
    }

    fn overflow(&self, own: usize, party: &Use<'_>) -> Overflow {
        let size = party.visit.size;
        let is_idle = |&table: &usize| !self.usage.tables[table].is_taken_beside(party);
        let (idle, taken) = self
            .runs_around(own, size)
            .into_iter()
            .partition(|run| run.iter().filter(|&&table| table != own).all(is_idle));
        Overflow { size, idle, taken }
    }

    /// The runs with the table `own` that seat `size`, and have no table to spare.
    fn runs_around(&self, own: usize, size: u16) -> Vec<Vec<usize>> {
        let tables = &self.usage.tables;
        let is_a_joint = |pair: &[usize]| {
            pair.iter().all(|&table| self.seats[table].is_some())
                && Numbered::are_neighbours(&tables[pair[0]], &tables[pair[1]])
        };
        let mut runs = Vec::new();
        for first in own.saturating_sub(LONGEST_RUN - 1)..=own {
            let ends = own..tables.len().min(first + LONGEST_RUN);
            let mut longer = ends.map(|last| Vec::from_iter(first..=last));
            if let Some(run) = longer.find(|run| self.seats_at(run) >= size)
                && (first == own || self.seats_at(&run[1..]) < size)
                && run.windows(2).all(is_a_joint)
                && !self.known.forbids(&run)
            {
                runs.push(run);
            }
        }
        runs
    }
}

fn count<'a>(runs: impl Iterator<Item = &'a Vec<usize>>) -> BTreeMap<&'a Vec<usize>, usize> {
    let mut counts = BTreeMap::new();
    for run in runs {
        *counts.entry(run).or_default() += 1;
    }
    counts
}
