//! `generate`: the guests of one run, as a guest file or a request list.

#[cfg(feature = "front")]
pub(crate) mod request;

use super::guests_of_run;
use crate::error::Result;
use crate::floor::Floor;
use crate::guests::{Guest, Source, SourceKind};
use crate::read::{GUEST_COLUMNS, as_cell, as_field};
use crate::scenario::Scenario;
use crate::show::csv::{CsvTable, cell};
use crate::time::Millis;

fn guest_row(floor: &Floor, guest: &Guest) -> Vec<String> {
    let conduct = guest.conduct;
    let is_booked = guest.source != Source::WalkIn;
    let source = SourceKind::of(is_booked);
    let may_give_up = conduct.patience < Millis::NEVER;
    vec![
        guest.time.to_string(),
        guest.party.size.to_string(),
        conduct.stay.to_string(),
        cell(may_give_up.then_some(conduct.patience)),
        as_cell(&floor.sections, guest.party.wish.section),
        as_cell(&floor.kinds, guest.party.wish.kind),
        source.name().to_owned(),
        cell(is_booked.then_some(conduct.late)),
        cell(is_booked.then_some(conduct.no_show)),
        cell(is_booked.then_some(guest.order)),
    ]
}

pub(crate) fn guest_file(floor: &Floor, guests: &[Guest]) -> String {
    let rows = guests.iter().map(|guest| guest_row(floor, guest));
    CsvTable::new(GUEST_COLUMNS, rows).text()
}

/// The guests of one run as a CSV guest file, from which [`simulate_guests`](crate::simulate_guests) repeats that run.
/// It needs [one service](Scenario::one_service). The file does not say which groups of `sometimes_closed` were shut.
pub fn generate_guests(scenario: &Scenario, seed: u64, run: u64) -> Result<String> {
    let service = scenario.sole_service()?;
    Ok(guest_file(
        &service.floor,
        &guests_of_run(service, seed, run),
    ))
}

/// The guests of one run as a request list for [`replay`](crate::replay): bookings in their order, then walk-ins.
/// It needs [one service](Scenario::one_service).
pub fn generate_requests(scenario: &Scenario, seed: u64, run: u64) -> Result<String> {
    let service = scenario.sole_service()?;
    let floor = &service.floor;
    let mut guests = guests_of_run(service, seed, run);
    guests.sort_by_key(|guest| (guest.source == Source::WalkIn, guest.order));
    let mut list = String::new();
    for Guest { time, party, .. } in guests {
        let section = as_field(&floor.sections, party.wish.section);
        let kind = as_field(&floor.kinds, party.wish.kind);
        list += &format!("{time} {} {section} {kind}\n", party.size);
    }
    Ok(list)
}
