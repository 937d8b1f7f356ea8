//! Every service of a list put through the book, so that no table is promised twice even across dates.

use jiff::civil::Date;

use super::desk::{Desk, Placed, Waiting};
use crate::book::{Book, HouseRules, Reservation};
use crate::error::Result;
use crate::guests::Listed;
use crate::read::{BookingList, Neighbour};
use crate::run::named_first;
use crate::scenario::Service;
use crate::time::Millis;

/// The parties of each date, in the order of the list.
pub(crate) type PlacedByDate = Vec<(Option<Date>, Vec<Placed>)>;

/// Rows that name their tables go first, on every date; then the other rows; and then, in the last service, the
/// `added`. The service's floor learns the setups that rows name.
pub(crate) fn place_list(
    service: &mut Service,
    list: &BookingList,
    added: Vec<Listed>,
    waiting: Waiting,
) -> Result<PlacedByDate> {
    let neighbours = list.neighbours(service);
    let mut orders = Vec::new();
    let mut services = PlacedByDate::new();
    for (&date, requests) in &list.services {
        orders.push(named_first(service, requests));
        services.push((date, requests.iter().cloned().map(Placed::new).collect()));
    }
    let mut desk = Desk::new(service, list.form, waiting);
    for names_tables in [true, false] {
        for (service, order) in orders.iter().enumerate() {
            open(&mut desk, &services, service, &neighbours[service]);
            let (_, parties) = &mut services[service];
            for &(position, named) in order {
                let has_named_tables = !named.is_none();
                if has_named_tables == names_tables {
                    desk.place(&mut parties[position], named)?;
                }
            }
        }
    }
    if let Some((_, parties)) = services.last_mut() {
        add_callers(&mut desk, parties, added);
    }
    Ok(services)
}

/// Leaves in the book just what one service, and its neighbours, have been promised so far.
fn open(desk: &mut Desk<'_>, services: &PlacedByDate, service: usize, neighbours: &[Neighbour]) {
    desk.book.clear(false);
    let itself = Neighbour {
        service,
        opens: Millis::ZERO,
    };
    for other in neighbours.iter().chain([&itself]) {
        let (_, parties) = &services[other.service];
        for party in parties {
            enter_shifted(&mut desk.book, party.reservation, other.opens);
        }
    }
    for later in neighbours.iter().filter(|other| other.opens > Millis::ZERO) {
        for &(setup, span) in desk.service.floor.blocks() {
            let block = Reservation {
                start: span.start,
                length: span.end - span.start,
                setup,
            };
            enter_shifted(&mut desk.book, block, later.opens);
        }
    }
}

/// Enters as much as falls after opening.
fn enter_shifted(book: &mut Book<'_>, reservation: Reservation, shift: Millis) {
    let start = (reservation.start + shift).max(Millis::ZERO);
    let end = reservation.span().end + shift;
    if reservation.has_tables() && start < end {
        book.enter(Reservation {
            start,
            length: end - start,
            ..reservation
        });
    }
}

fn add_callers(desk: &mut Desk<'_>, parties: &mut Vec<Placed>, added: Vec<Listed>) {
    let mut rules = HouseRules::new(desk.service);
    for Placed { request, .. } in parties.iter() {
        if request.is_booked() {
            rules.count(request.time, request.party.size);
        }
    }
    for request in added {
        parties.push(desk.offer(request, &mut rules));
    }
}
