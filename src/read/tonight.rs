//! What is said of tonight beside the book: the time, the bookings to leave alone, the room, and the seatings to try.

use std::collections::BTreeSet;

use super::export::{self, Hints, Reading};
use super::input::Input;
use crate::error::{Error, Result, Setting, expected, quote};
use crate::floor::{Floor, TableIndex};
use crate::history::{BookingList, Reason, RoomNow};
use crate::scenario::{Scenario, expand_ids};
use crate::time::{A_TYPED_TIME, Hours, Millis, TypedTime};

/// The time that a `setting` was given.
pub(crate) fn read_time(setting: Setting, text: &str) -> Result<TypedTime> {
    TypedTime::parse(text).ok_or_else(|| Error::in_setting(setting, expected(A_TYPED_TIME, text)))
}

/// It may be before opening.
pub(crate) fn read_now(hours: Hours, text: &str) -> Result<Millis> {
    Ok(read_time(Setting::Now, text)?.in_service(hours))
}

/// The lines that `lists` such as `3,7-9` name. A line that is named by itself must be a booking of the `book`, though its party may have gone.
pub(crate) fn read_pins(lists: &[String], book: &BookingList) -> Result<BTreeSet<usize>> {
    let gone = book
        .account
        .set_aside
        .iter()
        .filter(|row| row.reason == Reason::Gone);
    let mut booked: BTreeSet<usize> = gone.map(|row| row.place.line).collect();
    booked.extend(book.services.values().flatten().map(|row| row.line));
    let fault = |problem: String| Error::in_setting(Setting::Pin, problem);
    let mut pinned = BTreeSet::new();
    for part in lists.iter().flat_map(|list| list.split(',')) {
        let mut lines = BTreeSet::new();
        for word in expand_ids(part).map_err(fault)? {
            let line = word.parse::<usize>();
            lines.insert(
                line.map_err(|_| fault(expected("line numbers such as 3,7-9", part.trim())))?,
            );
        }
        lines.retain(|line| booked.contains(line));
        if lines.is_empty() {
            return Err(fault(format!(
                "there is no booking on line {}",
                part.trim()
            )));
        }
        pinned.append(&mut lines);
    }
    Ok(pinned)
}

pub(crate) fn read_room(
    scenario: &Scenario,
    room: &Input,
    reading: &Reading,
    now: Millis,
) -> Result<RoomNow> {
    let hints = Hints::of_a_room(reading)?;
    let history = export::history_in(Some(scenario), &export::open(&[room], &hints)?, &hints)?;
    RoomNow::from_history(history, scenario, now)
}

/// `7=11+12` is a line and some tables, which are returned in floor order.
pub(crate) fn read_try(floor: &Floor, text: &str) -> Result<(usize, Vec<TableIndex>)> {
    let fault = |problem: String| Error::in_setting(Setting::Try, problem);
    let malformed = || fault(expected("LINE=TABLES, such as 7=11+12", text));
    let (line, names) = text.split_once('=').ok_or_else(malformed)?;
    let line = line.trim().parse().map_err(|_| malformed())?;
    let mut tables = BTreeSet::new();
    // An id may itself have a plus in it.
    let is_one = floor.find_named(names).is_some();
    for name in names.split(|mark| !is_one && matches!(mark, '+' | ',')) {
        let found = floor.find_named(name.trim());
        tables.extend(
            found.ok_or_else(|| fault(format!("the floor has no table {}", quote(name.trim()))))?,
        );
    }
    Ok((line, tables.into_iter().collect()))
}
