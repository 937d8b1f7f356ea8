//! A till's orders made fit for the book. They are no requests: each party did sit, at its table and at its time.

use std::collections::{BTreeMap, BTreeSet};

use super::account::Reason;
use super::inspection::Status;
use super::visits::{History, LONGEST_STAY, Stage, Visit};
use crate::floor::{Classes, Floor, Party, Setup, Shut, TableIndex, TableSet};
use crate::numerals::counted;
use crate::scenario::Service;
use crate::time::{Millis, Span};

/// What becomes of an order that was still unpaid when its table's next party sat down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlaps {
    Cut,
    Kept,
}

/// What a replay or a check looks at, where a quote looks at one moment.
const WHOLE_NIGHT: Span = Span {
    start: Millis::ZERO,
    end: Millis::NEVER,
};
/// A smaller party takes no whole side room, wherever it is rung up.
const FEWEST_TO_TAKE_A_ROOM: u16 = 8;

/// Gives the side rooms that were shut, if the history is of one service.
pub(super) fn as_it_was_served(
    history: &mut History,
    service: &Service,
    overlaps: Overlaps,
) -> Shut {
    set_other_rooms_aside(history);
    let is_one_service = history
        .visits
        .array_windows()
        .all(|[one, next]| one.date == next.date);
    let mut shut = Shut::NONE;
    if is_one_service {
        shut = set_shut_rooms_aside(history, service, WHOLE_NIGHT);
    }
    spread_large_parties(history, service.with_shut(shut), WHOLE_NIGHT.end);
    end_stays_in_time(history, service, overlaps);
    shut
}

/// If the floor has most of a till's tables, the others are in a bar or a function room that it leaves out.
pub(super) fn set_other_rooms_aside(history: &mut History) {
    let visits = history.visits.iter();
    let elsewhere = visits.filter(|visit| visit.tables.is_err()).count();
    if 2 * elsewhere < history.visits.len() {
        history.sift(|visit| visit.tables.is_err().then_some(Reason::OffTheFloor));
    }
}

/// A till rings up a large party on one of its tables, so it also gets the neighbours that it needs, if no other order
/// had them. It is not spread for just one guest too many. Orders that were opened after `now` are not looked at.
pub(super) fn spread_large_parties(history: &mut History, service: &Service, now: Millis) {
    let floor = &service.floor;
    let sitting = |visit: &Visit| {
        Span::needed(
            visit.time,
            visit
                .stay
                .unwrap_or_else(|| service.planned_stay(visit.size)),
        )
    };
    let mut classes = Classes::default();
    let mut visits = Vec::from_iter(&mut history.visits);
    visits.retain(|visit| visit.status == Status::Live && visit.time <= now);
    visits.sort_by_key(|visit| (visit.date, visit.time));
    for night in visits.chunk_by_mut(|one, next| one.date == next.date) {
        for position in 0..night.len() {
            let large = &night[position];
            let Ok(&[own]) = large.tables.as_deref() else {
                continue;
            };
            if large.size <= floor.table(own).seats + 1 || floor.table(own).is_seat() {
                continue;
            }
            let mut free = TableSet::full(floor.tables.len());
            for other in night
                .iter()
                .filter(|other| sitting(other).overlaps(sitting(large)))
            {
                let theirs = other.tables.as_deref().unwrap_or_default();
                free.retain(|table| table == own || !theirs.contains(&table));
            }
            if let Some(setup) = setup_around(floor, &mut classes, large, &free) {
                night[position].tables = Ok(floor.members(setup).to_vec());
            }
        }
    }
}

/// The best of the `free` setups that seat a party and include the table that it was rung up on.
fn setup_around(
    floor: &Floor,
    classes: &mut Classes,
    party: &Visit,
    free: &TableSet,
) -> Option<Setup> {
    let own = party.tables.as_ref().ok()?.first()?;
    let class = classes.id(floor, &Party::of(party.size), false);
    classes[class].find_where(floor, free, |setup| floor.members(setup).contains(own))
}

/// A party had left by the time that the next sat down, whenever its order was paid and however long a reset usually is.
fn end_stays_in_time(history: &mut History, service: &Service, overlaps: Overlaps) {
    let mut visits = Vec::from_iter(&mut history.visits);
    visits.retain(|visit| visit.status == Status::Live);
    visits.sort_by_key(|visit| (visit.date, visit.time));
    let mut next_at = BTreeMap::new();
    let mut shortened = Vec::new();
    for visit in visits.into_iter().rev() {
        let mut next = Millis::NEVER;
        for &table in visit.tables.iter().flatten() {
            if !service.floor.table(table).is_seat() {
                let later = next_at.insert((visit.date, table), visit.time);
                next = next.min(later.unwrap_or(Millis::NEVER));
            }
        }
        let longest = (next - visit.time - service.timing.reset).max(Millis::MINUTE);
        let planned = service.planned_use(visit.size) - service.timing.reset;
        let is_kept = overlaps == Overlaps::Kept && visit.stay > Some(next - visit.time);
        if visit.stay.unwrap_or(planned) > longest && !is_kept {
            visit.stay = Some(longest);
            shortened.push(visit.place);
        }
    }
    if let Some(&first) = shortened.iter().min() {
        let warning = format!(
            "the next party sat down at this table before the stay and the usual reset were over, \
             so the stay is cut to fit ({} in all)",
            counted(shortened.len(), "stay")
        );
        history.account.warn(first, warning);
    }
}

/// Finds the groups of `sometimes_closed` that are not the host's to give `during` a time, and sets their orders aside.
/// A function is rung up on one table or none, so most of its room looks free.
pub(super) fn set_shut_rooms_aside(history: &mut History, service: &Service, during: Span) -> Shut {
    let floor = &service.floor;
    let at_risk = BTreeSet::from_iter(floor.closures.iter().flat_map(|closure| &closure.tables));
    let uses = Uses::of(history, service, &at_risk, during);
    let is_under_way = 2 * uses.ordinary.len() >= floor.tables.len() - at_risk.len();
    let mut shut = Shut::NONE;
    for (position, closure) in floor.closures.iter().enumerate() {
        let has_any = |tables: &BTreeSet<TableIndex>| {
            closure.tables.iter().any(|table| tables.contains(table))
        };
        let why = match (has_any(&uses.of_functions), has_any(&uses.ordinary)) {
            (true, _) => "a function has an order among them",
            (false, false) if is_under_way => "no ordinary party has had them tonight",
            _ => continue,
        };
        shut = shut.with(position);
        let tables = floor.names(&closure.tables).join(", ");
        history.account.warn_of_files(format!(
            "the tables {tables} are taken to be shut, since {why}"
        ));
        let is_there = |visit: &Visit| {
            visit
                .tables
                .iter()
                .flatten()
                .any(|table| closure.tables.contains(table))
        };
        history.sift(|visit| is_there(visit).then_some(Reason::InAShutRoom));
    }
    shut
}

/// The tables that a till's orders have named so far.
#[derive(Default)]
struct Uses {
    ordinary: BTreeSet<TableIndex>,
    /// Only of those that were still going on.
    of_functions: BTreeSet<TableIndex>,
}

impl Uses {
    fn of(
        history: &History,
        service: &Service,
        at_risk: &BTreeSet<&TableIndex>,
        during: Span,
    ) -> Self {
        let floor = &service.floor;
        let (mut classes, all_tables) = (Classes::default(), TableSet::full(floor.tables.len()));
        let section_of = |visit: &Visit| history.spots[visit.spot].section.as_str();
        let so_far = history
            .visits
            .iter()
            .filter(|visit| visit.status == Status::Live && visit.time <= during.end);
        let in_the_main_room = so_far.clone().filter(|visit| {
            visit
                .tables
                .iter()
                .flatten()
                .any(|table| !at_risk.contains(table))
        });
        let usual_sections = BTreeSet::from_iter(in_the_main_room.map(section_of));
        let mut uses = Self::default();
        for visit in so_far {
            let tables = visit.tables.as_deref().unwrap_or_default();
            let seats = floor.seats_at(tables);
            let section = section_of(visit);
            let is_of_the_floor = section.is_empty()
                || usual_sections.contains(section)
                || floor.sections.find(section).is_some();
            let could_sit_there = u32::from(visit.size) <= 2 * seats
                || setup_around(floor, &mut classes, visit, &all_tables).is_some();
            let is_ordinary = is_of_the_floor && could_sit_there;
            let longest = match visit.stage {
                Some(Stage::Paid) => service.planned_stay(visit.size),
                _ => LONGEST_STAY,
            };
            let is_open = visit.time + visit.stay.unwrap_or(longest) > during.start;
            if is_ordinary && visit.time >= Millis::ZERO {
                uses.ordinary.extend(tables);
            } else if !is_ordinary && is_open && visit.size >= FEWEST_TO_TAKE_A_ROOM {
                uses.of_functions.extend(tables);
            }
        }
        uses
    }
}
