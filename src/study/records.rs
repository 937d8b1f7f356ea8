//! What became of each party. No result keeps records: a run is played again when they are wanted.

use std::ops::ControlFlow;

use rayon::prelude::*;
use serde::Serialize;

use super::minutes;
use super::replay::Replay;
use super::simulate::Simulation;
use crate::engine::{self, Engine, Log, Outcome, Stop};
use crate::error::{Error, Result};
use crate::guests::SourceKind;
use crate::measure::Metric;
use crate::run::Options;
use crate::scenario::{Profile, Scenario};
use crate::time::Millis;

/// About this many records are held in memory at once.
const RECORDS_AT_ONCE: f64 = 20_000.0;
/// A run takes as much room as this many records, even if nobody comes.
const RUN_OVERHEAD: f64 = 10.0;
/// Sums of the same minutes in another order differ by less than this share.
const ROUNDING: f64 = 1e-9;

/// What became of one party in one run. Times are minutes after opening.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Record {
    /// The run, from 0.
    pub run: u64,
    /// Its number in the run, from 1, in input order. Drawn walk-ins come before requests.
    pub party: u32,
    /// Whether it booked or walked in.
    pub source: SourceKind,
    /// Its guests.
    pub size: u16,
    /// The section that it asked for, if any.
    pub section: Option<String>,
    /// The kind of table that it asked for, if any.
    pub kind: Option<String>,
    /// The time that it booked, or wanted if it was declined. A walk-in has none.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub booked_for: Option<f64>,
    /// When it came. A no-show and a declined request never do.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub arrived: Option<f64>,
    /// Whether it was seated, or why not.
    pub outcome: Outcome,
    /// The minutes from the later of its arrival and its booked time, until it sat down or went away.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub wait: Option<f64>,
    /// When it sat down.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub seated: Option<f64>,
    /// When it left, seated or not.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub left: Option<f64>,
    /// The ids of its tables, in rank order.
    pub tables: Vec<String>,
    /// The name of its shift, if the scenario has shifts. Parties and times count from that shift's opening.
    pub shift: Option<String>,
    /// What the whole party spent, if it was seated.
    pub spend: Option<f64>,
    /// The section of its first table.
    pub seated_section: Option<String>,
    /// The minutes that its order waited, if it was seated and there is a kitchen.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub kitchen_delay: Option<f64>,
    /// The number of its server, from 1, if it had one.
    pub server: Option<u16>,
}

impl Record {
    pub(super) fn new(scenario: &Scenario, run: u64, record: &engine::Record) -> Self {
        let floor = &scenario.floor;
        let if_arrived = |time: Millis| record.outcome.arrived().then(|| time.as_minutes());
        let is_seated = record.outcome == Outcome::Seated;
        let wish = record.party.wish;
        let tables = floor.names(floor.members(record.setup));
        let spend = scenario
            .profile(scenario.nearest_size(record.party.size))
            .map_or(0, |profile| profile.spend);
        let first_table = is_seated.then(|| floor.table(floor.first_member(record.setup)));
        let has_ordered = is_seated && scenario.kitchen.is_some();
        Self {
            shift: scenario.as_shift().map(|shift| shift.name.clone()),
            spend: is_seated.then(|| spend as f64 / Profile::SPEND_UNITS),
            seated_section: first_table
                .map(|table| floor.sections.word(Some(table.section)).to_owned()),
            kitchen_delay: has_ordered.then(|| record.kitchen_delay.as_minutes()),
            server: record.server.map(|server| server + 1),
            run,
            party: record.guest + 1,
            source: match record.booked_for {
                Some(_) => SourceKind::Booked,
                None => SourceKind::WalkIn,
            },
            size: record.party.size,
            section: wish
                .section
                .map(|section| floor.sections.word(Some(section)).to_owned()),
            kind: wish
                .kind
                .map(|kind| floor.kinds.word(Some(kind)).to_owned()),
            booked_for: record.booked_for.map(Millis::as_minutes),
            arrived: if_arrived(record.arrived),
            outcome: record.outcome,
            wait: if_arrived(record.wait()),
            seated: is_seated.then(|| record.waited.end.as_minutes()),
            left: if_arrived(record.left),
            tables,
        }
    }
}

/// The records of a run, or else the one error that stopped it.
fn records_of(
    scenario: &Scenario,
    run: u64,
    log: Result<Log>,
) -> impl Iterator<Item = Result<Record>> {
    let (records, error) = match log {
        Ok(log) => (log.records, None),
        Err(error) => (Vec::new(), Some(error)),
    };
    records
        .into_iter()
        .map(move |record| Ok(Record::new(scenario, run, &record)))
        .chain(error.map(Err))
}

/// Enough of some runs to tell whether playing them again went as it did at first.
#[derive(Clone, Copy, Default)]
struct Totals {
    seated: f64,
    /// In minutes.
    wait: f64,
}

impl Totals {
    /// Adds a service that counts `weight` times.
    fn note(&mut self, log: &Log, weight: f64) {
        for record in &log.records {
            if record.outcome == Outcome::Seated {
                self.seated += weight;
                self.wait += weight * record.wait().as_minutes();
            }
        }
    }

    fn add(&mut self, other: Self) {
        self.seated += other.seated;
        self.wait += other.wait;
    }
}

impl Simulation {
    /// Every party of every run, in order, and within a week shift by shift. Each run is played again when the iterator reaches it, so memory does not
    /// grow with the runs. If a custom policy answered otherwise than at first, the last item is an error.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        let mut engines = self.engines(Stop::default());
        let mut totals = Totals::default();
        (0..self.runs).flat_map(move |run| {
            let (records, error) = match self.play_again(&mut engines, run, &mut totals) {
                Ok(records) if run + 1 == self.runs => {
                    (records, self.check_it_went_alike(totals).err())
                }
                Ok(records) => (records, None),
                Err(error) => (Vec::new(), Some(error)),
            };
            records.into_iter().map(Ok).chain(error.map(Err))
        })
    }

    /// One for each service of a run.
    fn engines<'a>(&'a self, stop: Stop<'a>) -> Vec<Engine<'a>> {
        let services = self.plan.services().iter();
        services
            .map(|plan| Engine::new(&plan.scenario).stopped_by(stop))
            .collect()
    }

    /// The records of one run, which is added to `totals`.
    fn play_again(
        &self,
        engines: &mut [Engine<'_>],
        run: u64,
        totals: &mut Totals,
    ) -> Result<Vec<Record>> {
        let weights = self.plan.weights();
        let mut records = Vec::new();
        for (position, plan) in self.plan.services().iter().enumerate() {
            let log = plan.log(&mut engines[position], self.seed, run)?;
            totals.note(&log, weights.of(position));
            let spelled_out = |record| Record::new(&plan.scenario, run, record);
            records.extend(log.records.iter().map(spelled_out));
        }
        Ok(records)
    }

    /// A policy that keeps a state, or draws lots, would give records that contradict the figures.
    fn check_it_went_alike(&self, totals: Totals) -> Result<()> {
        let agrees = |metric: Metric, again: f64| {
            let at_first = self.metrics()[metric].value;
            at_first.is_none_or(|at_first| (at_first - again).abs() <= ROUNDING * at_first.max(1.0))
        };
        let seated = totals.seated;
        let went_alike = agrees(Metric::Seated, seated / self.runs as f64)
            && agrees(Metric::WaitMean, totals.wait / seated);
        if went_alike || !self.plan.scenario.rules.has_custom_policy() {
            return Ok(());
        }
        Err(Error::new(
            "the policy answered differently when the runs were played again, so the records would contradict \
             the figures; make its answer depend on the room alone",
        ))
    }

    /// Plays the runs again on the threads of `options`, a few at a time. Each run's records go through `convert` on
    /// the thread that played it, and then to `take` in the order of the runs, until it breaks off.
    pub(crate) fn stream_runs<T: Send, B: Send>(
        &self,
        options: &Options,
        convert: impl Fn(&[Record]) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<B> + Send,
    ) -> Result<ControlFlow<B>> {
        let play = |engines: &mut Vec<Engine<'_>>, run: u64| -> Result<(T, Totals)> {
            let mut totals = Totals::default();
            let records = self.play_again(engines, run, &mut totals)?;
            Ok((convert(&records), totals))
        };
        options.install(|| {
            options.progress.start(self.runs);
            let runs_that_fit = (RECORDS_AT_ONCE / (self.plan.size() + RUN_OVERHEAD)) as usize;
            let runs_at_once = runs_that_fit.max(rayon::current_num_threads());
            let mut all_totals = Totals::default();
            for first in (0..self.runs).step_by(runs_at_once) {
                let end = self.runs.min(first + runs_at_once as u64);
                let converted: Vec<(T, Totals)> = (first..end)
                    .into_par_iter()
                    .map_init(|| self.engines(options.progress.stop()), play)
                    .collect::<Result<_>>()?;
                for (run, totals) in converted {
                    all_totals.add(totals);
                    if let ControlFlow::Break(reason) = take(run) {
                        return Ok(ControlFlow::Break(reason));
                    }
                }
                options.progress.advance(end - first)?;
            }
            self.check_it_went_alike(all_totals)?;
            Ok(ControlFlow::Continue(()))
        })
    }
}

impl Replay {
    /// Every party, in order. Each date is a run, and is played when the iterator reaches it.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        (0..self.services.len())
            .flat_map(|service| records_of(&self.scenario, service as u64, self.log(service)))
    }
}
