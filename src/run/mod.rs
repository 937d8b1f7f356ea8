//! How runs get done: whom a scenario meets, on which threads or machines, and who is watching.

mod job;
mod options;
mod plan;

pub use job::{Job, JobTally};
pub(crate) use job::{SCORED, Wins};
pub use options::{Cluster, Options, Progress};
pub(crate) use plan::{Plan, Roster, named_first};

/// The version of maitre. Results are the same for the same version, scenario and seed.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
