//! Simulated nights of one service, watched for the parties that wait for a server.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::engine::{Engine, Idle, Monitor, Record};
use crate::error::Result;
use crate::policy::PartyId;
use crate::run::{Options, ServicePlan};
use crate::scenario::Scenario;
use crate::stand::{Outcome, Stand};

#[derive(Default)]
pub(super) struct Night {
    pub(super) records: Vec<Record>,
    /// Those that had a table free at some time, and no server.
    pub(super) held_up: BTreeSet<PartyId>,
}

impl Night {
    pub(super) fn seated(&self) -> impl Iterator<Item = &Record> {
        self.records
            .iter()
            .filter(|record| record.outcome == Outcome::Seated)
    }

    pub(super) fn arrived(&self) -> usize {
        self.records
            .iter()
            .filter(|record| record.outcome.arrived())
            .count()
    }

    pub(super) fn covers(&self) -> f64 {
        self.seated()
            .map(|record| f64::from(record.party.size))
            .sum()
    }
}

impl Monitor for Night {
    fn record(&mut self, record: Record) {
        self.records.push(record);
    }

    fn idle(&mut self, _idle: Idle) {}

    fn no_server(&mut self, stand: &Stand) {
        stand.each_beside_a_free_table(|party| _ = self.held_up.insert(party));
    }
}

/// Shows `watch` each of these `runs` of a scenario's one service.
pub(super) fn play(
    scenario: &Scenario,
    runs: Range<u64>,
    options: &Options,
    mut watch: impl FnMut(&Night),
) -> Result<()> {
    let plan = ServicePlan::drawn(scenario.first_service());
    let mut engine = Engine::new(&plan.service).stopped_by(options.progress.stop());
    let mut night = Night::default();
    for run in runs {
        night.records.clear();
        night.held_up.clear();
        plan.play(&mut engine, options.seed, run, &mut night)?;
        watch(&night);
    }
    options.progress.advance(0)
}

pub(super) fn mean_covers(scenario: &Scenario, runs: u64, options: &Options) -> Result<f64> {
    let mut covers = 0.0;
    play(scenario, 0..runs, options, |night| covers += night.covers())?;
    Ok(covers / runs as f64)
}
