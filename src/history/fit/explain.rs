//! The model that best explains a history: by its tables alone, or with another limit.

use super::bunching;
use super::choice::Choice;
use super::echo;
use super::estimate::{ShiftModel, estimate};
use super::guests::{Draft, HistoryTraits};
use super::hidden::Effort;
use super::limits::{Ceiling, Ceilings, Limit};
use super::rivals::{Limits, Unknowns, WhoBooks};
use super::shifts::ShiftHistory;
use crate::error::{Code, Diagnostic, Result, Setting};
use crate::run::Options;

/// So many nights of each shift show how high the tables alone would let it go.
const NIGHTS_TO_COMPARE: usize = 200;
const TYPICALLY_BOOKED: f64 = 0.6;

#[derive(Clone)]
pub(super) struct Explanation {
    /// With its limit, as are the shifts.
    pub(super) traits: HistoryTraits,
    pub(super) shifts: Vec<ShiftHistory>,
    pub(super) models: Vec<ShiftModel>,
    pub(super) ceilings: Ceilings,
    /// The clearest, unless the user has named the limit. The model has it if no book would explain it.
    pub(super) ceiling: Option<Ceiling>,
    pub(super) unknowns: Unknowns,
    /// Where the limit that the user has named is at odds with the history.
    pub(super) warning: Option<Diagnostic>,
}

/// It runs on the caller's threads.
pub(super) fn explain(
    seen: &[ShiftHistory],
    mut traits: HistoryTraits,
    choice: &Choice,
    open_limits: &[Limit],
    options: &Options,
) -> Result<Explanation> {
    let says_nothing = |shift| Draft::of(shift, seen, traits).arrivals.assumes_walk_ins();
    let who_books = !traits.lists_leavers && seen.iter().all(says_nothing);
    if who_books && let Some(share) = bunching::booked_share(seen) {
        traits.shows_a_book = true;
        traits.booked = Some(share);
    }
    let mut models = estimate(seen, traits, Effort::Full, options)?;
    let mut limits = open_limits.to_vec();
    // A book spreads its covers by itself.
    let is_booked = |model: &ShiftModel| {
        let service = model.scenario.first_service();
        service.expected_requests() > service.expected_walk_ins()
    };
    if models.iter().any(is_booked) && choice.limit != Some(Limit::Kitchen) {
        limits.retain(|&limit| limit != Limit::Kitchen);
    }
    let ceilings = ceilings_beside(&models, seen, traits, &limits, options)?;
    // A book holds tables for those to come, and so levels the nights off too.
    let mut if_booked = ceilings.clone();
    if who_books && !traits.shows_a_book && !ceilings.possible().is_empty() {
        let traits = HistoryTraits {
            booked: Some(TYPICALLY_BOOKED),
            ..traits
        };
        let models = estimate(seen, traits, Effort::Light, options)?;
        if_booked = ceilings_beside(&models, seen, traits, &limits, options)?;
    }
    let ceiling = ceilings.clear().filter(|_| choice.limit.is_none());
    let inferred = ceiling.filter(|_| if_booked.clear().is_some());
    traits.limit = choice
        .limit
        .or(inferred.map(|ceiling| ceiling.limit))
        .unwrap_or(Limit::Tables);
    let shifts = ceilings.impose(traits.limit, seen)?;
    if traits.limit != Limit::Tables {
        models = estimate(&shifts, traits, Effort::Full, options)?;
    }
    let warning = choice
        .limit
        .and_then(|limit| doubt_of(limit, &ceilings, open_limits));
    let is_limit_unknown = choice.limit.is_none() && !ceilings.possible().is_empty();
    let unknowns = Unknowns {
        who_books: who_books.then_some(if traits.shows_a_book {
            WhoBooks::Many
        } else {
            WhoBooks::PerhapsNobody
        }),
        joins: false,
        patience: models.iter().any(|model| model.assumes_patience),
        limits: is_limit_unknown.then(|| Limits {
            of_walk_ins: ceilings.explanations(),
            of_a_book: if_booked.explanations(),
        }),
    };
    Ok(Explanation {
        traits,
        shifts,
        models,
        ceilings,
        ceiling,
        unknowns,
        warning,
    })
}

fn ceilings_beside(
    models: &[ShiftModel],
    seen: &[ShiftHistory],
    traits: HistoryTraits,
    limits: &[Limit],
    options: &Options,
) -> Result<Ceilings> {
    options.once(|| {
        let mut echoes = Vec::new();
        for (shift, model) in seen.iter().zip(models) {
            echoes.push(echo::of(
                &model.scenario,
                shift,
                NIGHTS_TO_COMPARE,
                traits,
                options,
            )?);
        }
        Ok(Ceilings::of(seen, &echoes, limits))
    })
}

fn doubt_of(named: Limit, ceilings: &Ceilings, open_limits: &[Limit]) -> Option<Diagnostic> {
    let problem = if named == Limit::Tables && ceilings.clear().is_some() {
        "the history levels off while tables stand free, which the model now leaves unexplained, so gains may be too high"
    } else if open_limits.contains(&named) && !ceilings.has(named) {
        "the history has no stays to set that limit by, so the model has none"
    } else {
        return None;
    };
    Some(Diagnostic::in_setting(Setting::Limit, problem).about(Code::Scenario))
}

/// Those that the floor file has not settled.
pub(super) fn open_limits(shifts: &[ShiftHistory]) -> Vec<Limit> {
    let mut limits = Vec::new();
    if shifts.iter().all(|shift| shift.service().servers.is_none()) {
        limits.push(Limit::Servers);
    }
    if shifts.iter().all(|shift| shift.service().kitchen.is_none()) {
        limits.push(Limit::Kitchen);
    }
    limits
}
