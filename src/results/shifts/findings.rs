//! What the shifts say that the week's figures hide.

use super::ShiftFigures;
use crate::measure::{Metric, Metrics, Target, Verdict};
use crate::results::changes::moves;
use crate::show::words::{aims, figure, listed, phrase};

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

/// More shifts than this are named without their figures, which the table has.
const MOST_WITH_FIGURES: usize = 3;

pub(crate) fn dissent(dissent: &Dissent<'_>) -> String {
    let mut clauses = Vec::new();
    for (shifts, how) in [(&dissent.better, "better"), (&dissent.worse, "worse")] {
        if shifts.len() > MOST_WITH_FIGURES {
            let names: Vec<String> = shifts.iter().map(|shift| shift.name.clone()).collect();
            clauses.push(format!(
                "by {} it is {how} in {}",
                phrase(dissent.by),
                listed(&names)
            ));
            continue;
        }
        for shift in shifts {
            let change = shift.difference.iter().map(|own| moves(dissent.by, own));
            clauses.extend(change.map(|change| format!("in {}, {change}", shift.name)));
        }
    }
    format!(
        "Not every shift goes the way of the week: {}.",
        clauses.join("; ")
    )
}

/// `place` is such as `With the best mix`.
pub(crate) fn misses(
    place: &str,
    targets: &[Target],
    week: &Metrics,
    shifts: &[ShiftFigures],
) -> Vec<String> {
    let mut sentences = Vec::new();
    for Miss { target, shifts } in Miss::all_of(targets, week, shifts) {
        let with_figure = |shift: &&ShiftFigures| {
            format!("{} ({})", shift.name, figure(&shift.metrics, target.metric))
        };
        let each: Vec<String> = shifts.iter().map(with_figure).collect();
        sentences.push(format!(
            "{place}, the week as a whole meets the target ({}), but it is missed in {}.",
            aims(&[target], week.currency()),
            listed(&each)
        ));
    }
    sentences
}
