//! What the app asks for: any of the library's studies, or one of a few things that only its screens need.

use maitre::front::{self, Context, Request, Source, StudyResult};
use maitre::{Diagnostic, Reading, Result};
use serde::Deserialize;
use ts_rs::TS;

use crate::json;
use crate::night::{Mood, Night};
use crate::restaurant::scenario_of;
use crate::stand::{StandAnswer, StandQuestion};
use crate::tonight::Tonight;

#[derive(Deserialize, TS)]
#[serde(tag = "study", rename_all = "lowercase")]
pub(crate) enum Question {
    Headers {
        reading: Reading,
    },
    Night {
        toml: String,
        shift: Option<String>,
        mood: Mood,
        another: usize,
    },
    /// A replay, with its problems.
    Book {
        tonight: Tonight,
        add: Vec<String>,
    },
    Stand {
        /// As JSON, since serde reads no numbered keys inside a tagged enum.
        journal: String,
        minute: f64,
        question: StandQuestion,
    },
    #[serde(untagged)]
    Study(Box<Request>),
}

/// What does not apply to a question is `None`.
#[derive(Default)]
pub(crate) struct Finished {
    pub(crate) result: Option<Box<dyn StudyResult>>,
    pub(crate) headers: Option<Vec<String>>,
    pub(crate) night: Option<Night>,
    /// The rules that a book's own tables and times break.
    pub(crate) problems: Vec<Diagnostic>,
    pub(crate) stand: Option<StandAnswer>,
}

impl Question {
    pub(crate) fn ask(self, context: &Context, seed: u64) -> Result<Finished> {
        let mut finished = Finished::default();
        match self {
            Self::Study(request) => finished.result = Some(request.run(context)?),
            Self::Headers { reading } => {
                finished.headers = Some(front::headers(&context.attached, &reading)?);
            }
            Self::Night {
                toml,
                shift,
                mood,
                another,
            } => {
                let service = scenario_of(&toml, shift.as_deref())?;
                finished.night = Some(Night::pick(&service, mood, another, seed)?);
            }
            Self::Stand {
                journal,
                minute,
                question,
            } => {
                let (answer, sheet) = question.ask(json::read(&journal)?, minute, context)?;
                (finished.stand, finished.result) = (Some(answer), sheet);
            }
            Self::Book { tonight, add } => {
                let scenario = tonight.scenario()?;
                let file = context.read(&Source::Attached(0))?;
                let add = Vec::from_iter(add.iter().map(String::as_str));
                let reading = &tonight.reading;
                let replay = maitre::replay(&scenario, &*file, reading, &add)?;
                let service = match replay.shift() {
                    Some(shift) => scenario.shift(&shift.name)?,
                    None => scenario,
                };
                finished.problems = maitre::check(&service, &*file, None, reading)?.faults();
                finished.result = Some(Box::new(replay));
            }
        }
        Ok(finished)
    }
}
