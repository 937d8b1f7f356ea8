//! The tallies of one service, cut up into the sums of each batch.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cohort::Cohort;
use super::level::{ByLevel, Level};
use super::periods::Periods;
use super::queue::{GrowingQueue, Queue};
use super::sums::{Capacity, Sums};
use super::tally::{Batches, Tally};
use crate::scenario::Service;
use crate::stand::Outcome;
use crate::stats::ratio;
use crate::time::Span;

/// The runs of one service. Each method that gives [`Sums`] gives one for each batch.
#[derive(Clone, Copy)]
pub(crate) struct ServiceRuns<'a> {
    pub(crate) batches: &'a Batches,
    pub(crate) service: &'a Service,
    pub(crate) periods: Periods,
}

impl ServiceRuns<'_> {
    /// All parties, and the room from opening to the last arrival.
    pub(super) fn overall(&self) -> Vec<Sums> {
        self.during(0..self.periods.count, 0..self.periods.in_window(), None)
    }

    /// The parties that sat in a section, and its tables.
    pub(super) fn in_section(&self, section: u16) -> Vec<Sums> {
        self.during(
            0..self.periods.count,
            0..self.periods.in_window(),
            Some(section),
        )
    }

    pub(super) fn in_period(&self, period: usize) -> Vec<Sums> {
        self.during(period..period + 1, period..period + 1, None)
    }

    /// The parties of some periods, and the room or a section of it during others.
    fn during(
        &self,
        party_periods: Range<usize>,
        room_periods: Range<usize>,
        section: Option<u16>,
    ) -> Vec<Sums> {
        let window = Span::new(
            self.periods.start(room_periods.start),
            self.periods.start(room_periods.end),
        );
        let capacity = Capacity::of(self.service, window, section);
        let mut batches = Vec::new();
        for whole in self.batches.iter() {
            let tally = whole.part(section);
            let mut sums = Sums {
                runs: whole.runs,
                areas: self.areas(tally, &room_periods),
                capacity: capacity.times(whole.runs).less_shut(
                    self.service,
                    window,
                    section,
                    &whole.shut_runs,
                ),
                ..Sums::default()
            };
            // Nobody arrives in the periods in which the room empties.
            for period in party_periods.clone() {
                if let Some(parties) = tally.by_period.get(period) {
                    sums.parties.add(parties);
                }
                if let Some(orders) = tally.orders.get(period) {
                    sums.orders.add(orders);
                }
            }
            sums.work_out_profit(self.service.money.margin, self.service.wages(window));
            batches.push(sums);
        }
        batches
    }

    /// The area under each level during some periods.
    fn areas(&self, tally: &Tally, periods: &Range<usize>) -> ByLevel<i128> {
        let mut areas = ByLevel::<i128>::default();
        let mut heights = ByLevel::<i128>::default();
        for (period, changes) in tally.changes.iter().enumerate().take(periods.end) {
            if periods.contains(&period) {
                let span = self.periods.span(period);
                for level in Level::ALL {
                    areas[level] += changes[level].area(span, heights[level]);
                }
            }
            for level in Level::ALL {
                heights[level] += changes[level].rise;
            }
        }
        areas
    }

    pub(super) fn of_cohorts(&self, cohorts: &[Cohort]) -> Vec<Sums> {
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
        batches
    }

    /// The cohorts of which anyone arrived or was declined.
    pub(super) fn cohorts_that_asked(&self) -> BTreeSet<Cohort> {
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

    /// The waitlist, if it is still building up at the last arrival.
    pub(super) fn growing_queue(&self) -> Option<GrowingQueue> {
        let window = 0..self.periods.in_window();
        let length = self.periods.start(window.end);
        let mut runs = 0.0;
        let mut at_end = 0.0;
        let mut area = 0.0;
        let mut arrived = 0.0;
        let mut leavers = 0.0;
        for tally in self.batches.iter() {
            runs += tally.runs as f64;
            for changes in tally.changes.iter().take(window.end) {
                at_end += changes[Level::Waiting].rise as f64;
            }
            area += self.areas(tally, &window)[Level::Waiting] as f64;
            for (outcome, count) in Outcome::ALL.into_iter().zip(tally.outcomes) {
                if outcome.arrived() {
                    arrived += count as f64;
                }
                if matches!(outcome, Outcome::GaveUp | Outcome::ListFull) {
                    leavers += count as f64;
                }
            }
        }
        let queue = Queue {
            mean: ratio(area, runs * length.0 as f64)?,
            at_end: at_end / runs,
            arrivals_a_minute: arrived / runs / length.as_minutes(),
            leavers: leavers / runs,
        };
        queue.growing()
    }
}
