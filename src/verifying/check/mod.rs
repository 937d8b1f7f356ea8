//! `check`: a user's bookings, or someone's answers to a request list, before the auditor.

#[cfg(feature = "front")]
pub(crate) mod request;
mod show;

use std::collections::BTreeSet;

use serde::Serialize;

use crate::audit::{self, audit_answers, audit_bookings};
use crate::book::HouseRules;
use crate::error::{Error, Result};
use crate::guests::Place;
use crate::read::Answer;
use crate::read::{self, Account, BookingList, Input, Origin, Purpose, Reading};
use crate::results::whereabouts::Whereabouts;
use crate::scenario::{Scenario, Service};
use crate::time::Span;
use crate::tonight::placing::place_list;
use crate::tonight::placing::{Obstacle, Placed, Waiting};
use crate::tonight::scope::Scope;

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
    pub file: Option<String>,
    /// The sheet, where several were read.
    pub sheet: Option<String>,
    /// Its position among the check's origins.
    #[serde(skip)]
    origin: usize,
}

impl Problem {
    fn new(account: &Account, found: audit::Problem) -> Self {
        let Whereabouts { file, sheet } = Whereabouts::of(account, place_of(&found));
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

fn problem_at(place: Place, rule: &'static str, message: String) -> audit::Problem {
    audit::Problem {
        origin: place.origin,
        line: place.line,
        rule,
        message,
    }
}

fn place_of(found: &audit::Problem) -> Place {
    Place {
        origin: found.origin,
        line: found.line,
    }
}

/// The result of [`check`](crate::check).
#[derive(Clone, Debug)]
pub struct Check {
    /// The files that the problems' lines are in.
    origins: Vec<Origin>,
    bookings: usize,
    covers: u64,
    problems: Vec<Problem>,
    scope: Scope,
    account: Account,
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

    fn new(
        origins: Vec<Origin>,
        list: BookingList,
        scope: Scope,
        mut found: Vec<audit::Problem>,
    ) -> Self {
        found.sort_by_key(place_of);
        let problems = found
            .into_iter()
            .map(|problem| Problem::new(&list.account, problem))
            .collect();
        let bookings = list.services.values().flatten();
        let sizes: Vec<u64> = bookings.map(|row| row.party.size.into()).collect();
        Self {
            origins,
            bookings: sizes.len(),
            covers: sizes.iter().sum(),
            problems,
            scope,
            account: list.account,
        }
    }
}

fn check_list(service: &Service, list: BookingList) -> Result<Check> {
    let mut problems = Vec::new();
    for row in &list.account.set_aside {
        if let Some(rule) = row.reason.rule() {
            let message = list.account.explain(&row.reason);
            problems.push(problem_at(row.place, rule, message));
        }
    }
    problems.extend(audit_bookings(service, &list));
    for table in &list.unknown_tables {
        let message = format!("the floor has no table {}", table.name);
        problems.push(problem_at(table.place, "unknown-table", message));
    }
    let faulted: BTreeSet<Place> = problems.iter().map(place_of).collect();
    // The book of `replay` finds tables for the rows that name none, so that the two agree.
    for (_, parties) in place_list(&mut service.clone(), &list, Vec::new(), Waiting::Forbidden)? {
        let mut rules = HouseRules::new(service);
        for placed in &parties {
            let row = &placed.request;
            let problem = |rule, message| problem_at(row.place(), rule, message);
            let hours = service.hours;
            if let Some(breach) = rules.judge(row) {
                problems.push(problem(breach.rule(), breach.explain(row.due(), hours)));
            } else if let Some(Obstacle::Rule(breach)) = placed.obstacle {
                problems.push(problem(breach.rule(), breach.explain(row.time, hours)));
            }
            let shared = service.floor.anywhere_at(&row.given.tables, row.party.size);
            if (row.given.tables.is_empty() || shared.is_some()) && !faulted.contains(&row.place())
            {
                problems.extend(lack_of_tables(service, placed));
            }
        }
    }
    let scope = Scope::of_bookings(service, &list);
    let origins = list.account.origins.clone();
    Ok(Check::new(origins, list, scope, problems))
}

/// Why the book has no tables for a party.
fn lack_of_tables(service: &Service, placed: &Placed) -> Option<audit::Problem> {
    let row = &placed.request;
    let size = row.party.size;
    match placed.obstacle? {
        // The auditor has reported those that no table at all would seat.
        Obstacle::FitsNowhere => {
            let message =
                format!("only tables that are kept for walk-ins can seat this party of {size}");
            Some(problem_at(row.place(), "walk-ins-only", message))
        }
        Obstacle::TablesTaken => {
            let needed = Span::needed(row.time, row.planned_use(service));
            let when = service.hours.range(needed);
            let message = match service.floor.anywhere_at(&row.given.tables, size) {
                Some(shared) => format!(
                    "this party of {size} has no seats: too few side by side are left free at {} {when}",
                    shared.id
                ),
                None => format!(
                    "this party of {size} has no table: none that suits it is left free {when}"
                ),
            };
            Some(problem_at(row.place(), "no-table", message))
        }
        Obstacle::Rule(_) => None,
    }
}

fn check_answers(
    service: &Service,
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
    let problems = audit_answers(service, list.form, requests, answers);
    let scope = Scope::of_answers(service);
    let origins = vec![Origin::of_file(file)];
    Ok(Check::new(origins, list, scope, problems))
}

/// Tests a list of bookings against all of the scenario's rules, or else audits someone's `answers` to a request list.
///
/// A row that several exports have counts once.
pub fn check<'a>(
    scenario: &Scenario,
    exports: impl IntoIterator<Item = &'a Input>,
    answers: Option<&Input>,
    reading: &Reading,
) -> Result<Check> {
    let exports = Vec::from_iter(exports);
    let service = read::service_for(scenario, &exports, reading)?;
    let list = read::read_bookings(service, &exports, reading, Purpose::Check)?;
    let Some(file) = answers else {
        return check_list(service.with_shut(list.shut), list);
    };
    let answers = read::read_answers(&service.floor, file)?;
    check_answers(service, list, &file.name, &answers)
}
