//! `team` and `olympiad`, as a front end asks for them.

use clap::Args;
use serde::Deserialize;

use super::{LineUps, Teams, olympiad, team};
use crate::error::Result;
use crate::study::{Abilities, Context, Form, Source, Study, StudyResult};

/// Pick a football line-up
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct TeamRequest {
    /// The problem's input; - is standard input
    #[arg(default_value = "-")]
    file: Source,
}

impl Study for TeamRequest {
    const ABILITIES: Abilities = Abilities::PLAIN;

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        Ok(Box::new(team(&*context.read(&self.file)?)?))
    }
}

impl StudyResult for LineUps {
    fn form(&self) -> Form<'_> {
        Form::Report(self)
    }
}

/// Pick olympiad teams
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct OlympiadRequest {
    /// The problem's input; - is standard input
    #[arg(default_value = "-")]
    file: Source,
}

impl Study for OlympiadRequest {
    const ABILITIES: Abilities = Abilities::PLAIN;

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        Ok(Box::new(olympiad(&*context.read(&self.file)?)?))
    }
}

impl StudyResult for Teams {
    fn form(&self) -> Form<'_> {
        Form::Report(self)
    }
}
