//! The phrases that assumptions share.

use serde_json::Value;

use crate::numerals::number;
use crate::scenario::keys::Section;
use crate::scenario::{Distribution, Schedule, Service};
use crate::show::words::{listed, trimmed, with_currency};
use crate::time::{Hours, Millis};

/// A longer list ends with a count of the rest.
const MOST_LISTED: usize = 24;

pub(super) fn decimal(value: f64) -> String {
    trimmed(value, 2)
}

pub(super) fn price(service: &Service, value: f64) -> String {
    let digits = if value.fract() == 0.0 || service.money.currency.is_none() {
        decimal(value)
    } else {
        number(value, 2)
    };
    with_currency(service.money.currency.as_deref(), &digits)
}

pub(super) fn percent(share: f64) -> String {
    let percent = 100.0 * share;
    let rounded = if percent < 1.0 {
        percent
    } else {
        (percent * 10.0).round() / 10.0
    };
    format!("{}%", decimal(rounded))
}

pub(super) fn minutes(length: Millis) -> String {
    format!("{} min", decimal(length.as_minutes()))
}

/// `a, b and c`, or `a, b and 40 more`.
pub(super) fn some_of(mut items: Vec<String>) -> String {
    if items.len() > MOST_LISTED + 1 {
        let rest = items.split_off(MOST_LISTED).len();
        items.push(format!("{} more", number(rest as f64, 0)));
    }
    listed(&items)
}

/// A value of the scenario as it was written. The model keeps some only in the form in which it draws from them.
fn written(service: &Service, key: &str) -> Option<String> {
    match service.get(key)? {
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

pub(super) fn written_number(service: &Service, key: &str) -> Option<f64> {
    written(service, key)?.trim().parse().ok()
}

/// The distribution at `key`, such as `75 min (give or take 20)`.
pub(super) fn length(service: &Service, key: &str, distribution: &Distribution) -> String {
    let part = |name: &str| written_number(service, &format!("{key}.{name}")).map(decimal);
    let mut details = Vec::new();
    if let Some(sd) = part("sd") {
        details.push(format!("give or take {sd}"));
    }
    if let (Some(min), Some(max)) = (part("min"), part("max")) {
        details.push(format!("from {min} to {max}"));
    }
    details.extend(written(service, &format!("{key}.dist")));
    let mean = decimal(distribution.mean());
    if details.is_empty() {
        format!("{mean} min")
    } else {
        format!("about {mean} min ({})", details.join(", "))
    }
}

/// What follows the subject, such as `never give up`.
pub(super) fn patience(service: &Service, key: &str, patience: Option<&Distribution>) -> String {
    match patience {
        Some(patience) => format!("give up after waiting {}", length(service, key, patience)),
        None => "never give up waiting".to_owned(),
    }
}

/// A figure through the service, such as `6 from 17:00 and 20 from 18:30`. `end` is left out.
pub(super) fn by_time(schedule: &Schedule, hours: Hours, end: Millis) -> String {
    let mut changes = vec![Millis::ZERO];
    for (span, _) in schedule.stretches(end) {
        changes.extend([span.start, span.end]);
    }
    changes.retain(|time| *time < end);
    changes.dedup_by_key(|time| schedule.at(*time));
    if changes.len() <= 1 {
        return decimal(schedule.at(Millis::ZERO));
    }
    let step = |time| format!("{} from {}", decimal(schedule.at(time)), hours.clock(time));
    some_of(changes.into_iter().map(step).collect())
}

/// The sentences that the entries of a section's keys have. It is `None` where it has no bearing on the result.
pub(super) fn of_keys<S: Section>(section: Option<&S>) -> Vec<Option<String>> {
    S::sentences(section, decimal)
}
