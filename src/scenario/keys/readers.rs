//! The readers of the keys that take more than a line.

use std::sync::Arc;

use super::entry::Key;
use crate::floor::{LARGEST_PARTY, MOST_TABLES};
use crate::scenario::file::Cursor;
use crate::scenario::{Keep, Schedule};
use crate::time::Millis;

const LONGEST_CURRENCY: usize = 8;
const MOST_SERVERS: u32 = 1000;
/// A request may try them all.
const MOST_SITTINGS: usize = 1000;
/// Each is tried for every small party that is seated.
const MOST_KEEP_RULES: usize = 100;

pub(super) fn last_seating(field: Cursor<'_>) -> Option<Millis> {
    match field.time()? {
        Millis::ZERO if field.as_clock().is_some() && field.hours.last_arrival == Millis::DAY => {
            Some(Millis::DAY)
        }
        time if time < Millis::ZERO => field.expected("a time after opening"),
        time => Some(time),
    }
}

pub(super) fn stay_factor(field: Cursor<'_>) -> Option<Schedule> {
    Schedule::read_throughout(field, |factor| {
        factor.number_in(0.01..=100.0, "a factor from 0.01 to 100")
    })
}

pub(super) fn within_a_day(field: Cursor<'_>, least: f64) -> Option<Millis> {
    let minutes = field.number_in(least..=1440.0, format!("minutes from {least} to 1440"));
    minutes.map(Millis::from_minutes)
}

pub(super) fn sittings(field: Cursor<'_>) -> Option<Vec<Millis>> {
    let hours = field.hours;
    let items = field.list("a list of times such as [\"18:00\", \"20:30\"]");
    if items.len() > MOST_SITTINGS {
        return field.expected("a list of up to 1,000 times");
    }
    let mut sittings = Vec::new();
    for item in items {
        let Some(time) = item.time() else {
            continue;
        };
        let written = item.node.describe();
        if time < Millis::ZERO || time > hours.last_arrival {
            item.complain(format!(
                "the sitting {written} is outside the hours, from {} to the last arrival at {}",
                hours.clock(Millis::ZERO),
                hours.clock(hours.last_arrival)
            ));
        } else if sittings.contains(&time) {
            item.complain(format!("the sitting {written} is given twice"));
        } else {
            sittings.push(time);
        }
    }
    sittings.sort_unstable();
    Some(sittings)
}

pub(super) fn keep_rules(field: Cursor<'_>, keys: &[Key]) -> Option<Vec<Keep>> {
    let rows = field.list("rows of [[seating.keep]]");
    if rows.len() > MOST_KEEP_RULES {
        field.expected::<()>("up to 100 rows");
    }
    let read = |row: Cursor<'_>| keep_rule(row.called("a keep rule").table(keys)?);
    Some(rows.into_iter().filter_map(read).collect())
}

fn keep_rule(row: Cursor<'_>) -> Option<Keep> {
    let whole = |key, least: u32, most: u32| row.need(key)?.whole(least..=most);
    let seats = whole("seats", 1, LARGEST_PARTY.into());
    let last = whole("last", 1, MOST_TABLES as u32);
    let smallest = whole("for", 2, LARGEST_PARTY.into());
    Some(Keep {
        until: row.or("until", row.hours.last_arrival, Cursor::time),
        unless_waited: row.read("unless_waited", Cursor::duration),
        seats: seats?,
        last: last?,
        smallest: smallest?,
    })
}

pub(super) fn server_count(field: Cursor<'_>) -> Option<Schedule> {
    let hours = field.hours;
    let whole = |count: Cursor<'_>| count.whole::<u32>(0..=MOST_SERVERS).map(f64::from);
    let count = Schedule::read_of_a_day(field, whole)?;
    if count.stretches(hours.last_arrival).next().is_none() {
        let arrivals = hours.range(hours.arrivals());
        return field.fault(format!(
            "no server is on duty while guests arrive, {arrivals}, so nobody could be seated"
        ));
    }
    Some(count)
}

/// A digit in it would read as part of the amount.
pub(super) fn currency(field: Cursor<'_>) -> Option<Arc<str>> {
    let word = field.word()?;
    if word.chars().count() > LONGEST_CURRENCY || word.contains(|c: char| c.is_ascii_digit()) {
        return field.expected("a sign or a code of up to 8 characters, such as \"€\" or \"CHF\",");
    }
    Some(word.into())
}
