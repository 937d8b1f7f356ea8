//! A keep rule in words, for a report's assumptions and for the host's card.

use crate::scenario::{Keep, Service};
use crate::show::words::{capitalised, in_minutes, spelled, tops};

/// Such as `Until 20:45, keep the last two six-tops for five or more.`
pub(crate) fn keep_sentence(rule: Keep, service: &Service) -> String {
    let hours = service.hours;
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
