//! A till's orders made fit for the book. They are no requests: each party did sit, at its table and at its time.

use std::collections::{BTreeMap, BTreeSet};

use super::account::Reason;
use super::inspection::Status;
use super::visits::{History, LONGEST_STAY, Visit};
use crate::floor::{Classes, Floor, Party, Shut, TableIndex, TableSet};
use crate::numerals::counted;
use crate::scenario::Service;
use crate::time::{Millis, Span};

/// What becomes of an order that was still unpaid when its table's next party sat down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overlaps {
    Cut,
    Kept,
}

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
        shut = set_shut_rooms_aside(history, service, None);
    }
    spread_large_parties(history, service, Millis::NEVER);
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
/// had them. One guest too many was squeezed in. Orders that were opened after `now` are not looked at.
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
            let class = classes.id(floor, &Party::of(large.size), false);
            let has_its_own = |setup| floor.members(setup).contains(&own);
            if let Some(setup) = classes[class].find_where(floor, &free, has_its_own) {
                night[position].tables = Ok(floor.members(setup).to_vec());
            }
        }
    }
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

/// Finds the groups of `sometimes_closed` that are not the host's to give at `now`, or at any time, and sets their orders aside. A function
/// is rung up on one table or none, so most of its room looks free.
pub(super) fn set_shut_rooms_aside(
    history: &mut History,
    service: &Service,
    now: Option<Millis>,
) -> Shut {
    let floor = &service.floor;
    let at_risk = BTreeSet::from_iter(floor.closures.iter().flat_map(|closure| &closure.tables));
    let uses = Uses::of(history, floor, &at_risk, now);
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
        history.sift(|visit| is_there(visit).then_some(Reason::OffTheFloor));
    }
    shut
}

/// The tables that a till's orders have named so far.
#[derive(Default)]
struct Uses {
    ordinary: BTreeSet<TableIndex>,
    /// Only of those that are still open.
    of_functions: BTreeSet<TableIndex>,
}

impl Uses {
    fn of(
        history: &History,
        floor: &Floor,
        at_risk: &BTreeSet<&TableIndex>,
        now: Option<Millis>,
    ) -> Self {
        const SMALLEST_FUNCTION: u16 = 8;
        let section_of = |visit: &Visit| history.spots[visit.spot].section.as_str();
        let so_far = history.visits.iter().filter(|visit| {
            visit.status == Status::Live && now.is_none_or(|now| visit.time <= now)
        });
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
            let is_ordinary = is_of_the_floor && u32::from(visit.size) <= 2 * seats;
            let is_open = visit.time + visit.stay.unwrap_or(LONGEST_STAY) > now.unwrap_or_default();
            if is_ordinary && visit.time >= Millis::ZERO {
                uses.ordinary.extend(tables);
            } else if !is_ordinary && is_open && visit.size >= SMALLEST_FUNCTION {
                uses.of_functions.extend(tables);
            }
        }
        uses
    }
}
