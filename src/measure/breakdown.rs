//! The tallies of one scenario cut up by size, source and time.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cohort::{Cohort, SOURCES};
use super::level::{ByLevel, Level};
use super::metrics::Extent;
use super::periods::Periods;
use super::queue::{GrowingQueue, Queue};
use super::quotes::quote_card;
use super::slice::Slice;
use super::summary::{PeriodFigures, Risk, SourceFigures, Summary};
use super::sums::{Capacity, Sums, ratio};
use super::tally::{Batches, Tally};
use crate::engine::Outcome;
use crate::floor::Floor;
use crate::guests::SourceKind;
use crate::stats::{Estimate, Sample};
use crate::time::Span;

/// With no more guests than this on average, the room counts as empty.
const EMPTY_ROOM_GUESTS: f64 = 0.5;

/// Cuts the tallies of one scenario into slices.
pub(crate) struct Breakdown<'a> {
    pub(crate) batches: &'a Batches,
    pub(crate) floor: &'a Floor,
    pub(crate) periods: Periods,
}

impl Breakdown<'_> {
    /// All parties, and the room from opening to the last arrival.
    pub(crate) fn overall(&self) -> Slice {
        self.during(0..self.periods.count, 0..self.periods.in_window())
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

    pub(crate) fn summary(&self) -> Summary {
        let total = self.batches.total();
        let by_size = self
            .sizes()
            .into_iter()
            .map(|size| (size, self.of_size(size).metrics()));
        let by_source = SOURCES
            .into_iter()
            .filter_map(|source| self.source_figures(source));
        let by_time = (0..self.periods.count).map(|period| self.period_figures(period));
        let emptying = (self.periods.count..self.periods.last)
            .map(|period| self.period_figures(period))
            .take_while(|figures| figures.guests > EMPTY_ROOM_GUESTS);
        Summary {
            metrics: self.overall().metrics(),
            outcomes: Outcome::ALL.map(|outcome| self.per_run(outcome, &total)),
            by_size: by_size.collect(),
            by_source: by_source.collect(),
            by_time: by_time.collect(),
            emptying: emptying.collect(),
            quotes: quote_card(&total.quotes, self.periods.quote_width()),
            growing_queue: self.growing_queue(),
            risks: total.fates.iter().map(Risk::of).collect(),
        }
    }

    /// The waitlist, if it is still building up at the last arrival.
    pub(crate) fn growing_queue(&self) -> Option<GrowingQueue> {
        let total = self.batches.total();
        let window = 0..self.periods.in_window();
        let runs = total.runs as f64;
        let length = self.periods.start(window.end);
        let changes = total.changes.iter().take(window.end);
        let rise: i128 = changes.map(|changes| changes[Level::Waiting].rise).sum();
        let area = self.areas(&total, &window)[Level::Waiting];
        let per_run = |outcome: Outcome| total.outcomes[outcome as usize] as f64 / runs;
        let arrived: f64 = Outcome::ALL
            .into_iter()
            .filter(|outcome| outcome.arrived())
            .map(per_run)
            .sum();
        let queue = Queue {
            at_end: rise as f64 / runs,
            mean: ratio(area as f64, runs * length.0 as f64)?,
            arrivals_a_minute: arrived / length.as_minutes(),
            leavers: per_run(Outcome::GaveUp) + per_run(Outcome::ListFull),
        };
        queue.growing()
    }

    /// The parties of some periods, and the room during others.
    fn during(&self, party_periods: Range<usize>, room_periods: Range<usize>) -> Slice {
        let window = Span::new(
            self.periods.start(room_periods.start),
            self.periods.start(room_periods.end),
        );
        let capacity = Capacity::of(self.floor, window);
        let mut batches = Vec::new();
        for tally in self.batches.iter() {
            let mut sums = Sums {
                runs: tally.runs,
                areas: self.areas(tally, &room_periods),
                capacity: capacity.times(tally.runs),
                ..Sums::default()
            };
            // Nobody arrives in the periods in which the room empties.
            let arrivals = tally.by_period.get(party_periods.clone());
            for parties in arrivals.unwrap_or_default() {
                sums.parties.add(parties);
            }
            batches.push(sums);
        }
        Slice::new(&batches, Extent::Room)
    }

    /// The area under each level during some periods.
    fn areas(&self, tally: &Tally, periods: &Range<usize>) -> ByLevel<i128> {
        let mut areas = ByLevel::<i128>::default();
        let mut heights = ByLevel::<i128>::default();
        for (period, changes) in tally.changes.iter().enumerate().take(periods.end) {
            let span = self.periods.span(period);
            for level in Level::ALL {
                if periods.contains(&period) {
                    areas[level] += changes[level].area(span, heights[level]);
                }
                heights[level] += changes[level].rise;
            }
        }
        areas
    }

    fn of_cohorts(&self, cohorts: &[Cohort]) -> Slice {
        let mut batches = Vec::new();
        for tally in self.batches.iter() {
            let mut sums = Sums {
                runs: tally.runs,
                ..Sums::default()
            };
            for cohort in cohorts {
                if let Some(parties) = tally.by_cohort.get(cohort.position()) {
                    sums.parties.add(parties);
                }
            }
            batches.push(sums);
        }
        Slice::new(&batches, Extent::SomeParties)
    }

    /// The cohorts of which anyone arrived or was declined.
    fn cohorts_that_asked(&self) -> BTreeSet<Cohort> {
        let mut cohorts = BTreeSet::new();
        for tally in self.batches.iter() {
            for (cohort, parties) in Cohort::all().zip(&tally.by_cohort) {
                if parties.seated + parties.lost + parties.declined > 0 {
                    cohorts.insert(cohort);
                }
            }
        }
        cohorts
    }

    /// How many parties of a run have this outcome.
    fn per_run(&self, outcome: Outcome, total: &Tally) -> Estimate {
        let count = |tally: &Tally| tally.outcomes[outcome as usize];
        let mean = |count: u64, runs: u64| ratio(count as f64, runs as f64);
        let without = |batch: &Tally| mean(count(total) - count(batch), total.runs - batch.runs);
        let sample = Sample {
            whole: mean(count(total), total.runs),
            leaving_out: self.batches.iter().map(without).collect(),
        };
        sample.estimate().within(0.0, f64::MAX)
    }

    /// There are none if nobody from this source came or was declined.
    fn source_figures(&self, source: SourceKind) -> Option<SourceFigures> {
        let cohorts: Vec<Cohort> = self
            .cohorts_that_asked()
            .into_iter()
            .filter(|cohort| cohort.source() == source)
            .collect();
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

    fn period_figures(&self, period: usize) -> PeriodFigures {
        let span = self.periods.span(period);
        let slice = self.during(period..period + 1, period..period + 1);
        let time = slice.whole.runs.max(1) as f64 * (span.end - span.start).0 as f64;
        PeriodFigures {
            span,
            metrics: slice.metrics(),
            waiting: slice.whole.area(Level::Waiting) / time,
            guests: slice.whole.area(Level::Guests) / time,
        }
    }
}
