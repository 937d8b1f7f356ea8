//! Which of the floor file's values a fit has replaced.

use serde::Serialize;

use crate::scenario::{Profile, Service};

/// Something that a history can measure. It serialises as its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(super) struct Measurable {
    key: &'static str,
    #[serde(skip)]
    pub(super) words: &'static str,
}

const fn measurable(key: &'static str, words: &'static str) -> Measurable {
    Measurable { key, words }
}

const SHARES: Measurable = measurable("parties.share", "mix of party sizes");
const STAYS: Measurable = measurable("parties.stay", "stays");
const SPEND: Measurable = measurable("parties.spend", "spend");
pub(super) const DOUBTS: Measurable = measurable("doubts", "doubts");

/// In the order in which they are told.
const VALUES: [Measurable; 10] = [
    SHARES,
    STAYS,
    SPEND,
    measurable("walk_ins.per_hour", "walk-in rates"),
    measurable("walk_ins.patience", "walk-ins' patience"),
    measurable("walk_ins.night_cv", "variation between nights"),
    measurable("bookings.per_hour", "booking rates"),
    measurable("bookings.no_show", "no-shows"),
    measurable("bookings.late", "lateness"),
    measurable("service.stay_factor", "stays by time of day"),
];

/// `shifts` has each as the floor file gave it, and as it was fitted.
pub(super) fn among(shifts: &[(&Service, &Service)], drops_spend: bool) -> Vec<Measurable> {
    let is_replaced = |&value: &Measurable| {
        let mut shifts = shifts.iter();
        (value == SPEND && drops_spend)
            || shifts.any(|(floor, fitted)| differs(value, floor, fitted))
    };
    VALUES.into_iter().filter(is_replaced).collect()
}

/// Whether `floor` gave it, and `fitted` has it otherwise.
fn differs(value: Measurable, floor: &Service, fitted: &Service) -> bool {
    let for_a_size = |differ: fn(&Profile, &Profile) -> bool| {
        let mut sizes = floor.party_rows().into_iter().flat_map(|row| row.sizes);
        sizes.any(|size| match (floor.profile(size), fitted.profile(size)) {
            (Some(old), Some(new)) => differ(old, new),
            _ => false,
        })
    };
    match value {
        SHARES => {
            floor.demand.sizes != fitted.demand.sizes
                || floor.demand.later_sizes != fitted.demand.later_sizes
        }
        STAYS => for_a_size(|old, new| old.stay != new.stay || old.extra_stay != new.extra_stay),
        SPEND => for_a_size(|old, new| old.spend != new.spend),
        Measurable { key, .. } => floor.get(key).is_some() && floor.get(key) != fitted.get(key),
    }
}
