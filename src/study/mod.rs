//! The questions that maitre answers. Nothing here touches files, clocks or the terminal.

mod check;
mod compare;
mod fit;
mod optimize;
mod replay;
mod simulate;
mod stress;
mod sweep;
mod target;

pub use check::Check;
pub(crate) use check::{check_answers, check_list};
pub(crate) use compare::Alternative;
pub use compare::{Comparison, compare};
pub use fit::Fit;
pub(crate) use fit::{fit, with_window};
pub(crate) use optimize::Finalist;
pub use optimize::{Optimization, Search, optimize};
pub use replay::Replay;
pub(crate) use replay::{Desk, Placed, replay};
pub(crate) use simulate::simulate_roster;
pub use simulate::{Simulation, simulate};
#[cfg(test)]
pub(crate) use stress::stress_with;
pub use stress::{Stress, stress};
pub(crate) use sweep::Point;
pub use sweep::{Sweep, sweep};
pub(crate) use target::Target;
