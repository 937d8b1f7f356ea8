//! Counts of waits in bins fine enough for quantiles right to 0.1 minute or 1%.

use serde::{Deserialize, Serialize};

use super::interval::Sample;
use super::lists::{add_each, grown_to};
use crate::time::Millis;

/// The finest bins are 2^12 ms (0.07 minute) wide.
const FINEST: u32 = 12;
/// Further up, each doubling of the wait has 2^7 bins, so none is wider than 0.8% of its start.
const PER_DOUBLING: u32 = 7;

/// Bin 0 holds waits of exactly zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Packed", try_from = "Packed")]
pub(crate) struct Histogram(Vec<u64>);

/// A histogram on its way to another process. Most bins are empty, so `-n` stands for n of those.
#[derive(Serialize, Deserialize)]
struct Packed(Vec<i64>);

impl From<Histogram> for Packed {
    fn from(Histogram(counts): Histogram) -> Self {
        let mut packed = Vec::new();
        for count in counts {
            match packed.last_mut() {
                _ if count > 0 => packed.push(count as i64),
                Some(gap) if *gap < 0 => *gap -= 1,
                _ => packed.push(-1),
            }
        }
        Self(packed)
    }
}

impl TryFrom<Packed> for Histogram {
    type Error = &'static str;

    fn try_from(Packed(packed): Packed) -> Result<Self, Self::Error> {
        let most_bins = position_of(Millis::NEVER) as u64;
        let mut counts = Vec::new();
        for entry in packed {
            match u64::try_from(entry) {
                Ok(count) => counts.push(count),
                Err(_) if counts.len() as u64 + entry.unsigned_abs() <= most_bins => {
                    counts.resize(counts.len() + entry.unsigned_abs() as usize, 0);
                }
                Err(_) => return Err("a histogram has more bins than there are waits"),
            }
        }
        Ok(Self(counts))
    }
}

/// The waits that one bin stands for, in minutes, and how many there were.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bin {
    pub(crate) start: f64,
    pub(crate) width: f64,
    pub(crate) count: u64,
}

impl Bin {
    /// The inverse of [`position_of`].
    fn at(position: usize, count: u64) -> Self {
        let Some(above_zero) = position.checked_sub(1) else {
            return Self {
                start: 0.0,
                width: 0.0,
                count,
            };
        };
        let coarseness = (above_zero >> PER_DOUBLING).saturating_sub(1);
        let width = Millis(1 << (FINEST as usize + coarseness)).as_minutes();
        let widths_from_zero = above_zero - (coarseness << PER_DOUBLING);
        Self {
            start: widths_from_zero as f64 * width,
            width,
            count,
        }
    }
}

/// The position of the bin that holds `wait`.
#[inline]
fn position_of(wait: Millis) -> usize {
    let finest_widths = wait.0 as u64 >> FINEST;
    // How many times the bins have doubled in width at this wait. The bit that is set makes it
    // zero for the shortest waits.
    let coarseness = log2(finest_widths | (1 << PER_DOUBLING)) - PER_DOUBLING;
    let widths_from_zero = finest_widths >> coarseness;
    let above_zero = (u64::from(coarseness) << PER_DOUBLING) + widths_from_zero;
    above_zero as usize + usize::from(wait.0 > 0)
}

/// `ilog2` by way of a float's exponent, since its own instruction is slow on some processors.
#[inline]
fn log2(value: u64) -> u32 {
    const FRACTION_BITS: u32 = 52;
    const EXPONENT_BIAS: u32 = 1023;
    let bits = (value as i64 as f64).to_bits();
    (bits >> FRACTION_BITS) as u32 - EXPONENT_BIAS
}

impl Histogram {
    #[inline]
    pub(crate) fn count(&mut self, wait: Millis) {
        *grown_to(&mut self.0, position_of(wait)) += 1;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        add_each(&mut self.0, &other.0, |total, count| *total += count);
    }

    /// Takes out a part that was added before.
    pub(crate) fn remove(&mut self, part: &Self) {
        add_each(&mut self.0, &part.0, |total, count| *total -= count);
    }

    /// Counts every wait so many times.
    pub(crate) fn multiply(&mut self, times: u64) {
        for count in &mut self.0 {
            *count *= times;
        }
    }

    pub(crate) fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub(crate) fn zeros(&self) -> u64 {
        self.0.first().copied().unwrap_or(0)
    }

    /// The nearest-rank quantile in minutes, taking the waits of a bin as evenly spread.
    pub(crate) fn quantile(&self, percent: u64) -> Option<f64> {
        let mut rank = (u128::from(self.total()) * u128::from(percent))
            .div_ceil(100)
            .max(1) as u64;
        for (position, &count) in self.0.iter().enumerate() {
            if rank <= count {
                let bin = Bin::at(position, count);
                return Some(bin.start + bin.width * (rank as f64 - 0.5) / count as f64);
            }
            rank -= count;
        }
        None
    }

    /// The share of waits that are no longer than `minutes`, taking those of a bin as evenly spread.
    fn share_within(&self, minutes: f64) -> Option<f64> {
        let mut within = self.zeros() as f64;
        for bin in self.bins() {
            within += bin.count as f64 * ((minutes - bin.start) / bin.width).clamp(0.0, 1.0);
        }
        (self.total() > 0).then(|| within / self.total() as f64)
    }

    /// The inverse of [`share_within`](Self::share_within).
    fn wait_at(&self, share: f64) -> f64 {
        let mut rank = share * self.total() as f64 - self.zeros() as f64;
        let mut wait = 0.0;
        for bin in self.bins() {
            if rank <= 0.0 {
                break;
            }
            wait = bin.start + bin.width * (rank / bin.count as f64).min(1.0);
            rank -= bin.count as f64;
        }
        wait
    }

    /// A quantile, and the same with each batch left out, for waits that fall on a few steps.
    ///
    /// Leaving a batch out seldom moves such a quantile off its step, so its plain jackknife is far too sure. This one
    /// jackknifes the share of waits within it, and turns that share's margin into minutes on the wider side (Woodruff).
    pub(crate) fn stepped_quantile<'a>(
        &self,
        percent: u64,
        leaving_out: impl Iterator<Item = &'a Self>,
    ) -> Sample {
        let whole = self.quantile(percent);
        let quantile = whole.unwrap_or(0.0);
        let shares = Sample {
            whole: self.share_within(quantile),
            leaving_out: leaving_out
                .map(|rest| rest.share_within(quantile))
                .collect(),
        };
        let margin = shares.estimate().margin().unwrap_or(0.0);
        let wanted = percent as f64 / 100.0;
        let below = quantile - self.wait_at(wanted - margin);
        let above = self.wait_at(wanted + margin) - quantile;
        let slope = if margin > 0.0 {
            below.max(above) / margin
        } else {
            0.0
        };
        let moved = |share: &Option<f64>| Some(quantile + slope * (shares.whole? - (*share)?));
        Sample {
            whole,
            leaving_out: shares.leaving_out.iter().map(moved).collect(),
        }
    }

    /// Each bin that has waits above zero.
    pub(crate) fn bins(&self) -> impl Iterator<Item = Bin> + '_ {
        self.0
            .iter()
            .enumerate()
            .skip(1)
            .filter(|(_, count)| **count > 0)
            .map(|(position, &count)| Bin::at(position, count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn empty_bins_travel_as_a_count() {
        let histogram = Histogram(vec![3, 0, 0, 0, 1, 0]);
        let json = serde_json::to_string(&histogram).unwrap();
        assert_eq!(json, "[3,-3,1,-1]");
        assert_eq!(serde_json::from_str::<Histogram>(&json).unwrap(), histogram);
        assert!(serde_json::from_str::<Histogram>("[-9000000000]").is_err());
    }

    #[test]
    fn a_quantile_is_right_to_a_tenth_of_a_minute_or_one_percent() {
        let waits = std::iter::successors(Some(0), |wait| Some(wait + wait / 300 + 1));
        for wait in waits.map(Millis).take_while(|wait| *wait < Millis::HORIZON) {
            let mut histogram = Histogram::default();
            for _ in 0..100 {
                histogram.count(wait);
            }
            for percent in [1, 50, 100] {
                let error = (histogram.quantile(percent).unwrap() - wait.as_minutes()).abs();
                assert!(error <= f64::max(0.1, wait.as_minutes() / 100.0), "{wait}");
            }
        }
    }
}
