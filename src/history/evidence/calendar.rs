//! The dates of a history, and how often each day of the week could have been open.

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};

use super::nights::open_dates;
use super::visits::day_number;
use crate::read::Visit;
use crate::scenario::Shift;
use crate::stats::Moments;

/// A shift that is open in this share of the weeks is weekly, and closed only for holidays.
const WEEKLY: f64 = 0.9;
const FEWEST_WEEKS_TO_TELL: usize = 5;

pub(crate) fn weekdays() -> impl Iterator<Item = Weekday> {
    Weekday::Monday.cycle_forward().take(7)
}

/// The dates that a history speaks of. It says nothing of those before or after it, or of a week or more of silence.
#[derive(Clone)]
pub(crate) struct Calendar(Vec<Date>);

impl Calendar {
    pub(crate) fn of<'a>(visits: impl IntoIterator<Item = &'a Visit>) -> Self {
        let open: Vec<Date> = open_dates(visits).into_iter().flatten().collect();
        let mut dates = Vec::from_iter(open.last().copied());
        for pair in open.windows(2) {
            let gap = day_number(Some(pair[1])) - day_number(Some(pair[0]));
            let days = if gap > 7 { 1 } else { gap as usize };
            dates.extend(pair[0].series(1.day()).take(days));
        }
        Self(dates)
    }

    /// In no order.
    pub(crate) fn dates(&self) -> &[Date] {
        &self.0
    }

    fn count(&self, day: Weekday) -> usize {
        self.0.iter().filter(|date| date.weekday() == day).count()
    }

    /// The weeks in which `shift` could have been open, with any part of one.
    pub(crate) fn weeks_of(&self, shift: &Shift) -> f64 {
        let own = weekdays().filter(|&day| shift.days.is_empty() || shift.is_on(day));
        let counts: Moments = own.map(|day| self.count(day) as f64).collect();
        counts.mean().unwrap_or(0.0)
    }

    /// The share of those days that had one of the `services`.
    pub(crate) fn regularity(&self, day: Option<Weekday>, services: usize) -> f64 {
        let dates = day.map_or(0, |day| self.count(day));
        services as f64 / dates.max(services).max(1) as f64
    }

    /// The services that a shift has in a week.
    pub(crate) fn weight(&self, day: Option<Weekday>, services: usize) -> f64 {
        let regularity = self.regularity(day, services);
        let can_tell = day.is_some_and(|day| self.count(day) >= FEWEST_WEEKS_TO_TELL);
        if can_tell && regularity < WEEKLY {
            regularity
        } else {
            1.0
        }
    }
}
