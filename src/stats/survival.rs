//! Waits for a table when some parties leave first (Kaplan-Meier).

use serde::{Deserialize, Serialize};

use super::histogram::Histogram;
use super::lists::{add_each, grown_to};
use crate::time::Millis;

/// Longer waits than this, in minutes, are known only to be longer.
const LONGEST: usize = 240;
/// A share that is reached exactly must not be missed through rounding.
const ROUNDING: f64 = 1e-9;

/// How waits ended, by minute of waiting, rounded up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Survival(Vec<Endings>);

/// The waits that ended in one minute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Endings {
    seated: u64,
    left: u64,
}

/// What is known of a quantile of the waits, in minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantile {
    At(usize),
    /// Too few parties waited longer than this to tell where it lies.
    Beyond(usize),
}

impl Survival {
    /// A fine bin goes by its start, so that a wait of exactly 5 minutes stays in minute 5.
    pub(crate) fn count_seated(&mut self, waits: &Histogram) {
        self.minute(0).seated += waits.zeros();
        for bin in waits.bins() {
            self.minute(bin.start as usize + 1).seated += bin.count;
        }
    }

    #[inline]
    pub(crate) fn count_leaver(&mut self, wait: Millis) {
        let minute = (wait.0 as u64).div_ceil(Millis::MINUTE.0 as u64);
        self.minute(minute as usize).left += 1;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        add_each(&mut self.0, &other.0, |total, endings| {
            total.seated += endings.seated;
            total.left += endings.left;
        });
    }

    pub(crate) fn parties(&self) -> u64 {
        self.0.iter().map(|ended| ended.seated + ended.left).sum()
    }

    /// The wait within which `share` of parties would sit if none left. It is looked for only
    /// while at least `fewest` parties are still waiting.
    pub(crate) fn quantile(&self, share: f64, fewest: u64) -> Quantile {
        let mut waiting = self.parties();
        let mut unseated_share = 1.0;
        let mut last_known = 0;
        for (minute, &Endings { seated, left }) in self.0.iter().enumerate().take(LONGEST + 1) {
            if waiting < fewest {
                break;
            }
            // Leavers wait out half of their last minute on average; those who leave at once saw all of theirs.
            let missed = if minute == 0 { 0.0 } else { left as f64 / 2.0 };
            let exposed = waiting as f64 - missed;
            unseated_share *= 1.0 - seated as f64 / exposed;
            if unseated_share <= 1.0 - share + ROUNDING {
                return Quantile::At(minute);
            }
            waiting -= seated + left;
            last_known = minute;
        }
        Quantile::Beyond(last_known)
    }

    /// All minutes after [`LONGEST`] are one.
    #[inline]
    fn minute(&mut self, minute: usize) -> &mut Endings {
        grown_to(&mut self.0, minute.min(LONGEST + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seat(survival: &mut Survival, parties: u32, after: Millis) {
        let mut waits = Histogram::default();
        for _ in 0..parties {
            waits.count(after);
        }
        survival.count_seated(&waits);
    }

    fn lose(survival: &mut Survival, parties: u32, after: Millis) {
        for _ in 0..parties {
            survival.count_leaver(after);
        }
    }

    #[test]
    fn those_who_left_would_have_waited_longer() {
        // Five in six of the seated waited 5 minutes, but only half of all who came.
        let mut survival = Survival::default();
        seat(&mut survival, 50, Millis::minutes(5));
        lose(&mut survival, 40, Millis::minutes(10));
        seat(&mut survival, 10, Millis::minutes(30));
        assert_eq!(survival.quantile(0.8, 1), Quantile::At(30));
    }

    #[test]
    fn nothing_is_known_beyond_the_longest_wait() {
        let mut survival = Survival::default();
        seat(&mut survival, 50, Millis::minutes(5));
        lose(&mut survival, 50, Millis::minutes(10));
        assert_eq!(survival.quantile(0.8, 1), Quantile::Beyond(10));
    }
}
