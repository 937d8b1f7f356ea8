//! Records as CSV, with a row for each party.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::{csv, in_memory};
use crate::run::Options;
use crate::study::{Record, Replay, Simulation};

pub(crate) const COLUMNS: [&str; 18] = [
    "run",
    "party",
    "source",
    "size",
    "section",
    "kind",
    "booked_for",
    "arrived",
    "outcome",
    "wait",
    "seated",
    "left",
    "tables",
    "shift",
    "spend",
    "seated_section",
    "kitchen_delay",
    "server",
];

fn cells(record: &Record) -> [String; COLUMNS.len()] {
    [
        record.run.to_string(),
        record.party.to_string(),
        record.source.name().to_owned(),
        record.size.to_string(),
        csv::cell(record.section.as_ref()),
        csv::cell(record.kind.as_ref()),
        csv::minutes(record.booked_for),
        csv::minutes(record.arrived),
        record.outcome.name().to_owned(),
        csv::minutes(record.wait),
        csv::minutes(record.seated),
        csv::minutes(record.left),
        record.tables.join("+"),
        csv::cell(record.shift.as_ref()),
        csv::cell(record.spend),
        csv::cell(record.seated_section.as_ref()),
        csv::minutes(record.kitchen_delay),
        csv::cell(record.server),
    ]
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

impl Simulation {
    /// Streams the [`records`](Self::records) as CSV. The runs are played again, so memory does not grow with them.
    /// Of `options`, only the threads and the progress count.
    pub fn write_records(&self, out: &mut (dyn Write + Send), options: &Options) -> io::Result<()> {
        writeln!(out, "{}", COLUMNS.join(","))?;
        let write = |lines: String| match out.write_all(lines.as_bytes()) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        };
        match self
            .stream_runs(options, lines, write)
            .map_err(io::Error::other)?
        {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(error) => Err(error),
        }
    }
}

impl Replay {
    /// Streams the [`records`](Self::records) as CSV. Each date is a run.
    pub fn write_records(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::new(out);
        writer.row(COLUMNS)?;
        for record in self.records() {
            writer.row(cells(&record.map_err(io::Error::other)?))?;
        }
        writer.finish()
    }
}
