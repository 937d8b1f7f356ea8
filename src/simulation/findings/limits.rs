//! What holds a restaurant back: its tables, its servers or its kitchen.

use crate::engine::Cause;
use crate::measure::{Metric, Summary};
/// A kitchen that is behind, and works this share of the time, is what keeps the tables taken.
const FLAT_OUT: f64 = 0.85;
/// Waiting is simply for tables if no more than this share of it is for anything else.
const SLIGHT: f64 = 0.1;
/// A cause with less than this share of the waiting is not named.
const LEAST_NAMED: f64 = 0.005;

/// The share of all waiting that was for one thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CauseShare {
    pub(crate) cause: Cause,
    pub(crate) share: f64,
}

impl CauseShare {
    /// The greatest first.
    fn all_of(summary: &Summary) -> Vec<Self> {
        let mut shares = Vec::new();
        for (cause, estimate) in Cause::ALL.into_iter().zip(summary.wait_causes) {
            if let Some(share) = estimate.value.filter(|share| *share >= LEAST_NAMED) {
                shares.push(Self { cause, share });
            }
        }
        shares.sort_by(|a, b| b.share.total_cmp(&a.share));
        shares
    }

    /// The greatest first. There are none if nobody waits, or if tables are the only thing that one would suspect.
    pub(crate) fn worth_telling(summary: &Summary) -> Vec<Self> {
        let shares = Self::all_of(summary);
        let crew = [Metric::KitchenUse, Metric::ServerUse];
        let has_crew = crew
            .iter()
            .any(|&metric| summary.metrics[metric].value.is_some());
        let others = shares.iter().filter(|part| part.cause != Cause::Table);
        if has_crew || others.map(|part| part.share).sum::<f64>() > SLIGHT {
            shares
        } else {
            Vec::new()
        }
    }
}

/// What a queue is mostly down to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Tables,
    Servers,
    Kitchen,
}

impl Limit {
    pub(crate) fn of(summary: &Summary) -> Self {
        let metrics = &summary.metrics;
        // Parties that wait for their food keep their tables, so the queue seems to be for those.
        let is_swamped =
            metrics.kitchen_is_behind() && metrics.or_zero(Metric::KitchenUse) >= FLAT_OUT;
        match CauseShare::all_of(summary).first().map(|part| part.cause) {
            Some(Cause::Kitchen) => Self::Kitchen,
            _ if is_swamped => Self::Kitchen,
            Some(Cause::Server) => Self::Servers,
            Some(Cause::Table | Cause::Kept) | None => Self::Tables,
        }
    }
}
