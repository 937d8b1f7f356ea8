//! `simulate`, as a front end asks for it.

use std::io::{self, Write};

use clap::Args;
use serde::Deserialize;

use super::{Simulation, simulate, simulate_book, simulate_guests};
use crate::error::{Error, Result};
use crate::read::Reading;
use crate::run::Options;
use crate::study::{Abilities, ChangesAndDemand, Context, Form, Runs, Source, Study, StudyResult};

/// Run many services, and report waits, lost parties and occupancy
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct SimulateRequest {
    /// The scenario file
    scenario: Source,
    /// Run exactly the parties of this guest file, once
    #[arg(long, value_name = "FILE", conflicts_with_all = ["book", "demand"])]
    guests: Option<Source>,
    /// Fix tonight's bookings: a request list, a guest file or an export
    #[arg(long, value_name = "FILE")]
    book: Option<Source>,
    #[command(flatten)]
    #[serde(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    #[serde(flatten)]
    runs: Runs,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl Study for SimulateRequest {
    const ABILITIES: Abilities = Abilities {
        can_spread: true,
        takes_a_policy: true,
        has_records: true,
        charts: &[
            "wait-by-time",
            "wait-distribution",
            "wait-by-size",
            "wait-by-source",
            "wait-causes",
            "occupancy",
            "floor-plan",
            "timeline",
            "shifts",
            "shift-*-wait-by-time",
            "shift-*-occupancy",
            "shift-*-timeline",
        ],
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let scenario = self.changes.load(&self.scenario, context)?;
        if self.book.is_none() && self.reading != Reading::default() {
            return Err(Error::bad_value(
                "the options for reading an export need a book to read",
            ));
        }
        let options = self.runs.options(context);
        let result = match (&self.guests, &self.book) {
            (None, None) => simulate(&scenario, &options),
            (Some(guests), None) => simulate_guests(&scenario, &*context.read(guests)?, &options),
            (None, Some(book)) => {
                simulate_book(&scenario, &*context.read(book)?, &self.reading, &options)
            }
            (Some(_), Some(_)) => Err(Error::bad_value("give guests or book, not both")),
        };
        Ok(Box::new(result?))
    }
}

impl StudyResult for Simulation {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }

    fn stream_records(&self, out: &mut (dyn Write + Send), options: &Options) -> io::Result<()> {
        self.write_records(out, options)
    }
}
