//! `init`, as a front end asks for it.

use clap::Args;
use serde::Deserialize;

use super::Starter;
use crate::error::Result;
use crate::study::{Abilities, Context, Out, Study, StudyResult};

/// Write a commented starter scenario
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct InitRequest {
    #[command(flatten)]
    #[serde(flatten)]
    starter: Starter,
}

impl Study for InitRequest {
    const ABILITIES: Abilities = Abilities {
        has_formats: false,
        out: Some(Out::to(
            "FILE.toml",
            "The file to write, in place of standard output",
        )),
        ..Abilities::PLAIN
    };

    fn run(&self, _: &Context) -> Result<Box<dyn StudyResult>> {
        Ok(Box::new(self.starter.scenario()?.to_toml()))
    }
}
