//! Counts of waits in bins fine enough for quantiles right to 0.1 minute or 1%.

use serde::{Deserialize, Serialize};

use super::{add_each, grown_to};
use crate::time::Millis;

/// The finest bins are 2^12 ms (0.07 minute) wide.
const FINEST: u32 = 12;
/// Further up, each doubling of the wait has 2^7 bins, so none is wider than 0.8% of its start.
const PER_DOUBLING: u32 = 7;

/// Bin 0 holds waits of exactly zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Histogram(Vec<u64>);

#[inline(always)]
fn bin_of(wait: Millis) -> usize {
    let steps = wait.0 as u64 >> FINEST;
    // A float's exponent is `ilog2`, whose own instruction is slow on some processors.
    let exponent = (((steps | 1 << PER_DOUBLING) as i64 as f64).to_bits() >> 52) as u32 - 1023;
    let coarseness = exponent - PER_DOUBLING;
    ((u64::from(coarseness) << PER_DOUBLING) + (steps >> coarseness)) as usize
        + usize::from(wait.0 > 0)
}

/// The start and width of a bin, in minutes.
fn extent(bin: usize) -> (f64, f64) {
    let Some(bin) = bin.checked_sub(1) else {
        return (0.0, 0.0);
    };
    let coarseness = (bin >> PER_DOUBLING).saturating_sub(1);
    let width = Millis(1 << (FINEST as usize + coarseness)).as_minutes();
    ((bin - (coarseness << PER_DOUBLING)) as f64 * width, width)
}

impl Histogram {
    #[inline(always)]
    pub(crate) fn count(&mut self, wait: Millis) {
        *grown_to(&mut self.0, bin_of(wait)) += 1;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        add_each(&mut self.0, &other.0, |total, count| *total += count);
    }

    /// Takes out a part that was added before.
    pub(crate) fn remove(&mut self, part: &Self) {
        add_each(&mut self.0, &part.0, |total, count| *total -= count);
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn zeros(&self) -> u64 {
        self.0.first().copied().unwrap_or(0)
    }

    /// The nearest-rank quantile in minutes, taking the waits of a bin as evenly spread.
    pub(crate) fn quantile(&self, percent: u64) -> Option<f64> {
        let mut rank = (self.total() * percent).div_ceil(100).max(1);
        for (bin, &count) in self.0.iter().enumerate() {
            if rank <= count {
                let (start, width) = extent(bin);
                return Some(start + width * (rank as f64 - 0.5) / count as f64);
            }
            rank -= count;
        }
        None
    }

    /// The start, width and count of each bin that has waits above zero.
    pub(crate) fn bins(&self) -> impl Iterator<Item = ((f64, f64), u64)> + '_ {
        self.0
            .iter()
            .enumerate()
            .skip(1)
            .filter(|(_, count)| **count > 0)
            .map(|(bin, &count)| (extent(bin), count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantile_is_right_to_a_tenth_of_a_minute_or_one_percent() {
        let waits = std::iter::successors(Some(0), |wait| Some(wait + wait / 300 + 1));
        for wait in waits.map(Millis).take_while(|wait| *wait < Millis::HORIZON) {
            let mut histogram = Histogram::default();
            (0..100).for_each(|_| histogram.count(wait));
            for percent in [1, 50, 100] {
                let error = (histogram.quantile(percent).unwrap() - wait.as_minutes()).abs();
                assert!(error <= f64::max(0.1, wait.as_minutes() / 100.0), "{wait}");
            }
        }
    }
}
