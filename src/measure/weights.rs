//! The weights of a week's shifts as whole numbers, so that their sums stay exact.

/// A weight is right to one part in this many of a service.
const FINEST: u64 = 1_000_000;

/// Weights as multiples of the largest fraction of a service that they allow.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    /// For each shift.
    pub(crate) parts: Vec<u64>,
    /// The parts that make one service a week.
    pub(crate) whole: u64,
}

impl Weights {
    /// The services a week of the shift at `position`.
    pub(crate) fn of(&self, position: usize) -> f64 {
        self.parts[position] as f64 / self.whole as f64
    }

    /// Of services a week.
    pub(crate) fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        let in_finest = |weight: f64| (weight * FINEST as f64).round() as u64;
        let fine: Vec<u64> = weights.into_iter().map(in_finest).collect();
        let step = fine.iter().copied().fold(FINEST, greatest_common_divisor);
        Self {
            parts: fine.iter().map(|weight| weight / step).collect(),
            whole: FINEST / step,
        }
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 {
        a
    } else {
        greatest_common_divisor(b, a % b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_the_smallest_whole_numbers_in_their_ratio() {
        let weights = Weights::new([0.6, 2.0, 1.5]);
        assert_eq!((weights.parts, weights.whole), (vec![6, 20, 15], 10));
        assert_eq!(Weights::new([4.0, 2.0]).whole, 1);
    }
}
