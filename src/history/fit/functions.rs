//! Banquets and buy-outs, which a till rings up like any party but which sit at no table of the room.

use std::collections::BTreeSet;

use super::floor::{LARGEST_AT_TABLES, LARGEST_ORDINARY, Usage, UsedTable};
use super::nights::parties_by_date;
use super::visits::can_seat;
use crate::floor::{Classes, Floor};
use crate::read::{History, Reason, Visit};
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

/// Before any table is measured by its parties. What the user's `floor` can seat is no function.
pub(super) fn set_aside(history: &mut History, floor: Option<&Floor>) {
    let dates = parties_by_date(&history.visits).len();
    let mut in_function_rooms = BTreeSet::new();
    for table in &Usage::with_every_id(history) {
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
    set_aside_if(history, floor, |visit| {
        visit.size > LARGEST_AT_TABLES || in_function_rooms.contains(&visit.place)
    });
}

fn is_large(visit: &Visit) -> bool {
    visit.size > LARGEST_ORDINARY
}

/// A large party that not even all the tables of a surveyed `floor` can seat had the room.
pub(super) fn set_aside_beyond(history: &mut History, floor: &Floor) {
    set_aside_if(history, Some(floor), is_large);
}

fn set_aside_if(history: &mut History, floor: Option<&Floor>, may_be_one: impl Fn(&Visit) -> bool) {
    let mut classes = Classes::default();
    history.sift(|visit| {
        let is_a_function = may_be_one(visit)
            && floor.is_none_or(|floor| !can_seat(&mut classes, floor, visit.size));
        is_a_function.then_some(Reason::Function(visit.size))
    });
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
    let is_used_often = sizes.len() > 1 && 2 * table.dates() >= dates;
    let is_used_again = table.dates() >= FEWEST_DATES;
    let is_a_table = (is_used_often && seats <= LARGEST_AT_TABLES)
        || (is_used_again && seats <= LARGEST_IF_SELDOM_USED);
    !is_a_table || table.is_called(&FUNCTION_WORDS)
}
