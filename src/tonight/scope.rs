//! What a "No problems" or a "Yes" stands on: what was tested, and what was not.

use crate::error::Diagnostic;
use crate::numerals::counted;
use crate::read::{BookingList, Reason};
use crate::scenario::Service;
use crate::show::words::{faulty_rows, listed};
use crate::time::Millis;

const SITTINGS: &str = "the sittings";

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// The rules of the scenario that a list was held to.
    pub(crate) tested: Vec<String>,
    pub(crate) untested: Vec<String>,
    /// The kitchen and the servers, as far as the scenario has them. They are among the untested.
    crew: Vec<String>,
    /// Those of the scenario.
    pub(crate) doubts: Vec<Diagnostic>,
}

impl Scope {
    /// Of bookings that are held to all the rules that the scenario has.
    pub(crate) fn of_bookings(service: &Service, list: &BookingList) -> Self {
        let mut tested = those_that_apply([
            (true, "the hours"),
            (!service.bookings.times.is_empty(), SITTINGS),
            (service.bookings.pacing.is_some(), "pacing"),
        ]);
        tested.extend(table_rules(service));

        let mut untested = Vec::new();
        let faulty = list.account.faulty_rows();
        if faulty > 0 {
            untested.push(faulty_rows(faulty));
        }
        let mut set_aside = list.account.set_aside.iter();
        let has_other_dates = set_aside.any(|row| row.reason == Reason::OtherDate);
        if has_other_dates && list.reach(service) > Millis::DAY {
            untested.push("clashes with the dates that were left out".to_owned());
        }
        let parties = list.services.values().flatten();
        let moved = parties.filter(|party| party.given.due.is_some()).count();
        if moved > 0 {
            untested.push(format!(
                "the booked times of {} that sat at another time, since the time of sitting down was checked",
                counted(moved, "party")
            ));
        }
        if service.bookings.overbook > 0 {
            untested.push("overbooking, since every party was required to have a table".to_owned());
        }
        let mut scope = Self::new(service, tested, untested);
        let chance = "late guests, longer stays and walk-ins yet to come";
        scope.untested.push(chance.to_owned());
        scope
    }

    /// Answers are judged by the classic rules: each is the earliest time, on the preferred tables.
    pub(crate) fn of_answers(service: &Service) -> Self {
        let mut tested = table_rules(service);
        tested.push("the book's choice of time and tables".to_owned());
        let untested = those_that_apply([
            (true, "the hours and pacing"),
            (!service.bookings.times.is_empty(), SITTINGS),
        ]);
        Self::new(service, tested, untested)
    }

    fn new(service: &Service, tested: Vec<String>, mut untested: Vec<String>) -> Self {
        let crew = those_that_apply([
            (service.kitchen.is_some(), "the kitchen"),
            (service.servers.is_some(), "the servers"),
        ]);
        untested.extend_from_slice(&crew);
        Self {
            tested,
            untested,
            crew,
            doubts: service.doubts(),
        }
    }

    /// For a result that makes no other claim of what was tested.
    pub(super) fn crew_left_out(&self) -> Option<String> {
        (!self.crew.is_empty()).then(|| format!("These figures leave out {}.", listed(&self.crew)))
    }

    pub(crate) fn sentences(&self) -> [String; 2] {
        [
            format!("The test looked at {}.", listed(&self.tested)),
            format!("It did not look at {}.", self.untested.join(", nor at ")),
        ]
    }
}

fn table_rules(service: &Service) -> Vec<String> {
    let tables = || service.floor.tables.iter();
    let has_largest = tables().any(|table| table.max_party.is_some());
    let keeps_some = tables().any(|table| table.walk_ins_only);
    those_that_apply([
        (true, "table sizes"),
        (has_largest, "the largest party of each table"),
        (tables().any(|table| table.is_closed), "closed tables"),
        (keeps_some, "tables kept for walk-ins"),
        (!service.floor.blocks().is_empty(), "blocks"),
        (service.timing.reset > Millis::ZERO, "resets"),
        (true, "clashes between planned stays"),
    ])
}

fn those_that_apply<const N: usize>(rules: [(bool, &str); N]) -> Vec<String> {
    let applying = rules.into_iter().filter(|&(applies, _)| applies);
    applying.map(|(_, words)| words.to_owned()).collect()
}
