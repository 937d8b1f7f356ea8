//! A puzzle as an integer program: a yes or no for each booking and placement, and a row for each table and each set of
//! bookings that could want it at once.

use std::collections::BTreeMap;
use std::time::Duration;

use microlp::{
    ComparisonOp, OptimizationDirection, Problem, ResumeOptions, SolveOptions, SolveOutcome,
    Variable,
};
use web_time::Instant;

use super::puzzle::{Booking, Puzzle, Rank, Seating};
use crate::book::Allowance;
use crate::error::{Error, Result};
use crate::run::Options;

/// After so many nodes the solver looks up, to see whether it has been cancelled.
const NODES_AT_A_TIME: u64 = 50;

/// The time that the solver has.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    began: Instant,
    limit: Duration,
}

impl Deadline {
    pub(super) fn after(limit: Duration) -> Self {
        Self {
            began: Instant::now(),
            limit,
        }
    }

    pub(super) fn halved(self) -> Self {
        Self {
            limit: self.limit / 2,
            ..self
        }
    }

    pub(super) fn sparing_a_fifth(self) -> Self {
        Self {
            limit: self.limit - self.limit / 5,
            ..self
        }
    }

    pub(super) fn left(self) -> Duration {
        self.limit.saturating_sub(self.began.elapsed())
    }

    pub(super) fn is_past(self) -> bool {
        self.left().is_zero()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    MustSit,
    MaySit,
    LeftOut,
}

#[derive(Clone, Copy)]
pub(super) enum Aim {
    FewestMoves,
    MostCovers(Rank),
}

pub(super) enum Solved {
    Best(Seating),
    Impossible,
    OutOfTime(Option<Seating>),
}

pub(super) struct Question<'a> {
    pub(super) puzzle: &'a Puzzle<'a>,
    /// By booking. One that must sit has some placement.
    pub(super) duties: &'a [Duty],
    /// The covers that some ranks must have.
    pub(super) least_covers: &'a [(Rank, u32)],
    pub(super) aim: Aim,
    /// A seating that keeps to all of this.
    pub(super) known: Option<&'a Seating>,
}

impl Question<'_> {
    /// It gives up at `deadline`, or at `deadline_for_any` if it has found nothing by then.
    pub(super) fn solve(
        &self,
        deadline: Deadline,
        deadline_for_any: Deadline,
        options: &Options,
    ) -> Result<Solved> {
        if deadline.is_past() {
            return Ok(Solved::OutOfTime(self.known.cloned()));
        }
        let (problem, variables) = self.program();
        let mut how = SolveOptions::default();
        how.time_limit = Some(deadline.left());
        how.node_limit = Some(NODES_AT_A_TIME);
        how.warm_start = self.known.map(|known| values_of(known, &variables));
        let mut attempt = problem.solve_with(how);
        loop {
            let outcome = match attempt {
                Ok(outcome) => outcome,
                Err(microlp::Error::Infeasible) if self.known.is_none() => {
                    return Ok(Solved::Impossible);
                }
                Err(error) => {
                    return Err(Error::new(format!(
                        "the solver failed on this book: {error}"
                    )));
                }
            };
            let found = seating_in(&outcome, &variables);
            match found {
                Some(best) if outcome.is_optimal() => return Ok(Solved::Best(best)),
                None if deadline_for_any.is_past() => {
                    return Ok(Solved::OutOfTime(self.known.cloned()));
                }
                _ if deadline.is_past() => {
                    return Ok(Solved::OutOfTime(found.or(self.known.cloned())));
                }
                _ => options.progress.advance(0)?,
            }
            let mut more = ResumeOptions::default();
            more.time_limit = Some(deadline.left());
            more.node_limit = Some(NODES_AT_A_TIME);
            attempt = outcome.resume_with(more);
        }
    }

    /// The variables are by booking and placement.
    fn program(&self) -> (Problem, Vec<Vec<Variable>>) {
        let bookings = &self.puzzle.bookings;
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let mut variables = Vec::new();
        for (booking, &duty) in bookings.iter().zip(self.duties) {
            let mut own = Vec::new();
            for placement in booking.placements.iter().filter(|_| duty != Duty::LeftOut) {
                own.push(problem.add_binary_var(self.cost(booking, placement.is_a_move)));
            }
            if !own.is_empty() {
                let side = if duty == Duty::MustSit {
                    ComparisonOp::Eq
                } else {
                    ComparisonOp::Le
                };
                problem.add_constraint(sum_of(&own), side, 1.0);
            }
            variables.push(own);
        }
        for &(rank, least) in self.least_covers.iter().filter(|(_, least)| *least > 0) {
            let mut covers = Vec::new();
            for (booking, own) in bookings
                .iter()
                .zip(&variables)
                .filter(|(booking, _)| booking.rank == rank)
            {
                covers.extend(
                    own.iter()
                        .map(|&variable| (variable, f64::from(booking.covers))),
                );
            }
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
        let Puzzle { floor, bookings } = self.puzzle;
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

fn sum_of(variables: &[Variable]) -> Vec<(Variable, f64)> {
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
