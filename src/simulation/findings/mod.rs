//! How a service goes: when it hurts, who is not served, and what that costs.

mod limits;
mod week;

pub(crate) use limits::{CauseShare, Limit};
pub(crate) use week::WorstShift;

use crate::measure::{GrowingQueue, Metric, Metrics, PeriodFigures, Summary};

/// A size of party is singled out if it goes unserved this many times as often as the others, and at least so often.
const HARD_HIT_RATIO: f64 = 2.0;
const HARD_HIT_SHARE: f64 = 0.05;
/// Sizes that go unserved at least this part as often as the worst are named with it.
const NEAR_THE_WORST: f64 = 0.75;
/// A size or a period needs this many parties over all runs for its figures to be more than chance.
const FEWEST_PARTIES: f64 = 20.0;

/// The headline of a service.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Health {
    NobodyComes,
    NobodyIsSeated,
    NeverSettles(GrowingQueue),
    /// Everyone is served, without a wait.
    AllSitAtOnce,
    /// Everyone is served, and some wait.
    AllAreServed,
    SomeGoWithout,
}

/// Something worth knowing about a service.
#[derive(Clone, Debug)]
pub(crate) enum Remark<'a> {
    /// The period whose arrivals wait longest, or else the one whose parties most often go without.
    WorstTime {
        period: &'a PeriodFigures,
        by: Metric,
    },
    /// The sizes of party that go unserved far more often than the rest, with the share of them that do.
    HardHit { sizes: Vec<u16>, share: f64 },
    /// Those who are not served would have spent something.
    RevenueIsLost,
    /// Some who booked wait over 10 minutes, or are lost.
    BookedAreKept,
    /// What the waiting was for, the greatest share first.
    WhyTheyWait(Vec<CauseShare>),
    /// Orders wait long to be begun.
    KitchenIsBehind {
        /// Whether it is the kitchen that holds the restaurant back.
        is_the_limit: bool,
    },
}

/// The parties that arrived or were declined, in a run.
fn asked(metrics: &Metrics) -> f64 {
    metrics.or_zero(Metric::Arrived) + metrics.or_zero(Metric::Declined)
}

pub(super) fn unserved(metrics: &Metrics) -> f64 {
    metrics.or_zero(Metric::Lost) + metrics.or_zero(Metric::Declined)
}

impl Health {
    pub(crate) fn of(summary: &Summary) -> Self {
        let metrics = &summary.metrics;
        if asked(metrics) == 0.0 {
            Self::NobodyComes
        } else if metrics.or_zero(Metric::Seated) == 0.0 {
            Self::NobodyIsSeated
        } else if let Some(queue) = summary.growing_queue {
            Self::NeverSettles(queue)
        } else if unserved(metrics) > 0.0 {
            Self::SomeGoWithout
        } else if metrics.or_zero(Metric::WaitedShare) > 0.0 {
            Self::AllAreServed
        } else {
            Self::AllSitAtOnce
        }
    }
}

impl<'a> Remark<'a> {
    pub(crate) fn all_of(summary: &'a Summary, runs: u64) -> Vec<Self> {
        // One service is told as it went, however few its parties.
        let fewest = if runs == 1 { 1.0 } else { FEWEST_PARTIES };
        let is_enough = |metrics: &Metrics| asked(metrics) * runs as f64 >= fewest;
        let mut remarks = Vec::new();
        remarks.extend(worst_time(summary, is_enough));
        remarks.extend(hard_hit(summary, is_enough));
        if summary.metrics.or_zero(Metric::LostRevenue) > 0.0 {
            remarks.push(Self::RevenueIsLost);
        }
        if summary.metrics.or_zero(Metric::LateShare) > 0.0 {
            remarks.push(Self::BookedAreKept);
        }
        let causes = CauseShare::worth_telling(summary);
        if !causes.is_empty() {
            remarks.push(Self::WhyTheyWait(causes));
        }
        if summary.metrics.kitchen_is_behind() {
            let is_the_limit = Limit::of(summary) == Limit::Kitchen;
            remarks.push(Self::KitchenIsBehind { is_the_limit });
        }
        remarks
    }
}

fn worst_time(summary: &Summary, is_enough: impl Fn(&Metrics) -> bool) -> Option<Remark<'_>> {
    if summary.by_time.len() < 2 {
        return None;
    }
    for metric in [Metric::WaitMean, Metric::UnservedShare] {
        let figure = |period: &PeriodFigures| period.metrics.or_zero(metric);
        let periods = summary.by_time.iter();
        let worst = periods
            .filter(|period| is_enough(&period.metrics))
            .max_by(|a, b| figure(a).total_cmp(&figure(b)))?;
        if figure(worst) > summary.metrics.or_zero(metric) {
            return Some(Remark::WorstTime {
                period: worst,
                by: metric,
            });
        }
    }
    None
}

fn hard_hit(summary: &Summary, is_enough: impl Fn(&Metrics) -> bool) -> Option<Remark<'_>> {
    let share = |metrics: &Metrics| metrics.or_zero(Metric::UnservedShare);
    let known = || summary.by_size.iter().filter(|(_, own)| is_enough(own));
    let worst = known().map(|(_, own)| share(own)).fold(0.0, f64::max);

    let mut sizes = Vec::new();
    let mut their_asked = 0.0;
    let mut their_unserved = 0.0;
    for (size, own) in known() {
        if share(own) > NEAR_THE_WORST * worst {
            sizes.push(*size);
            their_asked += asked(own);
            their_unserved += unserved(own);
        }
    }
    if sizes.is_empty() || sizes.len() == known().count() {
        return None;
    }
    let share = their_unserved / their_asked;
    let others_share =
        (unserved(&summary.metrics) - their_unserved) / (asked(&summary.metrics) - their_asked);
    let stands_out = share >= HARD_HIT_SHARE && share >= HARD_HIT_RATIO * others_share;
    stands_out.then_some(Remark::HardHit { sizes, share })
}
