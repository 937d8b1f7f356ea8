//! `fit`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Fit, Services, fit};
use crate::error::Result;
use crate::read::Reading;
use crate::scenario::Scenario;
use crate::study::{Abilities, Changes, Context, Form, Out, Runs, Source, Study, StudyResult};

/// Write a scenario from booking or till history, and test it
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct FitRequest {
    /// Bookings or orders, as CSV, TSV, xlsx or JSON; the files may overlap
    #[arg(value_name = "EXPORT", required = true)]
    exports: Vec<Source>,
    /// A scenario with the tables, hours and rules to keep; by default all come from the exports
    #[arg(long, value_name = "FLOOR")]
    scenario: Option<Source>,
    #[command(flatten)]
    #[serde(flatten)]
    services: Services,
    #[command(flatten)]
    #[serde(flatten)]
    changes: Changes,
    #[command(flatten)]
    #[serde(flatten)]
    runs: Runs,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl Study for FitRequest {
    const ABILITIES: Abilities = Abilities {
        charts: &["history-and-model", "held-out"],
        out: Some(Out {
            is_required: true,
            ..Out::to("FILE.toml", "Where to write the fitted scenario")
        }),
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let floor = self
            .changes
            .load_if_given(self.scenario.as_ref(), context)?;
        let exports = context.read_all(&self.exports)?;
        let exports = exports.iter().map(AsRef::as_ref);
        let options = self.runs.options(context);
        let result = fit(
            floor.as_ref(),
            exports,
            &self.reading,
            &self.services,
            &options,
        );
        Ok(Box::new(result?))
    }
}

impl StudyResult for Fit {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }

    fn proposal(&self) -> Option<&Scenario> {
        Some(self.scenario())
    }
}
