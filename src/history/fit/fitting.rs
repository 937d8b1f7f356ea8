//! The steps of a fit, in order.

use std::sync::Arc;

use super::choice::{Choice, Services};
use super::estimate::{self, ShiftModel, Weeks};
use super::frame::Frame;
use super::guests::HistoryTraits;
use super::limits::{self, Limit};
use super::premises::{Brief, GivenFloor};
use super::prepare::{Prepared, prepare};
use super::rivals::{Basis, Unknowns};
use super::sales::SalesShare;
use super::score::Score;
use super::shifts::ShiftHistory;
use super::takings::TableTakings;
use super::verdict::RUNS_TO_JUDGE;
use super::{Fit, FittedShift, changes, closures, explain, replaced, warnings};
use crate::error::{Result, file_name};
use crate::history::evidence::nights;
use crate::history::evidence::visits::{is_leaver, measured_stay};
use crate::numerals::counted;
use crate::read::{self, Account, History, Input, Reading};
use crate::run::Options;
use crate::scenario::Scenario;
use crate::simulation::{Simulation, simulate};
use crate::stats::Moments;

/// Until demand has been raised by so much, a book that takes too few is lacking demand, and not shorter turns.
const MOST_REQUESTS: f64 = 1.1;

/// Makes a scenario from the tables and rules of `floor` and the demand in some exports, and tests it against them.
///
/// With `None` for a floor, the tables, the reset and a week of shifts all come from exports that name tables. Of a
/// week it fits every shift. Of a [shift](Scenario::shift) that was picked, by default on that shift's days, the result
/// is that service alone. A row that several exports have counts once.
pub fn fit<'a>(
    floor: impl Into<Option<&'a Scenario>>,
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    services: &Services,
    options: &Options,
) -> Result<Fit> {
    let brief = Brief::of(floor.into(), services)?;
    let (given, choice) = (brief.given(), &brief.choice);
    let exports = Vec::from_iter(exports);
    options.once(|| {
        let evidence = options.once(|| {
            let history = read::read_history(brief.service(), &exports, reading, None)?;
            Evidence::of(given, history, choice)
        })?;
        let mut fit = fit_history(given, evidence, choice, options)?;
        let mut dates = choice.dates;
        dates.since = fit.changes.since.or(dates.since);
        fit.sales = SalesShare::of(&exports, reading, given.floor(), &fit.account, dates);
        fit.with_doubts_written()
    })
}

/// A history, sorted into shifts.
#[derive(Clone)]
pub(super) struct Evidence {
    pub(super) history: History,
    pub(super) prepared: Prepared,
    /// The shifts in which anyone sat.
    seen: Vec<ShiftHistory>,
    open_limits: Vec<Limit>,
}

impl Evidence {
    pub(super) fn of(given: GivenFloor<'_>, mut history: History, choice: &Choice) -> Result<Self> {
        let functions = closures::possible_functions(&history);
        let mut prepared = prepare(given, &mut history, choice)?;
        closures::add_to(&mut prepared.shifts, &functions, &history.spots)?;
        let mut seen = prepared.shifts.clone();
        seen.retain(ShiftHistory::has_seated_anyone);
        let open_limits = explain::open_limits(&seen);
        limits::servers::measure(&mut seen)?;
        Ok(Self {
            history,
            prepared,
            seen,
            open_limits,
        })
    }
}

pub(super) fn fit_history(
    given: GivenFloor<'_>,
    evidence: Evidence,
    choice: &Choice,
    options: &Options,
) -> Result<Fit> {
    let Evidence {
        mut history,
        prepared,
        seen,
        open_limits,
    } = evidence;
    let traits = HistoryTraits {
        booked: choice.booked,
        shows_a_book: false,
        patience: choice.patience,
        stay_planned: 1.0,
        most_requests: MOST_REQUESTS,
        limit: Limit::Tables,
        marks_no_shows: history.marks_no_shows,
        lists_leavers: lists_leavers(&seen),
        has_floor_file: given.floor().is_some(),
    };
    let explained = options.once(|| {
        options.install(|| explain::explain(&seen, traits, choice, &open_limits, options))
    })?;
    let (traits, estimates) = (explained.traits, explained.models);
    let weeks = Weeks::of(&seen);
    let to_judge = options.uncounted().runs(RUNS_TO_JUDGE);
    let held_out = options.once(|| estimate::test(&explained.shifts, &weeks, traits, &to_judge))?;
    let frame = Frame::of(&prepared);
    let heading = heading(&prepared, &seen, &history.account);
    let scenario = frame
        .assemble(&seen, &estimates)?
        .edited(|editor| editor.head_with(heading))?;
    let mut model = options.once(|| simulate(&scenario, options))?;
    let judged = simulate(&scenario, &to_judge)?;

    let mut shifts = Vec::new();
    let mut before_and_after = Vec::new();
    for ((history, estimate), held_out) in seen.iter().zip(&estimates).zip(held_out) {
        let position = prepared
            .shifts
            .iter()
            .position(|any| any.shift == history.shift);
        let alone = [&model, &judged].map(|week| {
            position
                .and_then(|position| week.shifts.get(position))
                .unwrap_or(week)
        });
        shifts.push(FittedShift::of(history, estimate, alone, held_out));
        if traits.has_floor_file {
            before_and_after.push((history.service(), estimate.scenario.first_service()));
        }
    }
    model.plan.scenario = prepared.changes.at_the_latest_level(scenario, &seen)?;
    let replaced = replaced::among(&before_and_after, prepared.room.drops_spend);

    let mut warnings = warnings::all(&prepared, &estimates, &history, choice);
    warnings.extend(explained.warning);
    for shift in &seen {
        warnings.extend(changes::of_a_shift(
            shift,
            &prepared.calendar,
            &history.account,
        ));
    }
    warnings.extend(model.plan.scenario.loss_of_layout());
    history.account.warnings = warnings;
    let stays: Moments = seen
        .iter()
        .flat_map(ShiftHistory::seated)
        .filter_map(measured_stay)
        .collect();
    let takings = TableTakings::of(&seen, &history.spots, &model.plan.scenario.floor);
    let assumes_joins = !prepared.room.assumed_joins.is_empty();
    Ok(Fit {
        account: history.account.in_line_order(),
        overview: history.overview,
        model,
        shifts,
        room: prepared.room,
        changes: prepared.changes,
        sales: None,
        doubts: prepared.doubts,
        is_only_short: prepared.is_only_short,
        weeks: weeks.count,
        held_out_weeks: weeks.held_out.len(),
        stay_mean: stays.mean(),
        replaced,
        ceiling: explained.ceiling,
        takings,
        basis: Arc::new(Basis {
            frame,
            shifts: seen,
            traits,
            ceilings: explained.ceilings,
            unknowns: Unknowns {
                joins: assumes_joins,
                ..explained.unknowns
            },
            models: estimates
                .into_iter()
                .map(|estimate| estimate.scenario)
                .collect(),
        }),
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
        estimate: &ShiftModel,
        [model, judged]: [&Simulation; 2],
        held_out: Option<Score>,
    ) -> Self {
        Self {
            shift: history.shift.clone(),
            hours: history.hours(),
            parties: history.visits.len(),
            seated: history.seated().count(),
            covers: history.seated().map(|visit| u64::from(visit.size)).sum(),
            hidden: estimate.hidden,
            far_out: nights::far_out(nights::parties_by_date(&history.visits)),
            metrics: model.metrics().clone(),
            fitted: Score::of(judged, history, None),
            held_out,
            has_unseen_bookings: estimate.has_unseen_bookings,
        }
    }
}

fn heading(prepared: &Prepared, seen: &[ShiftHistory], account: &Account) -> String {
    let mut heading = format!(
        "Fitted from {}: {} seated parties in {}.\n\
         Each value is marked measured, with its count, or assumed.\n{}",
        file_name(&account.name()),
        seen.iter().flat_map(ShiftHistory::seated).count(),
        counted(
            seen.iter().map(ShiftHistory::services).sum::<usize>(),
            "service"
        ),
        if prepared.room.is_surveyed {
            "Check the tables and the joins first."
        } else {
            "The tables and rules are the floor file's."
        }
    );
    for sentence in prepared.changes.consequences() {
        heading += &format!("\n{sentence}");
    }
    heading
}
