//! 95% intervals from a delete-one jackknife over batches of runs.

use serde::Serialize;

/// Student's t at 97.5%, for 1 to 31 degrees of freedom.
const STUDENT_T: [f64; 31] = [
    12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160,
    2.145, 2.131, 2.120, 2.110, 2.101, 2.093, 2.086, 2.080, 2.074, 2.069, 2.064, 2.060, 2.056,
    2.052, 2.048, 2.045, 2.042, 2.040,
];

/// The standard errors in half of a 95% interval. Beyond 31 degrees of freedom it errs on the wide side.
pub(crate) fn student_t(degrees_of_freedom: usize) -> f64 {
    STUDENT_T[degrees_of_freedom.clamp(1, STUDENT_T.len()) - 1]
}

/// A figure with its 95% interval across runs. What is undefined is `None`, as is the interval of a single run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure over all runs.
    pub value: Option<f64>,
    /// The lower end of the interval.
    pub low: Option<f64>,
    /// The upper end of the interval.
    pub high: Option<f64>,
}

impl Estimate {
    /// Whether the interval lies wholly on one side of zero.
    pub(crate) fn is_clear(self) -> bool {
        self.low.is_some_and(|low| low > 0.0) || self.high.is_some_and(|high| high < 0.0)
    }

    pub(crate) fn margin(self) -> Option<f64> {
        Some((self.high? - self.low?) / 2.0)
    }

    pub(crate) fn within(self, least: f64, most: f64) -> Self {
        Self {
            low: self.low.map(|low| low.max(least)),
            high: self.high.map(|high| high.min(most)),
            ..self
        }
    }
}

/// A statistic over all batches, and again with each batch left out.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) whole: Option<f64>,
    pub(crate) leaving_out: Vec<Option<f64>>,
}

impl Sample {
    /// The paired difference: both samples come from the same runs.
    pub(crate) fn minus(&self, other: &Self) -> Self {
        let minus = |ours: Option<f64>, theirs: Option<f64>| Some(ours? - theirs?);
        Self {
            whole: minus(self.whole, other.whole),
            leaving_out: std::iter::zip(&self.leaving_out, &other.leaving_out)
                .map(|(&ours, &theirs)| minus(ours, theirs))
                .collect(),
        }
    }

    pub(crate) fn estimate(&self) -> Estimate {
        let interval = self.whole.zip(self.margin());
        Estimate {
            value: self.whole,
            low: interval.map(|(value, margin)| value - margin),
            high: interval.map(|(value, margin)| value + margin),
        }
    }

    /// Half the width of the interval. There is none with fewer than two batches, or if leaving
    /// one out makes the statistic undefined.
    fn margin(&self) -> Option<f64> {
        let degrees_of_freedom = self.leaving_out.len().checked_sub(1)?;
        let t = STUDENT_T.get(degrees_of_freedom.checked_sub(1)?)?;
        let whole = self.whole?;
        // Measured from the whole, so that equal batches give a margin of exactly zero.
        let shifts: Vec<f64> = self
            .leaving_out
            .iter()
            .map(|&value| Some(value? - whole))
            .collect::<Option<_>>()?;
        let count = shifts.len() as f64;
        let mean = shifts.iter().sum::<f64>() / count;
        let squares: f64 = shifts.iter().map(|shift| (shift - mean).powi(2)).sum();
        Some(t * (squares * (count - 1.0) / count).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_jackknife_of_a_mean_is_the_t_interval() {
        let leaving_out = [1.0, 2.0, 6.0]
            .map(|left_out| Some((9.0 - left_out) / 2.0))
            .to_vec();
        let estimate = Sample {
            whole: Some(3.0),
            leaving_out,
        }
        .estimate();
        assert!((estimate.margin().unwrap() - 4.303 * (7.0_f64 / 3.0).sqrt()).abs() < 1e-9);
    }
}
