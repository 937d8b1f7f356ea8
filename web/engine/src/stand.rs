//! The host's stand. The page asks for its view itself, and the workers do what takes a while.

use maitre::Result;
use maitre::front::{
    Context, Desk, Focus, Journal, Opened, Opening, Quotes, Rebooking, StudyResult,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::json::{self, throwing};

#[derive(Deserialize, TS)]
#[serde(tag = "for", rename_all = "lowercase")]
pub(crate) enum StandQuestion {
    /// Any book is the attached file.
    Opening(Box<Opening>),
    Quotes,
    Call {
        size: u16,
        at: f64,
    },
    Reseating,
    Sheet,
}

/// What was not asked for is null.
#[derive(Default, Serialize, TS)]
pub(crate) struct StandAnswer {
    opened: Option<Opened>,
    quotes: Option<Quotes>,
    rebooking: Option<Rebooking>,
}

impl StandQuestion {
    /// The sheet is a study's result like any other.
    pub(crate) fn ask(
        self,
        journal: Journal,
        minute: f64,
        context: &Context,
    ) -> Result<(StandAnswer, Option<Box<dyn StudyResult>>)> {
        let (mut answer, options) = (StandAnswer::default(), &context.options);
        let desk = || Desk::at(&journal, minute);
        match self {
            Self::Opening(opening) => {
                let opened = journal.open(context.attached.first(), &opening, minute)?;
                Desk::at(&opened.journal, minute)?;
                answer.opened = Some(opened);
            }
            Self::Quotes => answer.quotes = Some(desk()?.quotes(options)?),
            Self::Call { size, at } => answer.rebooking = Some(desk()?.call(size, at, options)?),
            Self::Reseating => answer.rebooking = Some(desk()?.reseating(options)?),
            Self::Sheet => return Ok((answer, Some(Box::new(desk()?.sheet(options)?)))),
        }
        Ok((answer, None))
    }
}

/// The `View` of a `Journal`, with a `Focus` or null.
#[wasm_bindgen]
pub fn stand_view(
    journal: &str,
    minute: f64,
    focus: &str,
    picked: Vec<String>,
) -> Result<String, JsValue> {
    throwing(|| {
        let focus: Option<Focus> = json::read(focus)?;
        Ok(json::write(
            &Desk::at(&json::read(journal)?, minute)?.view(focus.as_ref(), &picked),
        ))
    })
}

#[wasm_bindgen]
pub fn stand_log(journal: &str, minute: f64) -> Result<String, JsValue> {
    throwing(|| Ok(Desk::at(&json::read(journal)?, minute)?.log_csv()))
}

#[wasm_bindgen]
pub fn stand_room(journal: &str, minute: f64) -> Result<String, JsValue> {
    throwing(|| Ok(Desk::at(&json::read(journal)?, minute)?.room_csv()))
}
