//! `review`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Period, Review, review};
use crate::error::Result;
use crate::read::Reading;
use crate::study::{Abilities, Changes, Context, Form, Source, Study, StudyResult};

/// Show what happened in booking or till history, and whether a change worked
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct ReviewRequest {
    /// Bookings or orders, as CSV, TSV, xlsx or JSON; the files may overlap
    #[arg(value_name = "EXPORT", required = true)]
    exports: Vec<Source>,
    /// A scenario with the seats and the shifts; by default both are judged from the exports
    #[arg(long, value_name = "FLOOR")]
    scenario: Option<Source>,
    #[command(flatten)]
    #[serde(flatten)]
    period: Period,
    #[command(flatten)]
    #[serde(flatten)]
    changes: Changes,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl Study for ReviewRequest {
    const ABILITIES: Abilities = Abilities {
        charts: &[
            "change",
            "trend",
            "sales",
            "revpash",
            "occupancy",
            "full",
            "sizes",
            "stays",
            "floor-plan",
            "lead",
            "servers",
        ],
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let floor = self
            .changes
            .load_if_given(self.scenario.as_ref(), context)?;
        let exports = context.read_all(&self.exports)?;
        let exports = exports.iter().map(AsRef::as_ref);
        Ok(Box::new(review(
            exports,
            &self.reading,
            floor.as_ref(),
            &self.period,
        )?))
    }
}

impl StudyResult for Review {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }
}
