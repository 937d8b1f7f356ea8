//! What became of each party. No result keeps records: a run is played again when they are wanted.

use std::ops::ControlFlow;

use rayon::prelude::*;
use serde::Serialize;

use super::minutes;
use super::replay::Replay;
use super::simulate::Simulation;
use crate::engine::{self, Engine, Log, Outcome};
use crate::error::{Error, Result};
use crate::floor::Floor;
use crate::guests::SourceKind;
use crate::measure::Metric;
use crate::run::Options;
use crate::time::Millis;

/// About this many records are held in memory at once.
const RECORDS_AT_ONCE: f64 = 20_000.0;
/// A run takes as much room as this many records, even if nobody comes.
const RUN_OVERHEAD: f64 = 10.0;
/// Sums of the same minutes in another order differ by less than this share.
const ROUNDING: f64 = 1e-9;

/// What became of one party in one run. Times are minutes after opening.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
}

impl Record {
    pub(super) fn new(floor: &Floor, run: u64, record: &engine::Record) -> Self {
        let if_arrived = |time: Millis| record.outcome.arrived().then(|| time.as_minutes());
        let is_seated = record.outcome == Outcome::Seated;
        let wish = record.party.wish;
        let tables = floor.ids(floor.members(record.setup));
        Self {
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
            tables: tables.into_iter().map(str::to_owned).collect(),
        }
    }
}

/// The records of a run, or else the one error that stopped it.
fn records_of(floor: &Floor, run: u64, log: Result<Log>) -> impl Iterator<Item = Result<Record>> {
    let (records, error) = match log {
        Ok(log) => (log.records, None),
        Err(error) => (Vec::new(), Some(error)),
    };
    records
        .into_iter()
        .map(move |record| Ok(Record::new(floor, run, &record)))
        .chain(error.map(Err))
}

/// Enough of some runs to tell whether playing them again went as it did at first.
#[derive(Clone, Copy, Default)]
struct Totals {
    seated: u64,
    /// In minutes.
    wait: f64,
}

impl Totals {
    fn of(log: &Log) -> Self {
        let mut totals = Self::default();
        for record in log
            .records
            .iter()
            .filter(|record| record.outcome == Outcome::Seated)
        {
            totals.seated += 1;
            totals.wait += record.wait().as_minutes();
        }
        totals
    }

    fn add(&mut self, other: Self) {
        self.seated += other.seated;
        self.wait += other.wait;
    }
}

impl Simulation {
    /// Every party of every run, in order. Each run is played again when the iterator reaches it, so memory does not
    /// grow with the runs. If a custom policy answered otherwise than at first, the last item is an error.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        let scenario = &self.plan.scenario;
        let mut engine = Engine::new(scenario);
        let mut totals = Totals::default();
        (0..self.runs).flat_map(move |run| {
            let log = self.plan.log(&mut engine, self.seed, run);
            let mut mismatch = None;
            if let Ok(log) = &log {
                totals.add(Totals::of(log));
                if run + 1 == self.runs {
                    mismatch = self.check_it_went_alike(totals).err();
                }
            }
            records_of(&scenario.floor, run, log).chain(mismatch.map(Err))
        })
    }

    /// A policy that keeps a state, or draws lots, would give records that contradict the figures.
    fn check_it_went_alike(&self, totals: Totals) -> Result<()> {
        let agrees = |metric: Metric, again: f64| {
            let at_first = self.metrics()[metric].value;
            at_first.is_none_or(|at_first| (at_first - again).abs() <= ROUNDING * at_first.max(1.0))
        };
        let seated = totals.seated as f64;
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
        let scenario = &self.plan.scenario;
        let play = |engine: &mut Engine<'_>, run: u64| -> Result<(T, Totals)> {
            let log = self.plan.log(engine, self.seed, run)?;
            let totals = Totals::of(&log);
            let records: Vec<Record> =
                records_of(&scenario.floor, run, Ok(log)).collect::<Result<_>>()?;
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
                    .map_init(|| Engine::new(scenario), play)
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
            .flat_map(|service| records_of(&self.scenario.floor, service as u64, self.log(service)))
    }
}
