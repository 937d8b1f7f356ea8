//! The days of the week in a history: how often each could have been open, and whether they are alike.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};

use super::moments::Moments;
use super::nights::open_dates;
use super::shifts::{DayPart, ShiftHistory};
use super::visits::day_number;
use crate::read::Visit;
use crate::scenario::Shift;
use crate::time::short_day_name;

/// A shift that is open in this share of the weeks is weekly, and closed only for holidays.
const WEEKLY: f64 = 0.9;
const FEWEST_WEEKS_TO_TELL: usize = 5;

fn weekdays() -> impl Iterator<Item = Weekday> {
    Weekday::Monday.cycle_forward().take(7)
}

/// The dates that a history speaks of. It says nothing of those before or after it, or of a week or more of silence.
pub(super) struct Calendar(Vec<Date>);

impl Calendar {
    pub(super) fn of<'a>(visits: impl IntoIterator<Item = &'a Visit>) -> Self {
        let open: Vec<Date> = open_dates(visits).into_iter().flatten().collect();
        let mut dates = Vec::from_iter(open.last().copied());
        for pair in open.windows(2) {
            let gap = day_number(Some(pair[1])) - day_number(Some(pair[0]));
            let days = if gap > 7 { 1 } else { gap as usize };
            dates.extend(pair[0].series(1.day()).take(days));
        }
        Self(dates)
    }

    fn count(&self, day: Weekday) -> usize {
        self.0.iter().filter(|date| date.weekday() == day).count()
    }

    /// The weeks in which `shift` could have been open, with any part of one.
    pub(super) fn weeks_of(&self, shift: &Shift) -> f64 {
        let own = weekdays().filter(|&day| shift.days.is_empty() || shift.is_on(day));
        let counts: Moments = own.map(|day| self.count(day) as f64).collect();
        counts.mean().unwrap_or(0.0)
    }

    /// The share of those days that had one of the `services`.
    pub(super) fn regularity(&self, day: Option<Weekday>, services: usize) -> f64 {
        let dates = day.map_or(0, |day| self.count(day));
        services as f64 / dates.max(services).max(1) as f64
    }

    /// The services that a shift has in a week.
    pub(super) fn weight(&self, day: Option<Weekday>, services: usize) -> f64 {
        let regularity = self.regularity(day, services);
        let can_tell = day.is_some_and(|day| self.count(day) >= FEWEST_WEEKS_TO_TELL);
        if can_tell && regularity < WEEKLY {
            regularity
        } else {
            1.0
        }
    }
}

/// Whether some weekday has far more covers than another, and by more than chance.
pub(super) fn clearly_differ(service: &ShiftHistory) -> bool {
    const FAR: f64 = 1.2;
    /// In standard errors, of which the 21 pairs of days give many a chance at 2.
    const CLEAR: f64 = 3.5;
    const FEWEST_REPEATS: usize = 5;
    /// The variance of a night's covers for each cover, where too few nights repeat a weekday to measure it.
    const ASSUMED_VARIANCE: f64 = 5.0;

    let mut by_date: BTreeMap<Date, f64> = BTreeMap::new();
    for visit in service.seated() {
        if let Some(date) = visit.date {
            *by_date.entry(date).or_default() += f64::from(visit.size);
        }
    }
    let mut days = Vec::new();
    for day in weekdays() {
        let own = by_date.iter().filter(|(date, _)| date.weekday() == day);
        let covers: Moments = own.map(|(_, &covers)| covers).collect();
        days.extend(covers.mean().map(|mean| (mean, covers)));
    }
    let repeats = by_date.len() - days.len();
    let squares = days
        .iter()
        .filter_map(|(_, covers)| Some(covers.sd()?.powi(2) * (covers.count - 1) as f64));
    let measured = (repeats >= FEWEST_REPEATS).then(|| squares.sum::<f64>() / repeats as f64);
    let error_of = |(mean, covers): &(f64, Moments)| {
        (measured.unwrap_or(ASSUMED_VARIANCE * mean) / covers.count as f64).sqrt()
    };
    days.iter().any(|busy| {
        days.iter().any(|quiet| {
            let chance = CLEAR * error_of(busy).hypot(error_of(quiet));
            busy.0 >= FAR * quiet.0 && busy.0 - quiet.0 > chance
        })
    })
}

/// One service as a shift for each weekday, all with its hours.
pub(super) fn as_shifts(service: &ShiftHistory, calendar: &Calendar) -> Vec<ShiftHistory> {
    let mut shifts = Vec::new();
    for day in weekdays() {
        let mut own = service.on_dates(|date| date.map(Date::weekday) == Some(day));
        own.shift = Some(Shift {
            name: DayPart::of(service.hours()).shift_name(Some(day)),
            days: vec![short_day_name(day).to_owned()],
            weight: calendar.weight(Some(day), own.services()),
        });
        shifts.push(own);
    }
    shifts.retain(ShiftHistory::has_seated_anyone);
    shifts
}
