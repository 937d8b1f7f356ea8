//! The records of a replay.

use std::io::{self, Write};

use super::Replay;
use crate::engine::Log;
use crate::error::Result;
use crate::results::records::{COLUMNS, Record, cells};
use crate::scenario::Service;
use crate::show::csv;

/// The records of a run, or else the one error that stopped it.
fn records_of(
    service: &Service,
    run: u64,
    log: Result<Log>,
) -> impl Iterator<Item = Result<Record>> {
    let (records, error) = match log {
        Ok(log) => (log.records, None),
        Err(error) => (Vec::new(), Some(error)),
    };
    records
        .into_iter()
        .map(move |record| Ok(Record::new(service, run, &record)))
        .chain(error.map(Err))
}

impl Replay {
    /// Every party, in order. Each date is a run, and is played when the iterator reaches it.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        (0..self.services.len())
            .flat_map(|service| records_of(&self.service, service as u64, self.log(service)))
    }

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
