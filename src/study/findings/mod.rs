//! What the figures of a study say, as values. `show` words them, and adds no judgement of its own.

mod comparison;
mod limits;
mod mixes;
mod service;
mod sweep;
#[cfg(test)]
mod tests;
mod week;

pub(crate) use comparison::Balance;
pub(crate) use limits::{CauseShare, Limit};
pub(crate) use mixes::MixAdvice;
pub(crate) use service::{Health, Remark};
pub(crate) use sweep::{Caveat, Reach, Step, SweepFinding};
pub(crate) use week::{Dissent, Miss, OwnMixes, WorstShift};

use crate::measure::{Metric, Metrics};

/// What results are ranked by where the user names nothing: profit if there are costs, else revenue if anyone
/// spends, and otherwise guests.
pub(super) fn yardstick<'a>(results: impl IntoIterator<Item = &'a Metrics>) -> Metric {
    let results: Vec<&Metrics> = results.into_iter().collect();
    if results.iter().any(|metrics| metrics.shows_profit()) {
        Metric::Profit
    } else if results.iter().any(|metrics| metrics.has_spend()) {
        Metric::Revenue
    } else {
        Metric::Covers
    }
}

impl Metrics {
    /// Where nobody spends, profit is only the wages, and would rank the fewest servers first.
    pub(crate) fn shows_profit(&self) -> bool {
        self.has_costs() && self.has_spend()
    }
}
