//! `[[shifts]]`: what they share, and what each has otherwise.

use std::cmp::Reverse;

use super::{Basis, Line, TOPICS};
use crate::results::shifts::tables::weight;
use crate::scenario::Scenario;
use crate::show::Topic;
use crate::show::words::{capitalised, listed};

pub(super) fn lines(basis: &Basis<'_>) -> Vec<Line> {
    vec![shift(basis)]
}

const HOW_TO_READ: &str = "Counts and money add up the shifts by how often each comes in a week, and shares \
    and waits pool them likewise. What all shifts share is listed first, and then what only some have.";

fn shift(basis: &Basis<'_>) -> Option<String> {
    let shift = basis.service.shift.as_ref()?;
    let times = match weight(shift.weight).as_str() {
        "1" => "once".to_owned(),
        times => format!("{times} times"),
    };
    let days: Vec<String> = shift.days.iter().map(|day| capitalised(day)).collect();
    let days = if days.is_empty() {
        String::new()
    } else {
        format!(" ({})", listed(&days))
    };
    Some(format!(
        "The shift {} counts {times} in a week{days}.",
        shift.name
    ))
}

/// Each thing is said once: first what all shifts share, then what several do, and last what one has alone.
pub(super) fn topics(week: &Scenario, shifts: &[Basis<'_>]) -> Vec<Topic> {
    let mut topics = vec![Topic::remark("The week", HOW_TO_READ.to_owned())];
    let mut of_some = Vec::new();
    for (heading, lines) in TOPICS {
        let mut shared = Vec::new();
        let by_shift: Vec<Vec<Line>> = shifts.iter().map(lines).collect();
        for place in 0..by_shift[0].len() {
            let said = by_shift
                .iter()
                .map(|lines| Vec::from_iter(lines[place].clone()));
            for (line, by) in gathered(said) {
                if by.len() == shifts.len() {
                    shared.push(line);
                } else {
                    of_some.push((by, line));
                }
            }
        }
        if !shared.is_empty() {
            topics.push(Topic {
                heading: heading.to_owned(),
                lines: shared,
            });
        }
    }
    let mut groups = grouped(of_some);
    groups.sort_by_key(|(shifts, _)| (Reverse(shifts.len()), shifts[0]));
    for (shifts, lines) in groups {
        let heading = format!("In {}", named(week, &shifts));
        topics.push(Topic { heading, lines });
    }
    topics
}

/// Such as `lunch and brunch`, or `all but sat-dinner` where that is much the shorter.
fn named(week: &Scenario, positions: &[usize]) -> String {
    let mut named = Vec::new();
    let mut others = Vec::new();
    for (position, shift) in week.shifts().enumerate() {
        if positions.contains(&position) {
            named.push(shift.name.clone());
        } else {
            others.push(shift.name.clone());
        }
    }
    if named.len() > 2 * others.len() {
        format!("all but {}", listed(&others))
    } else {
        listed(&named)
    }
}

/// Each distinct key, in the order in which it first comes, with all its values.
fn grouped<K: PartialEq, V>(pairs: impl IntoIterator<Item = (K, V)>) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

/// Each distinct line of some that are given shift by shift, with the positions of the shifts that have it.
fn gathered(by_shift: impl Iterator<Item = Vec<String>>) -> Vec<(String, Vec<usize>)> {
    let mut said = Vec::new();
    for (shift, lines) in by_shift.enumerate() {
        said.extend(lines.into_iter().map(|line| (line, shift)));
    }
    grouped(said)
}

/// What the shifts of `week` have otherwise than their namesakes in `baseline`, each thing said once.
pub(super) fn differences(week: &Scenario, baseline: &Scenario) -> Vec<String> {
    let shifts = week.shifts().zip(week.services());
    let by_shift = shifts.map(
        |(shift, service)| match baseline.service_called(&shift.name) {
            Some(namesake) => Basis::drawn(service).differences_from(&Basis::drawn(namesake)),
            None => vec!["The baseline has no such shift.".to_owned()],
        },
    );
    let mut lines = Vec::new();
    for (line, shifts) in gathered(by_shift) {
        if shifts.len() == week.services().len() {
            lines.push(line);
        } else {
            lines.push(format!("In {}: {line}", named(week, &shifts)));
        }
    }
    for shift in baseline.shifts() {
        if week.service_called(&shift.name).is_none() {
            lines.push(format!("It has no shift {}.", shift.name));
        }
    }
    lines
}
