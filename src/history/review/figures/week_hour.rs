//! The hours of a service day, and of a week.

use jiff::civil::Weekday;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::read::WHOLE_DAY;
use crate::time::{Millis, Span, short_day_name};

pub(super) const HOURS_A_DAY: usize = 24;

/// An hour of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WeekHour {
    /// From 0 for Monday.
    pub(crate) day: i8,
    /// From the start of the service day, so that midnight comes after the evening.
    pub(crate) hour: usize,
}

impl WeekHour {
    pub(super) fn new(day: Weekday, hour: usize) -> Self {
        Self {
            day: day.to_monday_zero_offset(),
            hour,
        }
    }

    pub(crate) fn weekday(self) -> Weekday {
        Weekday::Monday.wrapping_add(self.day)
    }
}

/// The hour on the clock, of one that counts from the start of the service day.
pub(crate) fn clock_hour(hour: usize) -> usize {
    (hour + (WHOLE_DAY.opens.0 / Millis::HOUR.0) as usize) % HOURS_A_DAY
}

impl Serialize for WeekHour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("day", short_day_name(self.weekday()))?;
        keys.serialize_entry("hour", &clock_hour(self.hour))?;
        keys.end()
    }
}

pub(super) fn hour_span(hour: usize) -> Span {
    let start = Millis(hour as i64 * Millis::HOUR.0);
    Span::new(start, start + Millis::HOUR)
}

pub(super) fn hour_of(time: Millis) -> usize {
    ((time.0.max(0) / Millis::HOUR.0) as usize).min(HOURS_A_DAY - 1)
}

/// Each hour that `span` reaches into, with the share of it that it takes.
pub(super) fn hours_in(span: Span) -> impl Iterator<Item = (usize, f64)> {
    (hour_of(span.start)..=hour_of(span.end)).filter_map(move |hour| {
        let common = span.common(hour_span(hour))?;
        Some((hour, common.length().as_minutes() / 60.0))
    })
}
