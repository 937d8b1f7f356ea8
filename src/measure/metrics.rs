//! An estimate for each metric.

use std::ops::Index;

use serde::{Serialize, Serializer};

use super::metric::Metric;
use crate::stats::Estimate;

/// An estimate for each metric: `metrics[Metric::WaitMean]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Metrics {
    /// In the order of the variants of [`Metric`].
    estimates: [Estimate; Metric::ALL.len()],
    extent: Extent,
}

/// What some figures are of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    /// The room and all its parties, for the whole service or a part of it.
    Room,
    /// Some of the parties, such as those of one size. The metrics of the room do not apply.
    SomeParties,
}

impl Metrics {
    pub(super) fn new(extent: Extent, estimate: impl Fn(Metric) -> Estimate) -> Self {
        Self {
            estimates: std::array::from_fn(|position| estimate(Metric::ALL[position])),
            extent,
        }
    }

    /// A metric's figure, or 0 where it is undefined.
    pub(crate) fn or_zero(&self, metric: Metric) -> f64 {
        self[metric].value.unwrap_or(0.0)
    }

    /// Whether anyone spends, or would have.
    pub(crate) fn has_spend(&self) -> bool {
        self.or_zero(Metric::Revenue) + self.or_zero(Metric::LostRevenue) > 0.0
    }

    /// Whether any booked party came or any request was declined.
    pub(crate) fn has_bookings(&self) -> bool {
        self[Metric::LateShare].value.is_some() || self.or_zero(Metric::Declined) > 0.0
    }

    fn applies(&self, metric: Metric) -> bool {
        self.extent == Extent::Room || !metric.needs_room()
    }
}

impl Index<Metric> for Metrics {
    type Output = Estimate;

    fn index(&self, metric: Metric) -> &Estimate {
        &self.estimates[metric as usize]
    }
}

impl Serialize for Metrics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Collected first, because some formats must know a map's length before its entries.
        let entries: Vec<_> = Metric::all()
            .filter(|&metric| self.applies(metric))
            .map(|metric| (metric.name(), self[metric]))
            .collect();
        serializer.collect_map(entries)
    }
}
