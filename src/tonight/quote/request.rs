//! `quote`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Quote, quote};
use crate::error::Result;
use crate::read::Reading;
use crate::study::{Abilities, ChangesAndDemand, Context, Form, Runs, Source, Study, StudyResult};

/// Quote waits from the room as it is now
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct QuoteRequest {
    /// The scenario file
    scenario: Source,
    /// Who is seated, waiting and booked: a CSV of time,size,status,tables, or an export of tonight
    #[arg(long, value_name = "FILE")]
    room: Source,
    /// The time now, such as 19:40
    #[arg(long, value_name = "TIME")]
    now: String,
    /// Set seating a party there now beside leaving those tables to others, such as 7=11+12
    #[arg(long = "try", value_name = "LINE=TABLES")]
    tries: Vec<String>,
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

impl Study for QuoteRequest {
    const ABILITIES: Abilities = Abilities {
        charts: &["waits"],
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let scenario = self.changes.load(&self.scenario, context)?;
        let room = context.read(&self.room)?;
        let tries = Vec::from_iter(self.tries.iter().map(String::as_str));
        let options = self.runs.options(context);
        let result = quote(&scenario, &room, &self.reading, &self.now, &tries, &options);
        Ok(Box::new(result?))
    }
}

impl StudyResult for Quote {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }
}
