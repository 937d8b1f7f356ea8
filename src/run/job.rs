//! A range of runs as a piece of work that can be split and sent elsewhere.

use std::ops::Range;

use super::VERSION;
use super::job_tally::JobTally;
use super::plan::{Plan, ServicePlan};
use super::subject::{Subject, WrittenPlan};
use crate::measure::{Breakdown, Periods, ServiceRuns};

/// Some runs of one or more scenarios on the same guests. It holds the scenarios themselves, not their paths.
#[derive(Clone, Debug)]
pub struct Job {
    pub(crate) plans: Vec<Plan>,
    pub(super) seed: u64,
    pub(super) runs: Range<u64>,
    /// Whether figures by period are wanted.
    by_time: bool,
}

impl Job {
    pub(crate) fn new(plans: Vec<Plan>, seed: u64, runs: Range<u64>, by_time: bool) -> Self {
        Self {
            plans,
            seed,
            runs,
            by_time,
        }
    }

    /// At most `parts` jobs that together do the same runs.
    pub fn split(&self, parts: usize) -> Vec<Self> {
        let runs_in_part = self.run_count().div_ceil(parts.max(1) as u64);
        let mut jobs = Vec::new();
        let mut start = self.runs.start;
        while start < self.runs.end {
            let end = start.saturating_add(runs_in_part).min(self.runs.end);
            jobs.push(Self {
                runs: start..end,
                ..self.clone()
            });
            start = end;
        }
        jobs
    }

    /// The parties that one run is expected to have, over all its scenarios. A run takes time in proportion, so a
    /// cluster can [split](Self::split) by it.
    pub fn parties_a_run(&self) -> f64 {
        self.plans.iter().map(Plan::size).sum()
    }

    /// The parties that could be played while one tally of it is read, which is as large for few runs as for many.
    pub(super) fn parties_to_read(&self) -> f64 {
        let a_service = if self.by_time { 20_000.0 } else { 3_000.0 };
        let services: usize = self.plans.iter().map(|plan| plan.services.len()).sum();
        a_service * services as f64
    }

    /// The runs of each scenario.
    pub(super) fn run_count(&self) -> u64 {
        self.runs.end - self.runs.start
    }

    /// The runs of all scenarios together.
    pub(crate) fn size(&self) -> u64 {
        self.run_count().saturating_mul(self.plans.len() as u64)
    }

    pub(super) fn subject(&self) -> Subject {
        Subject {
            version: VERSION.to_owned(),
            seed: self.seed,
            by_time: self.by_time,
            plans: self.plans.iter().map(WrittenPlan::of).collect(),
        }
    }

    pub(super) fn is_answered_by(&self, tally: &JobTally) -> bool {
        let mut cases = self.plans.iter().zip(&tally.cases);
        tally.subject == Some(self.subject())
            && tally.runs == std::slice::from_ref(&self.runs)
            && cases.all(|(plan, case)| plan.services.len() == case.services.len())
    }

    pub(super) fn periods(&self, plan: &ServicePlan) -> Periods {
        if self.by_time {
            plan.periods()
        } else {
            Periods::whole(plan.service.hours.last_arrival)
        }
    }

    /// The figures of the scenario at `position`.
    pub(crate) fn breakdown<'a>(&'a self, tally: &'a JobTally, position: usize) -> Breakdown<'a> {
        let plan = &self.plans[position];
        let mut services = self.service_runs(tally, position);
        if plan.scenario.is_week() {
            Breakdown::of_week(services, plan.weights())
        } else {
            Breakdown::of_service(services.remove(0))
        }
    }

    /// The figures of each of its shifts. A single service has none.
    pub(crate) fn shift_breakdowns<'a>(
        &'a self,
        tally: &'a JobTally,
        position: usize,
    ) -> Vec<Breakdown<'a>> {
        let shifts = self.plans[position].scenario.shifts().count();
        let services = self.service_runs(tally, position).into_iter();
        services.take(shifts).map(Breakdown::of_service).collect()
    }

    pub(crate) fn service_runs<'a>(
        &'a self,
        tally: &'a JobTally,
        position: usize,
    ) -> Vec<ServiceRuns<'a>> {
        let plans = self.plans[position].services.iter();
        let runs = |(plan, batches): (&'a ServicePlan, _)| ServiceRuns {
            batches,
            service: &plan.service,
            periods: self.periods(plan),
        };
        plans
            .zip(&tally.cases[position].services)
            .map(runs)
            .collect()
    }
}
