//! What the figures of a study say, as values. `show` words them, and adds no judgement of its own.

mod comparison;
mod mixes;
mod service;
mod sweep;
#[cfg(test)]
mod tests;

pub(crate) use comparison::Balance;
pub(crate) use mixes::Advice;
pub(crate) use service::{Health, Remark};
pub(crate) use sweep::{Caveat, Reach, SweepFinding};

use crate::measure::{Metric, Metrics};

/// What results are ranked by where the user names nothing: money if anyone spends, and otherwise guests.
fn yardstick<'a>(results: impl IntoIterator<Item = &'a Metrics>) -> Metric {
    if results.into_iter().any(Metrics::has_spend) {
        Metric::Revenue
    } else {
        Metric::Covers
    }
}
