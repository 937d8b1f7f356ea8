//! What a paired difference says.

use super::metric::Metric;
use super::metrics::Metrics;
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Better,
    Worse,
    /// The interval includes zero, or there is none.
    Unclear,
    /// A wait is shorter, but both covers and the share not served are clearly worse. Turning guests away shortens any wait, so this is no gain.
    ShorterForFewer,
}

impl Verdict {
    pub(crate) fn of(metric: Metric, difference: Estimate) -> Self {
        let Some(value) = difference.value else {
            return Self::Unclear;
        };
        let is_less = value < 0.0;
        if !difference.is_clear() {
            Self::Unclear
        } else if is_less == metric.less_is_better() {
            Self::Better
        } else {
            Self::Worse
        }
    }

    /// The verdict on one metric in the light of the other differences.
    pub(crate) fn among(metric: Metric, difference: &Metrics) -> Self {
        let of = |metric: Metric| Self::of(metric, difference[metric]);
        let serves_fewer =
            of(Metric::Covers) == Self::Worse && of(Metric::UnservedShare) == Self::Worse;
        match of(metric) {
            Self::Better if metric.is_wait() && serves_fewer => Self::ShorterForFewer,
            verdict => verdict,
        }
    }
}
