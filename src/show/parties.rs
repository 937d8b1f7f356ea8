//! Files with a row for each party: records, guests and requests.

use std::io::{self, Write};

use rayon::prelude::*;

use super::csv::{self, cell};
use crate::engine::{Engine, Log, Outcome, Record};
use crate::floor::Floor;
use crate::guests::{Guest, Source, SourceKind};
use crate::read::GUEST_COLUMNS;
use crate::run::{Options, Plan};
use crate::scenario::Scenario;
use crate::study::{Replay, Simulation};
use crate::time::Millis;

const RECORD_HEADER: &str =
    "run,party,source,size,section,kind,booked_for,arrived,outcome,wait,seated,left,tables\n";
/// About this many records are held in memory at once.
const RECORDS_AT_ONCE: f64 = 20_000.0;

fn source_word(booked: bool) -> String {
    if booked {
        SourceKind::Booked
    } else {
        SourceKind::WalkIn
    }
    .name()
    .to_owned()
}

fn record_lines(floor: &Floor, run: u64, log: &Log) -> String {
    let row = |record: &Record| {
        let if_arrived = |time: Millis| cell(record.outcome.arrived().then_some(time));
        [
            run.to_string(),
            (record.guest + 1).to_string(),
            source_word(record.booked_for.is_some()),
            record.party.size.to_string(),
            floor.sections.word(record.party.wish.section).to_owned(),
            floor.kinds.word(record.party.wish.kind).to_owned(),
            cell(record.booked_for),
            if_arrived(record.arrived),
            record.outcome.name().to_owned(),
            if_arrived(record.wait()),
            cell((record.outcome == Outcome::Seated).then_some(record.waited.end)),
            if_arrived(record.left),
            floor.label(record.setup),
        ]
    };
    csv::lines(log.records.iter().map(row))
}

impl Simulation {
    /// Streams a CSV row for every party of every run. The runs are played again, so memory does not grow with them.
    /// Of `options`, only the threads and the progress count.
    pub fn write_records(&self, out: &mut (dyn Write + Send), options: &Options) -> io::Result<()> {
        let (plan, scenario) = (&self.plan, &self.plan.scenario);
        out.write_all(RECORD_HEADER.as_bytes())?;
        let written = options.install(|| {
            options.progress.start(self.runs);
            let step = ((RECORDS_AT_ONCE / (plan.size() + 10.0)) as usize)
                .max(rayon::current_num_threads());
            for first in (0..self.runs).step_by(step) {
                let runs = (first..self.runs.min(first + step as u64)).into_par_iter();
                let lines = |engine: &mut Engine<'_>, run| {
                    Ok(record_lines(
                        &scenario.floor,
                        run,
                        &plan.log(engine, self.seed, run)?,
                    ))
                };
                let texts = runs
                    .map_init(|| Engine::new(scenario), lines)
                    .collect::<crate::Result<Vec<String>>>()?;
                if let Err(error) = texts
                    .iter()
                    .try_for_each(|text| out.write_all(text.as_bytes()))
                {
                    return Ok(Err(error));
                }
                options.progress.advance(texts.len() as u64)?;
            }
            Ok(Ok(()))
        });
        written.map_err(io::Error::other)?
    }
}

impl Replay {
    /// Writes a CSV row for every party. Each date is a run.
    pub fn write_records(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(RECORD_HEADER.as_bytes())?;
        (0..self.services.len()).try_for_each(|service| {
            out.write_all(
                record_lines(
                    &self.scenario.floor,
                    service as u64,
                    &self.log(service).map_err(io::Error::other)?,
                )
                .as_bytes(),
            )
        })
    }
}

pub(super) fn guest_file(floor: &Floor, guests: &[Guest]) -> String {
    let row = |&Guest {
                   time,
                   party,
                   source,
                   order,
                   conduct,
               }: &Guest| {
        let booked = source != Source::WalkIn;
        vec![
            time.to_string(),
            party.size.to_string(),
            conduct.stay.to_string(),
            cell((conduct.patience < Millis::NEVER).then_some(conduct.patience)),
            floor.sections.word(party.wish.section).to_owned(),
            floor.kinds.word(party.wish.kind).to_owned(),
            source_word(booked),
            cell(booked.then_some(conduct.late)),
            cell(booked.then_some(conduct.no_show)),
            cell(booked.then_some(order)),
        ]
    };
    csv::table(GUEST_COLUMNS, guests.iter().map(row))
}

fn guests_of(scenario: &Scenario, seed: u64, run: u64) -> Vec<Guest> {
    let mut guests = Vec::new();
    Plan::drawn(scenario.clone()).guests(seed, run, &mut guests);
    guests
}

/// The guests of one run as a CSV guest file, from which [`simulate_guests`](crate::simulate_guests) repeats that run.
pub fn generate_guests(scenario: &Scenario, seed: u64, run: u64) -> String {
    guest_file(&scenario.floor, &guests_of(scenario, seed, run))
}

/// The guests of one run as a request list for [`replay`](crate::replay): bookings in their order, then walk-ins.
pub fn generate_requests(scenario: &Scenario, seed: u64, run: u64) -> String {
    let mut guests = guests_of(scenario, seed, run);
    guests.sort_by_key(|guest| (guest.source == Source::WalkIn, guest.order));
    let word = |word: &str| {
        if word.is_empty() {
            "-".to_owned()
        } else {
            word.replace(' ', "_")
        }
    };
    let line = |Guest { time, party, .. }: &Guest| {
        format!(
            "{time} {} {} {}\n",
            party.size,
            word(scenario.floor.sections.word(party.wish.section)),
            word(scenario.floor.kinds.word(party.wish.kind))
        )
    };
    guests.iter().map(line).collect()
}
