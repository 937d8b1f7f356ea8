//! How a study is run: how many times, from which seed, where, and who is watching.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::job::{Job, JobTally};
use crate::error::{Error, Result};

const MOST_RUNS: u64 = 1_000_000_000_000;
const MOST_THREADS: usize = 1024;

/// A window on a running study, for another thread to look through. Clones share the same study.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Counters>);

#[derive(Debug, Default)]
struct Counters {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    /// The runs done, and the most that there will be.
    pub fn runs(&self) -> (u64, u64) {
        (self.0.done.load(Relaxed), self.0.total.load(Relaxed))
    }

    /// Makes the study end soon with an error.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    pub(crate) fn start(&self, total: u64) {
        self.0.done.store(0, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    pub(crate) fn advance(&self, runs: u64) -> Result<()> {
        self.0.done.fetch_add(runs, Relaxed);
        if self.is_cancelled() {
            Err(Error::new("the study was cancelled"))
        } else {
            Ok(())
        }
    }
}

/// Somewhere else to do the runs of `simulate`, `compare` and `sweep`.
pub trait Cluster: Send + Sync {
    /// The tally of each job, in order. A job may be [split](Job::split) and its tallies [merged](JobTally::merge).
    fn run(&self, jobs: &[Job]) -> Result<Vec<JobTally>>;
}

/// The settings that every random study shares. The default is 1,000 runs from seed 1 on all cores.
#[derive(Clone)]
pub struct Options {
    pub(crate) runs: u64,
    pub(crate) seed: u64,
    threads: Option<usize>,
    pub(crate) progress: Progress,
    cluster: Option<Arc<dyn Cluster>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            runs: Self::DEFAULT_RUNS,
            seed: Self::DEFAULT_SEED,
            threads: None,
            progress: Progress::default(),
            cluster: None,
        }
    }
}

impl Options {
    /// How many services a study simulates, unless [`runs`](Self::runs) says otherwise.
    pub const DEFAULT_RUNS: u64 = 1000;

    /// The seed of a study, unless [`seed`](Self::seed) says otherwise.
    pub const DEFAULT_SEED: u64 = 1;

    /// How many services to simulate; for `stress`, how many cases. `optimize` has a budget instead.
    pub fn runs(self, runs: u64) -> Self {
        Self { runs, ..self }
    }

    /// The same seed gives the same guests.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads to use, or `None` for all cores. Results do not depend on it.
    pub fn threads(self, threads: Option<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Reports to `progress`, and stops when it is cancelled.
    pub fn progress(self, progress: &Progress) -> Self {
        Self {
            progress: progress.clone(),
            ..self
        }
    }

    /// Does the runs on `cluster`. Results do not depend on it.
    pub fn cluster(self, cluster: impl Cluster + 'static) -> Self {
        Self {
            cluster: Some(Arc::new(cluster)),
            ..self
        }
    }

    /// Checks the options, and does `work` on their threads.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        if !(1..=MOST_RUNS).contains(&self.runs) {
            return Err(Error::new(format!(
                "expected from 1 to 10^12 runs, found {}",
                self.runs
            )));
        }
        if let Some(threads) = self
            .threads
            .filter(|threads| !(1..=MOST_THREADS).contains(threads))
        {
            return Err(Error::new(format!(
                "expected from 1 to {MOST_THREADS} threads, found {threads}"
            )));
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0))
            .build();
        pool.map_err(|error| {
            Error::new(format!(
                "could not start the threads ({error}); try fewer with --threads"
            ))
        })?
        .install(work)
    }

    /// The whole tally of each job, from this machine or the cluster.
    pub(crate) fn tally(&self, jobs: &[Job]) -> Result<Vec<JobTally>> {
        let Some(cluster) = &self.cluster else {
            return jobs
                .par_iter()
                .map(|job| job.tally(&self.progress))
                .collect();
        };
        let tallies = cluster.run(jobs)?;
        if tallies.len() != jobs.len()
            || !jobs
                .iter()
                .zip(&tallies)
                .all(|(job, tally)| job.is_answered_by(tally))
        {
            return Err(Error::new(
                "the cluster returned tallies of other runs, scenarios or versions than it was given",
            ));
        }
        self.progress.advance(jobs.iter().map(Job::size).sum())?;
        Ok(tallies)
    }

    pub(crate) fn tally_one(&self, job: &Job) -> Result<JobTally> {
        Ok(self.tally(std::slice::from_ref(job))?.remove(0))
    }
}
