//! Who is watching a study: another thread that polls it, or a function that it calls.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::engine::{Stop, cancelled};
use crate::error::Result;

/// A window on a running study, for another thread to look through. Clones share the same study.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    counters: Arc<Counters>,
    cancelled: Arc<AtomicBool>,
}

#[derive(Debug, Default)]
struct Counters {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// The runs done, and the most that there will be.
    pub fn runs(&self) -> (u64, u64) {
        (
            self.counters.done.load(Relaxed),
            self.counters.total.load(Relaxed),
        )
    }

    /// Makes the study end soon with an error.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    fn start(&self, total: u64) {
        self.counters.done.store(0, Relaxed);
        self.counters.total.store(total, Relaxed);
    }

    fn advance(&self, runs: u64) {
        self.counters.done.fetch_add(runs, Relaxed);
    }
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

/// A user's function, and what it has been told of the present study.
struct Listener {
    callback: Box<dyn FnMut(RunCount) -> ControlFlow<()> + Send>,
    count: RunCount,
    /// Kept so that every thread stops, though the function says so only once.
    has_cancelled: bool,
}

impl Listener {
    fn start(&mut self, total: u64) {
        self.count = RunCount { done: 0, total };
        self.has_cancelled = false;
    }

    fn advance(&mut self, runs: u64) {
        if runs > 0 && !self.has_cancelled {
            self.count.done += runs;
            self.has_cancelled = (self.callback)(self.count).is_break();
        }
    }
}

/// All who are told of a study's progress, and may cancel it.
#[derive(Clone, Default)]
pub(crate) struct Watchers {
    polled: Progress,
    listener: Option<Arc<Mutex<Listener>>>,
    /// Whether the work is part of a larger study, whose count goes on.
    pub(super) is_a_part: bool,
}

impl Watchers {
    pub(super) fn set_polled(&mut self, progress: Progress) {
        self.polled = progress;
    }

    /// Nobody hears how far the work has come, but a [`Progress`] still cancels it.
    pub(super) fn cancelling_only(&self) -> Self {
        let polled = Progress {
            counters: Arc::default(),
            cancelled: Arc::clone(&self.polled.cancelled),
        };
        Self {
            polled,
            ..Self::default()
        }
    }

    pub(super) fn set_callback(
        &mut self,
        callback: impl FnMut(RunCount) -> ControlFlow<()> + Send + 'static,
    ) {
        self.listener = Some(Arc::new(Mutex::new(Listener {
            callback: Box::new(callback),
            count: RunCount::default(),
            has_cancelled: false,
        })));
    }

    /// A study of at most `total` runs begins.
    pub(crate) fn start(&self, total: u64) {
        if !self.is_a_part {
            self.polled.start(total);
            self.start_job(total);
        }
    }

    /// A job of `total` runs begins. A [`Progress`] counts on, since all jobs of a study may share it.
    pub(super) fn start_job(&self, total: u64) {
        if let Some(mut listener) = self.listener() {
            listener.start(total);
        }
    }

    /// So many more runs are done. It is an error if the study has been cancelled.
    pub(crate) fn advance(&self, runs: u64) -> Result<()> {
        self.polled.advance(runs);
        let mut is_cancelled = self.polled.is_cancelled();
        if let Some(mut listener) = self.listener() {
            listener.advance(runs);
            is_cancelled |= listener.has_cancelled;
        }
        if is_cancelled {
            return Err(cancelled());
        }
        Ok(())
    }

    /// What ends a run in its middle. A callback can cancel only between runs, since only then is it called.
    pub(crate) fn stop(&self) -> Stop<'_> {
        Stop::on(&self.polled.cancelled)
    }

    fn listener(&self) -> Option<MutexGuard<'_, Listener>> {
        let listener = self.listener.as_ref()?;
        Some(listener.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
