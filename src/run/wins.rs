//! How often a scenario beats the baseline, service by service.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::measure::{Metric, Totals};

/// On how many runs a scenario did better than the baseline, and on how many worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct WinCount {
    pub(crate) better: u64,
    pub(crate) worse: u64,
}

impl WinCount {
    fn note_more_is_better(&mut self, own: u128, baseline: u128) {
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

/// A count for each metric on which single services are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wins {
    covers: WinCount,
    revenue: WinCount,
    lost: WinCount,
    wait_mean: WinCount,
    unserved_share: WinCount,
}

impl Wins {
    /// In the order of their JSON keys.
    pub(crate) fn by_metric(self) -> [(Metric, WinCount); 5] {
        [
            (Metric::Covers, self.covers),
            (Metric::Revenue, self.revenue),
            (Metric::Lost, self.lost),
            (Metric::WaitMean, self.wait_mean),
            (Metric::UnservedShare, self.unserved_share),
        ]
    }

    /// Scores one run against the baseline's run with the same guests.
    pub(super) fn note_run(&mut self, own: Totals, baseline: Totals) {
        self.covers.note_more_is_better(own.covers, baseline.covers);
        self.revenue.note_more_is_better(own.spend, baseline.spend);
        self.lost.note_less_is_better(own.lost, baseline.lost);
        // Both means are multiplied by both counts, so that they compare exactly.
        let own_mean = own.wait * baseline.seated;
        let baseline_mean = baseline.wait * own.seated;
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
    }
}
