//! Whether a model can be trusted, from its scores and from what is known to be wrong with it.

use serde::Serialize;

use super::hidden::Hidden;
use super::score::{Miss, Occupancy, SMOOTHED_AWAY, Score, SideBySide};
use super::{Fit, FittedShift};

// A gap that exceeds chance by so much of the history's figure is off, or far off.
const OFF: f64 = 0.035;
const FAR_OFF: f64 = 0.10;
/// Shifts that have this share of the covers between them speak for the week, and so does one that has the next.
const MUCH_OF_THE_WEEK: f64 = 0.25;
const A_BIG_SHIFT: f64 = 0.10;
/// A test that allows the week's covers a larger error than this could hardly fail.
pub(super) const TOO_LOOSE: f64 = 1.0 / 3.0;
/// Whatever the user's runs. The noise of so many is about 1% of a shift's covers, and is allowed for.
pub(super) const RUNS_TO_JUDGE: u64 = 500;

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
        if self.share_of(|shift| shift.trust() == Trust::Disagrees) >= MUCH_OF_THE_WEEK {
            Trust::Disagrees
        } else if self.doubts.is_empty() && self.figures_agree() && self.looseness().is_none() {
            Trust::Agrees
        } else {
            Trust::Doubtful
        }
    }

    /// Whether the history is merely too short to judge by.
    pub(super) fn is_only_untested(&self) -> bool {
        let is_only_loose = self.doubts.is_empty() && self.looseness().is_some();
        (self.is_only_short || is_only_loose) && self.figures_agree()
    }

    /// Whether the week and its big shifts are as in the history. A small shift may be off.
    pub(super) fn figures_agree(&self) -> bool {
        let is_off = |shift: &FittedShift| shift.trust() != Trust::Agrees;
        let condemns = |shift: &FittedShift| {
            let is_big = shift.covers as f64 >= A_BIG_SHIFT * self.covers() as f64;
            shift.hidden == Hidden::BeyondTheFloor || (is_big && is_off(shift))
        };
        !self.shifts.iter().any(condemns)
            && self.share_of(is_off) < MUCH_OF_THE_WEEK
            && !self.misses_the_weeks_covers()
    }

    /// Small gaps that all lean one way may each pass for chance.
    fn misses_the_weeks_covers(&self) -> bool {
        let covers = self.covers_a_service();
        let miss = Miss {
            error: covers.model / covers.history - 1.0,
            own_error: None,
            chance: self
                .chance_in_the_week(|shift| Some(&shift.fitted))
                .unwrap_or(0.0),
        };
        Trust::of(miss) != Trust::Agrees
    }

    /// How far chance could have put the covers of all the history's weeks, if that is too far to judge by.
    pub(super) fn looseness(&self) -> Option<f64> {
        let chance = self.chance_in_the_week(|shift| Some(&shift.fitted))? / SMOOTHED_AWAY;
        (chance > TOO_LOOSE).then_some(chance)
    }

    /// The error that the test on the held-out weeks allows in their covers. `None` if there was no such test.
    pub(super) fn held_out_chance(&self) -> Option<f64> {
        self.chance_in_the_week(|shift| shift.held_out.as_ref())
    }

    /// The luck of one shift partly cancels that of another.
    fn chance_in_the_week(&self, score_of: fn(&FittedShift) -> Option<&Score>) -> Option<f64> {
        let mut covers = 0.0;
        let mut squares = 0.0;
        for shift in &self.shifts {
            if let Some(score) = score_of(shift) {
                covers += shift.covers as f64;
                squares += (shift.covers as f64 * score.covers.miss.chance).powi(2);
            }
        }
        (covers > 0.0).then(|| squares.sqrt() / covers)
    }

    /// Of the covers.
    fn share_of(&self, is_counted: impl Fn(&FittedShift) -> bool) -> f64 {
        let counted = self.shifts.iter().filter(|shift| is_counted(shift));
        counted.map(|shift| shift.covers).sum::<u64>() as f64 / self.covers() as f64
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
