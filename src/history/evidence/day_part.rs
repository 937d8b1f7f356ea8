//! The part of the day in which a shift is open.

use jiff::civil::Weekday;
use serde::Serialize;

use crate::read::WHOLE_DAY;
use crate::time::{Hours, Millis, short_day_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DayPart {
    Breakfast,
    Lunch,
    Dinner,
    Late,
    AllDay,
}

impl DayPart {
    pub(crate) fn of(hours: Hours) -> Self {
        let opens = WHOLE_DAY.opens + WHOLE_DAY.since_opening(hours.opens);
        let closes = opens + hours.last_arrival;
        let hour = |time: Millis| time.as_minutes() / 60.0;
        let has_lunch_and_dinner = hour(opens) < 14.0 && hour(closes) > 19.0;
        let has_morning_and_afternoon = hour(opens) < 9.5 && hour(closes) > 15.5;
        if has_lunch_and_dinner || has_morning_and_afternoon {
            return Self::AllDay;
        }
        Self::at(Millis(opens.0.midpoint(closes.0)))
    }

    /// Of a time since the midnight before the service day.
    pub(crate) fn at(clock: Millis) -> Self {
        match clock.as_minutes() / 60.0 {
            ..10.75 => Self::Breakfast,
            ..16.0 => Self::Lunch,
            ..22.5 => Self::Dinner,
            _ => Self::Late,
        }
    }

    /// Such as `fri-dinner`.
    pub(crate) fn shift_name(self, day: Option<Weekday>) -> String {
        match day {
            Some(day) => format!("{}-{}", short_day_name(day), self.name()),
            None => self.name().to_owned(),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Breakfast => "breakfast",
            Self::Lunch => "lunch",
            Self::Dinner => "dinner",
            Self::Late => "late",
            Self::AllDay => "all-day",
        }
    }
}
