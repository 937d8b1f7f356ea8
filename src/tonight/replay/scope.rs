//! What a "No problems" or a "Yes" stands on.

use crate::error::Diagnostic;
use crate::read::{BookingList, Reason};
use crate::scenario::Service;
use crate::time::Millis;

/// A rule of the scenario that a list was held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tested {
    Hours,
    Sittings,
    Pacing,
    Sizes,
    LargestParties,
    ClosedTables,
    WalkInTables,
    Blocks,
    Clashes,
    Resets,
    /// That each answer is the earliest time, on the preferred tables.
    Choice,
}

/// What could not be tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Untested {
    /// So many rows were set aside for a fault, and hold no table.
    FaultyRows(usize),
    /// Dates that were left out, though their parties could meet these.
    OtherDates,
    /// So many parties were taken from when they sat down.
    Waits(usize),
    /// Answers are judged by the classic rules.
    HoursAndPacing,
    /// Answers are not held to them either.
    Sittings,
    /// The covers that may be accepted with no table.
    Overbooking,
    Kitchen,
    Servers,
    /// Lateness, longer stays and further walk-ins.
    Chance,
}

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub(crate) tested: Vec<Tested>,
    pub(crate) untested: Vec<Untested>,
    /// Those of the scenario.
    pub(crate) doubts: Vec<Diagnostic>,
}

impl Scope {
    /// Of bookings that are held to all the rules that the scenario has.
    pub(crate) fn of_bookings(service: &Service, list: &BookingList) -> Self {
        let mut tested = vec![Tested::Hours];
        if !service.bookings.times.is_empty() {
            tested.push(Tested::Sittings);
        }
        if service.bookings.pacing.is_some() {
            tested.push(Tested::Pacing);
        }
        tested.extend(table_rules(service));

        let mut untested = Vec::new();
        let faulty = list.account.faulty_rows();
        if faulty > 0 {
            untested.push(Untested::FaultyRows(faulty));
        }
        let mut set_aside = list.account.set_aside.iter();
        let has_other_dates = set_aside.any(|row| row.reason == Reason::OtherDate);
        if has_other_dates && list.reach(service) > Millis::DAY {
            untested.push(Untested::OtherDates);
        }
        let parties = list.services.values().flatten();
        let moved = parties.filter(|party| party.given.due.is_some()).count();
        if moved > 0 {
            untested.push(Untested::Waits(moved));
        }
        if service.bookings.overbook > 0 {
            untested.push(Untested::Overbooking);
        }
        untested.extend(crew(service));
        untested.push(Untested::Chance);
        Self {
            tested,
            untested,
            doubts: service.doubts(),
        }
    }

    pub(crate) fn of_answers(service: &Service) -> Self {
        let mut tested = table_rules(service);
        tested.push(Tested::Choice);
        let mut untested = vec![Untested::HoursAndPacing];
        if !service.bookings.times.is_empty() {
            untested.push(Untested::Sittings);
        }
        untested.extend(crew(service));
        Self {
            tested,
            untested,
            doubts: service.doubts(),
        }
    }
}

fn crew(service: &Service) -> impl Iterator<Item = Untested> {
    let kitchen = service.kitchen.is_some().then_some(Untested::Kitchen);
    let servers = service.servers.is_some().then_some(Untested::Servers);
    kitchen.into_iter().chain(servers)
}

fn table_rules(service: &Service) -> Vec<Tested> {
    let floor = &service.floor;
    let mut tested = vec![Tested::Sizes];
    if floor.tables.iter().any(|table| table.max_party.is_some()) {
        tested.push(Tested::LargestParties);
    }
    if floor.tables.iter().any(|table| table.is_closed) {
        tested.push(Tested::ClosedTables);
    }
    if floor.tables.iter().any(|table| table.walk_ins_only) {
        tested.push(Tested::WalkInTables);
    }
    if !floor.blocks().is_empty() {
        tested.push(Tested::Blocks);
    }
    if service.timing.reset > Millis::ZERO {
        tested.push(Tested::Resets);
    }
    tested.push(Tested::Clashes);
    tested
}
