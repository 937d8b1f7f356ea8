//! The steps of a study, which workers in [`Lockstep`] remember and share. Elsewhere they are plain calls.
//!
//! Steps must begin in the same order every time, so none may begin in a parallel iterator but that of
//! [`each`](Options::each). A step changes nothing outside itself, since it may be recalled and not done.

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cluster::tally_on;
use super::job::Job;
use super::job_tally::JobTally;
use super::lockstep::Lockstep;
use super::options::Options;
use super::packing::{pack, unpack};
use crate::error::Result;

/// For work that is worth sharing whatever its size.
pub(crate) const LONG: f64 = f64::INFINITY;

impl Options {
    /// Work that is too slow to do again each time that the study is begun.
    pub(crate) fn once<T: Clone + Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        match self.in_lockstep() {
            Some(lockstep) => lockstep.step(&self.progress, work),
            None => work(),
        }
    }

    /// So many parts, on the caller's threads or over the workers. Together they take about as long as so many walk-in
    /// `parties`. Every worker reads every part's result, so it should be small.
    pub(crate) fn each<T: Clone + Send + Serialize + DeserializeOwned + 'static>(
        &self,
        count: usize,
        parties: f64,
        part: impl Fn(usize) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let all = || (0..count).into_par_iter().map(&part).collect();
        let Some(lockstep) = self.in_lockstep() else {
            return all();
        };
        let is_shared = lockstep.sharers(parties).min(count) > 1;
        lockstep.step(&self.progress, || {
            if is_shared {
                lockstep.share(&self.progress, count, &part)
            } else {
                lockstep.alone(&self.progress, all)
            }
        })
    }

    /// The whole tally of each job, from this machine or the cluster.
    pub(crate) fn tally(&self, jobs: &[Job]) -> Result<Vec<JobTally>> {
        let Some(cluster) = &self.cluster else {
            return self.tally_all_here(jobs);
        };
        let tallies = tally_on(cluster.as_ref(), jobs)?;
        self.progress.advance(jobs.iter().map(Job::size).sum())?;
        Ok(tallies)
    }

    pub(crate) fn tally_one(&self, job: &Job) -> Result<JobTally> {
        Ok(self.tally(std::slice::from_ref(job))?.remove(0))
    }

    /// For a search, whose jobs are too many and too small for a cluster.
    pub(crate) fn tally_here(&self, job: &Job) -> Result<JobTally> {
        Ok(self.tally_all_here(std::slice::from_ref(job))?.remove(0))
    }

    /// A tally is too large to remember whole, so a study that goes on to other steps asks for it within a [`once`](Self::once).
    fn tally_all_here(&self, jobs: &[Job]) -> Result<Vec<JobTally>> {
        let parties_of = |job: &Job| job.parties_a_run() * job.run_count() as f64;
        let parties: f64 = jobs.iter().map(parties_of).sum();
        let to_read: f64 = jobs.iter().map(Job::parties_to_read).sum();
        let saved = parties - 2.0 * to_read;
        let sharers = self.in_lockstep().map_or(1, |all| all.sharers(saved));
        // In n parts, the jobs take `parties / n` to play and `n * to_read` to read, and the sum is least at this n.
        let best_parts = (parties / to_read).sqrt().round() as usize;
        let parts_a_job = sharers.div_ceil(jobs.len().max(1)).min(best_parts.max(1));
        if sharers == 1 || parts_a_job * jobs.len() == 1 {
            let tally = |job: &Job| job.tally(&self.progress);
            return jobs.par_iter().map(tally).collect();
        }

        let split = Vec::from_iter(jobs.iter().map(|job| job.split(parts_a_job)));
        let parts = Vec::from_iter(split.iter().flatten());
        // They stay packed until each is added, since their histograms are mostly empty.
        let tally = |position: usize| pack(&parts[position].tally(&self.progress)?);
        let mut packed = self.each(parts.len(), saved, tally)?.into_iter();
        let mut wholes = Vec::new();
        for parts in &split {
            let mut own = packed.by_ref().take(parts.len());
            let mut whole: JobTally = unpack(&own.next().unwrap_or_default())?;
            for part in own {
                whole = whole.plus(unpack(&part)?)?;
            }
            wholes.push(whole);
        }
        Ok(wholes)
    }

    fn in_lockstep(&self) -> Option<&Lockstep> {
        let lockstep = self.lockstep.as_ref();
        lockstep.filter(|lockstep| !lockstep.is_within_a_part())
    }
}
