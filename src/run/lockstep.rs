//! One study done by several workers that share no memory and cannot wait for each other, as in a browser.
//!
//! Each begins the same study. At a step that is worth sharing, it does its own parts and stops. Given the shares of
//! all, it begins the study again, and recalls the steps that it has done.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::packing::{pack, unpack};
use super::progress::{Progress, RunCount};
use crate::error::{Error, Result};

/// Stopping and beginning again takes about as long as so many walk-in parties.
const PARTIES_A_STOP: f64 = 50_000.0;
/// A study that has only one step, as the simulation after each edit, should not wake the other workers for little.
const PARTIES_AT_FIRST: f64 = 500_000.0;
/// A stop takes longer for each step to recall, since the study does again what lies between them.
const PARTIES_A_RECALL: f64 = 3_000.0;

/// One worker's place in such a study, and its memory of it. Clones are the same worker.
#[derive(Clone)]
pub struct Lockstep {
    position: usize,
    workers: usize,
    journal: Arc<Mutex<Journal>>,
}

/// How far a worker has come.
pub enum Stage<T> {
    /// The study's result.
    Done(T),
    /// Its share of a step, which every worker needs to go on.
    Shared(Vec<u8>),
}

#[derive(Default)]
struct Journal {
    /// In the order in which they begin. `None` is not done yet, and is followed by the steps within it.
    steps: Vec<Option<Memory>>,
    /// The position of the step that begins next.
    next: usize,
    /// Those of all workers, for the step at which they stopped.
    shares: Vec<Vec<u8>>,
    own_share: Option<Vec<u8>>,
    pace: Option<Pace>,
}

struct Memory {
    value: Box<dyn Any + Send>,
    progress: RunCount,
}

/// A worker is at its parts of a step.
#[derive(Clone, Copy)]
struct Pace {
    done_before: u64,
    /// All parts, for each of its own.
    scale: f64,
}

#[derive(Serialize, Deserialize)]
struct Share<T> {
    /// Each with its position in the step.
    parts: Vec<(usize, T)>,
    runs: u64,
}

impl Lockstep {
    /// At a `position` after the last of the `workers` it has no parts, and so only finds out if any step is worth sharing.
    pub fn new(position: usize, workers: usize) -> Self {
        Self {
            position,
            workers,
            journal: Arc::default(),
        }
    }

    /// Takes the `study`, which has this in its options, to its next stop. The first time there are no `shares`.
    pub fn go_on<T>(
        &self,
        shares: Vec<Vec<u8>>,
        study: impl FnOnce() -> Result<T>,
    ) -> Result<Stage<T>> {
        self.journal().shares = shares;
        self.journal().next = 0;
        let result = study();
        match self.journal().own_share.take() {
            Some(share) => Ok(Stage::Shared(share)),
            None => result.map(Stage::Done),
        }
    }

    /// The runs that all have done by now, if the others keep pace with this one.
    pub fn done_by_all(&self, count: RunCount) -> u64 {
        let Some(Pace { done_before, scale }) = self.journal().pace else {
            return count.done;
        };
        let own = count.done.saturating_sub(done_before);
        (done_before + (own as f64 * scale) as u64).min(count.total)
    }

    /// If so, the other workers are at other parts, and what this one does is no step.
    pub(super) fn is_within_a_part(&self) -> bool {
        self.journal().pace.is_some()
    }

    /// Among how many it pays to share work that takes as long as so many walk-in `parties`. All workers agree on it.
    pub(super) fn sharers(&self, parties: f64) -> usize {
        let cost = match self.journal().next {
            0 => PARTIES_AT_FIRST,
            steps => PARTIES_A_STOP + PARTIES_A_RECALL * steps as f64,
        };
        if parties < cost { 1 } else { self.workers }
    }

    /// Recalls the next step, or else does it.
    pub(super) fn step<T: Clone + Send + 'static>(
        &self,
        progress: &Progress,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let mut journal = self.journal();
        let position = journal.next;
        journal.next += 1;
        match journal.steps.get(position) {
            Some(Some(memory)) => {
                progress.resume(memory.progress);
                return memory.value.downcast_ref().cloned().ok_or_else(out_of_step);
            }
            Some(None) => {}
            None => journal.steps.push(None),
        }
        drop(journal);

        let value = work()?;
        let mut journal = self.journal();
        journal.steps.truncate(position);
        journal.steps.push(Some(Memory {
            value: Box::new(value.clone()),
            progress: progress.count(),
        }));
        journal.next = position + 1;
        Ok(value)
    }

    /// Does all the parts of a step here, as every other worker does.
    pub(super) fn alone<T>(
        &self,
        progress: &Progress,
        parts: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.at_its_parts(progress, 1.0, parts)
    }

    /// The results of so many parts, if the shares have come. If not, it does its own and stops the study.
    pub(super) fn share<T: Serialize + DeserializeOwned>(
        &self,
        progress: &Progress,
        count: usize,
        part: impl Fn(usize) -> Result<T>,
    ) -> Result<Vec<T>> {
        let shares = std::mem::take(&mut self.journal().shares);
        if !shares.is_empty() {
            return gathered(&shares, count, progress);
        }
        let own = Vec::from_iter((0..count).filter(|&position| self.has_part(position)));
        let done_before = progress.count().done;
        let mut parts = Vec::new();
        self.at_its_parts(progress, count as f64 / own.len() as f64, || {
            for &position in &own {
                parts.push((position, part(position)?));
            }
            Ok(())
        })?;
        let runs = progress.count().done.saturating_sub(done_before);
        let share = pack(&Share { parts, runs })?;
        self.journal().own_share = Some(share);
        Err(Error::new("the study waits for the other workers"))
    }

    /// Each round of dealing begins one worker on, or else one of two would get all the dinners of a week.
    fn has_part(&self, position: usize) -> bool {
        (position + position / self.workers) % self.workers == self.position
    }

    fn at_its_parts<T>(
        &self,
        progress: &Progress,
        scale: f64,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let done_before = progress.count().done;
        self.journal().pace = Some(Pace { done_before, scale });
        let result = work();
        self.journal().pace = None;
        result
    }

    fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The parts of all `shares`, in order.
fn gathered<T: DeserializeOwned>(
    shares: &[Vec<u8>],
    count: usize,
    progress: &Progress,
) -> Result<Vec<T>> {
    let mut parts = Vec::new();
    let mut runs = 0;
    for share in shares {
        let share: Share<T> = unpack(share)?;
        parts.extend(share.parts);
        runs += share.runs;
    }
    parts.sort_by_key(|(position, _)| *position);
    if !parts.iter().map(|(position, _)| *position).eq(0..count) {
        return Err(out_of_step());
    }
    progress.advance(runs)?;
    Ok(parts.into_iter().map(|(_, part)| part).collect())
}

fn out_of_step() -> Error {
    Error::new("the workers are not at the same step of the study")
}
