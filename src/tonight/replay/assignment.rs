//! The book's answer to one request, as a result gives it.

use jiff::civil::Date;
use serde::Serialize;

use crate::floor::Floor;
use crate::results::whereabouts::Whereabouts;
use crate::time::{Millis, minutes};
use crate::tonight::placing::Placed;

/// The tables and the time that the book gave one request. Times are minutes after opening.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Assignment {
    /// The request's line. One that was added to the list has none.
    pub line: Option<usize>,
    /// The date of its service, as `YYYY-MM-DD`, if the list has dates.
    pub date: Option<String>,
    /// The time that it asked for.
    #[serde(serialize_with = "minutes::serialize")]
    pub time: f64,
    /// Its guests.
    pub size: u16,
    /// The ids of its tables, in rank order. There are none if it cannot be seated in its service.
    pub tables: Vec<String>,
    /// When it can sit, if it has tables.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub start: Option<f64>,
    /// The minutes from `time` to `start`.
    #[serde(serialize_with = "minutes::serialize_optional")]
    pub wait: Option<f64>,
    /// The file, where several files or sheets were read.
    pub file: Option<String>,
    /// The sheet, where several were read.
    pub sheet: Option<String>,
}

impl Assignment {
    /// Of a request with no date and no file.
    pub(super) fn new(floor: &Floor, placed: &Placed) -> Self {
        let reservation = placed.reservation;
        let if_seated = |time: Millis| reservation.has_tables().then(|| time.as_minutes());
        Self {
            line: (!placed.is_added()).then_some(placed.request.line),
            date: None,
            time: placed.request.time.as_minutes(),
            size: placed.request.party.size,
            tables: floor.names(floor.members(reservation.setup)),
            start: if_seated(reservation.start),
            wait: if_seated(placed.wait()),
            file: None,
            sheet: None,
        }
    }

    pub(super) fn located(self, date: Option<Date>, whereabouts: Whereabouts) -> Self {
        Self {
            date: date.map(|date| date.to_string()),
            file: whereabouts.file,
            sheet: whereabouts.sheet,
            ..self
        }
    }
}
