//! What a scenario is allowed to say, but probably does not mean.

use jiff::civil::Weekday;

use super::shift::{self, SharedFault};
use super::{Scenario, Service};
use crate::error::{Diagnostic, printable, quote};
use crate::floor::Names;
use crate::policy::{QUEUES, QueueRule};
use crate::time::{Hours, Millis, Span, is_of_either_half_day};

impl Scenario {
    /// What is allowed but probably not meant.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut all = if self.is_week() {
            of_week(self.services())
        } else {
            of_service(self.first_service())
        };
        let idle_queues = self.services().iter().filter_map(idle_queue);
        for warning in idle_queues.chain(self.added_warnings.iter().cloned()) {
            if !all.contains(&warning) {
                all.push(warning);
            }
        }
        all
    }

    pub(crate) fn warn(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        self.added_warnings.extend(warnings);
    }

    /// Tells what the last edit did to the file.
    pub(crate) fn warn_of_edit(&mut self, message: impl std::fmt::Display) {
        self.warn([Diagnostic::in_scenario(self.file(), message)]);
    }

    /// The added warnings that pass to its copies. One that names the file is only about this state of it.
    pub(crate) fn lasting_warnings(&self) -> Vec<Diagnostic> {
        let added = self.added_warnings.iter();
        added
            .filter(|warning| warning.file.is_none())
            .cloned()
            .collect()
    }
}

fn of_week(services: &[Service]) -> Vec<Diagnostic> {
    let by_shift = services
        .iter()
        .filter_map(|service| Some((service.shift.as_ref()?, of_service(service))));
    let shared = SharedFault::gather(by_shift.collect()).into_iter();
    let mut warnings: Vec<Diagnostic> = shared.map(|shared| shared.told(services.len())).collect();
    warnings.extend(services.iter().filter_map(nobody_arrives));
    for (position, first) in services.iter().enumerate() {
        let later = services[position + 1..].iter();
        warnings.extend(later.filter_map(|second| overlap(first, second)));
    }
    warnings
}

fn of_service(service: &Service) -> Vec<Diagnostic> {
    let mut warnings = unmet_preferences(service);
    warnings.extend(idle_queue_keys(service));
    warnings.extend(idle_keep_rules(service));
    warnings.extend(unstaffed_time(service));
    warnings.extend(arrivals_until_morning(service));
    warnings.extend(endless_overbooked_wait(service));
    warnings
}

fn at_key(service: &Service, key: &str, problem: &str) -> Diagnostic {
    Diagnostic {
        key: Some(key.to_owned()),
        ..Diagnostic::in_scenario(&service.file, problem)
    }
}

/// With no limit to their wait, overbooked parties are all served in the end, and overbooking seems to cost nothing.
fn endless_overbooked_wait(service: &Service) -> Option<Diagnostic> {
    let is_endless = service.bookings.patience.is_none() && service.timing.last_seating.is_none();
    let problem = "overbooked parties wait however long it takes, which flatters overbooking; \
                   set bookings.patience or service.last_seating";
    (service.bookings.overbook > 0 && is_endless)
        .then(|| at_key(service, "bookings.overbook", problem))
}

/// Only a warning, since a room may open its doors before it seats anyone.
fn unstaffed_time(service: &Service) -> Option<Diagnostic> {
    let hours = service.hours;
    let gap = service.servers.as_ref()?.first_gap_in(hours)?;
    let problem = format!(
        "no server is on duty {}, so nobody is seated then",
        hours.range(gap)
    );
    Some(at_key(service, "servers.count", &problem))
}

fn arrivals_until_morning(service: &Service) -> Option<Diagnostic> {
    let hours = service.hours;
    let likelier = hours.likelier_last_arrival()?;
    let written = service.document.get_in("service", "last_arrival")?;
    let problem = format!(
        "guests come until {} the next morning; if the evening is meant, write {}",
        hours.clock(hours.last_arrival),
        hours.clock(likelier)
    );
    is_of_either_half_day(&written.as_word()?)
        .then(|| at_key(service, "service.last_arrival", &problem))
}

/// Only a warning, since a sweep over the queue passes through such scenarios.
fn idle_queue_keys(service: &Service) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for queue in QUEUES
        .iter()
        .filter(|queue| queue.word != service.rules.queue.word)
    {
        for (key, _) in queue.durations {
            if service.document.get_in("seating", key).is_some() {
                let problem = format!("{key} has no effect unless queue = \"{}\"", queue.word);
                warnings.push(at_key(service, &format!("seating.{key}"), &problem));
            }
        }
    }
    warnings
}

/// Only a warning, since a floor without its patio should still meet the guests who want one.
fn unmet_preferences(service: &Service) -> Vec<Diagnostic> {
    let Service { floor, demand, .. } = service;
    if floor.tables.is_empty() {
        return Vec::new();
    }
    let unmet = |what: &str, names: &Names, name: u16| {
        let name = names.word(Some(name));
        let problem = format!(
            "no table has the {what} {}, so every party that asks for it is lost",
            quote(name)
        );
        let key = format!("preferences.{what}.{}", printable(name));
        at_key(service, &key.to_ascii_lowercase(), &problem)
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
fn idle_keep_rules(service: &Service) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (position, rule) in service.rules.keep.iter().enumerate() {
        let why = if rule.until <= Millis::ZERO {
            "it ends before opening"
        } else if !service.floor.tables.iter().any(|table| rule.covers(table)) {
            "no such table is open"
        } else {
            continue;
        };
        let problem = format!(
            "the keep rule for tables of {} has no effect, since {why}",
            rule.seats
        );
        warnings.push(at_key(
            service,
            &format!("seating.keep.{position}"),
            &problem,
        ));
    }
    warnings
}

/// Someone who compares queues under a policy would otherwise be told that they do not differ.
fn idle_queue(service: &Service) -> Option<Diagnostic> {
    let rules = &service.rules;
    if !rules.queue.has_custom_policy()
        || rules.queue.rule() == QueueRule::FirstFit
        || rules.hold_after.is_some()
    {
        return None;
    }
    let message = format!(
        "a custom policy seats the parties, so queue = \"{}\" has no effect",
        rules.queue.word
    );
    Some(Diagnostic::in_scenario(&service.file, message))
}

fn nobody_arrives(service: &Service) -> Option<Diagnostic> {
    let shift = service.shift.as_ref()?;
    let hours = service.hours;
    (service.expected_parties() == 0.0).then(|| {
        let problem = format!(
            "nobody arrives in the shift {}; give its walk_ins or bookings a per_hour for {}",
            quote(&shift.name),
            hours.range(hours.arrivals())
        );
        Diagnostic::in_scenario(&service.file, problem)
    })
}

/// Only a warning, since two shifts may be the dry and the wet nights of one service.
fn overlap(first: &Service, second: &Service) -> Option<Diagnostic> {
    let by_the_clock = |hours: Hours| Span::new(hours.opens, hours.opens + hours.last_arrival);
    let shifts = [first.shift.as_ref()?, second.shift.as_ref()?];
    if !by_the_clock(first.hours).overlaps(by_the_clock(second.hours)) {
        return None;
    }
    let mut days = Weekday::Monday.cycle_forward().take(7);
    let day = days.find(|&day| shifts.iter().all(|shift| shift.is_on(day)))?;
    let problem = format!(
        "{} overlap on {day:?}, and each is simulated with the room to itself",
        shift::named(shifts.map(|shift| &shift.name))
    );
    Some(Diagnostic::in_scenario(&first.file, problem))
}
