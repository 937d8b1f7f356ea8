//! What a user asks of a quote, read beside the room.

use std::collections::BTreeSet;

use super::Quote;
use crate::error;
use crate::error::{Error, Result, Setting, expected};
use crate::floor::{Floor, TableIndex};
use crate::read::{self, Input, Reading};
use crate::run::Options;
use crate::scenario::Scenario;

/// The waits to quote at the time `now`, such as `19:40`, from a list of who is seated, waiting and booked.
///
/// Each of `tries`, such as `7=11+12`, sets seating the party on that line at those tables beside leaving them to others.
pub fn quote(
    scenario: &Scenario,
    room: &Input,
    reading: &Reading,
    now: &str,
    tries: &[&str],
    options: &Options,
) -> Result<Quote> {
    let service = read::service_at(scenario, &[room], reading, Some(now))?;
    let now = read::read_now(service.hours, now)?;
    let room = read::read_room(service, room, reading, now)?;
    let tries = tries.iter().map(|text| read_try(&service.floor, text));
    let sizes =
        (1..service.demand.profiles.len() as u16).filter(|&size| service.profile(size).is_some());
    let sizes = super::sizes_that_can_sit(service, sizes);
    super::quote_room(
        service,
        room,
        &sizes,
        &tries.collect::<Result<Vec<_>>>()?,
        options,
    )
}

/// `7=11+12` is a line and some tables, which are returned in floor order.
fn read_try(floor: &Floor, text: &str) -> Result<(usize, Vec<TableIndex>)> {
    let fault = |problem: String| Error::in_setting(Setting::Try, problem);
    let malformed = || fault(expected("LINE=TABLES, such as 7=11+12", text));
    let (line, names) = text.split_once('=').ok_or_else(malformed)?;
    let line = line.trim().parse().map_err(|_| malformed())?;
    let mut tables = BTreeSet::new();
    // An id may itself have a plus in it.
    let is_one = floor.find_named(names).is_some();
    for name in names.split(|mark| !is_one && matches!(mark, '+' | ',')) {
        let found = floor.find_named(name.trim());
        tables.extend(found.ok_or_else(|| {
            fault(format!(
                "the floor has no table {}",
                error::quote(name.trim())
            ))
        })?);
    }
    Ok((line, tables.into_iter().collect()))
}
