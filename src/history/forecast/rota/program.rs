//! The rota of so many hours that leaves the fewest parties waiting, as an integer program.

use microlp::{ComparisonOp, OptimizationDirection, Problem, SolveOptions, Variable};

use super::Rota;
use super::need::Need;

/// A limit in nodes, unlike one in seconds, gives the same rota on any machine.
const MOST_NODES: u64 = 200;

/// It has at most so many `slots` of work, in stints of the `shortest` or more. `None` if the solver finds none.
///
/// The variables count the servers who have begun by each slot, and those who have gone.
pub(super) fn best_within(slots: usize, need: &Need, shortest: usize) -> Option<Rota> {
    let length = need.0.len();
    let mut problem = Problem::new(OptimizationDirection::Maximize);
    let mut counters =
        || Vec::from_iter((0..length).map(|_| problem.add_integer_var(0.0, (0.0, slots as f64))));
    let (begun, gone): (Vec<Variable>, Vec<Variable>) = (counters(), counters());
    let mut work = Vec::new();
    for slot in 0..length {
        let mut at_most = |one: Variable, other: Variable| {
            _ = problem.add_constraint([(one, 1.0), (other, -1.0)], ComparisonOp::Le, 0.0)
        };
        if slot > 0 {
            at_most(begun[slot - 1], begun[slot]);
            at_most(gone[slot - 1], gone[slot]);
        }
        if slot + shortest > length {
            at_most(begun[slot], begun[slot - 1]);
        }
        match slot.checked_sub(shortest) {
            Some(earlier) => at_most(gone[slot], begun[earlier]),
            None => _ = problem.add_constraint([(gone[slot], 1.0)], ComparisonOp::Le, 0.0),
        }
        // One server is always there. Each further one is counted as worth no less than any after, so that the
        // program is linear.
        let mut spare = vec![(begun[slot], 1.0), (gone[slot], -1.0)];
        work.extend_from_slice(&spare);
        let mut worth = 0.0_f64;
        for &parties in need.0[slot][1..].iter().rev() {
            worth = worth.max(parties);
            spare.push((problem.add_var(worth, (0.0, 1.0)), -1.0));
        }
        problem.add_constraint(spare, ComparisonOp::Ge, 1.0);
    }
    problem.add_constraint(work, ComparisonOp::Le, slots as f64);

    let mut how = SolveOptions::default();
    how.node_limit = Some(MOST_NODES);
    let outcome = problem.solve_with(how).ok()?;
    let solution = outcome.solution()?;
    let on_duty = |slot: usize| {
        (solution.var_value(begun[slot]) - solution.var_value(gone[slot])).round() as u16
    };
    Some(Rota((0..length).map(on_duty).collect())).filter(|rota| rota.is_allowed(shortest))
}
