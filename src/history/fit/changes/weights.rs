//! A shift that was open in only some weeks.

use crate::error::{Diagnostic, quote};
use crate::history::evidence::calendar::Calendar;
use crate::history::fit::shifts::ShiftHistory;
use crate::numerals::{counted, number};
use crate::read::Account;

/// A shift that came or went, or whose weight in the floor file is not how often it was open.
pub(crate) fn of_a_shift(
    history: &ShiftHistory,
    calendar: &Calendar,
    account: &Account,
) -> Option<Diagnostic> {
    const FEWEST_WEEKS: f64 = 4.0;
    const FAR: f64 = 1.5;
    let shift = history.shift.as_ref()?;
    let weeks = Some(calendar.weeks_of(shift)).filter(|&weeks| weeks >= FEWEST_WEEKS)?;
    let dates = || history.seated().filter_map(|visit| visit.date);
    let (first, last) = dates().min().zip(dates().max())?;
    let a_week = history.services() as f64 / weeks;
    let name = quote(&shift.name);
    let weight = number(shift.weight, 2);
    if shift.weight.max(a_week) > FAR * shift.weight.min(a_week) {
        return Some(account.fault(format!(
            "the shift {name} keeps its weight of {weight}, though it was open {} times a week",
            number(a_week, 2)
        )));
    }
    (shift.weight < 1.0).then(|| {
        account.fault(format!(
            "the shift {name} had {}, from {first} to {last}, in a history of {} weeks, so it has a weight of {weight}; \
             correct that if it is new, has ended or was shut only by exception",
            counted(history.services(), "service"),
            number(weeks, 0)
        ))
    })
}
