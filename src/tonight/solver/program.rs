//! A puzzle as an integer program: a yes or no for each booking and placement, and a row for each table and each set of
//! bookings that could want it at once.

use std::collections::BTreeMap;

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOutcome, Variable};

use super::puzzle::{Booking, Puzzle, Rank, Seating};
use super::turns::{Deadline, Ending, solve_in_turns};
use crate::book::Allowance;
use crate::error::Result;
use crate::run::Options;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Obligation {
    MustSit,
    MaySit,
    LeftOut,
}

#[derive(Clone, Copy)]
pub(super) enum Aim {
    FewestMoves,
    MostCovers(Rank),
}

impl Aim {
    /// Whether `one` is strictly the better.
    pub(super) fn prefers(self, puzzle: &Puzzle<'_>, one: &Seating, other: &Seating) -> bool {
        match self {
            Self::FewestMoves => puzzle.moves(one) < puzzle.moves(other),
            Self::MostCovers(rank) => puzzle.covers(one, rank) > puzzle.covers(other, rank),
        }
    }
}

pub(super) enum Solved {
    Best(Seating),
    Impossible,
    OutOfTime(Option<Seating>),
}

impl Solved {
    /// Whether or not it is the best.
    pub(super) fn seating(self) -> Option<Seating> {
        match self {
            Self::Best(seating) => Some(seating),
            Self::OutOfTime(found) => found,
            Self::Impossible => None,
        }
    }
}

pub(super) struct Question<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    /// By booking. One that must sit has some placement.
    pub(super) duties: &'a [Obligation],
    /// The covers that some ranks must have.
    pub(super) least_covers: &'a [(Rank, u32)],
    pub(super) aim: Aim,
    /// A seating that keeps to all of this.
    pub(super) known: Option<&'a Seating>,
}

impl Question<'_> {
    /// It gives up at `deadline`, or at `deadline_for_any` if it has found nothing by then. `None` if the solver
    /// fails, as rounding can make it do.
    pub(super) fn solve(
        &self,
        deadline: Deadline,
        deadline_for_any: Deadline,
        options: &Options,
    ) -> Result<Option<Solved>> {
        if deadline.is_past() {
            return Ok(Some(Solved::OutOfTime(self.known.cloned())));
        }
        let (problem, variables) = self.program();
        let warm_start = self.known.map(|known| values_of(known, &variables));
        let ending = solve_in_turns(&problem, warm_start, deadline, deadline_for_any, options)?;
        Ok(match ending {
            Ending::Reached(outcome) => match seating_in(&outcome, &variables) {
                Some(found) if !self.puzzle.is_sound(&found) => None,
                Some(best) if outcome.is_optimal() => Some(Solved::Best(best)),
                found => Some(Solved::OutOfTime(self.better_of(found))),
            },
            Ending::Infeasible if self.known.is_none() => Some(Solved::Impossible),
            Ending::Infeasible | Ending::Failed => None,
        })
    }

    /// The solver may have lost the known seating, if a turn ended just as it was told of it.
    fn better_of(&self, found: Option<Seating>) -> Option<Seating> {
        match (found, self.known) {
            (Some(found), Some(known)) if self.aim.prefers(self.puzzle, known, &found) => {
                Some(known.clone())
            }
            (found, known) => found.or(known.cloned()),
        }
    }

    /// The variables are by booking and placement.
    fn program(&self) -> (Problem, Vec<Vec<Variable>>) {
        let bookings = &self.puzzle.bookings;
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let mut variables = Vec::new();
        for (booking, &duty) in bookings.iter().zip(self.duties) {
            let mut own = Vec::new();
            for placement in booking
                .placements
                .iter()
                .filter(|_| duty != Obligation::LeftOut)
            {
                own.push(problem.add_binary_var(self.cost(booking, placement.is_a_move)));
            }
            if !own.is_empty() {
                let side = if duty == Obligation::MustSit {
                    ComparisonOp::Eq
                } else {
                    ComparisonOp::Le
                };
                problem.add_constraint(sum_of(&own), side, 1.0);
            }
            variables.push(own);
        }
        for &(rank, least) in self.least_covers.iter().filter(|(_, least)| *least > 0) {
            let covers = covers_of(rank, bookings, &variables);
            problem.add_constraint(covers, ComparisonOp::Ge, least.into());
        }
        let mut paced: BTreeMap<Allowance, Vec<(Variable, f64)>> = BTreeMap::new();
        for (booking, own) in bookings.iter().zip(&variables) {
            for &variable in own {
                if let Some(allowance) = booking.allowance {
                    paced
                        .entry(allowance)
                        .or_default()
                        .push((variable, booking.covers.into()));
                }
            }
        }
        for (allowance, covers) in paced {
            problem.add_constraint(covers, ComparisonOp::Le, allowance.covers.into());
        }
        for claims in self.claims_by_table(&variables) {
            for rivals in at_once(claims, bookings) {
                problem.add_constraint(sum_of(&rivals), ComparisonOp::Le, 1.0);
            }
        }
        (problem, variables)
    }

    fn cost(&self, booking: &Booking, is_a_move: bool) -> f64 {
        match self.aim {
            Aim::FewestMoves => f64::from(is_a_move),
            Aim::MostCovers(rank) if rank == booking.rank => -f64::from(booking.covers),
            Aim::MostCovers(_) => 0.0,
        }
    }

    fn claims_by_table(&self, variables: &[Vec<Variable>]) -> Vec<Vec<Claim>> {
        let Puzzle {
            floor, bookings, ..
        } = self.puzzle;
        let mut by_table = vec![Vec::new(); floor.tables.len()];
        for (booking, own) in variables.iter().enumerate() {
            for (placement, &variable) in bookings[booking].placements.iter().zip(own) {
                for &table in floor.members(placement.setup) {
                    by_table[usize::from(table)].push(Claim { booking, variable });
                }
            }
        }
        by_table
    }
}

/// A placement that would take some table.
#[derive(Clone, Copy)]
struct Claim {
    booking: usize,
    variable: Variable,
}

/// The largest sets of claims on one table that overlap in time, and are of more than one booking.
fn at_once(mut claims: Vec<Claim>, bookings: &[Booking]) -> Vec<Vec<Variable>> {
    let span = |claim: &Claim| bookings[claim.booking].span;
    claims.sort_by_key(|claim| span(claim).start);
    let mut sets = Vec::new();
    let mut current: Vec<Claim> = Vec::new();
    for (position, claim) in claims.iter().enumerate() {
        current.retain(|earlier| span(earlier).end > span(claim).start);
        current.push(*claim);
        let ends_before =
            |next: &Claim| current.iter().any(|own| span(own).end <= span(next).start);
        let is_largest = claims.get(position + 1).is_none_or(ends_before);
        if is_largest && current.iter().any(|other| other.booking != claim.booking) {
            sets.push(current.iter().map(|claim| claim.variable).collect());
        }
    }
    sets
}

/// The covers of one rank, as a sum. The variables are by booking.
pub(super) fn covers_of<'b>(
    rank: Rank,
    bookings: impl IntoIterator<Item = &'b Booking>,
    variables: &[Vec<Variable>],
) -> Vec<(Variable, f64)> {
    let mut terms = Vec::new();
    for (booking, own) in bookings.into_iter().zip(variables) {
        if booking.rank == rank {
            terms.extend(
                own.iter()
                    .map(|&variable| (variable, f64::from(booking.covers))),
            );
        }
    }
    terms
}

pub(super) fn sum_of(variables: &[Variable]) -> Vec<(Variable, f64)> {
    variables.iter().map(|&variable| (variable, 1.0)).collect()
}

fn values_of(seating: &Seating, variables: &[Vec<Variable>]) -> Vec<(Variable, f64)> {
    let mut values = Vec::new();
    for (own, &chosen) in variables.iter().zip(seating) {
        for (position, &variable) in own.iter().enumerate() {
            values.push((variable, f64::from(chosen == Some(position))));
        }
    }
    values
}

fn seating_in(outcome: &SolveOutcome, variables: &[Vec<Variable>]) -> Option<Seating> {
    let solution = outcome.solution()?;
    let chosen = |own: &Vec<Variable>| {
        own.iter()
            .position(|&variable| solution.var_value(variable) > 0.5)
    };
    Some(variables.iter().map(chosen).collect())
}
