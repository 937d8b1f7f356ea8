//! The figures of many runs: overall, and by size, source and time.

use super::metrics::Metrics;
use super::queue::GrowingQueue;
use super::quotes::QuoteCard;
use super::tally::Fate;
use crate::engine::Cause;
use crate::guests::SourceKind;
use crate::stand::Outcome;
use crate::stats::{Estimate, Histogram, ratio};
use crate::time::{Millis, Span};

/// How one booking fares on the nights that it turns up. Not being seated counts as a long wait.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Risk {
    pub(crate) waited_share: Option<f64>,
    pub(crate) waited_long_share: Option<f64>,
    pub(crate) lost_share: Option<f64>,
    pub(crate) wait_mean: Option<f64>,
}

impl Risk {
    pub(super) fn of(fate: &Fate) -> Self {
        let per_arrival = |amount: f64| ratio(amount, fate.arrived as f64);
        Self {
            waited_share: per_arrival(fate.waited as f64),
            waited_long_share: per_arrival(fate.waited_long as f64),
            lost_share: per_arrival(fate.lost as f64),
            wait_mean: per_arrival(fate.wait as f64 / Millis::MINUTE.0 as f64),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SourceFigures {
    pub(crate) source: SourceKind,
    pub(crate) metrics: Metrics,
    pub(crate) waits: Histogram,
}

#[derive(Clone, Debug)]
pub(crate) struct SectionFigures {
    pub(crate) name: String,
    pub(crate) metrics: Metrics,
}

#[derive(Clone, Debug)]
pub(crate) struct PeriodFigures {
    pub(crate) span: Span,
    pub(crate) metrics: Metrics,
    /// The mean number of parties on the waitlist.
    pub(crate) waiting: f64,
    /// The mean number of guests at tables.
    pub(crate) guests: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub(crate) metrics: Metrics,
    /// In the order of [`Outcome::ALL`].
    pub(crate) outcomes: [Estimate; Outcome::ALL.len()],
    pub(crate) by_size: Vec<(u16, Metrics)>,
    /// Only the sources from which anyone came or was declined.
    pub(crate) by_source: Vec<SourceFigures>,
    /// In the order of the floor.
    pub(crate) by_section: Vec<SectionFigures>,
    /// The share of all waiting that was for each of [`Cause::ALL`].
    pub(crate) wait_causes: [Estimate; Cause::ALL.len()],
    pub(crate) by_time: Vec<PeriodFigures>,
    /// The periods after those, while guests remain.
    pub(crate) emptying: Vec<PeriodFigures>,
    pub(crate) quotes: QuoteCard,
    pub(crate) growing_queue: Option<GrowingQueue>,
    pub(crate) risks: Vec<Risk>,
}
