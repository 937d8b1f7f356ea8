//! A study that a worker does and then keeps, so that its shifts and files can be asked for later.

use std::io;
use std::ops::ControlFlow;

use maitre::front::{Context, Page, StudyResult};
use maitre::{
    Advice, Chart, Diagnostic, Error, Fit, Illustrated, Inspection, Options, Outline, Overview,
    Report, Result, SetAsideRow, Simulation,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::files::Files;
use crate::jobs::{Relay, SplitJob, Tallies};
use crate::json::{self, throwing};
use crate::night::Night;
use crate::question::{Finished, Question};
use crate::restaurant::Restaurant;
use crate::tonight::Book;

/// So many of the rows that were set aside are listed. The JSON has them all.
const MOST_SET_ASIDE: usize = 500;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, total: f64);
}

#[derive(Deserialize, TS)]
pub(crate) struct Commission {
    question: Question,
    runs: u64,
    seed: u64,
}

/// All that the app shows of a study. What does not apply to it is null.
#[derive(Default, Serialize, TS)]
pub(crate) struct Answer<'a> {
    /// Unless it is empty, the study is not done: do these, and begin it again with their tallies.
    jobs: Vec<SplitJob>,
    outline: Option<Outline>,
    warnings: Vec<Diagnostic>,
    /// The scenario that the study made.
    proposal: Option<Restaurant>,
    /// Whether a fit agrees with its history, or a re-seating has tables for all.
    is_sound: Option<bool>,
    /// What a plan asks of the owner.
    questions: Vec<maitre::Question>,
    headers: Option<&'a [String]>,
    reading: Option<ReadingSummary<'a>>,
    night: Option<&'a Night>,
    book: Option<&'a Book>,
}

#[derive(Serialize, TS)]
struct ReadingSummary<'a> {
    page: Page,
    overview: &'a Overview,
    /// The first of them.
    set_aside: Vec<SetAsideRow>,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Download {
    Report,
    Json,
    Csv,
    Records,
    /// The new book of a re-seating.
    Book,
    Charts,
}

#[derive(Serialize, TS)]
pub(crate) struct SavedFile {
    name: String,
    text: String,
}

#[wasm_bindgen]
pub struct Study(State);

enum State {
    Waiting { relay: Relay, parts: usize },
    Done(Box<Finished>),
}

#[wasm_bindgen]
impl Study {
    /// Does a `Commission`, or as much of it as can be done with these `tallies`. Each job that is still wanted is
    /// cut into so many `parts`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        request: &str,
        files: &mut Files,
        tallies: &Tallies,
        parts: usize,
    ) -> Result<Self, JsValue> {
        throwing(|| {
            let Commission {
                question,
                runs,
                seed,
            } = json::read(request)?;
            let options = Options::default()
                .runs(runs)
                .seed(seed)
                .on_progress(|runs| {
                    report_progress(runs.done as f64, runs.total as f64);
                    ControlFlow::Continue(())
                });
            let relay = Relay::new(tallies, runs);
            let context = Context {
                options,
                attached: std::mem::take(&mut files.0),
                ..Context::default()
            };
            match question.ask(context, seed, relay.clone()) {
                Ok(finished) => Ok(Self(State::Done(finished.into()))),
                Err(_) if relay.is_waiting() => Ok(Self(State::Waiting { relay, parts })),
                Err(error) => Err(error),
            }
        })
    }

    /// Its `Answer`, or that for one `shift` of a simulated week.
    pub fn answer(&self, shift: Option<String>) -> Result<String, JsValue> {
        throwing(|| {
            let answer = match (&self.0, shift) {
                (State::Waiting { relay, parts }, _) => Answer {
                    jobs: relay.wanted(*parts),
                    ..Answer::default()
                },
                (State::Done(finished), Some(shift)) => Answer::of(finished.of_shift(&shift)?)?,
                (State::Done(finished), None) => finished.answer()?,
            };
            Ok(json::write(&answer))
        })
    }

    /// The `SavedFile`s of a `Download`, or the report of one `shift` of a simulated week.
    pub fn files(&self, download: &str, shift: Option<String>) -> Result<String, JsValue> {
        throwing(|| {
            let files = match (&self.0, json::read(download)?, shift) {
                (State::Done(finished), download, None) => finished.files(download)?,
                (State::Done(finished), Download::Report, Some(shift)) => vec![SavedFile {
                    name: "report.html".to_owned(),
                    text: finished.of_shift(&shift)?.html()?,
                }],
                _ => return Err(no_such_file()),
            };
            Ok(json::write(&files))
        })
    }
}

impl Answer<'_> {
    fn of(result: &dyn Illustrated) -> Result<Self> {
        Ok(Self {
            outline: Some(result.outline()?),
            warnings: result.warnings(),
            ..Self::default()
        })
    }
}

impl Finished {
    fn result(&self) -> Result<&dyn StudyResult> {
        self.result.as_deref().ok_or_else(no_such_file)
    }

    fn of_shift(&self, shift: &str) -> Result<&Simulation> {
        let week = self.result()?.as_a::<Simulation>();
        let alone = week.and_then(|week| week.of_shift(shift));
        alone.ok_or_else(|| Error::new("the week has no such shift"))
    }

    fn answer(&self) -> Result<Answer<'_>> {
        let mut answer = Answer {
            headers: self.headers.as_deref(),
            night: self.night.as_ref(),
            book: self.book.as_ref(),
            ..Answer::default()
        };
        let Some(result) = self.result.as_deref() else {
            return Ok(answer);
        };
        answer.outline = result.illustrated().map(Illustrated::outline).transpose()?;
        answer.warnings = result.report().map(Report::warnings).unwrap_or_default();
        answer.proposal = result.proposal().map(Restaurant::of).transpose()?;
        // A proposal is tried out, not saved, so what there is to say about its file does not apply.
        if answer.proposal.is_none() {
            answer.warnings.extend(result.product_warnings());
        }
        answer.is_sound = result.is_a_pass().or(result.as_a().map(Fit::agrees));
        answer.questions = result.as_a().map(Advice::questions).unwrap_or_default();
        answer.reading = result.as_a().map(ReadingSummary::of);
        Ok(answer)
    }

    fn files(&self, download: Download) -> Result<Vec<SavedFile>> {
        let result = self.result()?;
        let illustrated = || result.illustrated().ok_or_else(no_such_file);
        let report = || result.report().ok_or_else(no_such_file);
        let (name, text) = match download {
            Download::Charts => {
                let file = |chart: &Chart| SavedFile {
                    name: format!("{}.svg", chart.name()),
                    text: chart.svg().to_owned(),
                };
                return Ok(illustrated()?.charts()?.iter().map(file).collect());
            }
            Download::Report => ("report.html", illustrated()?.html()?),
            Download::Json => ("figures.json", report()?.json()),
            Download::Csv => ("figures.csv", report()?.csv()),
            Download::Book => ("book.csv", result.product().ok_or_else(no_such_file)?),
            Download::Records => (
                "records.csv",
                written(|out| result.stream_records(out, &Options::default()))?,
            ),
        };
        let name = name.to_owned();
        Ok(vec![SavedFile { name, text }])
    }
}

impl<'a> ReadingSummary<'a> {
    fn of(inspection: &'a Inspection) -> Self {
        let mut set_aside = inspection.set_aside();
        set_aside.truncate(MOST_SET_ASIDE);
        Self {
            page: inspection.page(),
            overview: inspection.overview(),
            set_aside,
        }
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|error| Error::new(error.to_string()))?;
    String::from_utf8(bytes).map_err(|error| Error::new(error.to_string()))
}

fn no_such_file() -> Error {
    Error::new("this study has no such file")
}
