//! How far some weeks differ from others when nothing has changed.
//!
//! The history is asked how far any two weeks differ that are so many weeks apart. That grows with the distance, since
//! seasons drift, and a straight line through it gives the spread of any comparison of weeks.

use std::collections::BTreeMap;

use crate::stats::student_t;

/// The logarithm of a figure in each week. Week 0 is the first after the change.
pub(super) type Series = BTreeMap<i64, f64>;

/// The variance of a week, and what the level adds to it in each week.
struct Noise {
    of_a_week: f64,
    drift: f64,
}

/// Half of the 95% interval for the mean of the weeks `after` less that of those `before`.
pub(super) fn margin(series: &Series, before: &[i64], after: &[i64]) -> Option<f64> {
    const FEWEST_DISTANCES: i64 = 4;
    let noise = Noise::of(series, (2 * before.len() as i64 - 1).max(FEWEST_DISTANCES))?;
    let variance = 2.0 * noise.between(before, after)
        - noise.between(before, before)
        - noise.between(after, after);
    // Comparisons that overlap say little more than one does.
    let degrees_of_freedom = (series.len() / before.len()).max(2);
    Some(student_t(degrees_of_freedom) * variance.sqrt())
}

impl Noise {
    /// From the pairs of weeks that are on one side of the change, and no further apart than `furthest`.
    fn of(series: &Series, furthest: i64) -> Option<Self> {
        let mut pairs = Vec::new();
        for (&week, &figure) in series {
            let later = series.range(week + 1..=week + furthest);
            for (&other, &later) in later.filter(|&(&other, _)| (other < 0) == (week < 0)) {
                pairs.push(((other - week) as f64, (later - figure).powi(2) / 2.0));
            }
        }
        let mean = |part: &dyn Fn(f64, f64) -> f64| {
            pairs
                .iter()
                .map(|&(distance, gap)| part(distance, gap))
                .sum::<f64>()
                / pairs.len() as f64
        };
        let (mean_distance, mean_gap) = (mean(&|distance, _| distance), mean(&|_, gap| gap));
        let spread = Some(mean(&|distance, _| (distance - mean_distance).powi(2)))
            .filter(|&spread| spread > 0.0)?;
        let slope = mean(&|distance, gap| (distance - mean_distance) * gap) / spread;
        let drift = slope.clamp(0.0, mean_gap / mean_distance);
        let of_a_week = mean_gap - drift * mean_distance;
        // A short history can hide a drift of about this much.
        let unseen = 2.0 * (of_a_week + drift) / series.len() as f64;
        Some(Self {
            of_a_week: of_a_week.max(0.0),
            drift: drift.max(unseen),
        })
    }

    /// Half the expected square of the difference between one of `some` weeks and one of `others`.
    fn between(&self, some: &[i64], others: &[i64]) -> f64 {
        let mut sum = 0.0;
        for one in some {
            for other in others.iter().filter(|other| *other != one) {
                sum += self.of_a_week + self.drift * (other - one).abs() as f64;
            }
        }
        sum / (some.len() * others.len()) as f64
    }
}
