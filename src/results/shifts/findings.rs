//! What the shifts say that the week's figures hide.

use super::ShiftFigures;
use crate::measure::{Metric, Metrics, Target, Verdict};

/// The shifts that clearly go another way than their week.
#[derive(Clone, Debug)]
pub(crate) struct Dissent<'a> {
    pub(crate) by: Metric,
    pub(crate) better: Vec<&'a ShiftFigures>,
    pub(crate) worse: Vec<&'a ShiftFigures>,
}

impl<'a> Dissent<'a> {
    /// Where the week shows no clear difference, shifts dissent only if they pull both ways.
    pub(crate) fn of(by: Metric, week: &Metrics, shifts: &'a [ShiftFigures]) -> Option<Self> {
        let with = |verdict: Verdict| -> Vec<&ShiftFigures> {
            let has_it = |difference: &Metrics| Verdict::of(by, difference[by]) == verdict;
            shifts
                .iter()
                .filter(|shift| shift.difference.as_ref().is_some_and(has_it))
                .collect()
        };
        let mut better = with(Verdict::Better);
        let mut worse = with(Verdict::Worse);
        match Verdict::of(by, week[by]) {
            Verdict::Better => better.clear(),
            Verdict::Worse => worse.clear(),
            _ if better.is_empty() || worse.is_empty() => return None,
            _ => {}
        }
        (better.len() + worse.len() > 0).then_some(Self { by, better, worse })
    }
}

/// A target that the week meets, and the shifts that do not.
#[derive(Clone, Debug)]
pub(crate) struct Miss<'a> {
    pub(crate) target: Target,
    pub(crate) shifts: Vec<&'a ShiftFigures>,
}

impl<'a> Miss<'a> {
    pub(crate) fn all_of(
        targets: &[Target],
        week: &Metrics,
        shifts: &'a [ShiftFigures],
    ) -> Vec<Self> {
        let mut misses = Vec::new();
        for &target in targets {
            let shifts: Vec<_> = shifts
                .iter()
                .filter(|shift| !target.is_met(&shift.metrics))
                .collect();
            if !target.is_of_a_sum() && target.is_met(week) && !shifts.is_empty() {
                misses.push(Self { target, shifts });
            }
        }
        misses
    }
}
