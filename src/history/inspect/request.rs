//! `inspect`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::inspect;
use crate::error::Result;
use crate::read::{Inspection, Reading};
use crate::study::{Abilities, Changes, Context, Form, Source, Study, StudyResult};

/// Show how booking or till exports are read
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct InspectRequest {
    /// Bookings, orders or a queue's log, as CSV, TSV, xlsx or JSON
    #[arg(value_name = "EXPORT", required = true)]
    exports: Vec<Source>,
    /// A scenario whose hours settle on which service a time falls; by default a day begins at 04:00
    #[arg(long, value_name = "FILE")]
    scenario: Option<Source>,
    #[command(flatten)]
    #[serde(flatten)]
    changes: Changes,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl Study for InspectRequest {
    const ABILITIES: Abilities = Abilities::PLAIN;

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let floor = self
            .changes
            .load_if_given(self.scenario.as_ref(), context)?;
        let exports = context.read_all(&self.exports)?;
        let exports = exports.iter().map(AsRef::as_ref);
        Ok(Box::new(inspect(exports, &self.reading, floor.as_ref())?))
    }
}

impl StudyResult for Inspection {
    fn form(&self) -> Form<'_> {
        Form::Report(self)
    }
}
