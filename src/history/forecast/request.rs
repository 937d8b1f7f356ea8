//! `forecast`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Forecast, Forecasting, forecast};
use crate::error::{Diagnostic, Result};
use crate::history::fit::Services;
use crate::read::Reading;
use crate::scenario::Scenario;
use crate::study::{Abilities, Changes, Context, Form, Out, Runs, Source, Study, StudyResult};

const CLOSE_HELP: &str = "Give tables or sections to a function, as 2026-03-13=11-14 or \"2026-03-13 dinner=patio\"; \
    name all, since the other services are then taken to have none";

/// Forecast the coming days' covers, waits and servers from booking or till history
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[command(mut_arg("close", |close| close.value_name("DATE=IDS").help(CLOSE_HELP)))]
pub struct ForecastRequest {
    /// Bookings or orders, as CSV, TSV, xlsx or JSON; the files may overlap
    #[arg(value_name = "EXPORT", required = true)]
    exports: Vec<Source>,
    /// A scenario with the tables, hours and rules to keep; by default all come from the exports
    #[arg(long, value_name = "FLOOR")]
    scenario: Option<Source>,
    /// The bookings already made, best with past ones and when each was made
    #[arg(long, value_name = "FILE")]
    book: Option<Source>,
    #[command(flatten)]
    #[serde(flatten)]
    forecasting: Forecasting,
    #[command(flatten)]
    #[serde(flatten)]
    changes: Changes,
    #[command(flatten)]
    #[serde(flatten)]
    services: Services,
    #[command(flatten)]
    #[serde(flatten)]
    runs: Runs,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl Study for ForecastRequest {
    const ABILITIES: Abilities = Abilities {
        charts: &["covers"],
        out: Some(Out::to(
            "FILE.toml",
            "Write the coming services as a scenario",
        )),
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let mut changes = self.changes.clone();
        let forecasting = Forecasting {
            close: changes.take_dated_closings(),
            ..self.forecasting.clone()
        };
        let floor = changes.load_if_given(self.scenario.as_ref(), context)?;
        let exports = context.read_all(&self.exports)?;
        let book = self
            .book
            .as_ref()
            .map(|book| context.read(book))
            .transpose()?;
        Ok(Box::new(forecast(
            floor.as_ref(),
            exports.iter().map(AsRef::as_ref),
            book.as_deref(),
            &self.reading,
            &self.services,
            &forecasting,
            &self.runs.options(context),
        )?))
    }
}

impl StudyResult for Forecast {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }

    fn proposal(&self) -> Option<&Scenario> {
        self.scenario()
    }

    fn product_warnings(&self) -> Vec<Diagnostic> {
        let none = Diagnostic::new("no scenario was written, since no service was simulated");
        Vec::from_iter(self.scenario().is_none().then_some(none))
    }
}
