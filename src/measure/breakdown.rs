//! The figures of one scenario, which is a service or a week of them, by size, source, section and time.

use std::collections::BTreeSet;

use super::cohort::{Cohort, SOURCES};
use super::level::Level;
use super::metric::Extent;
use super::metrics::Terms;
use super::queue::GrowingQueue;
use super::quotes::quote_card;
use super::service::ServiceRuns;
use super::slice::Slice;
use super::summary::{PeriodFigures, Risk, Summary};
use super::sums::Sums;
use super::totalled::{Totalled, add_shift};
use super::weights::Weights;

/// With no more guests than this on average, the room counts as empty.
const EMPTY_ROOM_GUESTS: f64 = 0.5;

/// Cuts the tallies of one scenario into slices. Those of a week are its services' added up by weight.
pub(crate) struct Breakdown<'a> {
    /// There is at least one, and all are of the same runs.
    services: Vec<ServiceRuns<'a>>,
    /// `None` for a single service.
    weights: Option<Weights>,
}

impl<'a> Breakdown<'a> {
    pub(crate) fn of_service(service: ServiceRuns<'a>) -> Self {
        Self {
            services: vec![service],
            weights: None,
        }
    }

    /// There is a weight for each shift.
    pub(crate) fn of_week(shifts: Vec<ServiceRuns<'a>>, weights: Weights) -> Self {
        Self {
            services: shifts,
            weights: Some(weights),
        }
    }

    /// All parties, and the room from opening to the last arrival.
    pub(crate) fn overall(&self) -> Slice {
        self.slice(Extent::Room, ServiceRuns::overall)
    }

    /// All parties, with none of the figures that are of the room.
    pub(crate) fn of_all_parties(&self) -> Slice {
        self.slice(Extent::SomeParties, ServiceRuns::overall)
    }

    /// The sizes that arrived or were declined, in order.
    pub(crate) fn sizes(&self) -> Vec<u16> {
        let cohorts = self.cohorts_that_asked();
        let mut sizes: Vec<u16> = cohorts.into_iter().map(Cohort::size).collect();
        sizes.dedup();
        sizes
    }

    pub(crate) fn of_size(&self, size: u16) -> Slice {
        self.of_cohorts(&SOURCES.map(|source| Cohort::new(size, source)))
    }

    /// The longest waitlist that is still building up at the last arrival of a service.
    pub(crate) fn growing_queue(&self) -> Option<GrowingQueue> {
        let queues = self.services.iter().filter_map(ServiceRuns::growing_queue);
        queues.max_by(|a, b| a.parties.total_cmp(&b.parties))
    }

    /// A week has no figures by time, and no quotes: its shifts have their own.
    pub(crate) fn summary(&self) -> Summary {
        let mut totalled = Totalled::new(self.services[0].service, self.weights.as_ref());
        for service in &self.services {
            totalled.add(service);
        }
        let mut summary = totalled.summary();
        if self.weights.is_none() {
            self.add_times(&mut summary);
        }
        summary
    }

    fn add_times(&self, summary: &mut Summary) {
        let ServiceRuns {
            batches, periods, ..
        } = self.services[0];
        let total = batches.total();
        let figures = |period| self.period_figures(period);
        summary.by_time = (0..periods.count).map(figures).collect();
        summary.emptying = (periods.count..periods.last)
            .map(figures)
            .take_while(|figures| figures.guests > EMPTY_ROOM_GUESTS)
            .collect();
        summary.quotes = quote_card(&total.quotes, periods.quote_width());
        summary.risks = total.fates.iter().map(Risk::of).collect();
    }

    /// `cut` gives the sums of each batch of a service.
    fn slice(&self, extent: Extent, cut: impl Fn(&ServiceRuns<'a>) -> Vec<Sums>) -> Slice {
        let mut batches = Vec::new();
        for (position, service) in self.services.iter().enumerate() {
            add_shift(&mut batches, cut(service), self.weights.as_ref(), position);
        }
        Slice::new(
            &batches,
            Terms::of(self.services[0].service, extent, self.weights.is_some()),
        )
    }

    fn cohorts_that_asked(&self) -> BTreeSet<Cohort> {
        let services = self.services.iter();
        services.flat_map(ServiceRuns::cohorts_that_asked).collect()
    }

    fn of_cohorts(&self, cohorts: &[Cohort]) -> Slice {
        self.slice(Extent::SomeParties, |service| service.of_cohorts(cohorts))
    }

    fn period_figures(&self, period: usize) -> PeriodFigures {
        let span = self.services[0].periods.span(period);
        let slice = self.slice(Extent::Room, |service| service.in_period(period));
        let time = slice.whole.runs.max(1) as f64 * span.length().0 as f64;
        PeriodFigures {
            span,
            metrics: slice.metrics(),
            waiting: slice.whole.area(Level::Waiting) / time,
            guests: slice.whole.area(Level::Guests) / time,
        }
    }
}
