//! How often a scenario beats the baseline, run by run.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::measure::{Metric, Totals};
use crate::scenario::{Profile, Service};
use crate::time::{Millis, Span};

/// What one run came to: its services' totals, each counted by its weight.
pub(super) struct Score {
    totals: Totals,
    /// In the units of spend.
    profit: i128,
    /// The amounts are this many times those of the run, so that they stay whole.
    parts: u64,
}

impl Score {
    pub(super) fn in_parts(parts: u64) -> Self {
        Self {
            totals: Totals::default(),
            profit: 0,
            parts,
        }
    }

    /// Adds a service that has a weight of so many `parts`.
    pub(super) fn add(&mut self, service: &Service, totals: Totals, parts: u64) {
        let times = u128::from(parts);
        self.totals.seated += times * totals.seated;
        self.totals.lost += times * totals.lost;
        self.totals.declined += times * totals.declined;
        self.totals.covers += times * totals.covers;
        self.totals.spend += times * totals.spend;
        self.totals.wait += times * totals.wait;
        let kept = totals.spend as f64 * service.money.margin;
        let wages = service.wages(Span::new(Millis::ZERO, Millis::NEVER));
        let profit = kept - wages * Profile::SPEND_UNITS;
        self.profit += i128::from(parts) * profit.round() as i128;
    }
}

/// On how many runs a scenario did better than the baseline, and on how many worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WinCount {
    pub(crate) better: u64,
    pub(crate) worse: u64,
}

impl WinCount {
    fn note_more_is_better<T: Ord>(&mut self, own: T, baseline: T) {
        match own.cmp(&baseline) {
            Ordering::Greater => self.better += 1,
            Ordering::Less => self.worse += 1,
            Ordering::Equal => {}
        }
    }

    fn note_less_is_better(&mut self, own: u128, baseline: u128) {
        self.note_more_is_better(baseline, own);
    }

    fn add(&mut self, other: Self) {
        self.better += other.better;
        self.worse += other.worse;
    }
}

/// A count for each metric on which single runs are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wins {
    covers: WinCount,
    revenue: WinCount,
    lost: WinCount,
    wait_mean: WinCount,
    unserved_share: WinCount,
    profit: WinCount,
}

impl Wins {
    /// In the order of their JSON keys.
    pub(crate) fn by_metric(self) -> [(Metric, WinCount); 6] {
        [
            (Metric::Covers, self.covers),
            (Metric::Revenue, self.revenue),
            (Metric::Lost, self.lost),
            (Metric::WaitMean, self.wait_mean),
            (Metric::UnservedShare, self.unserved_share),
            (Metric::Profit, self.profit),
        ]
    }

    /// Scores one run against the baseline's run with the same guests.
    pub(super) fn note_run(&mut self, own: &Score, baseline: &Score) {
        // Each side is multiplied by the other's parts, so that they compare exactly.
        let ours = |amount: u128| amount.saturating_mul(baseline.parts.into());
        let theirs = |amount: u128| amount.saturating_mul(own.parts.into());
        self.profit.note_more_is_better(
            own.profit.saturating_mul(baseline.parts.into()),
            baseline.profit.saturating_mul(own.parts.into()),
        );
        let own = own.totals;
        let baseline = baseline.totals;
        self.covers
            .note_more_is_better(ours(own.covers), theirs(baseline.covers));
        self.revenue
            .note_more_is_better(ours(own.spend), theirs(baseline.spend));
        self.lost
            .note_less_is_better(ours(own.lost), theirs(baseline.lost));
        // Likewise, both means are multiplied by both counts.
        let own_mean = own.wait.saturating_mul(baseline.seated);
        let baseline_mean = baseline.wait.saturating_mul(own.seated);
        self.wait_mean.note_less_is_better(own_mean, baseline_mean);
        let unserved = |totals: Totals| totals.lost + totals.declined;
        let asked = |totals: Totals| (totals.seated + unserved(totals)).max(1);
        let own_share = unserved(own) * asked(baseline);
        let baseline_share = unserved(baseline) * asked(own);
        self.unserved_share
            .note_less_is_better(own_share, baseline_share);
    }

    pub(super) fn add(&mut self, other: Self) {
        self.covers.add(other.covers);
        self.revenue.add(other.revenue);
        self.lost.add(other.lost);
        self.wait_mean.add(other.wait_mean);
        self.unserved_share.add(other.unserved_share);
        self.profit.add(other.profit);
    }
}
