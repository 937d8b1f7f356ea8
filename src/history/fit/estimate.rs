//! Shifts with their histories become scenarios: once from all weeks, and once from every second week, as a test.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::guests::{Draft, HistoryTraits};
use super::hidden::{Effort, Hidden, calibrate};
use super::score::Score;
use super::shifts::ShiftHistory;
use crate::error::{Diagnostic, Result};
use crate::history::evidence::visits::{day_number, week_number};
use crate::run::Options;
use crate::scenario::Scenario;
use crate::simulation::simulate;

/// A shorter history is not split.
pub(super) const FEWEST_WEEKS_TO_TEST: usize = 8;
/// A shift is tested if each half has so many of its services.
const FEWEST_IN_A_HALF: usize = 2;

/// One shift as a service of its own.
#[derive(Clone)]
pub(super) struct ShiftModel {
    pub(super) scenario: Scenario,
    pub(super) hidden: Hidden,
    pub(super) warning: Option<Diagnostic>,
    pub(super) has_unseen_bookings: bool,
    pub(super) assumes_patience: bool,
    /// Its guests as a share of the history's.
    pub(super) reached: f64,
}

/// Each of `shifts` has a seated party. It runs on the caller's threads.
pub(super) fn estimate(
    shifts: &[ShiftHistory],
    traits: HistoryTraits,
    effort: Effort,
    options: &Options,
) -> Result<Vec<ShiftModel>> {
    options.once(|| {
        let drafts: Vec<Draft<'_>> = shifts
            .iter()
            .map(|shift| Draft::of(shift, shifts, traits))
            .collect();
        let calibrated = calibrate(&drafts, traits, effort, options)?;
        let mut estimates = Vec::new();
        for (draft, calibrated) in drafts.iter().zip(calibrated) {
            estimates.push(ShiftModel {
                scenario: draft.scenario(&calibrated.guests)?,
                hidden: calibrated.hidden,
                reached: calibrated.reached,
                assumes_patience: draft.arrivals.assumes_patience(),
                warning: draft.arrivals.warn(),
                has_unseen_bookings: draft.arrivals.keeps_unseen_bookings(),
            });
        }
        Ok(estimates)
    })
}

/// The weeks that a history holds.
pub(super) struct Weeks {
    pub(super) count: usize,
    /// Every second one, or none if there are too few.
    pub(super) held_out: BTreeSet<i64>,
}

impl Weeks {
    pub(super) fn of(shifts: &[ShiftHistory]) -> Self {
        let visits = shifts.iter().flat_map(|shift| &shift.visits);
        let dates = BTreeSet::from_iter(visits.map(|visit| visit.date));
        let all = BTreeSet::from_iter(dates.iter().copied().map(week_number));
        // Six weeks and two days can touch eight weeks of the calendar.
        let [first, last] =
            [dates.first(), dates.last()].map(|end| day_number(*end.unwrap_or(&None)));
        let begun_weeks = (last - first) as usize / 7 + 1;
        let count = all.len();
        let every_second = all.into_iter().skip(1).step_by(2);
        Self {
            count,
            held_out: every_second
                .filter(|_| count.min(begun_weeks) >= FEWEST_WEEKS_TO_TEST)
                .collect(),
        }
    }

    fn is_held_out(&self, date: Option<Date>) -> bool {
        self.held_out.contains(&week_number(date))
    }
}

/// For each shift, the score on the held-out weeks of a model that has not seen their guests.
pub(super) fn test(
    shifts: &[ShiftHistory],
    weeks: &Weeks,
    traits: HistoryTraits,
    options: &Options,
) -> Result<Vec<Option<Score>>> {
    let mut positions = Vec::new();
    let mut halves = Vec::new();
    for (position, shift) in shifts.iter().enumerate() {
        let half = shift.on_dates(|date| !weeks.is_held_out(date));
        let fewer = half.services().min(shift.services() - half.services());
        let is_seen_in_both =
            half.has_seated_anyone() && half.seated().count() < shift.seated().count();
        if fewer >= FEWEST_IN_A_HALF && is_seen_in_both {
            positions.push(position);
            halves.push(half);
        }
    }
    let briefly = options
        .uncounted()
        .runs(options.runs.min(Options::DEFAULT_RUNS));
    let mut scores = vec![None; shifts.len()];
    for (position, estimate) in positions
        .into_iter()
        .zip(options.install(|| estimate(&halves, traits, Effort::Full, options))?)
    {
        scores[position] = Some(briefly.once(|| {
            let model = simulate(&estimate.scenario, &briefly)?;
            let is_held_out = |date| weeks.is_held_out(date);
            Ok(Score::of(&model, &shifts[position], Some(&is_held_out)))
        })?);
    }
    Ok(scores)
}
