//! The questions that maitre answers. Nothing here touches files or the terminal, and only `reseat` a clock.

pub(crate) mod advise;
mod bookings;
mod check;
mod compare;
mod evening;
mod findings;
pub(crate) mod fit;
pub(crate) mod minutes;
mod nights;
mod optimize;
mod quote;
mod race;
mod records;
mod replay;
pub(crate) mod reseat;
mod scope;
mod shifts;
mod simulate;
mod stress;
mod sweep;
mod table_use;
mod target;
pub(crate) mod tune;
mod verdict;
mod whereabouts;

pub use advise::{Advice, advise, advise_on_fit};
pub(crate) use bookings::BookingOutlook;
pub use check::{Check, Problem};
pub(crate) use check::{check_answers, check_list};
pub use compare::{Alternative, Case, Comparison, WinShares, compare};
pub use evening::{Evening, Event, Present};
pub(crate) use findings::{
    Balance, CauseShare, Caveat, Dissent, Health, Limit, Miss, MixAdvice, OwnMixes, Reach, Remark,
    Step, SweepFinding, WorstShift,
};
pub use fit::Fit;
pub use nights::rank_runs;
pub use optimize::{Candidate, Optimization, Search, ShiftMix, optimize};
pub(crate) use quote::quote;
pub use quote::{Quote, QuotedParty, TriedSeating, Wait};
pub use records::Record;
pub use replay::{Assignment, Replay};
pub(crate) use replay::{Desk, Doubter, Obstacle, Placed, Turnout, Waiting, replay};
pub use reseat::{Move, Offer, Proof, Reseat};
pub(crate) use scope::{Scope, Tested, Untested};
pub use shifts::ShiftFigures;
pub use simulate::{Simulation, simulate};
pub(crate) use simulate::{guests_of_run, simulate_roster};
#[cfg(test)]
pub(crate) use stress::stress_with;
pub use stress::{Stress, stress};
pub(crate) use sweep::{Point, nearest_hours};
pub use sweep::{Sweep, SweepPoint, sweep};
pub(crate) use table_use::TableUse;
pub(crate) use target::Target;
pub use tune::{Lever, Tuned, Tuning, tune};
pub(crate) use verdict::Verdict;
pub(crate) use whereabouts::Whereabouts;
