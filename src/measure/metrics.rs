//! An estimate for each metric.

use std::ops::Index;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::metric::{Extent, Metric};
use crate::scenario::Service;
use crate::stats::Estimate;

/// An estimate for each metric: `metrics[Metric::WaitMean]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Metrics {
    /// In the order of the variants of [`Metric`].
    estimates: [Estimate; Metric::ALL.len()],
    terms: Terms,
}

/// What a reader must know to read some figures.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Terms {
    pub(super) extent: Extent,
    pub(super) is_of_a_week: bool,
    pub(super) currency: Option<Arc<str>>,
}

impl Metrics {
    pub(super) fn new(terms: Terms, estimate: impl Fn(Metric) -> Estimate) -> Self {
        Self {
            estimates: std::array::from_fn(|position| estimate(Metric::ALL[position])),
            terms,
        }
    }

    /// A metric's figure, or 0 where it is undefined.
    pub(crate) fn or_zero(&self, metric: Metric) -> f64 {
        self[metric].value.unwrap_or(0.0)
    }

    /// Other figures on the same terms.
    pub(crate) fn with_each(&self, estimate: impl Fn(Metric) -> Estimate) -> Self {
        Self::new(self.terms.clone(), estimate)
    }

    /// These figures minus themselves.
    pub(crate) fn unchanged(&self) -> Self {
        Self::new(self.terms.clone(), |metric| {
            let zero = self[metric].value.and(Some(0.0));
            Estimate {
                value: zero,
                low: zero,
                high: zero,
            }
        })
    }

    /// Whether anyone spends, or would have.
    pub(crate) fn has_spend(&self) -> bool {
        self.or_zero(Metric::Revenue) + self.or_zero(Metric::LostRevenue) > 0.0
    }

    /// Whether any booked party came or any request was declined.
    pub(crate) fn has_bookings(&self) -> bool {
        self[Metric::LateShare].value.is_some() || self.or_zero(Metric::Declined) > 0.0
    }

    /// Whether profit is anything but revenue.
    pub(crate) fn has_costs(&self) -> bool {
        const CENT: f64 = 0.01;
        (self.or_zero(Metric::Revenue) - self.or_zero(Metric::Profit)).abs() >= CENT
    }

    /// Whether counts and money are those of a week, and not of one service.
    pub(crate) fn is_of_a_week(&self) -> bool {
        self.terms.is_of_a_week
    }

    pub(crate) fn currency(&self) -> Option<&str> {
        self.terms.currency.as_deref()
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
            .filter(|&metric| metric.applies_to(self.terms.extent))
            .map(|metric| (metric.name(), self[metric]))
            .collect();
        serializer.collect_map(entries)
    }
}

impl Terms {
    pub(super) fn of(service: &Service, extent: Extent, is_of_a_week: bool) -> Self {
        Self {
            extent,
            is_of_a_week,
            currency: service.money.currency.clone(),
        }
    }
}
