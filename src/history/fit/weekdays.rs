//! Whether the days of the week are alike in a history of one service.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::shifts::ShiftHistory;
use crate::history::evidence::calendar::{Calendar, weekdays};
use crate::history::evidence::day_part::DayPart;
use crate::scenario::Shift;
use crate::stats::Moments;
use crate::time::short_day_name;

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
