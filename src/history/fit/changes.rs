//! What changed in the course of a history. A model is its average, and a test on every second week cannot see that.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::shifts::ShiftHistory;
use crate::error::{Diagnostic, Remedy, Setting, quote};
use crate::history::evidence::calendar::Calendar;
use crate::history::evidence::moments::Moments;
use crate::history::evidence::usage::Usage;
use crate::history::evidence::visits::week_number;
use crate::numerals::{counted, number};
use crate::read::Account;

/// Many ids that came into use or went out of it, as when tables are renumbered. The floor would have them all.
pub(super) fn of_the_floor(usage: &Usage<'_>) -> Option<String> {
    let mut changes: Vec<Date> = Vec::new();
    for lifetime in usage.lifetimes() {
        changes.extend(lifetime.until.or(lifetime.since));
    }
    let latest = *changes.iter().max()?;
    (4 * changes.len() >= usage.tables.len()).then(|| {
        format!(
            "The floor changed: {} came into use or went out of it, the last on {latest}. \
             The model has them all at once, so fit only the dates after that.",
            counted(changes.len(), "table")
        )
    })
}

/// The last quarter of the weeks, if it was far busier or quieter than the rest.
pub(super) fn of_demand(shifts: &[ShiftHistory], account: &Account) -> Option<Diagnostic> {
    const FEWEST_WEEKS: usize = 3;
    const FAR: f64 = 1.25;
    const ERRORS: f64 = 3.0;
    let mut by_week: BTreeMap<i64, Vec<_>> = BTreeMap::new();
    for visit in shifts.iter().flat_map(ShiftHistory::seated) {
        by_week
            .entry(week_number(visit.date))
            .or_default()
            .push(visit);
    }
    // The first and the last may be only parts of weeks.
    by_week.pop_first();
    by_week.pop_last();
    let weeks = Vec::from_iter(by_week.into_values());
    let recent = FEWEST_WEEKS.max(weeks.len() / 4);
    let (earlier, lately) = weeks.split_at(weeks.len().checked_sub(recent)?);
    let [before, after] = [earlier, lately].map(|weeks| {
        let covers = weeks
            .iter()
            .map(|week| week.iter().map(|visit| f64::from(visit.size)).sum());
        covers.collect::<Moments>()
    });
    let (usual, now) = before.mean().zip(after.mean())?;
    let error_of = |weeks: Moments| Some(weeks.sd()? / (weeks.count as f64).sqrt());
    let chance = ERRORS * error_of(before)?.hypot(error_of(after)?);
    if usual.max(now) < FAR * usual.min(now) || (now - usual).abs() < chance {
        return None;
    }
    let since = lately[0].iter().filter_map(|visit| visit.date).min()?;
    let problem = format!(
        "the weeks from {since} had {} covers each, against {} before, and the model is the average of both",
        number(now, 0),
        number(usual, 0)
    );
    let remedy = Remedy::new("fit the room as it is now", Setting::Since).value(since.to_string());
    Some(account.fault(problem).remedy(remedy))
}

/// A shift that came or went, or whose weight in the floor file is not how often it was open.
pub(super) fn of_a_shift(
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
            "the shift {name} was open in only some weeks, from {first} to {last}, so it has a weight of {weight}; \
             correct that if it is new or has ended"
        ))
    })
}
