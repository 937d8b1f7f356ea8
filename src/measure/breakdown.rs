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
use super::summary::{PeriodFigures, Risk, SectionFigures, SourceFigures, Summary};
use super::sums::{Sums, ratio};
use super::tally::Tally;
use super::weights::Weights;
use crate::engine::Cause;
use crate::guests::SourceKind;
use crate::stand::Outcome;
use crate::stats::{Estimate, Sample};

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
        let by_size = self
            .sizes()
            .into_iter()
            .map(|size| (size, self.of_size(size).metrics()));
        let by_source = SOURCES
            .into_iter()
            .filter_map(|source| self.source_figures(source));
        let mut summary = Summary {
            metrics: self.overall().metrics(),
            outcomes: Outcome::ALL.map(|outcome| self.per_run(outcome)),
            by_size: by_size.collect(),
            by_source: by_source.collect(),
            by_section: self.section_figures(),
            wait_causes: Cause::ALL.map(|cause| self.share_of_waiting(cause)),
            growing_queue: self.growing_queue(),
            by_time: Vec::new(),
            emptying: Vec::new(),
            quotes: Vec::new(),
            risks: Vec::new(),
        };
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
        let terms = Terms {
            extent,
            is_of_a_week: self.weights.is_some(),
            currency: self.services[0].service.money.currency.clone(),
        };
        let Some(weights) = &self.weights else {
            return Slice::new(&cut(&self.services[0]), terms);
        };
        let mut weeks: Vec<Sums> = Vec::new();
        for (service, &weight) in self.services.iter().zip(&weights.parts) {
            let batches = cut(service);
            weeks.resize(batches.len(), Sums::default());
            for (week, sums) in weeks.iter_mut().zip(batches) {
                // A run is one week, however many services are added into it.
                let runs = sums.runs * weights.whole;
                week.add(&sums.times(weight));
                week.runs = runs;
            }
        }
        Slice::new(&weeks, terms)
    }

    /// The ratio of two amounts that each tally has, over the whole week if it is one.
    fn ratio_of(&self, part: impl Fn(&Tally) -> f64, whole: impl Fn(&Tally) -> f64) -> Sample {
        let parts = self.by_batch(part);
        let wholes = self.by_batch(whole);
        let all_parts: f64 = parts.iter().sum();
        let all_wholes: f64 = wholes.iter().sum();
        let without = |(part, whole): (&f64, &f64)| ratio(all_parts - part, all_wholes - whole);
        Sample {
            whole: ratio(all_parts, all_wholes),
            leaving_out: parts.iter().zip(&wholes).map(without).collect(),
        }
    }

    /// An amount of each batch, added up over the services by their weights.
    fn by_batch(&self, amount: impl Fn(&Tally) -> f64) -> Vec<f64> {
        let mut totals = vec![0.0; self.services[0].batches.iter().count()];
        for (position, service) in self.services.iter().enumerate() {
            let weight = self.weight(position);
            for (total, tally) in totals.iter_mut().zip(service.batches.iter()) {
                *total += weight * amount(tally);
            }
        }
        totals
    }

    /// In services a run.
    fn weight(&self, service: usize) -> f64 {
        let weights = self.weights.as_ref();
        weights.map_or(1.0, |weights| weights.of(service))
    }

    /// How many parties of a run have this outcome.
    fn per_run(&self, outcome: Outcome) -> Estimate {
        let services: f64 = (0..self.services.len())
            .map(|service| self.weight(service))
            .sum();
        let count = |tally: &Tally| tally.outcomes[outcome as usize] as f64;
        let sample = self.ratio_of(count, |tally| tally.runs as f64 / services);
        sample.estimate().within(0.0, f64::MAX)
    }

    fn share_of_waiting(&self, cause: Cause) -> Estimate {
        let waiting = |tally: &Tally| tally.waiting as f64;
        let sample = self.ratio_of(|tally| tally.waiting_for(cause) as f64, waiting);
        sample.estimate().within(0.0, 1.0)
    }

    fn cohorts_that_asked(&self) -> BTreeSet<Cohort> {
        let services = self.services.iter();
        services.flat_map(ServiceRuns::cohorts_that_asked).collect()
    }

    fn of_cohorts(&self, cohorts: &[Cohort]) -> Slice {
        self.slice(Extent::SomeParties, |service| service.of_cohorts(cohorts))
    }

    /// There are none if nobody from this source came or was declined.
    fn source_figures(&self, source: SourceKind) -> Option<SourceFigures> {
        let mut cohorts = Vec::from_iter(self.cohorts_that_asked());
        cohorts.retain(|cohort| cohort.source() == source);
        if cohorts.is_empty() {
            return None;
        }
        let slice = self.of_cohorts(&cohorts);
        Some(SourceFigures {
            source,
            metrics: slice.metrics(),
            waits: slice.whole.parties.waits,
        })
    }

    /// All services have the same tables.
    fn section_figures(&self) -> Vec<SectionFigures> {
        let floor = &self.services[0].service.floor;
        let sections: BTreeSet<u16> = floor.tables.iter().map(|table| table.section).collect();
        let figures = |section: u16| SectionFigures {
            name: floor.sections.word(Some(section)).to_owned(),
            metrics: self
                .slice(Extent::Section, |service| service.in_section(section))
                .metrics(),
        };
        sections.into_iter().map(figures).collect()
    }

    fn period_figures(&self, period: usize) -> PeriodFigures {
        let span = self.services[0].periods.span(period);
        let slice = self.slice(Extent::Room, |service| service.in_period(period));
        let time = slice.whole.runs.max(1) as f64 * (span.end - span.start).0 as f64;
        PeriodFigures {
            span,
            metrics: slice.metrics(),
            waiting: slice.whole.area(Level::Waiting) / time,
            guests: slice.whole.area(Level::Guests) / time,
        }
    }
}
