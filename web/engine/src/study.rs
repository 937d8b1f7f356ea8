//! A study that a worker does and then keeps, so that its shifts and files can be asked for later.

use std::io;
use std::ops::ControlFlow;

use maitre::front::{Context, Lockstep, Markable, Page, Stage, StudyResult};
use maitre::{
    Advice, Chart, Diagnostic, Error, Fit, Forecast, Illustrated, Inspection, Options, Outline,
    Overview, Report, Result, SetAsideRow, Simulation,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::files::Files;
use crate::json::{self, throwing};
use crate::night::Night;
use crate::question::{Finished, Question};
use crate::restaurant::Restaurant;
use crate::stand::StandAnswer;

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
    outline: Option<Outline>,
    warnings: Vec<Diagnostic>,
    /// The scenario that the study made.
    proposal: Option<Restaurant>,
    /// Whether a fit agrees with its history, or a re-seating has tables for all.
    is_sound: Option<bool>,
    /// What a plan asks of the owner.
    questions: Vec<maitre::Question>,
    /// What an owner can mark on the days of a forecast.
    markable: Option<Markable>,
    headers: Option<&'a [String]>,
    reading: Option<ReadingSummary<'a>>,
    night: Option<&'a Night>,
    problems: &'a [Diagnostic],
    stand: Option<&'a StandAnswer>,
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
pub struct Study {
    request: String,
    context: Context,
    lockstep: Lockstep,
    shares: Vec<Vec<u8>>,
    finished: Finished,
}

#[wasm_bindgen]
impl Study {
    /// Takes on a `Commission`, as the worker at some `position` among so many `workers`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        request: String,
        files: &mut Files,
        position: usize,
        workers: usize,
    ) -> Result<Self, JsValue> {
        let Commission { runs, seed, .. } = throwing(|| json::read(&request))?;
        let lockstep = Lockstep::new(position, workers);
        let mut options = Options::default().runs(runs).seed(seed);
        // A worker on its own never stops, and so need remember nothing.
        if workers > 1 {
            options = options.lockstep(&lockstep);
        }
        let watched = lockstep.clone();
        let options = options.on_progress(move |runs| {
            report_progress(watched.done_by_all(runs) as f64, runs.total as f64);
            ControlFlow::Continue(())
        });
        let context = Context {
            options,
            attached: std::mem::take(&mut files.0),
            ..Context::default()
        };
        Ok(Self {
            request,
            context,
            lockstep,
            shares: Vec::new(),
            finished: Finished::default(),
        })
    }

    /// Takes one worker's share of the step at which all have stopped.
    pub fn add_share(&mut self, share: Vec<u8>) {
        self.shares.push(share);
    }

    /// Goes on with the shares of all workers, and gives its own share of the next step, or none once it is done.
    pub fn go_on(&mut self) -> Result<Option<Vec<u8>>, JsValue> {
        throwing(|| {
            let Commission { question, seed, .. } = json::read(&self.request)?;
            let shares = std::mem::take(&mut self.shares);
            match self
                .lockstep
                .go_on(shares, || question.ask(&self.context, seed))?
            {
                Stage::Shared(share) => Ok(Some(share)),
                Stage::Done(finished) => {
                    self.finished = finished;
                    Ok(None)
                }
            }
        })
    }

    /// Its `Answer`, or that for one `shift` of a simulated week.
    pub fn answer(&self, shift: Option<String>) -> Result<String, JsValue> {
        throwing(|| {
            let answer = match shift {
                Some(shift) => Answer::of(self.finished.of_shift(&shift)?)?,
                None => self.finished.answer()?,
            };
            Ok(json::write(&answer))
        })
    }

    /// The `SavedFile`s of a `Download`, or the report of one `shift` of a simulated week.
    pub fn files(&self, download: &str, shift: Option<String>) -> Result<String, JsValue> {
        throwing(|| {
            let files = match (json::read(download)?, shift) {
                (download, None) => self.finished.files(download)?,
                (Download::Report, Some(shift)) => vec![SavedFile {
                    name: "report.html".to_owned(),
                    text: self.finished.of_shift(&shift)?.html()?,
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
            problems: &self.problems,
            stand: self.stand.as_ref(),
            ..Answer::default()
        };
        let Some(result) = self.result.as_deref() else {
            return Ok(answer);
        };
        answer.outline = result.illustrated().map(Illustrated::outline).transpose()?;
        answer.warnings = result.report().map(Report::warnings).unwrap_or_default();
        answer.proposal = result.proposal().map(Restaurant::of).transpose()?;
        // A proposal is tried out, not saved, so what there is to say about its file does not apply.
        if answer.proposal.is_none() && result.as_a::<Forecast>().is_none() {
            answer.warnings.extend(result.product_warnings());
        }
        answer.is_sound = result.is_a_pass().or(result.as_a().map(Fit::agrees));
        answer.questions = result.as_a().map(Advice::questions).unwrap_or_default();
        answer.markable = result.as_a().map(Forecast::markable);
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
