//! Whom a new floor must still be able to seat, whatever it would earn by turning them away.

use std::collections::BTreeMap;

use crate::floor::{Classes, Floor, Party, Wish};
use crate::scenario::{Scenario, Service};

/// A size is common if it is at least this share of a service's parties.
const COMMON: f64 = 1.0 / 50.0;

/// What one service of today's offers a size of party.
struct Need {
    /// Its position among the services.
    service: usize,
    size: u16,
    /// A size that is common keeps a table of its own, if it has one.
    one_table: bool,
    /// Whether it can be seated at all, as a walk-in and as a booking.
    seatable: [bool; 2],
}

pub(super) struct Needs(Vec<Need>);

impl Needs {
    pub(super) fn of(today: &Scenario) -> Self {
        let mut needs = Vec::new();
        for (position, service) in today.services().iter().enumerate() {
            for (size, share) in shares_by_size(service) {
                needs.push(Need {
                    service: position,
                    size,
                    one_table: share >= COMMON && has_one_table(&service.floor, size),
                    seatable: seatable(&service.floor, size),
                });
            }
        }
        Self(needs)
    }

    pub(super) fn are_met_by(&self, scenario: &Scenario) -> bool {
        self.0.iter().all(|need| {
            let floor = &scenario.services()[need.service].floor;
            // Only a party with no table of its own can have lost the join or combination that seated it.
            if has_one_table_to_book(floor, need.size) {
                return true;
            }
            let mut both = need.seatable.into_iter().zip(seatable(floor, need.size));
            (!need.one_table || has_one_table(floor, need.size))
                && both.all(|(before, after)| after || !before)
        })
    }
}

/// Of the parties that come or ask in a service.
fn shares_by_size(service: &Service) -> BTreeMap<u16, f64> {
    let demand = &service.demand;
    let until = |end| service.walk_ins.per_hour.total(end) + service.bookings.per_hour.total(end);
    let last_arrival = service.hours.last_arrival;
    let later = demand.later_sizes.iter();
    let mixes = std::iter::once(&demand.sizes).chain(later.clone().map(|mix| &mix.sizes));
    let ends = later.map(|mix| mix.start.min(last_arrival));
    let mut shares = BTreeMap::new();
    let mut so_far = 0.0;
    for (sizes, end) in mixes.zip(ends.chain([last_arrival])) {
        let parties = until(end) - so_far;
        so_far += parties;
        for &size in sizes.options().iter().filter(|_| parties > 0.0) {
            let share = sizes.share_of(|&other| other == size);
            *shares.entry(size).or_default() += share * parties / service.expected_parties();
        }
    }
    shares
}

/// Whether each open table that takes the party alone is kept for walk-ins.
fn tables_for(floor: &Floor, size: u16) -> impl Iterator<Item = bool> {
    let tables = floor.tables.iter().filter(move |table| {
        let most = table.seats.min(table.max_party.unwrap_or(u16::MAX));
        !table.is_closed && !table.is_seat() && (table.min_party..=most).contains(&size)
    });
    tables.map(|table| table.walk_ins_only)
}

fn has_one_table(floor: &Floor, size: u16) -> bool {
    tables_for(floor, size).next().is_some()
}

fn has_one_table_to_book(floor: &Floor, size: u16) -> bool {
    tables_for(floor, size).any(|is_for_walk_ins| !is_for_walk_ins)
}

fn seatable(floor: &Floor, size: u16) -> [bool; 2] {
    let wish = Wish::default();
    let mut classes = Classes::default();
    [false, true].map(|is_booked| {
        let class = classes.id(floor, &Party { size, wish }, is_booked);
        classes[class].is_seatable()
    })
}
