//! Whether an alternative is better than the baseline, all things considered.

use super::{Alternative, Comparison};
use crate::measure::{Metric, Metrics, Verdict};
use crate::results::selection::yardstick;
use crate::results::shifts::Dissent;

/// What an alternative is judged on after money, the weightiest first.
const JUDGED: [Metric; 5] = [
    Metric::Covers,
    Metric::UnservedShare,
    Metric::WaitMean,
    Metric::WaitP90,
    Metric::LateShare,
];

/// The clear differences of an alternative. Each list has the weightiest first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Balance {
    /// A single run has no interval.
    Untested,
    Level,
    Better {
        gains: Vec<Metric>,
    },
    /// It may also have shorter waits, but those are of the fewer whom it serves.
    Worse {
        costs: Vec<Metric>,
    },
    TradeOff {
        gains: Vec<Metric>,
        costs: Vec<Metric>,
    },
}

impl Balance {
    /// Of the paired `difference` of `own` from `baseline`.
    pub(super) fn of(baseline: &Metrics, own: &Metrics, difference: &Metrics) -> Self {
        if difference[Metric::Covers].low.is_none() {
            return Self::Untested;
        }
        let mut judged = match yardstick([baseline, own]) {
            Metric::Profit => vec![Metric::Profit],
            _ => vec![Metric::Revenue],
        };
        judged.extend(JUDGED);
        if baseline.kitchen_is_behind() || own.kitchen_is_behind() {
            judged.push(Metric::KitchenDelayP90);
        }
        let with = |verdict: Verdict| -> Vec<Metric> {
            judged
                .iter()
                .copied()
                .filter(|&metric| Verdict::among(metric, difference) == verdict)
                .collect()
        };
        let gains = with(Verdict::Better);
        let costs = with(Verdict::Worse);
        match (gains.is_empty(), costs.is_empty()) {
            (true, true) => Self::Level,
            (false, true) => Self::Better { gains },
            (true, false) => Self::Worse { costs },
            (false, false) => Self::TradeOff { gains, costs },
        }
    }
}

impl Comparison {
    pub(crate) fn balance_of(&self, other: &Alternative) -> Balance {
        Balance::of(
            &self.baseline.metrics,
            &other.case.metrics,
            &other.difference,
        )
    }

    /// Profit, or revenue where there are no costs, or covers where nobody spends.
    pub(super) fn yardstick(&self) -> Metric {
        yardstick(self.all_metrics())
    }

    /// The alternatives that are clearly ahead of the baseline by the yardstick, the furthest first.
    pub(super) fn leaders(&self) -> Vec<&Alternative> {
        let by = self.yardstick();
        let mut leaders: Vec<&Alternative> = self.alternatives.iter().collect();
        leaders.retain(|other| Verdict::of(by, other.difference[by]) == Verdict::Better);
        let lead = |other: &Alternative| other.difference.or_zero(by);
        leaders.sort_by(|a, b| lead(b).total_cmp(&lead(a)));
        leaders
    }

    /// By the yardstick, or else by what the verdict rests on.
    pub(crate) fn dissent<'a>(&self, other: &'a Alternative) -> Option<Dissent<'a>> {
        let by = |metric| Dissent::of(metric, &other.difference, &other.case.shifts);
        by(self.yardstick()).or_else(|| match self.balance_of(other) {
            Balance::Better { gains } => by(gains[0]),
            Balance::Worse { costs } => by(costs[0]),
            Balance::TradeOff { .. } | Balance::Level | Balance::Untested => None,
        })
    }
}

impl Alternative {
    /// The sizes of party for which a metric has this verdict, in rising order.
    pub(super) fn sizes_with(&self, metric: Metric, verdict: Verdict) -> Vec<u16> {
        let mut sizes = Vec::new();
        for (&size, difference) in &self.by_size {
            if Verdict::among(metric, difference) == verdict {
                sizes.push(size);
            }
        }
        sizes
    }
}
