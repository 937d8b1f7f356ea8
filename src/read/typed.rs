//! The times, dates and days that a user types as settings.

use jiff::civil::{Date, Weekday};

use super::values::plain;
use crate::error::{Error, Result, Setting, expected};
use crate::time::{A_TYPED_TIME, Hours, Millis, TypedTime, day_named, time_of_day};

/// The `HH:MM` of a typed time such as `8`, `22.30`, `2230` or `7pm`. A number is never minutes.
///
/// With both hours it is the reading that suits that service, with only `opens` it is the end of the service, and
/// with no `opens` it is an opening time.
pub fn typed_clock(text: &str, opens: Option<&str>, last_arrival: Option<&str>) -> Result<String> {
    let read =
        |text| TypedTime::parse(text).ok_or_else(|| Error::bad_value(expected(A_TYPED_TIME, text)));
    let time = read(text)?;
    let clock = match (
        opens.map(read).transpose()?,
        last_arrival.map(read).transpose()?,
    ) {
        (Some(opens), Some(last_arrival)) => {
            let hours = Hours::typed(opens, last_arrival);
            hours.opens + time.in_service(hours)
        }
        (Some(opens), None) => time.as_end(Some(opens.as_opening(Some(time), None))),
        (None, last_arrival) => time.as_opening(last_arrival, None),
    };
    Ok(time_of_day(clock))
}

/// The time that a `setting` was given.
pub(crate) fn read_time(setting: Setting, text: &str) -> Result<TypedTime> {
    TypedTime::parse(text).ok_or_else(|| Error::expected(setting, A_TYPED_TIME, text))
}

/// It may be before opening.
pub(crate) fn read_now(hours: Hours, text: &str) -> Result<Millis> {
    Ok(read_time(Setting::Now, text)?.in_service(hours))
}

pub(crate) fn read_date(setting: Setting, text: Option<&str>) -> Result<Option<Date>> {
    let no_date = |text| Error::expected(setting, "a date such as 2026-03-13", text);
    let date = text.map(|text| text.trim().parse().map_err(|_| no_date(text)));
    date.transpose()
}

/// Reads days such as `fri` or `Saturday`.
pub(crate) fn read_days(lists: &[String]) -> Result<Vec<Weekday>> {
    let mut days = Vec::new();
    for day in lists.iter().flat_map(|list| list.split(',')) {
        let unknown = || Error::expected(Setting::Days, "days such as fri,sat", day);
        days.push(day_named(&plain(day)).ok_or_else(unknown)?);
    }
    Ok(days)
}
