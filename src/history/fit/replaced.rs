//! Which of the floor file's values a fit has replaced.

use serde::Serialize;

use crate::scenario::{Profile, Service};

/// Something that a history can measure. It serialises as its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) enum Measurable {
    #[serde(rename = "parties.share")]
    Shares,
    #[serde(rename = "parties.stay")]
    Stays,
    #[serde(rename = "parties.spend")]
    Spend,
    #[serde(rename = "walk_ins.per_hour")]
    WalkIns,
    #[serde(rename = "walk_ins.patience")]
    Patience,
    #[serde(rename = "walk_ins.night_cv")]
    NightlySpread,
    #[serde(rename = "bookings.per_hour")]
    Requests,
    #[serde(rename = "bookings.no_show")]
    NoShows,
    #[serde(rename = "bookings.late")]
    Lateness,
    #[serde(rename = "service.stay_factor")]
    StaysByTime,
    #[serde(rename = "doubts")]
    Doubts,
}

const SINGLE_VALUES: [(Measurable, &str); 7] = [
    (Measurable::WalkIns, "walk_ins.per_hour"),
    (Measurable::Patience, "walk_ins.patience"),
    (Measurable::NightlySpread, "walk_ins.night_cv"),
    (Measurable::Requests, "bookings.per_hour"),
    (Measurable::NoShows, "bookings.no_show"),
    (Measurable::Lateness, "bookings.late"),
    (Measurable::StaysByTime, "service.stay_factor"),
];

/// What `floor` gave, and `fitted` has otherwise.
pub(super) fn between(floor: &Service, fitted: &Service) -> Vec<Measurable> {
    let rows = floor.party_rows();
    let differs_for_a_size = |differ: fn(&Profile, &Profile) -> bool| {
        let mut sizes = rows.iter().flat_map(|row| row.sizes.clone());
        sizes.any(|size| match (floor.profile(size), fitted.profile(size)) {
            (Some(old), Some(new)) => differ(old, new),
            _ => false,
        })
    };
    let mut replaced = Vec::new();
    if floor.demand.sizes != fitted.demand.sizes
        || floor.demand.later_sizes != fitted.demand.later_sizes
    {
        replaced.push(Measurable::Shares);
    }
    if differs_for_a_size(|old, new| old.stay != new.stay || old.extra_stay != new.extra_stay) {
        replaced.push(Measurable::Stays);
    }
    if differs_for_a_size(|old, new| old.spend != new.spend) {
        replaced.push(Measurable::Spend);
    }
    for (measurable, key) in SINGLE_VALUES {
        let old = floor.get(key);
        if old.is_some() && old != fitted.get(key) {
            replaced.push(measurable);
        }
    }
    replaced
}
