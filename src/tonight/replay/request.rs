//! `replay`, as a front end asks for it.

use std::borrow::Cow;
use std::io::{self, Write};

use clap::Args;
use serde::Deserialize;

use super::{Replay, replay};
use crate::error::Result;
use crate::read::{Input, ListForm, Reading};
use crate::run::Options;
use crate::scenario::Scenario;
use crate::study::{Abilities, Changes, Context, Form, Source, Study, StudyResult};

/// Book a list of requests in order
#[derive(Args, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct ReplayRequest {
    /// Lines of TIME SIZE, perhaps with a section and a kind, or booking exports; - is standard input
    #[arg(value_name = "LIST", default_value = "-")]
    pub requests: Vec<Source>,
    /// The floor, stays and table choice; a request list has the classic 70-table floor by default
    #[arg(long, value_name = "FILE")]
    scenario: Option<Source>,
    /// Ask for one more table after the list, such as "19:30 6"
    #[arg(long, value_name = "REQUEST")]
    add: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    changes: Changes,
    #[command(flatten)]
    #[serde(flatten)]
    reading: Reading,
}

impl ReplayRequest {
    /// The scenario that it would book `lists` on.
    pub fn floor_for(&self, lists: &[Cow<'_, Input>], context: &Context) -> Result<Scenario> {
        self.changes
            .load_for(lists, &self.reading, self.scenario.as_ref(), context)
    }
}

impl Study for ReplayRequest {
    const ABILITIES: Abilities = Abilities {
        has_records: true,
        charts: &[
            "wait-by-time",
            "wait-distribution",
            "wait-by-size",
            "wait-by-source",
            "occupancy",
            "floor-plan",
            "timeline",
        ],
        ..Abilities::PLAIN
    };

    fn run(&self, context: &Context) -> Result<Box<dyn StudyResult>> {
        let lists = context.read_all(&self.requests)?;
        let scenario = self.floor_for(&lists, context)?;
        let add = Vec::from_iter(self.add.iter().map(String::as_str));
        let lists = lists.iter().map(AsRef::as_ref);
        Ok(Box::new(replay(&scenario, lists, &self.reading, &add)?))
    }
}

impl StudyResult for Replay {
    fn form(&self) -> Form<'_> {
        Form::Illustrated(self)
    }

    fn stream_records(&self, out: &mut (dyn Write + Send), _: &Options) -> io::Result<()> {
        self.write_records(out)
    }

    /// The text of a request list has only its answers, and that of an export has these too.
    fn asides(&self) -> Vec<String> {
        if self.form == ListForm::Export {
            return Vec::new();
        }
        let answers = self.answers_to_callers().into_iter();
        answers.map(|answer| format!("added: {answer}")).collect()
    }
}
