//! How far a study has come, and the means to cancel it.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::engine::Stop;
use crate::error::Result;

/// A window on a running study, for another thread to look through. Clones share the same study.
#[derive(Clone, Default)]
pub struct Progress {
    counters: Arc<Counters>,
    cancelled: Arc<AtomicBool>,
    listener: Option<Arc<Mutex<Listener>>>,
    /// A callback cancels only the present study, and no other that shares the count.
    callback_cancelled: Arc<AtomicBool>,
    /// Whether the work is part of a larger study, whose count goes on.
    pub(super) is_a_part: bool,
    /// Where each run is done in parts: how many it has, and how many of all are done.
    pub(super) parts: Option<Arc<(u64, AtomicU64)>>,
}

#[derive(Default)]
struct Counters {
    done: AtomicU64,
    total: AtomicU64,
}

/// How far a study has come, as [`Options::on_progress`](crate::Options::on_progress) reports it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunCount {
    /// The runs done so far.
    pub done: u64,
    /// The most that there will be. A search may end with fewer.
    pub total: u64,
}

struct Listener {
    callback: Box<dyn FnMut(RunCount) -> ControlFlow<()> + Send>,
    /// What it has been told of the present study or job.
    count: RunCount,
}

impl Progress {
    /// The runs done, and the most that there will be.
    pub fn runs(&self) -> (u64, u64) {
        (
            self.counters.done.load(Relaxed),
            self.counters.total.load(Relaxed),
        )
    }

    /// Makes the study end soon with an error, even in the middle of a run.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// From now on it is the same study as `other`, and keeps its own callback.
    pub(super) fn share(&mut self, other: &Self) {
        self.counters = Arc::clone(&other.counters);
        self.cancelled = Arc::clone(&other.cancelled);
    }

    pub(super) fn set_callback(
        &mut self,
        callback: impl FnMut(RunCount) -> ControlFlow<()> + Send + 'static,
    ) {
        self.callback_cancelled = Arc::default();
        self.listener = Some(Arc::new(Mutex::new(Listener {
            callback: Box::new(callback),
            count: RunCount::default(),
        })));
    }

    /// Nobody hears how far the work has come, but it is cancelled with this.
    pub(super) fn cancelling_only(&self) -> Self {
        Self {
            cancelled: Arc::clone(&self.cancelled),
            callback_cancelled: Arc::clone(&self.callback_cancelled),
            ..Self::default()
        }
    }

    /// A study of at most `total` runs begins.
    pub(crate) fn start(&self, total: u64) {
        if self.is_a_part {
            return;
        }
        self.counters.done.store(0, Relaxed);
        self.counters.total.store(total, Relaxed);
        self.start_job(total);
    }

    /// A job of `total` runs begins. A callback counts each from zero, but jobs may share a count that is polled.
    pub(super) fn start_job(&self, total: u64) {
        if let Some(mut listener) = self.listener() {
            listener.count = RunCount { done: 0, total };
            self.callback_cancelled.store(false, Relaxed);
        }
    }

    pub(super) fn count(&self) -> RunCount {
        let (done, total) = self.runs();
        RunCount { done, total }
    }

    /// Goes back to a `count` that has been reported already.
    pub(super) fn resume(&self, count: RunCount) {
        self.counters.done.store(count.done, Relaxed);
        self.counters.total.store(count.total, Relaxed);
        if let Some(mut listener) = self.listener() {
            listener.count = count;
        }
    }

    /// So many more runs are done. It is an error if the study has been cancelled.
    pub(crate) fn advance(&self, mut runs: u64) -> Result<()> {
        if let Some((in_a_run, done)) = self.parts.as_deref() {
            let before = done.fetch_add(runs, Relaxed);
            runs = (before + runs) / in_a_run - before / in_a_run;
        }
        self.counters.done.fetch_add(runs, Relaxed);
        if let Some(mut listener) = self.listener()
            && runs > 0
            && !self.callback_cancelled.load(Relaxed)
        {
            listener.count.done += runs;
            let count = listener.count;
            let is_over = (listener.callback)(count).is_break();
            self.callback_cancelled.store(is_over, Relaxed);
        }
        self.stop().check()
    }

    /// What ends a run in its middle.
    pub(crate) fn stop(&self) -> Stop<'_> {
        Stop::on([&self.cancelled, &self.callback_cancelled])
    }

    fn listener(&self) -> Option<MutexGuard<'_, Listener>> {
        let listener = self.listener.as_ref()?;
        Some(listener.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Progress").field(&self.runs()).finish()
    }
}
