//! A job's runs dealt out to threads.
//!
//! Of n lanes, each takes every nth run. Since n is a multiple of the number of batches, a lane
//! stays within one batch, and a thread fills one tally at a time.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::job::Job;
use super::job_tally::{CaseTally, JobTally};
use super::plan::{Plan, ServicePlan};
use super::progress::Progress;
use super::wins::{Score, Wins};
use crate::engine::Engine;
use crate::error::Result;
use crate::measure::{BATCHES, Batches, Recorder, Tally, Totals, Weights};

/// About a millisecond's work: less is not worth a thread's setting up, or a report of progress.
const GRAIN_PARTIES: f64 = 10_000.0;
/// What a run costs apart from its parties, counted in parties.
const RUN_OVERHEAD_PARTIES: f64 = 10.0;
/// Several, so that a thread that finishes early finds more to do.
const LANES_PER_THREAD: u64 = 4;

impl Job {
    /// Does the runs on the threads of the current pool.
    pub(crate) fn tally(&self, watchers: &Progress) -> Result<JobTally> {
        let lanes = Lanes::new(self, watchers);
        let played: Vec<Vec<LaneTally>> = (0..lanes.in_use())
            .into_par_iter()
            .with_min_len(lanes.per_grain())
            .with_max_len(1)
            .map(|lane| lanes.play(lane))
            .collect::<Result<_>>()?;

        let mut cases = vec![CaseTally::default(); self.plans.len()];
        for (first_run, lane) in self.runs.clone().zip(played) {
            for (case, part) in cases.iter_mut().zip(lane) {
                case.services
                    .resize_with(part.services.len(), Batches::default);
                for (batches, tally) in case.services.iter_mut().zip(part.services) {
                    batches.add_run(first_run, tally);
                }
                case.wins.add(part.wins);
            }
        }
        Ok(JobTally {
            subject: None,
            runs: vec![self.runs.clone()],
            cases,
        })
    }
}

struct Lanes<'a> {
    job: &'a Job,
    watchers: &'a Progress,
    count: u64,
    /// How many runs make up [`GRAIN_PARTIES`].
    grain: u64,
    /// Sets of an engine for each service of each scenario. They go from lane to lane, since growing their
    /// buffers costs as much as a run.
    spare_engines: Mutex<Vec<Vec<Engine<'a>>>>,
}

impl<'a> Lanes<'a> {
    fn new(job: &'a Job, watchers: &'a Progress) -> Self {
        let threads = rayon::current_num_threads() as u64;
        let parties_per_run = job.parties_a_run();
        Self {
            job,
            watchers,
            count: (threads * LANES_PER_THREAD).next_multiple_of(BATCHES),
            grain: (GRAIN_PARTIES / (parties_per_run + RUN_OVERHEAD_PARTIES)).ceil() as u64,
            spare_engines: Mutex::default(),
        }
    }

    /// How many lanes have a run.
    fn in_use(&self) -> usize {
        self.count.min(self.job.run_count()) as usize
    }

    /// The fewest lanes that are worth handing to a thread.
    fn per_grain(&self) -> usize {
        let runs_per_lane = self.job.run_count().div_ceil(self.count).max(1);
        self.grain.div_ceil(runs_per_lane) as usize
    }

    /// The sums of one lane, for each scenario.
    fn play(&self, lane: usize) -> Result<Vec<LaneTally>> {
        let job = self.job;
        let mut engines = self.take_engines();
        let mut cases: Vec<Case<'_>> = job.plans.iter().map(|plan| Case::new(job, plan)).collect();
        let scenarios = cases.len() as u64;

        let first_run = job.runs.start + lane as u64;
        let mut unreported = 0;
        for run in (first_run..job.runs.end).step_by(self.count as usize) {
            let mut next_engine = 0;
            for case in &mut cases {
                for service in &mut case.services {
                    let engine = &mut engines[next_engine];
                    let shut = service
                        .plan
                        .play(engine, job.seed, run, &mut service.recorder)?;
                    service.recorder.count_shut(shut);
                    service.recorder.end_run();
                    next_engine += 1;
                }
            }
            score_last_run(&mut cases);
            unreported += 1;
            if unreported == self.grain {
                self.watchers.advance(unreported * scenarios)?;
                unreported = 0;
            }
        }
        self.watchers.advance(unreported * scenarios)?;

        self.spare_engines().push(engines);
        Ok(cases.into_iter().map(Case::finish).collect())
    }

    fn take_engines(&self) -> Vec<Engine<'a>> {
        if let Some(engines) = self.spare_engines().pop() {
            return engines;
        }
        let plans = self.job.plans.iter().flat_map(|plan| &plan.services);
        let stop = self.watchers.stop();
        plans
            .map(|plan| Engine::new(&plan.service).stopped_by(stop))
            .collect()
    }

    fn spare_engines(&self) -> MutexGuard<'_, Vec<Vec<Engine<'a>>>> {
        self.spare_engines
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// One scenario on its way along a lane.
struct Case<'a> {
    services: Vec<ServiceInLane<'a>>,
    weights: Weights,
    wins: Wins,
}

/// The scenario's one service, or one of its shifts.
struct ServiceInLane<'a> {
    plan: &'a ServicePlan,
    recorder: Recorder<'a>,
    /// The recorder's totals when a run was last scored.
    scored: Totals,
}

/// One scenario at the end of a lane.
struct LaneTally {
    services: Vec<Tally>,
    wins: Wins,
}

impl<'a> Case<'a> {
    fn new(job: &Job, plan: &'a Plan) -> Self {
        let service = |plan: &'a ServicePlan| ServiceInLane {
            plan,
            recorder: Recorder::new(&plan.service, job.periods(plan), plan.booked.len()),
            scored: Totals::default(),
        };
        Self {
            services: plan.services.iter().map(service).collect(),
            weights: plan.weights(),
            wins: Wins::default(),
        }
    }

    /// The score of the run that was played since this was last called.
    fn take_last_run(&mut self) -> Score {
        let mut score = Score::in_parts(self.weights.whole);
        for (service, &parts) in self.services.iter_mut().zip(&self.weights.parts) {
            let before = service.scored;
            service.scored = service.recorder.totals();
            score.add(&service.plan.service, service.scored.since(before), parts);
        }
        score
    }

    fn finish(self) -> LaneTally {
        let services = self.services.into_iter();
        LaneTally {
            services: services.map(|service| service.recorder.finish()).collect(),
            wins: self.wins,
        }
    }
}

/// Holds each alternative against the first scenario, on the run that all have just played.
fn score_last_run(cases: &mut [Case<'_>]) {
    if let [baseline, alternatives @ ..] = cases
        && !alternatives.is_empty()
    {
        let baseline = baseline.take_last_run();
        for alternative in alternatives {
            let own = alternative.take_last_run();
            alternative.wins.note_run(&own, &baseline);
        }
    }
}
