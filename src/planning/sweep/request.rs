//! `sweep`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Sweep, sweep};
use crate::error::Result;
use crate::study::{Abilities, ChangesAndDemand, Context, Form, Runs, Source, Study, StudyResult};

/// Vary demand or any value, for capacity curves and grids
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct SweepRequest {
    /// The scenario file
    scenario: Source,
    /// A key of --set, or demand, with a list (0,5,10) or a range (0.5:2:0.1); give two for a grid
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    /// A bound to hold each point to, such as "wait_p90<=20"
    #[arg(long = "target", value_name = "RULE")]
    targets: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    #[serde(flatten)]
    runs: Runs,
}

impl Study for SweepRequest {
    const ABILITIES: Abilities = Abilities {
        can_spread: true,
        takes_a_policy: true,
        charts: &["capacity", "heat-map"],
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let scenario = self.changes.load(&self.scenario, context)?;
        let vary = Vec::from_iter(self.vary.iter().map(String::as_str));
        let targets = Vec::from_iter(self.targets.iter().map(String::as_str));
        let options = self.runs.options(context);
        Ok(Box::new(sweep(&scenario, &vary, &targets, &options)?))
    }
}

impl StudyResult for Sweep {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }
}
