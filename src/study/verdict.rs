//! What a paired difference says.

use crate::measure::Metric;
use crate::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Better,
    Worse,
    /// The interval includes zero, or there is none.
    Unclear,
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
}
