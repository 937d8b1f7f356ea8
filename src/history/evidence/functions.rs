//! Banquets and buy-outs, which a till rings up like any party but which sit at no table of the room.

use std::collections::BTreeSet;

use super::nights::parties_by_date;
use super::usage::{Usage, UsedTable, has_word};
use super::visits::{LARGEST_AT_TABLES, LARGEST_ORDINARY, can_seat};
use crate::floor::{Classes, Floor};
use crate::guests::Place;
use crate::read::{History, Reason, Spot, Visit};
use crate::stats::at_share;

const FUNCTION_WORDS: [&str; 8] = [
    "banquet",
    "banquets",
    "bankett",
    "buyout",
    "event",
    "events",
    "function",
    "functions",
];

/// Before any table is measured by its parties.
pub(crate) fn set_aside(history: &mut History, floor: Option<&Floor>) {
    let functions = find(&history.visits, &history.spots, floor);
    history.sift(|visit| {
        functions
            .contains(&visit.place)
            .then_some(Reason::Function(visit.size))
    });
}

/// What the user's `floor` can seat is no function.
pub(crate) fn find(visits: &[Visit], spots: &[Spot], floor: Option<&Floor>) -> BTreeSet<Place> {
    let dates = parties_by_date(visits).len();
    let mut in_function_rooms = BTreeSet::new();
    for table in &Usage::with_every_id(visits, spots) {
        if is_a_function_room(table, dates) {
            let mut visits = table.visits();
            // A table of the room may have had mostly functions for a while, but it has many meals too.
            let meals = visits.iter().filter(|visit| !is_large(visit)).count();
            if 3 * meals >= visits.len() && !table.is_called(&FUNCTION_WORDS) {
                visits.retain(|visit| is_large(visit));
            }
            in_function_rooms.extend(visits.iter().map(|visit| visit.place));
        }
    }
    let mut classes = Classes::default();
    let mut functions = BTreeSet::new();
    for visit in visits {
        let may_be_one = visit.size > LARGEST_AT_TABLES || in_function_rooms.contains(&visit.place);
        if may_be_one && floor.is_none_or(|floor| !can_seat(&mut classes, floor, visit.size)) {
            functions.insert(visit.place);
        }
    }
    functions
}

fn is_large(visit: &Visit) -> bool {
    visit.size > LARGEST_ORDINARY
}

/// A party that no tables of a surveyed `floor` can seat was given room in some other way.
pub(crate) fn set_aside_beyond(history: &mut History, floor: &Floor) {
    let mut classes = Classes::default();
    history.sift(|visit| {
        let is_a_function = !can_seat(&mut classes, floor, visit.size);
        is_a_function.then_some(Reason::Function(visit.size))
    });
}

/// Whether a section is named after its functions.
pub(crate) fn is_called_so(section: &str) -> bool {
    has_word(section, &FUNCTION_WORDS)
}

/// An id whose usual party is large is a table only if that is a habit, and the larger it is, the more habit it takes.
fn is_a_function_room(table: &UsedTable<'_>, dates: usize) -> bool {
    const LARGEST_IF_SELDOM_USED: u16 = 20;
    const FEWEST_DATES: usize = 3;
    let mut sizes: Vec<u16> = table.sizes_alone().collect();
    if 2 * sizes.len() < table.uses.len() || at_share(&mut sizes, 0.5) <= Some(LARGEST_ORDINARY) {
        return false;
    }
    let seats = at_share(&mut sizes, 0.9).unwrap_or(0);
    let is_used_often = sizes.len() > 1 && 2 * table.dates().len() >= dates;
    let is_used_again = table.dates().len() >= FEWEST_DATES;
    let is_a_table = (is_used_often && seats <= LARGEST_AT_TABLES)
        || (is_used_again && seats <= LARGEST_IF_SELDOM_USED);
    !is_a_table || table.is_called(&FUNCTION_WORDS)
}
