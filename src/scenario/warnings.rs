//! What a service is allowed to say, but probably does not mean.

use super::Scenario;
use crate::error::{Diagnostic, printable, quote};
use crate::floor::Names;
use crate::policy::QUEUES;
use crate::time::{Millis, is_of_either_half_day};

pub(crate) fn of_service(scenario: &Scenario) -> Vec<Diagnostic> {
    let mut warnings = unmet_preferences(scenario);
    warnings.extend(idle_queue_keys(scenario));
    warnings.extend(idle_keep_rules(scenario));
    warnings.extend(unstaffed_time(scenario));
    warnings.extend(arrivals_until_morning(scenario));
    warnings.extend(endless_overbooked_wait(scenario));
    warnings
}

fn at_key(scenario: &Scenario, key: &str, problem: &str) -> Diagnostic {
    Diagnostic {
        key: Some(key.to_owned()),
        ..Diagnostic::in_scenario(&scenario.file, problem)
    }
}

/// With no limit to their wait, overbooked parties are all served in the end, and overbooking seems to cost nothing.
fn endless_overbooked_wait(scenario: &Scenario) -> Option<Diagnostic> {
    let is_endless = scenario.bookings.patience.is_none() && scenario.timing.last_seating.is_none();
    let problem = "overbooked parties wait however long it takes, which flatters overbooking; \
                   set bookings.patience or service.last_seating";
    (scenario.bookings.overbook > 0 && is_endless)
        .then(|| at_key(scenario, "bookings.overbook", problem))
}

/// Only a warning, since a room may open its doors before it seats anyone.
fn unstaffed_time(scenario: &Scenario) -> Option<Diagnostic> {
    let hours = scenario.hours;
    let gap = scenario.servers.as_ref()?.first_gap_in(hours)?;
    let problem = format!(
        "no server is on duty {}, so nobody is seated then",
        hours.range(gap)
    );
    Some(at_key(scenario, "servers.count", &problem))
}

fn arrivals_until_morning(scenario: &Scenario) -> Option<Diagnostic> {
    let hours = scenario.hours;
    let likelier = hours.likelier_last_arrival()?;
    let written = scenario.document.get_in("service", "last_arrival")?;
    let problem = format!(
        "guests come until {} the next morning; if the evening is meant, write {}",
        hours.clock(hours.last_arrival),
        hours.clock(likelier)
    );
    is_of_either_half_day(&written.as_word()?)
        .then(|| at_key(scenario, "service.last_arrival", &problem))
}

/// Only a warning, since a sweep over the queue passes through such scenarios.
fn idle_queue_keys(scenario: &Scenario) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for queue in QUEUES
        .iter()
        .filter(|queue| queue.word != scenario.rules.queue.word)
    {
        for (key, _) in queue.durations {
            if scenario.document.get_in("seating", key).is_some() {
                let problem = format!("{key} has no effect unless queue = \"{}\"", queue.word);
                warnings.push(at_key(scenario, &format!("seating.{key}"), &problem));
            }
        }
    }
    warnings
}

/// Only a warning, since a floor without its patio should still meet the guests who want one.
fn unmet_preferences(scenario: &Scenario) -> Vec<Diagnostic> {
    let Scenario { floor, demand, .. } = scenario;
    let unmet = |what: &str, names: &Names, name: u16| {
        let name = names.word(Some(name));
        let problem = format!(
            "no table has the {what} {}, so every party that asks for it is lost",
            quote(name)
        );
        let key = format!("preferences.{what}.{}", printable(name));
        at_key(scenario, &key.to_ascii_lowercase(), &problem)
    };
    let mut warnings = Vec::new();
    for &section in demand.sections.options().iter().flatten() {
        if floor.tables.iter().all(|table| table.section != section) {
            warnings.push(unmet("section", &floor.sections, section));
        }
    }
    for &kind in demand.kinds.options().iter().flatten() {
        if floor.tables.iter().all(|table| table.kind != kind) {
            warnings.push(unmet("kind", &floor.kinds, kind));
        }
    }
    warnings
}

/// Only warnings, since the rules of a week meet shifts with other hours and other tables.
fn idle_keep_rules(scenario: &Scenario) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (position, rule) in scenario.rules.keep.iter().enumerate() {
        let why = if rule.until <= Millis::ZERO {
            "it ends before opening"
        } else if !scenario.floor.tables.iter().any(|table| rule.covers(table)) {
            "no such table is open"
        } else {
            continue;
        };
        let problem = format!(
            "the keep rule for tables of {} has no effect, since {why}",
            rule.seats
        );
        warnings.push(at_key(
            scenario,
            &format!("seating.keep.{position}"),
            &problem,
        ));
    }
    warnings
}

/// Someone who compares queues under a policy would otherwise be told that they do not differ.
pub(crate) fn idle_queue(scenario: &Scenario) -> Option<Diagnostic> {
    let rules = &scenario.rules;
    if !rules.queue.has_custom_policy()
        || rules.queue.rule().is_first_fit()
        || rules.hold_after.is_some()
    {
        return None;
    }
    let message = format!(
        "a custom policy seats the parties, so queue = \"{}\" has no effect",
        rules.queue.word
    );
    Some(Diagnostic::in_scenario(&scenario.file, message))
}
