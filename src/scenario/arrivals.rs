//! The arrival curve, as callers see it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Scenario;
use crate::time::Millis;

const HALF_HOUR: Millis = Millis::minutes(30);

/// A stretch of a service in which parties come at a steady rate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Arrivals {
    /// When it begins, as a key of `per_hour` would have it.
    pub from: String,
    /// How long it lasts.
    pub minutes: f64,
    /// In parties an hour.
    pub walk_ins: f64,
    /// The requests to book for these times, in parties an hour.
    pub requests: f64,
}

impl Scenario {
    /// The rates from opening to the last arrival, cut wherever one changes and, in a service of up to a day, at every
    /// half hour. Each [shift](Self::shift) has its own.
    pub fn arrivals(&self) -> Vec<Arrivals> {
        let service = self.first_service();
        let hours = service.hours;
        let walk_ins = &service.walk_ins.per_hour;
        let requests = &service.bookings.per_hour;
        let mut cuts = BTreeSet::from([Millis::ZERO, hours.last_arrival]);
        cuts.extend(walk_ins.starts().chain(requests.starts()));
        if hours.last_arrival <= Millis::DAY {
            cuts.extend(
                (0..hours.last_arrival.0)
                    .step_by(HALF_HOUR.0 as usize)
                    .map(Millis),
            );
        }
        let cuts: Vec<Millis> = cuts.range(..=hours.last_arrival).copied().collect();
        let stretch = |ends: &[Millis]| Arrivals {
            from: hours.exact_clock(ends[0]),
            minutes: (ends[1] - ends[0]).as_minutes(),
            walk_ins: walk_ins.at(ends[0]),
            requests: requests.at(ends[0]),
        };
        cuts.windows(2).map(stretch).collect()
    }
}
