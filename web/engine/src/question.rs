//! What the app asks for: any of the library's studies, or one of a few things that only its screens need.

use maitre::front::{self, Context, Request, Source, StudyResult};
use maitre::{Reading, Result};
use serde::Deserialize;
use ts_rs::TS;

use crate::night::{Mood, Night};
use crate::restaurant::scenario_of;
use crate::tonight::{Book, Tonight};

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
    /// A replay, with its problems and who is there at the time `now`.
    Book {
        tonight: Tonight,
        add: Vec<String>,
        now: Option<String>,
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
    pub(crate) book: Option<Book>,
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
            Self::Book { tonight, add, now } => {
                let scenario = tonight.scenario()?;
                let file = context.read(&Source::Attached(0))?;
                let add = Vec::from_iter(add.iter().map(String::as_str));
                let reading = &tonight.reading;
                let replay = maitre::replay(&scenario, &*file, reading, &add)?;
                finished.book = Some(Book::of(
                    &replay,
                    &scenario,
                    &file,
                    reading,
                    now.as_deref(),
                )?);
                finished.result = Some(Box::new(replay));
            }
        }
        Ok(finished)
    }
}
