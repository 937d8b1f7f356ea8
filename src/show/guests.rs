//! The guests of a run, as a guest file or a request list.

use super::csv::{self, cell};
use super::in_memory;
use crate::floor::Floor;
use crate::guests::{Guest, Source, SourceKind};
use crate::read::{GUEST_COLUMNS, as_cell, as_field};
use crate::scenario::Scenario;
use crate::study::guests_of_run;
use crate::time::Millis;

const NO_SHIFT_PICKED: &str = "# This scenario is a week of shifts. Pick one to list its guests.\n";

fn guest_row(floor: &Floor, guest: &Guest) -> Vec<String> {
    let conduct = guest.conduct;
    let is_booked = guest.source != Source::WalkIn;
    let source = if is_booked {
        SourceKind::Booked
    } else {
        SourceKind::WalkIn
    };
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

pub(super) fn guest_file(floor: &Floor, guests: &[Guest]) -> String {
    let rows = guests.iter().map(|guest| guest_row(floor, guest));
    in_memory(|out| csv::write_table(out, GUEST_COLUMNS, rows))
}

/// The guests of one run as a CSV guest file, from which [`simulate_guests`](crate::simulate_guests) repeats that run.
///
/// It is of [one service](Scenario::one_service). Given a week of several shifts, the text is only a comment that says so.
pub fn generate_guests(scenario: &Scenario, seed: u64, run: u64) -> String {
    match scenario.one_service() {
        Ok(service) => guest_file(&service.floor, &guests_of_run(service, seed, run)),
        Err(_) => NO_SHIFT_PICKED.to_owned(),
    }
}

/// The guests of one run as a request list for [`replay`](crate::replay): bookings in their order, then walk-ins.
///
/// A week of several shifts gives only a comment, as in [`generate_guests`].
pub fn generate_requests(scenario: &Scenario, seed: u64, run: u64) -> String {
    let Ok(scenario) = scenario.one_service() else {
        return NO_SHIFT_PICKED.to_owned();
    };
    let floor = &scenario.floor;
    let mut guests = guests_of_run(scenario, seed, run);
    guests.sort_by_key(|guest| (guest.source == Source::WalkIn, guest.order));
    let mut list = String::new();
    for Guest { time, party, .. } in guests {
        let section = as_field(&floor.sections, party.wish.section);
        let kind = as_field(&floor.kinds, party.wish.kind);
        list += &format!("{time} {} {section} {kind}\n", party.size);
    }
    list
}
