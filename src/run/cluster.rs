//! Runs done on other machines.

use super::job::Job;
use super::job_tally::JobTally;
use crate::error::{Error, Result};

/// Somewhere else to do the runs of `simulate`, `compare` and `sweep`.
pub trait Cluster: Send + Sync {
    /// The tally of each job, in order. A job may be [split](Job::split) and its tallies [merged](JobTally::merge).
    fn run(&self, jobs: &[Job]) -> Result<Vec<JobTally>>;
}

/// The whole tally of each job, checked to be what was asked for.
pub(super) fn tally_on(cluster: &dyn Cluster, jobs: &[Job]) -> Result<Vec<JobTally>> {
    let tallies = cluster.run(jobs)?;
    let all_answered = tallies.len() == jobs.len()
        && std::iter::zip(jobs, &tallies).all(|(job, tally)| job.is_answered_by(tally));
    if !all_answered {
        return Err(Error::new(
            "the cluster returned tallies of other runs, scenarios or versions than it was given",
        ));
    }
    Ok(tallies)
}
