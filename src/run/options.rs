//! How a study is run: how many times, from which seed, where, and who is watching.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::cluster::Cluster;
use super::job::Job;
use super::job_tally::JobTally;
use super::lockstep::Lockstep;
use super::progress::{Progress, RunCount};
use super::threads::on_threads;
use crate::error::{Error, Result};

const MOST_RUNS: u64 = 1_000_000_000_000;

/// The settings that every random study shares. The default is 1,000 runs from seed 1 on all cores.
#[derive(Clone)]
pub struct Options {
    pub(crate) runs: u64,
    /// Whether `runs` was asked for, and is not just the default.
    pub(crate) has_run_count: bool,
    pub(crate) seed: u64,
    threads: Option<usize>,
    pub(crate) progress: Progress,
    pub(super) cluster: Option<Arc<dyn Cluster>>,
    pub(super) lockstep: Option<Lockstep>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            runs: Self::DEFAULT_RUNS,
            has_run_count: false,
            seed: Self::DEFAULT_SEED,
            threads: None,
            progress: Progress::default(),
            cluster: None,
            lockstep: None,
        }
    }
}

impl Options {
    /// How many services a study simulates, unless [`runs`](Self::runs) says otherwise.
    pub const DEFAULT_RUNS: u64 = 1000;

    /// The seed of a study, unless [`seed`](Self::seed) says otherwise.
    pub const DEFAULT_SEED: u64 = 1;

    /// How many services to simulate, or weeks if the scenario has shifts; for `stress`, how many cases. `optimize` has a budget instead.
    pub fn runs(self, runs: u64) -> Self {
        Self {
            runs,
            has_run_count: true,
            ..self
        }
    }

    /// The same seed gives the same guests.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads to use, or `None` for all cores. Results do not depend on it.
    /// Where the platform has no threads, as in a browser, the calling thread does all the work.
    pub fn threads(self, threads: Option<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Reports to `progress`, and stops when it is cancelled.
    pub fn progress(mut self, progress: &Progress) -> Self {
        self.progress.share(progress);
        self
    }

    /// Calls `callback` as runs get done, and cancels the study if it returns
    /// [`Break`](ControlFlow::Break). It needs no second thread.
    ///
    /// The study's threads call it one at a time, after about each millisecond of work, and wait
    /// for it. So it should be quick, and must not start a study itself. Each study counts from
    /// zero, so studies that run at the same time need a callback each.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// let options = maitre::Options::default().on_progress(|runs| {
    ///     eprintln!("{} of {}", runs.done, runs.total);
    ///     ControlFlow::Continue(())
    /// });
    /// maitre::simulate(&maitre::Scenario::load("scenarios/friday.toml")?, &options)?;
    /// # Ok::<(), maitre::Error>(())
    /// ```
    pub fn on_progress(
        mut self,
        callback: impl FnMut(RunCount) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        self.progress.set_callback(callback);
        self
    }

    /// Does the runs on `cluster`. Results do not depend on it.
    pub fn cluster(self, cluster: impl Cluster + 'static) -> Self {
        Self {
            cluster: Some(Arc::new(cluster)),
            ..self
        }
    }

    /// Makes the study one worker's, of several that do it together. It is not promised.
    #[doc(hidden)]
    pub fn lockstep(self, lockstep: &Lockstep) -> Self {
        Self {
            lockstep: Some(lockstep.clone()),
            ..self
        }
    }

    /// For runs that add nothing to the progress shown, but end when it is cancelled.
    pub(crate) fn uncounted(&self) -> Self {
        Self {
            progress: self.progress.cancelling_only(),
            ..self.clone()
        }
    }

    /// For runs of which it takes so many to make one of the study's, as the shifts of a week do.
    pub(crate) fn counting_one_in(&self, parts: u64) -> Self {
        let mut options = self.clone();
        options.progress.parts = Some(Arc::new((parts, 0.into())));
        options
    }

    /// Whether its jobs may be done elsewhere.
    pub(crate) fn sends_jobs(&self) -> bool {
        self.cluster.is_some() || self.lockstep.is_some()
    }

    /// For a study that is one step of another, and is done on this machine.
    pub(crate) fn within_a_study(&self) -> Self {
        let mut options = self.clone();
        options.progress.is_a_part = true;
        options.cluster = None;
        options
    }

    /// Checks the options, and does `work` on their threads.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        if !(1..=MOST_RUNS).contains(&self.runs) {
            return Err(Error::bad_value(format!(
                "expected from 1 to a trillion runs, found {}",
                self.runs
            )));
        }
        on_threads(self.threads, work)
    }
}

impl Job {
    /// Does the runs here. Of `options`, only the threads and the progress count.
    pub fn run(&self, options: &Options) -> Result<JobTally> {
        options.progress.start_job(self.size());
        let mut tally = options.install(|| self.tally(&options.progress))?;
        tally.subject = Some(self.subject());
        Ok(tally)
    }
}
