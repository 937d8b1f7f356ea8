//! Whether a model can be trusted, from its scores and from what is known to be wrong with it.

use serde::Serialize;

use super::hidden::Hidden;
use super::score::{Miss, Occupancy, Score, SideBySide};
use super::{Fit, FittedShift};

// A gap that exceeds chance by so much of the history's figure is off, or far off.
const OFF: f64 = 0.035;
const FAR_OFF: f64 = 0.10;
/// A model disagrees if shifts with this share of the covers are far off.
const MUCH_OF_THE_WEEK: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Trust {
    Agrees,
    Doubtful,
    Disagrees,
}

impl Trust {
    fn of(miss: Miss) -> Self {
        match miss.error.abs() - miss.chance {
            FAR_OFF.. => Self::Disagrees,
            OFF.. => Self::Doubtful,
            _ => Self::Agrees,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Aspect {
    Covers(SideBySide),
    Revenue(SideBySide),
    Peak(SideBySide),
    /// Guests at tables through the service. It has the period that is furthest out.
    Curve(Occupancy),
}

/// A way in which the model of a shift is further from its history than chance explains.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mismatch {
    pub(super) aspect: Aspect,
    pub(super) is_on_held_out_weeks: bool,
    trust: Trust,
}

fn mismatches(score: &Score, is_on_held_out_weeks: bool) -> Vec<Mismatch> {
    let gap = |period: &&Occupancy| (period.guests.model - period.guests.history).abs();
    let worst = score.curve.iter().max_by(|a, b| gap(a).total_cmp(&gap(b)));
    let aspects = [
        Some((Aspect::Covers(score.covers.sides), score.covers.miss)),
        score
            .revenue
            .map(|revenue| (Aspect::Revenue(revenue.sides), revenue.miss)),
        Some((Aspect::Peak(score.peak.sides), score.peak.miss)),
        worst.map(|&period| (Aspect::Curve(period), score.curve_miss)),
    ];
    let mut mismatches = Vec::new();
    for (aspect, miss) in aspects.into_iter().flatten() {
        if Trust::of(miss) != Trust::Agrees {
            mismatches.push(Mismatch {
                aspect,
                is_on_held_out_weeks,
                trust: Trust::of(miss),
            });
        }
    }
    mismatches
}

impl FittedShift {
    /// Those on the weeks that it was fitted to come first.
    pub(super) fn mismatches(&self) -> Vec<Mismatch> {
        let held_out = self
            .held_out
            .iter()
            .flat_map(|score| mismatches(score, true));
        mismatches(&self.fitted, false)
            .into_iter()
            .chain(held_out)
            .collect()
    }

    pub(crate) fn trust(&self) -> Trust {
        let least = match self.hidden {
            Hidden::BeyondTheFloor => Trust::Doubtful,
            _ => Trust::Agrees,
        };
        self.mismatches()
            .iter()
            .map(|mismatch| mismatch.trust)
            .fold(least, Trust::max)
    }
}

impl Fit {
    /// Whether the verdict is that the model agrees with its history.
    pub fn agrees(&self) -> bool {
        self.trust() == Trust::Agrees
    }

    pub(crate) fn trust(&self) -> Trust {
        let is_far_off = |shift: &&FittedShift| shift.trust() == Trust::Disagrees;
        let far_off: u64 = self
            .shifts
            .iter()
            .filter(is_far_off)
            .map(|shift| shift.covers)
            .sum();
        if far_off as f64 >= MUCH_OF_THE_WEEK * self.covers() as f64 {
            Trust::Disagrees
        } else if self.doubts.is_empty() && self.every_shift_agrees() {
            Trust::Agrees
        } else {
            Trust::Doubtful
        }
    }

    /// Whether the history is merely too short to judge by.
    pub(super) fn is_only_untested(&self) -> bool {
        self.is_only_short && self.every_shift_agrees()
    }

    fn every_shift_agrees(&self) -> bool {
        let mut shifts = self.shifts.iter();
        shifts.all(|shift| shift.trust() == Trust::Agrees)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_counts_only_beyond_chance() {
        let trust = |error, chance| {
            Trust::of(Miss {
                error,
                own_error: None,
                chance,
            })
        };
        assert_eq!(trust(-0.15, 0.14), Trust::Agrees);
        assert_eq!(trust(-0.15, 0.10), Trust::Doubtful);
        assert_eq!(trust(0.15, 0.02), Trust::Disagrees);
    }
}
