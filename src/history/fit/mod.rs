//! A scenario from a restaurant's history, and a test of it against that history.
//!
//! [`prepare`] finds the floor and the shifts. [`estimate`] finds the [`guests`] of each, with the demand that is
//! [`hidden`]. [`score`] sets the model beside the history, and [`verdict`] weighs that with its known [`doubts`].

mod changes;
mod choice;
mod doubts;
mod estimate;
mod exports;
mod floor;
mod functions;
mod guests;
mod habits;
mod hidden;
mod moments;
mod nights;
mod openings;
mod premises;
mod prepare;
mod replaced;
#[cfg(feature = "front")]
pub(crate) mod request;
mod score;
mod sections;
mod services;
mod shifts;
mod show;
mod values;
mod verdict;
mod visits;
mod warnings;
mod weekdays;

pub(crate) use choice::Choice;
pub(crate) use doubts::Doubt;
pub use exports::fit;
pub(crate) use hidden::Hidden;
pub(crate) use premises::Given;
pub(crate) use replaced::Measurable;
pub(crate) use score::{Score, SideBySide};
pub use services::Services;
#[cfg(feature = "svg")]
pub(crate) use show::charts::history_and_model;
pub(crate) use verdict::Trust;

use crate::error::{Diagnostic, Result, file_name};
use crate::measure::Metrics;
use crate::numerals::counted;
use crate::read::{Account, History, Overview};
use crate::run::Options;
use crate::scenario::{Scenario, Shift};
use crate::simulation::{Simulation, simulate};
use crate::time::Hours;
use estimate::{Estimate, Weeks};
use guests::HistoryTraits;
use moments::Moments;
use nights::FarOut;
use prepare::{Prepared, RoomFindings, prepare};
use shifts::ShiftHistory;
use visits::{is_leaver, measured_stay};

/// The result of [`fit`](crate::fit).
#[derive(Clone, Debug)]
pub struct Fit {
    pub(crate) account: Account,
    pub(crate) overview: Overview,
    /// The fitted scenario, simulated.
    pub(crate) model: Simulation,
    /// Those that the history has parties for. There is at least one.
    pub(crate) shifts: Vec<FittedShift>,
    pub(crate) room: RoomFindings,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) weeks: usize,
    pub(crate) held_out_weeks: usize,
    pub(crate) stay_mean: Option<f64>,
    /// The floor file's values that gave way to the history's.
    pub(crate) replaced: Vec<Measurable>,
}

/// One shift, or the one service that was fitted.
#[derive(Clone, Debug)]
pub(crate) struct FittedShift {
    pub(crate) shift: Option<Shift>,
    pub(crate) hours: Hours,
    /// Those that show demand, in all its services.
    pub(crate) parties: usize,
    pub(crate) seated: usize,
    pub(crate) covers: u64,
    pub(crate) hidden: Hidden,
    pub(crate) far_out: Vec<FarOut>,
    /// Of the model.
    pub(crate) metrics: Metrics,
    pub(crate) fitted: Score,
    pub(crate) held_out: Option<Score>,
    /// Whether the model has the floor file's bookings, of which the history has none.
    has_unseen_bookings: bool,
}

impl Fit {
    /// The fitted scenario. Its [TOML](Scenario::to_toml) marks each value as measured or assumed.
    pub fn scenario(&self) -> &Scenario {
        &self.model.plan.scenario
    }

    /// The parties that were added for those who found no table, as a share of those that the history shows.
    pub fn hidden_demand(&self) -> f64 {
        let parties = |shift: &FittedShift| shift.parties as f64;
        let added = self
            .shifts
            .iter()
            .map(|shift| shift.hidden.share() * parties(shift));
        added.sum::<f64>() / self.shifts.iter().map(parties).sum::<f64>()
    }

    pub(crate) fn services(&self) -> usize {
        self.shifts.iter().map(|shift| shift.fitted.services).sum()
    }

    pub(crate) fn covers(&self) -> u64 {
        self.shifts.iter().map(|shift| shift.covers).sum()
    }

    pub(crate) fn covers_a_service(&self) -> SideBySide {
        let modelled =
            |shift: &FittedShift| shift.fitted.covers.sides.model * shift.fitted.services as f64;
        SideBySide {
            history: self.covers() as f64 / self.services() as f64,
            model: self.shifts.iter().map(modelled).sum::<f64>() / self.services() as f64,
        }
    }

    /// The shift whose room gets fullest in the history.
    pub(crate) fn fullest_shift(&self) -> &FittedShift {
        let peak = |shift: &FittedShift| shift.fitted.peak.sides.history;
        let fuller = |one, other| if peak(other) > peak(one) { other } else { one };
        self.shifts.iter().fold(&self.shifts[0], fuller)
    }
}

pub(crate) fn fit_history(
    given: Given<'_>,
    mut history: History,
    choice: &Choice,
    options: &Options,
) -> Result<Fit> {
    let prepared = prepare(given, &mut history, choice)?;
    let mut seen = prepared.shifts.clone();
    seen.retain(ShiftHistory::has_seated_anyone);
    let traits = HistoryTraits {
        marks_no_shows: history.marks_no_shows,
        lists_leavers: lists_leavers(&seen),
        has_floor_file: given.floor().is_some(),
    };
    let weeks = Weeks::of(&seen);
    let held_out = estimate::test(&seen, &weeks, traits, options)?;
    let estimates = estimate::estimate(&seen, traits, options)?;
    let scenario = assemble(&prepared, &seen, &estimates, &history.account)?;
    let model = simulate(&scenario, options)?;

    let mut shifts = Vec::new();
    let mut replaced = Vec::new();
    for ((history, estimate), held_out) in seen.iter().zip(&estimates).zip(held_out) {
        let position = prepared
            .shifts
            .iter()
            .position(|any| any.shift == history.shift);
        let alone = position
            .and_then(|position| model.shifts.get(position))
            .unwrap_or(&model);
        shifts.push(FittedShift::of(history, estimate, alone, held_out));
        if traits.has_floor_file {
            replaced.extend(replaced::between(
                history.service(),
                estimate.scenario.first_service(),
            ));
        }
    }
    replaced.extend(prepared.room.drops_spend.then_some(Measurable::Spend));
    replaced.sort_unstable();
    replaced.dedup();

    let mut warnings = warnings(&prepared, &estimates, &history, choice);
    warnings.extend(changes::of_demand(&seen, &history.account));
    for shift in &seen {
        warnings.extend(changes::of_a_shift(
            shift,
            &prepared.calendar,
            &history.account,
        ));
    }
    warnings.extend(scenario.loss_of_layout());
    history.account.warnings = warnings;
    let stays: Moments = seen
        .iter()
        .flat_map(ShiftHistory::seated)
        .filter_map(measured_stay)
        .collect();
    Ok(Fit {
        account: history.account.in_line_order(),
        overview: history.overview,
        model,
        shifts,
        room: prepared.room,
        doubts: prepared.doubts,
        weeks: weeks.count,
        held_out_weeks: weeks.held_out.len(),
        stay_mean: stays.mean(),
        replaced,
    })
}

/// A stray cancellation does not show that all who left were written down.
fn lists_leavers(shifts: &[ShiftHistory]) -> bool {
    const ONE_IN: usize = 200;
    let visits = || shifts.iter().flat_map(|shift| &shift.visits);
    ONE_IN * visits().filter(|visit| is_leaver(visit)).count() >= visits().count()
}

impl FittedShift {
    fn of(
        history: &ShiftHistory,
        estimate: &Estimate,
        model: &Simulation,
        held_out: Option<Score>,
    ) -> Self {
        Self {
            shift: history.shift.clone(),
            hours: history.hours(),
            parties: history.visits.len(),
            seated: history.seated().count(),
            covers: history.seated().map(|visit| u64::from(visit.size)).sum(),
            hidden: estimate.hidden,
            far_out: nights::far_out(&history.visits),
            metrics: model.metrics().clone(),
            fitted: Score::of(model, history, None),
            held_out,
            has_unseen_bookings: estimate.has_unseen_bookings,
        }
    }
}

/// The one file that has all shifts. There is an estimate for each of those that were `seen`.
fn assemble(
    prepared: &Prepared,
    seen: &[ShiftHistory],
    estimates: &[Estimate],
    account: &Account,
) -> Result<Scenario> {
    let whole = if seen[0].shift.is_none() {
        estimates[0].scenario.clone()
    } else {
        let mut services = Vec::new();
        for shift in &prepared.shifts {
            let position = seen.iter().position(|seen| seen.shift == shift.shift);
            services.push(position.map_or(&shift.floor, |position| &estimates[position].scenario));
        }
        prepared
            .floor
            .with_shifts(prepared.rows.clone(), &services)?
    };
    let heading = format!(
        "Fitted from {}: {} seated parties in {}.\n\
         Each value is marked measured, with its count, or assumed. {}",
        file_name(&account.name()),
        seen.iter().flat_map(ShiftHistory::seated).count(),
        counted(
            seen.iter().map(ShiftHistory::services).sum::<usize>(),
            "service"
        ),
        if prepared.room.is_surveyed {
            "Check the tables and the joins first.\n\
             The kitchen and the servers are assumed never to hold anyone up."
        } else {
            "The tables and rules are the floor file's."
        }
    );
    whole.edited(|editor| editor.head_with(heading))
}

fn warnings(
    prepared: &Prepared,
    estimates: &[Estimate],
    history: &History,
    choice: &Choice,
) -> Vec<Diagnostic> {
    let sections = prepared.room.odd_sections.iter();
    let mut all: Vec<Diagnostic> = sections
        .map(|section| warnings::of_section(section, history))
        .collect();
    all.extend(warnings::of_shifts(&prepared.shifts, &history.account));
    all.extend_from_slice(&history.account.warnings);
    for shift in &prepared.shifts {
        all.extend(shift.floor.warnings());
        if !shift.has_seated_anyone() {
            all.extend(warnings::of_unseen_shift(shift, choice));
        }
    }
    all.extend(
        estimates
            .iter()
            .filter_map(|estimate| estimate.warning.clone()),
    );
    let mut distinct = Vec::new();
    for warning in all {
        if !distinct.contains(&warning) {
            distinct.push(warning);
        }
    }
    distinct
}
