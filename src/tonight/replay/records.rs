//! The records of a replay. The book has settled everything, so there is nothing to simulate.

use std::io::{self, Write};

use super::Replay;
use crate::engine::{self, Log};
use crate::error::Result;
use crate::results::records::{COLUMNS, Record, cells};
use crate::scenario::Service;
use crate::show::csv;
use crate::stand::Reservation;
use crate::time::{Millis, Span};
use crate::tonight::placing::Placed;

/// Each party comes on time, waits as long as the book says, and stays as planned.
pub(super) fn as_planned(
    service: &Service,
    parties: &[Placed],
) -> impl Iterator<Item = engine::Record> {
    parties.iter().zip(0..).map(|(placed, guest)| {
        let request = &placed.request;
        let Reservation { start, setup, .. } = placed.reservation;
        engine::Record {
            guest,
            party: request.party,
            booked_for: request.is_booked().then_some(request.time),
            arrived: request.time,
            outcome: placed.outcome(),
            waited: Span::new(request.time, start),
            left: if setup.is_none() {
                start
            } else {
                start + request.planned_stay(service)
            },
            setup,
            kitchen_delay: Millis::ZERO,
            server: None,
        }
    })
}

impl Replay {
    /// Of the date at this position.
    pub(crate) fn log(&self, day: usize) -> Log {
        let records = as_planned(&self.service, &self.services[day].1).collect();
        Log {
            records,
            ..Log::default()
        }
    }

    /// Every party, in order. Each date is a run.
    pub fn records(&self) -> impl Iterator<Item = Result<Record>> {
        self.services
            .iter()
            .zip(0..)
            .flat_map(move |((_, parties), run)| {
                as_planned(&self.service, parties)
                    .map(move |record| Ok(Record::new(&self.service, run, &record)))
            })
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
