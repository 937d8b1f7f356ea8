//! Spreading a study's runs over workers that share no memory and cannot wait for each other.
//!
//! The study is begun with a cluster that only notes its jobs and stops it. Once the workers have done those, it is
//! begun again, and this time the cluster has the tallies.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use maitre::{Cluster, Error, Job, JobTally, Options, Result};
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::json::throwing;

/// With fewer parties than this, sending the tallies back would take longer than the other workers save.
const PARTIES_WORTH_SPREADING: f64 = 500_000.0;

/// Does a job, and gives its tally.
#[wasm_bindgen]
pub fn run_job(job: &str) -> Result<String, JsValue> {
    throwing(|| {
        Ok(as_text(
            &Job::from_bytes(job.as_bytes())?
                .run(&Options::default())?
                .to_bytes(),
        ))
    })
}

/// Jobs and tallies are JSON.
fn as_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// The tallies that a study has been given so far, in the order in which it asks.
#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Tallies(VecDeque<JobTally>);

#[wasm_bindgen]
impl Tallies {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the tally of the next job, from those of its parts.
    pub fn add(&mut self, parts: Vec<String>) -> Result<(), JsValue> {
        throwing(|| {
            let mut whole: Option<JobTally> = None;
            for part in parts {
                let part = JobTally::from_bytes(part.as_bytes())?;
                whole = Some(match whole {
                    Some(whole) => whole.merge(part)?,
                    None => part,
                });
            }
            self.0.extend(whole);
            Ok(())
        })
    }
}

/// One job, in parts for [`run_job`].
#[derive(Serialize, TS)]
pub(crate) struct SplitJob {
    parts: Vec<String>,
}

#[derive(Default)]
struct Ledger {
    known: VecDeque<JobTally>,
    wanted: Vec<Job>,
}

/// A cluster that answers from the tallies that it was given, and notes the first jobs that it has none for.
#[derive(Clone)]
pub(crate) struct Relay {
    ledger: Arc<Mutex<Ledger>>,
    /// Of each job.
    runs: u64,
}

impl Relay {
    pub(crate) fn new(tallies: &Tallies, runs: u64) -> Self {
        let ledger = Ledger {
            known: tallies.0.clone(),
            wanted: Vec::new(),
        };
        let ledger = Arc::new(Mutex::new(ledger));
        Self { ledger, runs }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is_waiting(&self) -> bool {
        !self.ledger().wanted.is_empty()
    }

    /// The jobs that stopped the study, cut into at least so many `parts` in all.
    pub(crate) fn wanted(&self, parts: usize) -> Vec<SplitJob> {
        let jobs = &self.ledger().wanted;
        let split = |job: &Job| {
            let parts = job.split(parts.div_ceil(jobs.len()));
            SplitJob {
                parts: parts.iter().map(|part| as_text(&part.to_bytes())).collect(),
            }
        };
        jobs.iter().map(split).collect()
    }
}

impl Cluster for Relay {
    fn run(&self, jobs: &[Job]) -> Result<Vec<JobTally>> {
        let parties_a_run: f64 = jobs.iter().map(Job::parties_a_run).sum();
        if parties_a_run * (self.runs as f64) < PARTIES_WORTH_SPREADING {
            return jobs
                .iter()
                .map(|job| job.run(&Options::default()))
                .collect();
        }
        let mut ledger = self.ledger();
        if ledger.known.len() < jobs.len() {
            ledger.wanted = jobs.to_vec();
            return Err(Error::new("the runs are yet to be done"));
        }
        Ok(ledger.known.drain(..jobs.len()).collect())
    }
}
