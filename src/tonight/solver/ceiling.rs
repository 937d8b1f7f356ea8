//! The most covers that any seating could have, from a coarser puzzle in which only the number of tables of each row
//! counts.
//!
//! The tables of a row are nearly alike, and a solver that tells them apart tries each dead end once for every way to
//! number them. The coarse puzzle is small, and its answer can nearly always be reached.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};

use super::program::{covers_of, sum_of};
use super::puzzle::{Booking, Puzzle, Rank};
use super::turns::{Deadline, Ending, solve_in_turns};
use crate::error::Result;
use crate::floor::TableIndex;
use crate::run::Options;
use crate::time::Millis;

/// How many tables of each row a placement takes.
type Need = BTreeMap<usize, u32>;

pub(super) struct Ceiling<'a> {
    bookings: Vec<&'a Booking>,
    /// For each booking, its choices.
    needs: Vec<BTreeSet<Need>>,
    /// At each time at which some booking begins, the tables of each row that those present could be at.
    stock: BTreeMap<(Millis, usize), BTreeSet<TableIndex>>,
}

fn is_present(booking: &Booking, time: Millis) -> bool {
    (booking.span.start..booking.span.end).contains(&time)
}

impl<'a> Ceiling<'a> {
    pub(super) fn of(puzzle: &'a Puzzle<'_>, wanted: &[bool]) -> Self {
        let floor = puzzle.floor;
        let row_of = |table: TableIndex| floor.rows.partition_point(|row| row.tables.end <= table);
        let all = puzzle.bookings.iter().zip(wanted);
        let bookings: Vec<&Booking> = all
            .filter(|(_, is_wanted)| **is_wanted)
            .map(|(booking, _)| booking)
            .collect();
        let starts: BTreeSet<Millis> = bookings.iter().map(|booking| booking.span.start).collect();
        let mut needs = Vec::new();
        let mut stock: BTreeMap<_, BTreeSet<TableIndex>> = BTreeMap::new();
        for booking in &bookings {
            let mut choices = BTreeSet::new();
            let mut tables = BTreeSet::new();
            for placement in &booking.placements {
                let mut need = Need::new();
                for &table in floor.members(placement.setup) {
                    *need.entry(row_of(table)).or_default() += 1;
                    tables.insert(table);
                }
                choices.insert(need);
            }
            for &time in starts.range(booking.span.start..booking.span.end) {
                for &table in &tables {
                    stock
                        .entry((time, row_of(table)))
                        .or_default()
                        .insert(table);
                }
            }
            needs.push(choices);
        }
        Self {
            bookings,
            needs,
            stock,
        }
    }

    /// Whether it is proved that not all can sit.
    pub(super) fn rules_out_all(&self, deadline: Deadline, options: &Options) -> Result<bool> {
        if deadline.is_past() {
            return Ok(false);
        }
        let (problem, _) = self.program(None, ComparisonOp::Eq);
        let ending = solve_briefly(&problem, deadline, options)?;
        Ok(matches!(ending, Ending::Infeasible))
    }

    /// For each rank, given the most for those before it. `None` if the time runs out.
    pub(super) fn most_covers(
        &self,
        deadline: Deadline,
        options: &Options,
    ) -> Result<Option<Vec<(Rank, u32)>>> {
        let mut most: Vec<(Rank, u32)> = Vec::new();
        for rank in Rank::ALL {
            if self.bookings.iter().all(|booking| booking.rank != rank) {
                continue;
            }
            let (mut problem, variables) = self.program(Some(rank), ComparisonOp::Le);
            for &(earlier, covers) in &most {
                let terms = covers_of(earlier, self.bookings.iter().copied(), &variables);
                problem.add_constraint(terms, ComparisonOp::Ge, covers.into());
            }
            let Ending::Reached(outcome) = solve_briefly(&problem, deadline, options)? else {
                return Ok(None);
            };
            match outcome.solution() {
                Some(best) if outcome.is_optimal() && !deadline.is_past() => {
                    most.push((rank, best.objective().round() as u32));
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(most))
    }

    /// Each booking takes `at_most_or_exactly` one of its choices, and the covers of the `counted` rank are the aim.
    fn program(
        &self,
        counted: Option<Rank>,
        at_most_or_exactly: ComparisonOp,
    ) -> (Problem, Vec<Vec<Variable>>) {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let mut variables = Vec::new();
        for (booking, choices) in self.bookings.iter().zip(&self.needs) {
            let worth = if Some(booking.rank) == counted {
                booking.covers
            } else {
                0
            };
            let own: Vec<Variable> = choices
                .iter()
                .map(|_| problem.add_binary_var(worth.into()))
                .collect();
            problem.add_constraint(sum_of(&own), at_most_or_exactly, 1.0);
            variables.push(own);
        }
        for (&(time, row), tables) in &self.stock {
            let mut terms = Vec::new();
            for (position, _) in self
                .bookings
                .iter()
                .enumerate()
                .filter(|(_, booking)| is_present(booking, time))
            {
                for (need, &variable) in self.needs[position].iter().zip(&variables[position]) {
                    terms.extend(need.get(&row).map(|&count| (variable, f64::from(count))));
                }
            }
            problem.add_constraint(terms, ComparisonOp::Le, tables.len() as f64);
        }
        (problem, variables)
    }
}

/// It is only a shortcut, so it gets a small part of the time.
fn solve_briefly(problem: &Problem, deadline: Deadline, options: &Options) -> Result<Ending> {
    const PART: u32 = 6;
    const LONGEST: Duration = Duration::from_secs(2);
    let soon = Deadline::after((deadline.left() / PART).min(LONGEST));
    solve_in_turns(problem, None, soon, soon, options)
}
