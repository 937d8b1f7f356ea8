//! `generate`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::{generate_guests, generate_requests};
use crate::error::Result;
use crate::save::FileKind;
use crate::study::{Abilities, ChangesAndDemand, Context, Out, Source, Study, StudyResult};

/// Write the guests of one run
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct GenerateRequest {
    /// The scenario file
    scenario: Source,
    /// The run whose guests to write, counting from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    run: u64,
    /// What to write
    #[arg(long = "as", value_enum, value_name = "FORM", default_value = "guests")]
    kind: ListKind,
    /// The seed, as given to simulate; by default 1
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    #[serde(flatten)]
    changes: ChangesAndDemand,
}

impl Study for GenerateRequest {
    const ABILITIES: Abilities = Abilities {
        has_formats: false,
        out: Some(Out::to(
            "FILE",
            "The file to write, in place of standard output",
        )),
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let scenario = self.changes.load(&self.scenario, context)?;
        let seed = self.seed.unwrap_or(context.options.seed);
        let list = match self.kind {
            ListKind::Guests => generate_guests(&scenario, seed, self.run),
            ListKind::Requests => generate_requests(&scenario, seed, self.run),
        };
        Ok(Box::new(list?))
    }

    fn kind_of_out(&self) -> FileKind {
        match self.kind {
            ListKind::Guests => FileKind::Guests,
            ListKind::Requests => FileKind::Requests,
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize, clap::ValueEnum)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum ListKind {
    /// A CSV file for simulate --guests
    #[default]
    Guests,
    /// A request list for replay
    Requests,
}
