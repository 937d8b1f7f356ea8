//! The auditor in a user's hands.

use serde::Serialize;

use super::whereabouts::Whereabouts;
use crate::audit::{self, Answer, audit_answers, audit_bookings};
use crate::error::{Error, Result};
use crate::guests::Place;
use crate::history::{Account, BookingList, Origin};
use crate::scenario::Scenario;

/// A rule that a booking or an answer breaks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The line of the booking, or of the answer where answers were checked.
    pub line: usize,
    /// The rule's name, such as `double-booked`. Unlike the message, it stays the same from version to version.
    pub rule: &'static str,
    /// What is wrong, in words.
    pub message: String,
    /// The file, where several files or sheets were read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The sheet, where several were read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// Its position among the check's origins.
    #[serde(skip)]
    pub(crate) origin: usize,
}

impl Problem {
    fn new(account: &Account, found: audit::Problem) -> Self {
        let place = Place {
            origin: found.origin,
            line: found.line,
        };
        let Whereabouts { file, sheet } = Whereabouts::of(account, place);
        Self {
            line: found.line,
            rule: found.rule,
            message: found.message,
            file,
            sheet,
            origin: found.origin,
        }
    }
}

/// The result of [`check`](crate::check).
#[derive(Clone, Debug)]
pub struct Check {
    /// The files that the problems' lines are in.
    pub(crate) origins: Vec<Origin>,
    pub(crate) bookings: usize,
    pub(crate) covers: u64,
    problems: Vec<Problem>,
    pub(crate) account: Account,
}

impl Check {
    /// Whether no problem was found.
    pub fn passed(&self) -> bool {
        self.problems.is_empty()
    }

    /// The problems, by file and line.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    fn new(origins: Vec<Origin>, list: BookingList, mut found: Vec<audit::Problem>) -> Self {
        found.sort_by_key(|problem| (problem.origin, problem.line));
        let problems = found
            .into_iter()
            .map(|problem| Problem::new(&list.account, problem))
            .collect();
        let placed = list
            .services
            .values()
            .flatten()
            .map(|booking| booking.party.size);
        let sizes: Vec<u64> = placed.chain(list.unplaced).map(u64::from).collect();
        Self {
            origins,
            bookings: sizes.len(),
            covers: sizes.iter().sum(),
            problems,
            account: list.account,
        }
    }
}

pub(crate) fn check_list(scenario: &Scenario, list: BookingList) -> Check {
    let mut problems = Vec::new();
    for row in &list.account.set_aside {
        if let Some(rule) = row.reason.rule() {
            problems.push(audit::Problem {
                origin: row.place.origin,
                line: row.place.line,
                rule,
                message: list.account.explain(&row.reason),
            });
        }
    }
    for bookings in list.services.values() {
        problems.extend(audit_bookings(scenario, bookings, &list.account));
    }
    Check::new(list.account.origins.clone(), list, problems)
}

pub(crate) fn check_answers(
    scenario: &Scenario,
    list: BookingList,
    file: &str,
    answers: &[(usize, Answer)],
) -> Result<Check> {
    let requests = list.services.values().next().map_or(&[][..], Vec::as_slice);
    let names_tables = requests
        .iter()
        .any(|request| !request.given.tables.is_empty());
    if list.services.len() > 1 || list.account.has_several_origins() || names_tables {
        let problem =
            "answers go with one request list of one service; check an export without them";
        return Err(list.account.fault(problem).into());
    }
    if requests.len() != answers.len() {
        let problem = format!(
            "expected {} answers, one for each request of {}, found {}",
            requests.len(),
            list.account.name(),
            answers.len()
        );
        return Err(Error::in_file(file, problem));
    }
    let problems = audit_answers(scenario, requests, answers);
    Ok(Check::new(vec![Origin::of_file(file)], list, problems))
}
