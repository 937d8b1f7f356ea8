//! `optimize`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Optimization, Search, optimize};
use crate::error::{Diagnostic, Result};
use crate::scenario::Scenario;
use crate::study::{
    Abilities, ChangesAndDemand, Context, Form, Out, Seed, Source, Study, StudyResult,
};

/// Find the best mix of tables
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct OptimizeRequest {
    /// The scenario file; for a new site it needs no tables
    scenario: Source,
    #[command(flatten)]
    #[serde(flatten)]
    search: Search,
    #[command(flatten)]
    #[serde(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    #[serde(flatten)]
    seed: Seed,
}

impl Study for OptimizeRequest {
    const ABILITIES: Abilities = Abilities {
        takes_a_policy: true,
        charts: &["finalists", "differences-by-shift"],
        out: Some(Out::to("FILE.toml", "Write the winner as a scenario")),
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let scenario = self.changes.load_site(&self.scenario, context)?;
        let options = self.seed.options(context);
        Ok(Box::new(optimize(&scenario, &self.search, &options)?))
    }
}

impl StudyResult for Optimization {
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
