//! Waits for a table when some parties leave first (Kaplan-Meier).

use serde::{Deserialize, Serialize};

use super::{Histogram, add_each, grown_to};
use crate::time::Millis;

/// Longer waits than this, in minutes, are known only to be longer.
const LONGEST: usize = 240;

/// By minute of waiting, rounded up: how many were seated, and how many left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Survival(Vec<[u64; 2]>);

impl Survival {
    /// A fine bin goes by its start, so that a wait of exactly 5 minutes stays in minute 5.
    pub(crate) fn count_seated(&mut self, waits: &Histogram) {
        grown_to(&mut self.0, 0)[0] += waits.zeros();
        for ((start, _), count) in waits.bins() {
            grown_to(&mut self.0, (start as usize + 1).min(LONGEST + 1))[0] += count;
        }
    }

    #[inline]
    pub(crate) fn count_leaver(&mut self, wait: Millis) {
        grown_to(
            &mut self.0,
            ((wait.0 as u64).div_ceil(Millis::MINUTE.0 as u64) as usize).min(LONGEST + 1),
        )[1] += 1;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        add_each(&mut self.0, &other.0, |total, counts| {
            *total = [total[0] + counts[0], total[1] + counts[1]]
        });
    }

    pub(crate) fn parties(&self) -> u64 {
        self.0.iter().flatten().sum()
    }

    /// The minutes within which `share` of parties would sit if none left. Where fewer than `fewest` were still
    /// waiting before that point, `Err` holds the minutes that the wait is known to exceed.
    pub(crate) fn quantile(&self, share: f64, fewest: u64) -> Result<usize, usize> {
        let (mut waiting, mut unseated, mut known) = (self.parties(), 1.0, 0);
        for (minute, &[seated, left]) in self.0.iter().enumerate().take(LONGEST + 1) {
            if waiting < fewest {
                break;
            }
            // Leavers wait out half of their last minute on average; those who leave at once saw all of theirs.
            let exposed = waiting as f64 - if minute == 0 { 0.0 } else { left as f64 / 2.0 };
            unseated *= 1.0 - seated as f64 / exposed;
            if unseated <= 1.0 - share + 1e-9 {
                return Ok(minute);
            }
            waiting -= seated + left;
            known = minute;
        }
        Err(known)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn survival(groups: &[(i64, bool, u32)]) -> Survival {
        let (mut survival, mut waits) = (Survival::default(), Histogram::default());
        for &(minutes, seated, parties) in groups {
            let wait = Millis::minutes(minutes);
            (0..parties).for_each(|_| {
                if seated {
                    waits.count(wait)
                } else {
                    survival.count_leaver(wait)
                }
            });
        }
        survival.count_seated(&waits);
        survival
    }

    #[test]
    fn those_who_left_would_have_waited_longer() {
        // Five in six of the seated waited 5 minutes, but only half of all who came.
        assert_eq!(
            survival(&[(5, true, 50), (10, false, 40), (30, true, 10)]).quantile(0.8, 1),
            Ok(30)
        );
        assert_eq!(
            survival(&[(5, true, 50), (10, false, 50)]).quantile(0.8, 1),
            Err(10)
        );
    }
}
