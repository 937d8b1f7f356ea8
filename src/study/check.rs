//! The auditor in a user's hands.

use crate::audit::{Answer, Problem, audit_answers, audit_bookings};
use crate::error::{Error, Result};
use crate::history::{Account, BookingList};
use crate::scenario::Scenario;

/// The result of [`check`](crate::check).
#[derive(Clone, Debug)]
pub struct Check {
    /// The file that the problems' lines are in.
    pub(crate) file: String,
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

    fn new(file: String, list: BookingList, mut problems: Vec<Problem>) -> Self {
        problems.sort_by_key(|problem| problem.line);
        let sizes = || list.services.values().flatten().map(|booking| u64::from(booking.party.size));
        let (bookings, covers) = (sizes().count() + list.unplaced.0, sizes().sum::<u64>() + list.unplaced.1);
        Self { file, bookings, covers, problems, account: list.account }
    }
}

pub(crate) fn check_list(scenario: &Scenario, list: BookingList) -> Check {
    let faulty = list
        .account
        .set_aside
        .iter()
        .filter_map(|row| Some(Problem { line: row.line, rule: row.fault?, message: row.reason.clone() }));
    let problems =
        faulty.chain(list.services.values().flat_map(|bookings| audit_bookings(scenario, bookings))).collect();
    Check::new(list.account.file.clone(), list, problems)
}

pub(crate) fn check_answers(
    scenario: &Scenario,
    list: BookingList,
    file: &str,
    answers: &[(usize, Answer)],
) -> Result<Check> {
    let requests = list.services.values().next().map_or(&[][..], Vec::as_slice);
    if list.services.len() > 1 || requests.iter().any(|request| !request.given.tables.is_empty()) {
        return Err(Error::in_file(
            &list.account.file,
            "--answers goes with a request list of one service; check an export without it",
        ));
    }
    if requests.len() != answers.len() {
        let (wanted, found) = (requests.len(), answers.len());
        return Err(Error::in_file(
            file,
            format!("expected {wanted} answers, one for each request of {}, found {found}", list.account.file),
        ));
    }
    let problems = audit_answers(scenario, requests, answers);
    Ok(Check::new(file.to_owned(), list, problems))
}
