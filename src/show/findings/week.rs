//! The findings about the shifts of a week.

use super::moves;
use crate::measure::{Metric, Metrics, Unit};
use crate::show::words::{aims, amount, figure, listed, phrase};
use crate::study::{
    Dissent, Limit, Miss, Optimization, OwnMixes, ShiftFigures, Target, WorstShift,
};

/// More shifts than this are named without their figures, which the table has.
const MOST_WITH_FIGURES: usize = 3;

pub(super) fn worst_shift(worst: WorstShift<'_>) -> String {
    let metrics = worst.alone.metrics();
    let harm = match worst.by {
        Metric::LostRevenue => "lost revenue",
        Metric::UnservedShare => "parties not served",
        _ => "waiting",
    };
    let mut facts = Vec::new();
    if metrics.or_zero(Metric::UnservedShare) > 0.0 {
        facts.push(format!(
            "{} of its parties go without a table",
            figure(metrics, Metric::UnservedShare)
        ));
    }
    if metrics.or_zero(Metric::WaitMean) > 0.0 {
        facts.push(format!(
            "its mean wait is {}",
            figure(metrics, Metric::WaitMean)
        ));
    }
    let limit = match Limit::of(&worst.alone.summary) {
        Limit::Tables => "",
        Limit::Servers => " Its parties wait mostly for a server.",
        Limit::Kitchen => " The kitchen is what holds it back.",
    };
    format!(
        "The shift that hurts most is {}, with {} of the week's {harm}: {}.{limit}",
        worst.name,
        amount(Unit::Share, Some(worst.share)),
        listed(&facts)
    )
}

pub(super) fn dissent(dissent: &Dissent<'_>) -> String {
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
pub(super) fn misses(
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

impl Optimization {
    pub(super) fn of_the_shifts(&self) -> Vec<String> {
        let best = &self.best[0];
        let mut points = Vec::from_iter(self.dissent().as_ref().map(dissent));
        points.extend(misses(
            "With this mix",
            &self.targets,
            &best.metrics,
            &best.shifts,
        ));
        points.extend(self.own_mixes().map(|own| match own {
            OwnMixes::AreTheSame => "Changing the mix for each shift would add nothing: this one did best in all.".to_owned(),
            OwnMixes::NoClearGain => format!(
                "Changing the mix for each shift would bring no clear gain in {} over the whole week.",
                phrase(self.by)
            ),
            OwnMixes::Gain(gain) => format!(
                "Changing the mix for each shift would do better than one mix all week: {}.",
                moves(self.by, gain)
            ),
        }));
        points
    }
}
