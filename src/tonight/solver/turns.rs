//! The solver works in short turns, between which it can be cancelled or run out of time.

use std::time::Duration;

use microlp::{Problem, ResumeOptions, SolveOptions, SolveOutcome, Variable};
use web_time::Instant;

use crate::error::Result;
use crate::run::Options;

/// A turn ends after so many nodes, which changes nothing of the search.
const NODES_A_TURN: u64 = 50;
/// In a large book it ends sooner, by the clock. That may change which of two equally good seatings is found.
const LONGEST_TURN: Duration = Duration::from_millis(500);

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

pub(super) enum Ending {
    /// With the best answer, or with what it had when the time ran out.
    Reached(Box<SolveOutcome>),
    Infeasible,
    Failed,
}

/// It gives up at `deadline`, or at `deadline_for_any` if it has found nothing by then.
pub(super) fn solve_in_turns(
    problem: &Problem,
    warm_start: Option<Vec<(Variable, f64)>>,
    deadline: Deadline,
    deadline_for_any: Deadline,
    options: &Options,
) -> Result<Ending> {
    let mut turn = LONGEST_TURN;
    let mut how = SolveOptions::default();
    how.time_limit = Some(deadline.left().min(turn));
    how.node_limit = Some(NODES_A_TURN);
    how.warm_start = warm_start;
    options.progress.advance(0)?;
    let mut attempt = problem.solve_with(how);
    let mut nodes_before = None;
    loop {
        let outcome = match attempt {
            Ok(outcome) => outcome,
            Err(microlp::Error::Infeasible) => return Ok(Ending::Infeasible),
            Err(_) => return Ok(Ending::Failed),
        };
        let is_hopeless = outcome.solution().is_none() && deadline_for_any.is_past();
        if outcome.is_optimal() || is_hopeless || deadline.is_past() {
            return Ok(Ending::Reached(Box::new(outcome)));
        }
        options.progress.advance(0)?;

        // The root, which gives the first bound, goes on where it stopped. Any other node begins anew, and so would
        // never end if it took longer than a turn.
        let stats = outcome.stats();
        if nodes_before == Some(stats.nodes_solved) {
            turn *= 2;
        }
        nodes_before = stats.best_bound.and(Some(stats.nodes_solved));

        let mut more = ResumeOptions::default();
        more.time_limit = Some(deadline.left().min(turn));
        more.node_limit = Some(NODES_A_TURN);
        attempt = outcome.resume_with(more);
    }
}

#[cfg(test)]
mod tests {
    use microlp::OptimizationDirection;

    use super::*;
    use crate::engine::cancelled;
    use crate::run::Progress;

    #[test]
    fn a_cancel_ends_even_a_problem_that_takes_one_turn() {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        problem.add_binary_var(1.0);
        let progress = Progress::default();
        let options = Options::default().progress(&progress);
        let deadline = Deadline::after(Duration::from_secs(60));
        let solve = || solve_in_turns(&problem, None, deadline, deadline, &options);

        assert!(matches!(solve(), Ok(Ending::Reached(best)) if best.is_optimal()));
        progress.cancel();
        assert_eq!(solve().err(), Some(cancelled()));
    }
}
