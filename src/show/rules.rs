//! House rules as instructions to a host.

use super::words::{capitalised, number};
use crate::scenario::{Keep, Scenario};
use crate::time::Millis;

/// A small number as a word.
pub(super) fn spelled(count: usize) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    match WORDS.get(count) {
        Some(&word) => word.to_owned(),
        None => number(count as f64, 0),
    }
}

/// Such as `two six-tops`.
pub(super) fn tops(count: usize, seats: u16) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {}-top{plural}", spelled(count), spelled(seats.into()))
}

pub(super) fn in_minutes(length: Millis) -> String {
    match length {
        Millis::MINUTE => "1 minute".to_owned(),
        _ => format!("{length} minutes"),
    }
}

/// Such as `Until 20:45, keep the last two six-tops for five or more.`
pub(super) fn keep_sentence(rule: Keep, service: &Scenario) -> String {
    let hours = service.service.hours;
    let tables = service.floor.tables.iter();
    let count = tables.filter(|table| rule.covers(table)).count();
    let top = format!("{}-top", spelled(rule.seats.into()));
    let which = match usize::from(rule.last) {
        last if last >= count && count > 1 => format!("all {top}s"),
        1 => format!("the last {top}"),
        last => format!("the last {}", tops(last, rule.seats)),
    };
    let mut sentence = format!("keep {which} for {} or more", spelled(rule.smallest.into()));
    if rule.until != hours.last_arrival {
        sentence = format!("until {}, {sentence}", hours.clock(rule.until));
    }
    if let Some(wait) = rule.unless_waited {
        sentence += &format!(", unless a smaller party has waited {}", in_minutes(wait));
    }
    capitalised(&sentence) + "."
}
