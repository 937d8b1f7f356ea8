//! `compare`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{Comparison, compare};
use crate::error::Result;
use crate::study::{Abilities, ChangesAndDemand, Context, Form, Runs, Source, Study, StudyResult};

/// Measure how scenarios differ on the same guests
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct CompareRequest {
    /// The scenario to measure against
    base: Source,
    /// The alternatives; --set, --shift, --close and --demand apply to every scenario
    #[arg(value_name = "OTHER", required = true)]
    others: Vec<Source>,
    #[command(flatten)]
    #[serde(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    #[serde(flatten)]
    runs: Runs,
}

impl Study for CompareRequest {
    const ABILITIES: Abilities = Abilities {
        can_spread: true,
        takes_a_policy: true,
        charts: &["differences", "differences-by-size", "differences-by-shift"],
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let base = self.changes.load(&self.base, context)?;
        let mut others = Vec::new();
        for other in &self.others {
            others.push(self.changes.load(other, context)?);
        }
        Ok(Box::new(compare(
            &base,
            &others,
            &self.runs.options(context),
        )?))
    }
}

impl StudyResult for Comparison {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }
}
