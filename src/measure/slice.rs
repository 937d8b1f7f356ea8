//! The sums of each batch of runs, turned into estimates with intervals.

use super::metric::Metric;
use super::metrics::{Metrics, Terms};
use super::sums::Sums;
use crate::stats::{Estimate, Sample};

/// Some of the parties and some of the time, such as one size or one period, ready to give any metric.
#[derive(Clone, Debug)]
pub(crate) struct Slice {
    pub(super) whole: Sums,
    /// The whole without each batch in turn.
    leaving_out: Vec<Sums>,
    terms: Terms,
}

impl Slice {
    pub(super) fn new(batches: &[Sums], terms: Terms) -> Self {
        let mut whole = Sums::default();
        for batch in batches {
            whole.add(batch);
        }
        Self {
            leaving_out: batches.iter().map(|batch| whole.without(batch)).collect(),
            whole,
            terms,
        }
    }

    pub(crate) fn estimate(&self, metric: Metric) -> Estimate {
        let (least, most) = metric.range().into_inner();
        self.sample(metric).estimate().within(least, most)
    }

    pub(crate) fn metrics(&self) -> Metrics {
        Metrics::new(self.terms.clone(), |metric| self.estimate(metric))
    }

    /// This slice minus `baseline`, which comes from the same runs.
    pub(crate) fn difference(&self, baseline: &Self) -> Metrics {
        Metrics::new(self.terms.clone(), |metric| {
            let paired = self.sample(metric).minus(&baseline.sample(metric));
            paired.estimate()
        })
    }

    /// A metric in the form from which a paired difference can be made.
    pub(crate) fn sample(&self, metric: Metric) -> Sample {
        // Parties that sit together wait for a whole number of covers, so kitchen delays fall on steps.
        if metric == Metric::KitchenDelayP90 {
            let leaving_out = self.leaving_out.iter().map(|sums| &sums.orders.delays);
            return self.whole.orders.delays.stepped_quantile(90, leaving_out);
        }
        let leaving_out = self.leaving_out.iter().map(|sums| metric.of(sums));
        Sample {
            whole: metric.of(&self.whole),
            leaving_out: leaving_out.collect(),
        }
    }
}
