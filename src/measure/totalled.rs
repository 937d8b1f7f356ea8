//! The sums of whole services, by size, source and section, added up by weight.
//!
//! A service's tallies are large, and can be dropped as soon as it has been added.

use std::collections::{BTreeMap, BTreeSet};

use super::cohort::{Cohort, SOURCES};
use super::metric::Extent;
use super::metrics::Terms;
use super::queue::GrowingQueue;
use super::service::ServiceRuns;
use super::slice::Slice;
use super::summary::{SectionFigures, SourceFigures, Summary};
use super::sums::Sums;
use super::weights::Weights;
use crate::engine::Cause;
use crate::guests::SourceKind;
use crate::scenario::Service;
use crate::stand::Outcome;
use crate::stats::{Sample, grown_to, ratio};

/// What each batch counts of the parties, in services a run.
#[derive(Clone, Default)]
struct Counts {
    runs: f64,
    outcomes: [f64; Outcome::ALL.len()],
    waiting: f64,
    waiting_for: [f64; Cause::ALL.len()],
}

/// One service, or the shifts of a week. Each list has an entry for each batch.
pub(crate) struct Totalled<'a> {
    /// Any of them. All have the same tables and currency.
    service: &'a Service,
    /// `None` for a single service.
    weights: Option<&'a Weights>,
    added: usize,
    overall: Vec<Sums>,
    by_cohort: BTreeMap<Cohort, Vec<Sums>>,
    by_section: BTreeMap<u16, Vec<Sums>>,
    counts: Vec<Counts>,
    /// The longest waitlist that is still building up at the last arrival of a service.
    growing_queue: Option<GrowingQueue>,
}

impl<'a> Totalled<'a> {
    pub(crate) fn new(service: &'a Service, weights: Option<&'a Weights>) -> Self {
        let sections = service
            .floor
            .tables
            .iter()
            .map(|table| (table.section, Vec::new()));
        Self {
            service,
            weights,
            added: 0,
            overall: Vec::new(),
            by_cohort: BTreeMap::new(),
            by_section: sections.collect(),
            counts: Vec::new(),
            growing_queue: None,
        }
    }

    /// Shifts come in the order of their weights, and all are of the same runs.
    pub(crate) fn add(&mut self, runs: &ServiceRuns<'_>) {
        let (weights, position) = (self.weights, self.added);
        self.added += 1;
        add_shift(&mut self.overall, runs.overall(), weights, position);
        for cohort in runs.cohorts_that_asked() {
            add_shift(
                self.by_cohort.entry(cohort).or_default(),
                runs.of_cohorts(&[cohort]),
                weights,
                position,
            );
        }
        for (&section, sums) in &mut self.by_section {
            add_shift(sums, runs.in_section(section), weights, position);
        }
        let weight = weights.map_or(1.0, |weights| weights.of(position));
        for (batch, tally) in runs.batches.iter().enumerate() {
            let counts = grown_to(&mut self.counts, batch);
            counts.runs = tally.runs as f64;
            for (total, count) in counts.outcomes.iter_mut().zip(tally.outcomes) {
                *total += weight * count as f64;
            }
            counts.waiting += weight * tally.waiting as f64;
            for (total, cause) in counts.waiting_for.iter_mut().zip(Cause::ALL) {
                *total += weight * tally.waiting_for(cause) as f64;
            }
        }
        let queues = self
            .growing_queue
            .take()
            .into_iter()
            .chain(runs.growing_queue());
        self.growing_queue = queues.max_by(|a, b| a.parties.total_cmp(&b.parties));
    }

    /// It has no figures by time, and no quotes.
    pub(crate) fn summary(self) -> Summary {
        let sizes = BTreeSet::from_iter(self.by_cohort.keys().map(|cohort| cohort.size()));
        let of_size = |size| {
            (
                size,
                self.of_cohorts(|cohort| cohort.size() == size).metrics(),
            )
        };
        let of_section = |(&section, sums): (&u16, &Vec<Sums>)| SectionFigures {
            name: self.service.floor.sections.word(Some(section)).to_owned(),
            metrics: self.slice(sums, Extent::Section).metrics(),
        };
        let per_run = |outcome: Outcome| {
            let sample = self.ratio_of(
                |counts| counts.outcomes[outcome as usize],
                |counts| counts.runs,
            );
            sample.estimate().within(0.0, f64::MAX)
        };
        let share_of_waiting = |cause: Cause| {
            let sample = self.ratio_of(
                |counts| counts.waiting_for[cause as usize],
                |counts| counts.waiting,
            );
            sample.estimate().within(0.0, 1.0)
        };
        Summary {
            metrics: self.slice(&self.overall, Extent::Room).metrics(),
            outcomes: Outcome::ALL.map(per_run),
            by_size: sizes.into_iter().map(of_size).collect(),
            by_source: SOURCES
                .into_iter()
                .filter_map(|source| self.of_source(source))
                .collect(),
            by_section: self.by_section.iter().map(of_section).collect(),
            wait_causes: Cause::ALL.map(share_of_waiting),
            growing_queue: self.growing_queue,
            by_time: Vec::new(),
            emptying: Vec::new(),
            quotes: Vec::new(),
            risks: Vec::new(),
        }
    }

    fn slice(&self, batches: &[Sums], extent: Extent) -> Slice {
        Slice::new(
            batches,
            Terms::of(self.service, extent, self.weights.is_some()),
        )
    }

    fn of_cohorts(&self, is_meant: impl Fn(Cohort) -> bool) -> Slice {
        let empty = |all: &Sums| Sums {
            runs: all.runs,
            ..Sums::default()
        };
        let mut batches = Vec::from_iter(self.overall.iter().map(empty));
        for (_, sums) in self
            .by_cohort
            .iter()
            .filter(|(cohort, _)| is_meant(**cohort))
        {
            for (batch, more) in batches.iter_mut().zip(sums) {
                batch.parties.add(&more.parties);
            }
        }
        self.slice(&batches, Extent::SomeParties)
    }

    /// There are none if nobody from this source came or was declined.
    fn of_source(&self, source: SourceKind) -> Option<SourceFigures> {
        self.by_cohort
            .keys()
            .find(|cohort| cohort.source() == source)?;
        let slice = self.of_cohorts(|cohort| cohort.source() == source);
        Some(SourceFigures {
            source,
            metrics: slice.metrics(),
            waits: slice.whole.parties.waits,
        })
    }

    fn ratio_of(&self, part: impl Fn(&Counts) -> f64, whole: impl Fn(&Counts) -> f64) -> Sample {
        let all_parts: f64 = self.counts.iter().map(&part).sum();
        let all_wholes: f64 = self.counts.iter().map(&whole).sum();
        let without = |batch| ratio(all_parts - part(batch), all_wholes - whole(batch));
        Sample {
            whole: ratio(all_parts, all_wholes),
            leaving_out: self.counts.iter().map(without).collect(),
        }
    }
}

/// Adds the `batches` of the shift at `position` to those of its week. With no `weights` it is the only service.
pub(super) fn add_shift(
    weeks: &mut Vec<Sums>,
    batches: Vec<Sums>,
    weights: Option<&Weights>,
    position: usize,
) {
    let Some(weights) = weights else {
        *weeks = batches;
        return;
    };
    weeks.resize(batches.len(), Sums::default());
    for (week, sums) in weeks.iter_mut().zip(batches) {
        // A run is one week, however many services are added into it.
        let runs = sums.runs * weights.whole;
        week.add(&sums.times(weights.parts[position]));
        week.runs = runs;
    }
}
