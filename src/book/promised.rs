//! Tables for guests who have been told their times, so that none is moved or declined.

use crate::floor::{Class, Floor, Setup, TableIndex};
use crate::guests::Listed;
use crate::policy::PartyId;
use crate::scenario::Service;
use crate::stand::{BEFOREHAND, Reservation, Stand, Step};
use crate::time::Millis;

/// A row that names a closed table is taken to name none.
pub(crate) fn named_tables<'a>(floor: &Floor, row: &'a Listed) -> &'a [TableIndex] {
    match floor.first_closed(&row.given.tables) {
        Some(_) => &[],
        None => &row.given.tables,
    }
}

/// The positions of `rows` in the order of booking: those with tables by time, then those that name only a shared
/// table, then the rest as listed.
pub(crate) fn named_first(floor: &Floor, rows: &[Listed]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..rows.len());
    order.sort_by_key(|&position| {
        let row = &rows[position];
        match named_tables(floor, row) {
            [] => (true, Millis::NEVER),
            named => (floor.anywhere_at(named, row.party.size).is_some(), row.time),
        }
    });
    order
}

/// The reservation of each of the `bookings`. The service's floor learns the setups that they name.
pub(crate) fn book_as_promised(service: &mut Service, bookings: &[Listed]) -> Vec<Reservation> {
    let mut stand = Stand::of(service);
    for (row, party) in bookings.iter().zip(0..) {
        stand.take(BEFOREHAND, row.booking(party, service));
    }
    give_tables(&mut stand, bookings);
    service.clone_from(stand.service());
    stand
        .entries()
        .iter()
        .map(|entry| entry.reservation())
        .collect()
}

/// To each booking of the stand that has yet to sit. `rows` are those of its parties. One that cannot be given tables
/// comes all the same, and waits ahead of the walk-ins.
pub(crate) fn give_tables(stand: &mut Stand, rows: &[Listed]) {
    // A booking that names its tables has them, if they are clear at its time.
    for position in named_first(stand.floor(), rows) {
        let (party, row) = (position as PartyId, &rows[position]);
        let named = named_tables(stand.floor(), row);
        if !named.is_empty() && lacks_tables(stand, party) {
            let named = stand.setup_of(named);
            let class = Class::at(stand.floor(), named, row.party.size);
            give(stand, party, best_setup(stand, &class, party));
        }
    }
    // The book chooses for the rest.
    for (row, party) in rows.iter().zip(0..) {
        if lacks_tables(stand, party) {
            let class = stand.class_of(row.party, true);
            give(stand, party, best_setup(stand, stand.class(class), party));
        }
    }
}

/// If it can, it keeps off the tables of parties that are not due to have left.
fn best_setup(stand: &Stand, class: &Class, party: PartyId) -> Option<Setup> {
    let stay = stand.entry(party).reservation();
    stand
        .vacant_setup(class, stay, stand.time())
        .or_else(|| stand.unbooked_setup(class, stay))
}

fn lacks_tables(stand: &Stand, party: PartyId) -> bool {
    let entry = stand.entry(party);
    entry.is_booked() && entry.presence.is_to_sit() && entry.tables.is_none()
}

fn give(stand: &mut Stand, party: PartyId, setup: Option<Setup>) {
    if let Some(setup) = setup {
        stand.take(stand.time(), Step::Move(party, setup));
    }
}
