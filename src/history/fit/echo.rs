//! A history that a fitted model makes, which shows just what the real one shows.

use jiff::ToSpan;
use jiff::civil::Date;

use super::guests::HistoryTraits;
use super::shifts::ShiftHistory;
use crate::engine::{Engine, Record};
use crate::error::Result;
use crate::guests::SourceKind;
use crate::history::evidence::visits::{delay, measured_stay};
use crate::read::{Status, Visit};
use crate::run::{Options, ServicePlan};
use crate::scenario::{Profile, Scenario};
use crate::stand::Outcome;

/// The columns that a history has.
struct Shown {
    arrivals: bool,
    stays: bool,
    bills: bool,
    sources: bool,
}

/// So many `services` of `model`, a week apart, as they would be in the history `like`.
pub(super) fn of(
    model: &Scenario,
    like: &ShiftHistory,
    services: usize,
    traits: HistoryTraits,
    options: &Options,
) -> Result<ShiftHistory> {
    let has = |test: fn(&Visit) -> bool| like.visits.iter().any(test);
    let shown = Shown {
        arrivals: has(|visit| delay(visit).is_some_and(|minutes| minutes != 0.0)),
        stays: has(|visit| measured_stay(visit).is_some()),
        bills: has(|visit| visit.spend.is_some()),
        sources: has(|visit| visit.source.is_some()),
    };
    let plan = ServicePlan::drawn(model.first_service());
    let mut engine = Engine::new(&plan.service).stopped_by(options.progress.stop());
    let mut visits = Vec::new();
    for run in 0..services {
        options.progress.advance(0)?;
        let date = Date::ZERO.saturating_add((run as i64).weeks());
        for record in plan.log(&mut engine, options.seed, run as u64)?.records {
            let Some(status) = status_of(&record, traits) else {
                continue;
            };
            let has_sat = status == Status::Live;
            let is_booked = record.booked_for.is_some();
            let time = match record.booked_for.filter(|_| traits.booked.is_none()) {
                Some(due) => due,
                None if shown.arrivals || !has_sat => record.arrived,
                None => record.waited.end,
            };
            let bill = plan
                .service
                .profile(record.party.size)
                .map(|profile| profile.spend as f64 / Profile::SPEND_UNITS);
            visits.push(Visit {
                date: Some(date),
                time,
                size: record.party.size,
                status,
                source: shown.sources.then_some(SourceKind::of(is_booked)),
                seated: (has_sat && shown.arrivals).then_some(record.waited.end),
                stay: (has_sat && shown.stays).then(|| record.left - record.waited.end),
                gave_up_after: (status == Status::GaveUp).then(|| record.wait()),
                spend: bill.filter(|_| has_sat && shown.bills),
                server: None,
                ..like.visits[0].clone()
            });
        }
    }
    Ok(like.with_visits(visits))
}

/// `None` for a party of which the history would know nothing.
fn status_of(record: &Record, traits: HistoryTraits) -> Option<Status> {
    match record.outcome {
        Outcome::Seated => Some(Status::Live),
        Outcome::NoShow => traits.marks_no_shows.then_some(Status::NoShow),
        Outcome::GaveUp | Outcome::ListFull | Outcome::Closed => {
            (traits.lists_leavers && record.booked_for.is_none()).then_some(Status::GaveUp)
        }
        Outcome::NoTable | Outcome::Declined => None,
    }
}
