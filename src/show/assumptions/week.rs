//! `[[shifts]]`: what they share, and what each has otherwise.

use super::{Basis, Line, TOPICS, Topic, gone_without};
use crate::scenario::Scenario;
use crate::show::shifts::weight;
use crate::show::words::{capitalised, listed};

pub(super) const LINES: &[Line] = &[shift];

fn shift(basis: &Basis<'_>) -> Option<String> {
    let shift = basis.scenario.as_shift()?;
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

/// What most of the shifts say, if most say the same.
fn usual(line: Line, shifts: &[Basis<'_>]) -> Option<String> {
    let said: Vec<Option<String>> = shifts.iter().map(line).collect();
    let is_usual =
        |one: &&Option<String>| 2 * said.iter().filter(|other| other == one).count() > said.len();
    said.iter().find(is_usual)?.clone()
}

/// What a shift says of one topic that is not `usual`.
fn otherwise(shift: &Basis<'_>, lines: &[Line], usual: &[Option<String>]) -> Vec<String> {
    let own: Vec<Option<String>> = lines.iter().map(|line| line(shift)).collect();
    // Where nobody books, it is idle to add that each rule of the book goes unused.
    if let [Some(first), rest @ ..] = &own[..]
        && own[0] != usual[0]
        && rest.iter().all(Option::is_none)
    {
        return vec![first.clone()];
    }
    let differing = own
        .into_iter()
        .zip(usual)
        .filter(|(own, usual)| own != *usual);
    differing
        .filter_map(|(own, usual)| own.or_else(|| usual.as_deref().map(gone_without)))
        .collect()
}

pub(super) fn topics(week: &Basis<'_>) -> Vec<Topic> {
    let of_shift = |scenario| Basis {
        scenario,
        guests: week.guests,
        varied: week.varied.clone(),
    };
    let shifts: Vec<Basis<'_>> = week.scenario.services().iter().map(of_shift).collect();
    let mut topics = vec![Topic::remark(
        "The week",
        "Counts and money add up the shifts by how often each comes in a week, and shares and waits pool them \
         likewise. What follows holds for every shift, unless it has otherwise under its own name."
            .to_owned(),
    )];
    let names = week.scenario.shifts().map(|shift| shift.name.clone());
    let mut own: Vec<Topic> = names
        .map(|heading| Topic {
            heading,
            lines: Vec::new(),
        })
        .collect();
    for (heading, lines) in TOPICS {
        let usual: Vec<Option<String>> = lines.iter().map(|&line| usual(line, &shifts)).collect();
        for (topic, shift) in own.iter_mut().zip(&shifts) {
            topic.lines.extend(otherwise(shift, lines, &usual));
        }
        topics.push(Topic {
            heading: heading.to_owned(),
            lines: usual.into_iter().flatten().collect(),
        });
    }
    topics.extend(own);
    topics.retain(|topic| !topic.lines.is_empty());
    topics
}

/// Something that some shifts have otherwise than the baseline's.
struct Difference {
    line: String,
    shifts: Vec<String>,
}

/// What the shifts of `week` have otherwise than their namesakes in `baseline`, each thing said once.
pub(super) fn differences(week: &Scenario, baseline: &Scenario) -> Vec<String> {
    let mut found: Vec<Difference> = Vec::new();
    for (shift, scenario) in week.shifts().zip(week.services()) {
        let lines = match baseline.shift(&shift.name) {
            Ok(namesake) => Basis::drawn(scenario).differences_from(&Basis::drawn(&namesake)),
            Err(_) => vec!["The baseline has no such shift.".to_owned()],
        };
        for line in lines {
            match found.iter_mut().find(|known| known.line == line) {
                Some(known) => known.shifts.push(shift.name.clone()),
                None => found.push(Difference {
                    line,
                    shifts: vec![shift.name.clone()],
                }),
            }
        }
    }
    let mut lines = Vec::new();
    for Difference { line, shifts } in found {
        if shifts.len() == week.services().len() {
            lines.push(line);
        } else {
            lines.push(format!("In {}: {line}", listed(&shifts)));
        }
    }
    for shift in baseline
        .shifts()
        .filter(|shift| week.shift(&shift.name).is_err())
    {
        lines.push(format!("It has no shift {}.", shift.name));
    }
    lines
}
