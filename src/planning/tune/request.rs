//! `tune`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Tuned, Tuning, tune};
use crate::error::{Diagnostic, Result};
use crate::scenario::Scenario;
use crate::study::{
    Abilities, ChangesAndDemand, Context, Form, Out, Seed, Source, Study, StudyResult,
};

/// Find the best house rules, with the tables left alone
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct TuneRequest {
    /// The scenario file
    scenario: Source,
    #[command(flatten)]
    #[serde(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    #[serde(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Study for TuneRequest {
    const ABILITIES: Abilities = Abilities {
        charts: &["differences", "differences-by-size", "differences-by-shift"],
        out: Some(Out::to(
            "FILE.toml",
            "Write the scenario with the best rules",
        )),
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let scenario = self.changes.load(&self.scenario, context)?;
        let options = self.seed.options(context);
        Ok(Box::new(tune(&scenario, &self.tuning, &options)?))
    }
}

impl StudyResult for Tuned {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }

    fn proposal(&self) -> Option<&Scenario> {
        Some(self.winner())
    }

    fn product_warnings(&self) -> Vec<Diagnostic> {
        self.winner_warnings()
    }
}
