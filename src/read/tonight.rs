//! The room as it stands, and the time that it is.

use super::export::{self, Hints, Reading};
use super::input::Input;
use super::model::RoomNow;
use crate::error::{Error, Result, Setting, expected};
use crate::scenario::Service;
use crate::time::{A_TYPED_TIME, Hours, Millis, TypedTime};

/// The time that a `setting` was given.
pub(crate) fn read_time(setting: Setting, text: &str) -> Result<TypedTime> {
    TypedTime::parse(text).ok_or_else(|| Error::in_setting(setting, expected(A_TYPED_TIME, text)))
}

/// It may be before opening.
pub(crate) fn read_now(hours: Hours, text: &str) -> Result<Millis> {
    Ok(read_time(Setting::Now, text)?.in_service(hours))
}

pub(crate) fn read_room(
    service: &Service,
    room: &Input,
    reading: &Reading,
    now: Millis,
) -> Result<RoomNow> {
    let hints = Hints::of_a_room(reading)?;
    let history = export::history_in(Some(service), &export::open(&[room], &hints)?, &hints)?;
    RoomNow::from_history(history, service, now)
}
