//! How runs get done: whom a scenario meets, on which threads or machines, and who is watching.

mod cluster;
mod job;
mod job_tally;
mod lanes;
mod lockstep;
mod options;
mod packing;
mod plan;
mod progress;
mod steps;
mod subject;
mod threads;
mod wins;
mod wire;

pub use cluster::Cluster;
pub use job::Job;
pub use job_tally::JobTally;
pub use lockstep::{Lockstep, Stage};
pub use options::Options;
pub(crate) use plan::{Plan, Roster, ServicePlan};
pub use progress::{Progress, RunCount};
pub(crate) use steps::LONG;
pub(crate) use wins::{WinCount, Wins};

/// The version of maitre. Results are the same for the same version, scenario and seed.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
