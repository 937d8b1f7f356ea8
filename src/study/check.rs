//! The auditor in a user's hands.

use crate::audit::{Answer, Problem, audit_answers, audit_bookings};
use crate::error::{Error, Result};
use crate::history::{Account, BookingList, Origin};
use crate::scenario::Scenario;

/// The result of [`check`](crate::check).
#[derive(Clone, Debug)]
pub struct Check {
    /// The files that the problems' lines are in.
    pub(crate) origins: Vec<Origin>,
    pub(crate) bookings: usize,
    pub(crate) covers: u64,
    pub(crate) problems: Vec<Problem>,
    pub(crate) account: Account,
}

impl Check {
    /// Whether no problem was found.
    pub fn passed(&self) -> bool {
        self.problems.is_empty()
    }

    fn new(origins: Vec<Origin>, list: BookingList, mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| (problem.origin, problem.line));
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
            let message = list.account.explain(&row.reason);
            problems.push(Problem {
                origin: row.place.origin,
                line: row.place.line,
                rule,
                message,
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
        let (wanted, found, list) = (requests.len(), answers.len(), list.account.name());
        return Err(Error::in_file(
            file,
            format!("expected {wanted} answers, one for each request of {list}, found {found}"),
        ));
    }
    let problems = audit_answers(scenario, requests, answers);
    Ok(Check::new(vec![Origin::of_file(file)], list, problems))
}
