//! `[[shifts]]`: what they share, and what each has otherwise.

use std::cmp::Reverse;

use super::{Basis, Line, TOPICS};
use crate::results::shifts::weight;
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

/// Some lines that just these shifts have.
struct Group {
    /// Their positions in the week.
    shifts: Vec<usize>,
    lines: Vec<String>,
}

/// Each thing is said once: first what all shifts share, then what several do, and last what one has alone.
pub(super) fn topics(week: &Scenario, shifts: &[Basis<'_>]) -> Vec<Topic> {
    let mut topics = vec![Topic::remark("The week", HOW_TO_READ.to_owned())];
    let mut groups: Vec<Group> = Vec::new();
    for (heading, lines) in TOPICS {
        let mut shared = Vec::new();
        let by_shift: Vec<Vec<Line>> = shifts.iter().map(lines).collect();
        for place in 0..by_shift[0].len() {
            let said = by_shift
                .iter()
                .map(|lines| Vec::from_iter(lines[place].clone()));
            for Said { line, shifts: by } in gathered(said) {
                if by.len() == shifts.len() {
                    shared.push(line);
                } else if let Some(group) = groups.iter_mut().find(|group| group.shifts == by) {
                    group.lines.push(line);
                } else {
                    groups.push(Group {
                        shifts: by,
                        lines: vec![line],
                    });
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
    groups.sort_by_key(|group| (Reverse(group.shifts.len()), group.shifts[0]));
    for Group { shifts, lines } in groups {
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

/// A line, and the positions of the shifts that have it.
struct Said {
    line: String,
    shifts: Vec<usize>,
}

/// Each distinct line of some that are given shift by shift.
fn gathered(by_shift: impl Iterator<Item = Vec<String>>) -> Vec<Said> {
    let mut found: Vec<Said> = Vec::new();
    for (shift, lines) in by_shift.enumerate() {
        for line in lines {
            match found.iter_mut().find(|known| known.line == line) {
                Some(known) => known.shifts.push(shift),
                None => found.push(Said {
                    line,
                    shifts: vec![shift],
                }),
            }
        }
    }
    found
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
    for Said { line, shifts } in gathered(by_shift) {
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
