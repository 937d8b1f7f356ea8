//! Runs done on other machines.

use super::job::Job;
use super::job_tally::JobTally;
use super::subject::policy_cannot_travel;
use crate::error::{Error, Result};

/// Somewhere else to do the runs of `simulate`, `compare` and `sweep`.
///
/// A study refuses to use one for a scenario with a [custom policy](crate::Scenario::with_policy).
pub trait Cluster: Send + Sync {
    /// The tally of each job, in order. A job may be [split](Job::split) and its tallies [merged](JobTally::merge).
    fn run(&self, jobs: &[Job]) -> Result<Vec<JobTally>>;
}

/// The whole tally of each job, checked to be what was asked for.
pub(super) fn tally_on(cluster: &dyn Cluster, jobs: &[Job]) -> Result<Vec<JobTally>> {
    let mut plans = jobs.iter().flat_map(|job| &job.plans);
    if plans.any(|plan| plan.scenario.has_custom_policy()) {
        return Err(policy_cannot_travel());
    }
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
