//! A weighted choice among a few options.

use rand::Rng;

/// How many values a draw can have.
const DRAWS: f64 = (1_u64 << 32) as f64;
/// Leaves the top byte of a draw.
const GUIDE_SHIFT: u32 = 24;

/// A weighted choice that uses no randomness when there is nothing to choose.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Weighted<T> {
    options: Vec<T>,
    /// The 32-bit draw at which each option after the first begins.
    thresholds: Vec<u32>,
    /// By the top byte of a draw: how many thresholds it is sure to pass.
    guide: Vec<u16>,
}

impl<T: Copy + Default> Weighted<T> {
    /// Options of no weight are left out.
    pub(crate) fn new(weights: impl IntoIterator<Item = (T, f64)>) -> Self {
        let possible = weights.into_iter().filter(|(_, weight)| *weight > 0.0);
        let (options, weights): (Vec<T>, Vec<f64>) = possible.unzip();
        let total: f64 = weights.iter().sum();

        let mut thresholds = Vec::new();
        let mut sum = 0.0;
        for weight in &weights[..weights.len().saturating_sub(1)] {
            sum += weight;
            thresholds.push((sum / total * DRAWS).round() as u32);
        }
        let mut guide = Vec::new();
        if !thresholds.is_empty() {
            guide.extend((0..=u8::MAX).map(|top_byte| {
                let least_draw = u32::from(top_byte) << GUIDE_SHIFT;
                thresholds.partition_point(|threshold| *threshold <= least_draw) as u16
            }));
        }
        Self {
            options,
            thresholds,
            guide,
        }
    }

    #[inline]
    pub(crate) fn draw(&self, rng: &mut impl Rng) -> T {
        if self.thresholds.is_empty() {
            return self.options.first().copied().unwrap_or_default();
        }
        let draw = rng.next_u32();
        let is_passed = |threshold: &u32| *threshold <= draw;
        let mut position = usize::from(self.guide[(draw >> GUIDE_SHIFT) as usize]);
        while self.thresholds.get(position).is_some_and(is_passed) {
            position += 1;
        }
        self.options[position]
    }

    pub(crate) fn options(&self) -> &[T] {
        &self.options
    }

    /// How likely an option that `is_wanted` is. It is right to nine decimals or so.
    pub(crate) fn share_of(&self, is_wanted: impl Fn(&T) -> bool) -> f64 {
        let ends = self.thresholds.iter().map(|&end| f64::from(end));
        let mut start = 0.0;
        let mut draws = 0.0;
        for (option, end) in self.options.iter().zip(ends.chain([DRAWS])) {
            if is_wanted(option) {
                draws += end - start;
            }
            start = end;
        }
        draws / DRAWS
    }

    /// The same choice, with each option as `describe` gives it, so that two can be compared.
    pub(crate) fn described<U>(&self, describe: impl Fn(T) -> U) -> Weighted<U> {
        Weighted {
            options: self.options.iter().copied().map(describe).collect(),
            thresholds: self.thresholds.clone(),
            guide: self.guide.clone(),
        }
    }
}
