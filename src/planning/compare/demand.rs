//! Whether two services draw the same guests.

use crate::floor::Names;
use crate::scenario::{Service, Weighted};

/// The first part of the demand in which two services differ, in words.
pub(super) fn first_difference(a: &Service, b: &Service) -> Option<&'static str> {
    if !same_rates(a, b) {
        Some("arrival rates")
    } else if a.demand.sizes != b.demand.sizes || a.demand.later_sizes != b.demand.later_sizes {
        Some("party sizes")
    } else if !same_stays(a, b) {
        Some("stays")
    } else if !same_wishes(a, b) {
        Some("preferences")
    } else if !same_conduct(a, b) {
        Some("patience, lateness or no-shows")
    } else {
        None
    }
}

fn same_rates(a: &Service, b: &Service) -> bool {
    let a_ends = a.hours.last_arrival;
    let b_ends = b.hours.last_arrival;
    let a_walk_ins = a.walk_ins.per_hour.stretches(a_ends);
    let b_walk_ins = b.walk_ins.per_hour.stretches(b_ends);
    let a_requests = a.bookings.per_hour.stretches(a_ends);
    let b_requests = b.bookings.per_hour.stretches(b_ends);
    a_walk_ins.eq(b_walk_ins)
        && a_requests.eq(b_requests)
        && a.walk_ins.night_cv == b.walk_ins.night_cv
}

fn same_stays(a: &Service, b: &Service) -> bool {
    let stays = |service: &Service| {
        let stay_of = |size| {
            let profile = service.profile(size)?;
            Some((profile.stay.clone(), profile.extra_stay))
        };
        let later = service.demand.later_sizes.iter().map(|mix| &mix.sizes);
        let mixes = later.chain([&service.demand.sizes]);
        mixes
            .map(|sizes| sizes.described(stay_of))
            .collect::<Vec<_>>()
    };
    stays(a) == stays(b) && a.timing.stay_factor == b.timing.stay_factor
}

/// Sections and kinds are compared by name, since two floors may number them differently.
fn same_wishes(a: &Service, b: &Service) -> bool {
    let by_name = |wishes: &Weighted<Option<u16>>, names: &Names| {
        wishes.described(|wish| names.word(wish).to_lowercase())
    };
    let sections = |own: &Service| by_name(&own.demand.sections, &own.floor.sections);
    let kinds = |own: &Service| by_name(&own.demand.kinds, &own.floor.kinds);
    sections(a) == sections(b) && kinds(a) == kinds(b)
}

fn same_conduct(a: &Service, b: &Service) -> bool {
    a.walk_ins.patience == b.walk_ins.patience
        && a.bookings.patience == b.bookings.patience
        && a.bookings.late == b.bookings.late
        && a.bookings.no_show == b.bookings.no_show
}
