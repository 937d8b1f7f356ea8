//! In words, the shifts that go another way than their week, or miss its target.

use super::ShiftFigures;
use super::findings::{Dissent, Miss};
use crate::measure::{Metrics, Target};
use crate::results::changes::moves;
use crate::show::words::{aims, figure, listed, phrase};

/// More shifts than this are named without their figures, which the table has.
const MOST_WITH_FIGURES: usize = 3;

impl Dissent<'_> {
    pub(crate) fn sentence(self) -> String {
        let mut clauses = Vec::new();
        for (shifts, how) in [(&self.better, "better"), (&self.worse, "worse")] {
            if shifts.len() > MOST_WITH_FIGURES {
                let names: Vec<String> = shifts.iter().map(|shift| shift.name.clone()).collect();
                clauses.push(format!(
                    "by {} it is {how} in {}",
                    phrase(self.by),
                    listed(&names)
                ));
                continue;
            }
            for shift in shifts {
                let change = shift.difference.iter().map(|own| moves(self.by, own));
                clauses.extend(change.map(|change| format!("in {}, {change}", shift.name)));
            }
        }
        format!(
            "Not every shift goes the way of the week: {}.",
            clauses.join("; ")
        )
    }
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
