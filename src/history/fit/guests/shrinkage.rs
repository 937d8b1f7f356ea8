//! How far to believe the differences in some data. Each is shrunk by the part of it that chance would explain. In thin
//! data, one that chance could explain wholly is dropped.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DataSize {
    Thin,
    Ample,
}

impl DataSize {
    pub(super) fn of(parties: usize) -> Self {
        const AMPLE: usize = 2000;
        if parties >= AMPLE {
            Self::Ample
        } else {
            Self::Thin
        }
    }

    /// The weight of differences that have this chi-square, or `None` if they are put down to chance. In thin data,
    /// chance alone would pass about 3 times in 100.
    fn weight(self, chi_square: f64, freedom: f64) -> Option<f64> {
        let deviations = match self {
            Self::Thin => 2.2,
            Self::Ample => 0.0,
        };
        let is_clear = freedom > 0.0 && chi_square > freedom + deviations * (2.0 * freedom).sqrt();
        is_clear.then(|| 1.0 - freedom / chi_square)
    }
}

pub(crate) fn scaled_to(total: f64, counts: &[f64]) -> Vec<f64> {
    let sum: f64 = counts.iter().sum();
    let factor = if sum > 0.0 { total / sum } else { 0.0 };
    counts.iter().map(|count| count * factor).collect()
}

/// Counts between `own` and what was `expected`, or `None` if those do not clearly differ. Both have the same sum.
/// `independence` is the share of the noise of `own` that `expected` does not have in it too.
fn between(own: &[f64], expected: &[f64], independence: f64, data: DataSize) -> Option<Vec<f64>> {
    // The 1 keeps a rare count from outweighing the rest.
    let cells = || own.iter().zip(expected);
    let chi_square = cells().map(|(own, expected)| (own - expected).powi(2) / (expected + 1.0));
    let freedom: f64 = expected
        .iter()
        .map(|expected| expected / (expected + 1.0))
        .sum();
    let weight = data.weight(chi_square.sum(), freedom * independence)?;
    Some(
        cells()
            .map(|(own, expected)| expected + weight * (own - expected))
            .collect(),
    )
}

/// A shift's `own` counts, drawn towards those of its `kin`, among whom it is. `None` if it is just like them.
pub(super) fn beside_kin(own: &[f64], kin: &[f64]) -> Option<Vec<f64>> {
    let total: f64 = own.iter().sum();
    let of_kin: f64 = kin.iter().sum();
    if of_kin < total + 1.0 {
        return None;
    }
    between(
        own,
        &scaled_to(total, kin),
        1.0 - total / of_kin,
        DataSize::of(total as usize),
    )
}

/// Counts through time, each drawn towards its neighbours. None spreads beyond the first and the last that were seen.
pub(super) fn smoothed(counts: &[f64], lengths: &[f64]) -> Vec<f64> {
    /// Of the noise of a count, what is left in its difference from the mean below.
    const INDEPENDENCE: f64 = 0.375;
    let is_seen = |count: &f64| *count > 0.0;
    let (Some(first), Some(last)) = (
        counts.iter().position(is_seen),
        counts.iter().rposition(is_seen),
    ) else {
        return counts.to_vec();
    };
    let rate = |index: usize| counts[index] / lengths[index];
    let mut means = vec![0.0; counts.len()];
    for index in first..=last {
        let around = rate(index.saturating_sub(1).max(first)) + rate((index + 1).min(last));
        means[index] = lengths[index] * (2.0 * rate(index) + around) / 4.0;
    }
    let means = scaled_to(counts.iter().sum(), &means);
    between(counts, &means, INDEPENDENCE, DataSize::Thin).unwrap_or(means)
}

/// The sum of some figures, beside what was expected of them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ratio {
    seen: f64,
    expected: f64,
    squared_misses: f64,
    squared_expected: f64,
}

impl Ratio {
    pub(super) fn push(&mut self, seen: f64, expected: f64) {
        self.add(Self {
            seen,
            expected,
            squared_misses: (seen - expected).powi(2),
            squared_expected: expected.powi(2),
        });
    }

    fn add(&mut self, other: Self) {
        self.seen += other.seen;
        self.expected += other.expected;
        self.squared_misses += other.squared_misses;
        self.squared_expected += other.squared_expected;
    }

    /// So many figures of equal weight would say as much.
    fn count(self) -> f64 {
        if self.squared_expected > 0.0 {
            self.expected.powi(2) / self.squared_expected
        } else {
            0.0
        }
    }
}

/// What some ratios by time of day show.
#[derive(Clone, Debug)]
pub(super) struct Factors {
    /// Over the whole service.
    pub(super) level: f64,
    pub(super) is_level_clear: bool,
    /// For each ratio, on top of the level. `None` unless they clearly differ.
    pub(super) shape: Option<Vec<f64>>,
}

impl Factors {
    pub(super) fn of(ratios: &[Ratio], data: DataSize) -> Self {
        /// A smaller difference is not worth a line of the file.
        const NEGLIGIBLE: f64 = 0.005;
        let mut all = Ratio::default();
        for &ratio in ratios {
            all.add(ratio);
        }
        if all.count() == 0.0 || all.seen == 0.0 {
            return Self {
                level: 1.0,
                is_level_clear: false,
                shape: None,
            };
        }
        let level = all.seen / all.expected;
        let variance = all.squared_misses / all.squared_expected;
        let surprise = all.count() * (level - 1.0).powi(2) / variance;
        let is_believed = data == DataSize::Ample || data.weight(surprise, 1.0).is_some();
        Self {
            level,
            is_level_clear: is_believed && (level - 1.0).abs() > NEGLIGIBLE,
            shape: shape(ratios, level, variance, data),
        }
    }

    pub(super) fn shape_at(&self, index: usize) -> f64 {
        self.shape.as_ref().map_or(1.0, |shape| shape[index])
    }

    pub(super) fn clear_level(&self) -> f64 {
        if self.is_level_clear { self.level } else { 1.0 }
    }
}

/// The thinner a ratio, the more it is shrunk. `variance` is that of one figure, over its square.
fn shape(ratios: &[Ratio], level: f64, variance: f64, data: DataSize) -> Option<Vec<f64>> {
    let known: Vec<&Ratio> = ratios.iter().filter(|ratio| ratio.count() > 0.0).collect();
    let departure = |ratio: &Ratio| ratio.seen / ratio.expected / level - 1.0;
    let squares: f64 = known
        .iter()
        .map(|ratio| ratio.count() * departure(ratio).powi(2))
        .sum();
    let weight = data.weight(squares / variance, (known.len() - 1) as f64)?;
    let true_variance = weight * squares / known.iter().map(|ratio| ratio.count()).sum::<f64>();
    let factor = |ratio: &Ratio| match ratio.count() {
        0.0 => 1.0,
        count => 1.0 + departure(ratio) * true_variance / (true_variance + variance / count),
    };
    Some(ratios.iter().map(factor).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thin_shift_borrows_and_a_full_one_keeps_its_own() {
        assert_eq!(beside_kin(&[6.0, 4.0], &[500.0, 500.0]), None);
        let own = beside_kin(&[600.0, 400.0], &[5000.0, 5000.0]).unwrap();
        assert!((590.0..600.0).contains(&own[0]), "{own:?}");
    }

    #[test]
    fn smoothing_keeps_the_sum_and_a_step_that_is_well_seen() {
        let thin = smoothed(&[0.0, 3.0, 0.0, 3.0, 0.0], &[1.0; 5]);
        assert_eq!(thin, [0.0, 2.25, 1.5, 2.25, 0.0]);
        let step = smoothed(&[1000.0, 1000.0, 4000.0, 4000.0], &[1.0; 4]);
        assert!(step[1] < 1005.0, "{step:?}");
    }
}
