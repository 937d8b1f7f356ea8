//! `advise`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Advice, advise, advise_on_fit};
use crate::error::Code;
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::history::fit::{Services, fit};
use crate::read::Reading;
use crate::scenario::Scenario;
use crate::study::{Abilities, Changes, Context, Form, Out, Seed, Source, Study, StudyResult};

/// Make a one-page plan from exports or a scenario
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct AdviseRequest {
    /// Bookings or orders, as CSV, TSV, xlsx or JSON, or else one scenario ending in .toml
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
    seed: Seed,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl Study for AdviseRequest {
    const ABILITIES: Abilities = Abilities {
        charts: &["actions", "history-and-model", "held-out"],
        out: Some(Out::to(
            "FILE.toml",
            "Write the scenario with the whole plan carried out",
        )),
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let options = self.seed.options(context);
        if self.exports.iter().any(|file| context.is_a_scenario(file)) {
            let scenario = self.changes.load(self.only_scenario()?, context)?;
            return Ok(Box::new(advise(&scenario, &options)?));
        }
        let floor = self
            .changes
            .load_if_given(self.scenario.as_ref(), context)?;
        let exports = context.read_all(&self.exports)?;
        let exports = exports.iter().map(AsRef::as_ref);
        let model = fit(
            floor.as_ref(),
            exports,
            &self.reading,
            &self.services,
            &options,
        )?;
        Ok(Box::new(advise_on_fit(model, &options)?))
    }
}

impl AdviseRequest {
    fn only_scenario(&self) -> Result<&Source> {
        let [scenario] = &self.exports[..] else {
            let remedy = Remedy::new("give a floor for exports", Setting::Scenario);
            let fault = Diagnostic::new("expected exports or one scenario").about(Code::Setting);
            return Err(fault.remedy(remedy).into());
        };
        let chooses_rows =
            self.services != Services::default() || self.reading != Reading::default();
        if self.scenario.is_some() || chooses_rows {
            let problem =
                "a floor, and the options that choose, read or describe rows, are for exports";
            let remedy = Remedy::new("pick a part of a scenario", Setting::Shift);
            return Err(Diagnostic::new(problem)
                .about(Code::Setting)
                .remedy(remedy)
                .into());
        }
        Ok(scenario)
    }
}

impl StudyResult for Advice {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }

    fn proposal(&self) -> Option<&Scenario> {
        Some(self.scenario())
    }

    fn product_warnings(&self) -> Vec<Diagnostic> {
        self.scenario_warnings()
    }
}
