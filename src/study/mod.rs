//! The questions that maitre answers. Nothing here touches files, clocks or the terminal.

mod bookings;
mod check;
mod compare;
mod evening;
mod findings;
pub(crate) mod fit;
pub(crate) mod minutes;
mod optimize;
mod records;
mod replay;
mod scope;
mod shifts;
mod simulate;
mod stress;
mod sweep;
mod target;
mod verdict;
mod whereabouts;

pub(crate) use bookings::BookingOutlook;
pub use check::{Check, Problem};
pub(crate) use check::{check_answers, check_list};
pub use compare::{Alternative, Case, Comparison, WinShares, compare};
pub use evening::{Evening, Event, Present};
pub(crate) use findings::{
    Advice, Balance, CauseShare, Caveat, Dissent, Health, Limit, Miss, OwnMixes, Reach, Remark,
    Step, SweepFinding, WorstShift,
};
pub use fit::Fit;
pub use optimize::{Candidate, Optimization, Search, ShiftMix, optimize};
pub use records::Record;
pub use replay::{Assignment, Replay};
pub(crate) use replay::{Desk, Doubter, Obstacle, Placed, Turnout, Waiting, replay};
pub(crate) use scope::{Scope, Tested, Untested};
pub use shifts::ShiftFigures;
pub use simulate::{Simulation, simulate};
pub(crate) use simulate::{guests_of_run, simulate_roster};
#[cfg(test)]
pub(crate) use stress::stress_with;
pub use stress::{Stress, stress};
pub(crate) use sweep::{Point, nearest_hours};
pub use sweep::{Sweep, SweepPoint, sweep};
pub(crate) use target::Target;
pub(crate) use verdict::Verdict;
pub(crate) use whereabouts::Whereabouts;
