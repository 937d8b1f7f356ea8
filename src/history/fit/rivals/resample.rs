//! Another history that the same restaurant could have had.

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::history::evidence::visits::week_number;
use crate::history::fit::shifts::ShiftHistory;
use crate::read::Visit;

/// As many weeks as the history has, each drawn from all of them. A shift that would have no party keeps its own.
pub(super) fn weeks(shifts: &[ShiftHistory], rng: &mut impl Rng) -> Vec<ShiftHistory> {
    let visits = shifts.iter().flat_map(|shift| &shift.visits);
    let weeks = Vec::from_iter(BTreeSet::from_iter(
        visits.map(|visit| week_number(visit.date)),
    ));
    let drawn = Vec::from_iter(weeks.iter().filter_map(|_| weeks.choose(rng).copied()));
    let mut resampled = Vec::new();
    for shift in shifts {
        let mut by_week: BTreeMap<i64, Vec<&Visit>> = BTreeMap::new();
        for visit in &shift.visits {
            by_week
                .entry(week_number(visit.date))
                .or_default()
                .push(visit);
        }
        let mut visits = Vec::new();
        for (week, source) in weeks.iter().zip(&drawn) {
            for &visit in by_week.get(source).into_iter().flatten() {
                let date = visit
                    .date
                    .map(|date| date.saturating_add((week - source).weeks()));
                visits.push(Visit {
                    date,
                    ..visit.clone()
                });
            }
        }
        let other = shift.with_visits(visits);
        resampled.push(if other.has_seated_anyone() {
            other
        } else {
            shift.clone()
        });
    }
    resampled
}
