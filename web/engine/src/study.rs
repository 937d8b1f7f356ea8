//! A study that a worker does and then keeps, so that its shifts and files can be asked for later.

use std::io;
use std::ops::ControlFlow;

use maitre::{
    Error, Diagnostic, Illustrated, Options, Outline, Overview, Page, Report, Result, Scenario,
    SetAsideRow, Simulation,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::files::Files;
use crate::jobs::{Relay, SplitJob, Tallies};
use crate::json::{self, throwing};
use crate::night::Night;
use crate::request::{Finished, Request};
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
    headers: Option<Vec<String>>,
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
    Done(Finished),
}

#[wasm_bindgen]
impl Study {
    /// Does a `Request`, or as much of it as can be done with these `tallies`. Each job that is still wanted is
    /// cut into so many `parts`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        request: &str,
        files: &Files,
        tallies: &Tallies,
        parts: usize,
    ) -> Result<Self, JsValue> {
        throwing(|| {
            let Request {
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
            match question.ask(&files.0, &options, seed, relay.clone()) {
                Ok(finished) => Ok(Self(State::Done(finished))),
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
    fn of_shift(&self, shift: &str) -> Result<&Simulation> {
        let alone = match self {
            Self::Simulation(week) => week.of_shift(shift),
            _ => None,
        };
        alone.ok_or_else(|| Error::new("the week has no such shift"))
    }

    fn illustrated(&self) -> Option<&dyn Illustrated> {
        Some(match self {
            Self::Simulation(result) => result.as_ref(),
            Self::Comparison(result) => result.as_ref(),
            Self::Sweep(result) => result.as_ref(),
            Self::Optimization(result) => result.as_ref(),
            Self::Tuned(result) => result.as_ref(),
            Self::Advice(result) => result.as_ref(),
            Self::Fit(result) => result.as_ref(),
            Self::Replay(result, _) => result.as_ref(),
            Self::Reseat(result) => result.as_ref(),
            Self::Quote(result) => result.as_ref(),
            Self::Headers(_) | Self::Inspection(_) | Self::Night(_) => return None,
        })
    }

    fn report(&self) -> Option<&dyn Report> {
        match self {
            Self::Inspection(result) => Some(result.as_ref()),
            _ => Some(self.illustrated()?),
        }
    }

    fn proposal(&self) -> Option<&Scenario> {
        match self {
            Self::Optimization(result) => Some(result.winner()),
            Self::Tuned(result) => Some(result.winner()),
            Self::Advice(result) => Some(result.scenario()),
            Self::Fit(result) => Some(result.scenario()),
            _ => None,
        }
    }

    fn answer(&self) -> Result<Answer<'_>> {
        let mut answer = self
            .illustrated()
            .map_or_else(|| Ok(Answer::default()), Answer::of)?;
        answer.proposal = self.proposal().map(Restaurant::of).transpose()?;
        match self {
            Self::Inspection(inspection) => {
                let mut set_aside = inspection.set_aside();
                set_aside.truncate(MOST_SET_ASIDE);
                answer.warnings = inspection.warnings();
                answer.reading = Some(ReadingSummary {
                    page: inspection.page(),
                    overview: inspection.overview(),
                    set_aside,
                });
            }
            Self::Headers(headers) => answer.headers = Some(headers.clone()),
            Self::Advice(advice) => answer.warnings.extend(advice.scenario_warnings()),
            Self::Fit(fit) => answer.is_sound = Some(fit.agrees()),
            Self::Reseat(reseat) => {
                answer.is_sound = Some(reseat.all_fit());
                answer.warnings.extend(reseat.book_warning());
            }
            Self::Night(night) => answer.night = Some(night),
            Self::Replay(_, book) => answer.book = Some(book),
            _ => {}
        }
        Ok(answer)
    }

    fn files(&self, download: Download) -> Result<Vec<SavedFile>> {
        let illustrated = || self.illustrated().ok_or_else(no_such_file);
        let report = || self.report().ok_or_else(no_such_file);
        let (name, text) = match (download, self) {
            (Download::Charts, _) => {
                let charts = illustrated()?.charts()?;
                let file = |chart: &maitre::Chart| SavedFile {
                    name: format!("{}.svg", chart.name()),
                    text: chart.svg().to_owned(),
                };
                return Ok(charts.iter().map(file).collect());
            }
            (Download::Report, _) => ("report.html", illustrated()?.html()?),
            (Download::Json, _) => ("figures.json", report()?.json()),
            (Download::Csv, _) => ("figures.csv", report()?.csv()),
            (Download::Book, Self::Reseat(reseat)) => ("book.csv", reseat.book_csv()),
            (Download::Records, Self::Simulation(simulation)) => (
                "records.csv",
                written(|out| simulation.write_records(out, &Options::default()))?,
            ),
            (Download::Book | Download::Records, _) => return Err(no_such_file()),
        };
        let name = name.to_owned();
        Ok(vec![SavedFile { name, text }])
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
