//! The records of a simulation. It keeps none: a run is played again when they are wanted.

use std::io::{self, Write};

use rayon::prelude::*;

use super::Simulation;
use crate::engine::{Engine, Log, Stop};
use crate::error::{Error, Result};
use crate::measure::Metric;
use crate::results::records::{COLUMNS, Record, cells};
use crate::run::Options;
use crate::show::{csv, in_memory};
use crate::stand::Outcome;

/// About this many records are held in memory at once.
const RECORDS_AT_ONCE: f64 = 20_000.0;

/// A run takes as much room as this many records, even if nobody comes.
const RUN_OVERHEAD: f64 = 10.0;

/// Sums of the same minutes in another order differ by less than this share.
const ROUNDING: f64 = 1e-9;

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
    /// Every party of every run, in order, and within a week shift by shift. Each run is played again when the iterator
    /// reaches it, so memory does not grow with the runs. If a custom policy answered otherwise than at first, the last
    /// item is an error.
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
        let services = self.plan.services.iter();
        services
            .map(|plan| Engine::new(&plan.service).stopped_by(stop))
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
        for (position, plan) in self.plan.services.iter().enumerate() {
            let log = plan.log(&mut engines[position], self.seed, run)?;
            totals.note(&log, weights.of(position));
            let spelled_out = |record| Record::new(&plan.service, run, record);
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
        if went_alike || !self.plan.scenario.has_custom_policy() {
            return Ok(());
        }
        Err(Error::new(
            "the policy answered differently when the runs were played again, so the records would contradict \
             the figures; make its answer depend on the room alone",
        ))
    }

    /// Streams the [`records`](Self::records) as CSV. The runs are played again, so memory does not grow with them.
    /// Of `options`, only the threads and the progress count.
    pub fn write_records(&self, out: &mut (dyn Write + Send), options: &Options) -> io::Result<()> {
        writeln!(out, "{}", COLUMNS.join(","))?;
        let played = options.install(|| self.write_runs(out, options));
        played.map_err(io::Error::other)?
    }

    /// Plays a few runs at a time. Each becomes text on the thread that played it, and is written in its turn.
    /// The inner error is a failure to write.
    fn write_runs(&self, out: &mut dyn Write, options: &Options) -> Result<io::Result<()>> {
        let play = |engines: &mut Vec<Engine<'_>>, run: u64| -> Result<(String, Totals)> {
            let mut totals = Totals::default();
            let records = self.play_again(engines, run, &mut totals)?;
            Ok((lines(&records), totals))
        };
        options.progress.start(self.runs);
        let runs_that_fit = (RECORDS_AT_ONCE / (self.plan.size() + RUN_OVERHEAD)) as usize;
        let runs_at_once = runs_that_fit.max(rayon::current_num_threads());
        let mut all_totals = Totals::default();
        for first in (0..self.runs).step_by(runs_at_once) {
            let end = self.runs.min(first + runs_at_once as u64);
            let played: Vec<(String, Totals)> = (first..end)
                .into_par_iter()
                .map_init(|| self.engines(options.progress.stop()), play)
                .collect::<Result<_>>()?;
            for (lines, totals) in played {
                all_totals.add(totals);
                if let Err(error) = out.write_all(lines.as_bytes()) {
                    return Ok(Err(error));
                }
            }
            options.progress.advance(end - first)?;
        }
        self.check_it_went_alike(all_totals)?;
        Ok(Ok(()))
    }
}

fn lines(records: &[Record]) -> String {
    in_memory(|out| {
        let mut writer = csv::Writer::new(out);
        for record in records {
            writer.row(cells(record))?;
        }
        writer.finish()
    })
}
