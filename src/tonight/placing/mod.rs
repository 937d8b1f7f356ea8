//! Every service of a list put through a stand's book, so that no table is promised twice even across dates.

mod placed;
mod placer;

pub(crate) use placed::{Obstacle, Placed};
pub(crate) use placer::{Placer, Waiting};

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::book::{HouseRules, named_first, named_tables};
use crate::error::Result;
use crate::floor::Party;
use crate::guests::Listed;
use crate::read::{BookingList, ListForm, Neighbour};
use crate::scenario::Service;
use crate::stand::{Reservation, Stand};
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
    place_rows(
        service,
        list.services.clone(),
        list.form,
        &neighbours,
        added,
        waiting,
    )
}

/// The same, for a caller that can give up its `rows`. In a long list they are a third of the memory.
pub(super) fn place_rows(
    service: &mut Service,
    rows: BTreeMap<Option<Date>, Vec<Listed>>,
    form: ListForm,
    neighbours: &[Vec<Neighbour>],
    added: Vec<Listed>,
    waiting: Waiting,
) -> Result<PlacedByDate> {
    let mut orders = Vec::new();
    let mut services = PlacedByDate::new();
    for (date, requests) in rows {
        orders.push(named_first(&service.floor, &requests));
        services.push((date, requests.into_iter().map(Placed::new).collect()));
    }
    let mut placer = Placer::new(Stand::of(service), form, waiting);
    for names_tables in [true, false] {
        for (day, order) in orders.iter().enumerate() {
            placer = Placer::new(placer.into_stand(), form, waiting);
            enter_so_far(&mut placer, service, &services, day, &neighbours[day]);
            let (_, parties) = &mut services[day];
            for &position in order {
                let named = named_tables(&service.floor, &parties[position].request).to_vec();
                if named.is_empty() != names_tables {
                    placer.place(&mut parties[position], &named)?;
                }
            }
        }
    }
    if let Some((_, parties)) = services.last_mut() {
        add_callers(&mut placer, service, parties, added);
    }
    service.clone_from(placer.service());
    Ok(services)
}

/// Enters what the service of one `day`, and its neighbours, have been promised so far.
fn enter_so_far(
    placer: &mut Placer,
    service: &Service,
    services: &PlacedByDate,
    day: usize,
    neighbours: &[Neighbour],
) {
    let itself = Neighbour {
        service: day,
        opens: Millis::ZERO,
    };
    for other in neighbours.iter().chain([&itself]) {
        let (_, parties) = &services[other.service];
        for placed in parties {
            enter_shifted(
                placer,
                placed.request.party,
                placed.reservation,
                other.opens,
            );
        }
    }
    // The blocks of a later date count as bookings for nobody.
    let nobody = Party::of(0);
    for later in neighbours.iter().filter(|other| other.opens > Millis::ZERO) {
        for &(setup, span) in service.floor.blocks() {
            let block = Reservation {
                start: span.start,
                length: span.length(),
                setup,
            };
            enter_shifted(placer, nobody, block, later.opens);
        }
    }
}

/// Enters as much as falls after opening.
fn enter_shifted(placer: &mut Placer, party: Party, reservation: Reservation, shift: Millis) {
    let start = (reservation.start + shift).max(Millis::ZERO);
    let end = reservation.span().end + shift;
    if reservation.has_tables() && start < end {
        placer.enter(
            party,
            Reservation {
                start,
                length: end - start,
                ..reservation
            },
        );
    }
}

fn add_callers(
    placer: &mut Placer,
    service: &Service,
    parties: &mut Vec<Placed>,
    added: Vec<Listed>,
) {
    let mut rules = HouseRules::new(service);
    for Placed { request, .. } in parties.iter() {
        if request.is_booked() {
            rules.count(request.time, request.party.size);
        }
    }
    for request in added {
        parties.push(placer.offer(request, &mut rules));
    }
}
