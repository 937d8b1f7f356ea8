//! `check`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Check, check};
use crate::error::Result;
use crate::read::Reading;
use crate::study::{Abilities, Changes, Context, Form, Source, Study, StudyResult};

/// Audit a booking export, or someone's answers to a request list
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct CheckRequest {
    /// Booking exports, or one request list
    #[arg(value_name = "LIST", required = true)]
    bookings: Vec<Source>,
    /// Someone's answers to the request list, as replay prints them
    #[arg(long, value_name = "FILE")]
    answers: Option<Source>,
    /// The floor, stays and table choice; a request list has the classic 70-table floor by default
    #[arg(long, value_name = "FILE")]
    scenario: Option<Source>,
    #[command(flatten)]
    #[serde(flatten)]
    changes: Changes,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl Study for CheckRequest {
    const ABILITIES: Abilities = Abilities::PLAIN;

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let lists = context.read_all(&self.bookings)?;
        let scenario =
            self.changes
                .load_for(&lists, &self.reading, self.scenario.as_ref(), context)?;
        let answers = self.answers.as_ref().map(|file| context.read(file));
        let answers = answers.transpose()?;
        let lists = lists.iter().map(AsRef::as_ref);
        Ok(Box::new(check(
            &scenario,
            lists,
            answers.as_deref(),
            &self.reading,
        )?))
    }
}

impl StudyResult for Check {
    fn form(&self) -> Form<'_> {
        Form::Report(self)
    }

    fn is_a_pass(&self) -> Option<bool> {
        Some(self.passed())
    }
}
