//! A list put through the book in order.

mod assignment;
mod reception;
mod records;
#[cfg(feature = "front")]
pub(crate) mod request;
mod rule_watch;
mod show;

pub use assignment::Assignment;
pub use reception::Reception;
pub(super) use show::{CSV_COLUMNS, FITS_NOWHERE};

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::placing::{Placed, Waiting};
use super::placing::{PlacedByDate, place_rows};
use super::scope::Scope;
use super::solver::count_moves_to_fit;
use crate::engine::Monitor;
use crate::error::{Diagnostic, Result};
use crate::guests::Listed;
use crate::measure::{Batches, Breakdown, Metrics, Periods, Recorder, ServiceRuns, Summary};
use crate::numerals::counted;
use crate::read::{self, Account, BookingList, Input, ListForm, Purpose, Reading};
use crate::results::whereabouts::Whereabouts;
use crate::scenario::{Scenario, Service, Shift};
use rule_watch::RuleWatch;

/// The result of [`replay`](crate::replay).
#[derive(Clone, Debug)]
pub struct Replay {
    /// Its floor also knows the setups that rows name.
    pub(super) service: Service,
    /// The parties of each date. There is always at least one.
    pub(super) services: PlacedByDate,
    summary: Summary,
    pub(super) account: Account,
    /// What the answer to an added request stands on.
    scope: Scope,
    form: ListForm,
}

impl Replay {
    /// The figures over all parties, each date counting as a run.
    pub fn metrics(&self) -> &Metrics {
        &self.summary.metrics
    }

    /// The shift of a week that the list was taken to be for.
    pub fn shift(&self) -> Option<&Shift> {
        self.service.shift.as_ref()
    }

    /// The book's answer to each request: by date, and within a date in the order of the list.
    pub fn assignments(&self) -> impl Iterator<Item = Assignment> {
        self.placed().map(|(date, placed)| {
            let whereabouts = Whereabouts::of(&self.account, placed.request.place());
            Assignment::new(&self.service.floor, placed).located(date, whereabouts)
        })
    }

    /// The first row that has tables against the house rules, with a count of the others.
    fn breaches(&self) -> Option<Diagnostic> {
        let mut first = None;
        let mut others = 0_usize;
        for (_, parties) in &self.services {
            let mut rule_watch = RuleWatch::new(&self.service);
            for placed in parties.iter().filter(|placed| !placed.is_added()) {
                match rule_watch.warning(placed) {
                    Some(_) if first.is_some() => others += 1,
                    Some(warning) => {
                        first = Some(self.account.fault_at(placed.request.place(), warning))
                    }
                    None => {}
                }
            }
        }
        let mut fault = first?;
        if others > 0 {
            let others = counted(others, "later row");
            fault.message += &format!("; {others} also went against the house rules");
        }
        Some(fault)
    }

    pub(crate) fn placed(&self) -> impl Iterator<Item = (Option<Date>, &Placed)> {
        self.services
            .iter()
            .flat_map(|(date, parties)| parties.iter().map(|placed| (*date, placed)))
    }
}

/// The book knows nothing of the kitchen and the servers, so no figure may seem to.
fn without_crew(service: &Service) -> Service {
    let mut service = service.clone();
    service.kitchen = None;
    service.servers = None;
    service
}

/// Books a request list, a guest file or exports in order, and then the requests in `add`, such as `19:30 6`.
///
/// A row that several exports have counts once.
pub fn replay<'a>(
    scenario: &Scenario,
    exports: impl IntoIterator<Item = &'a Input>,
    reading: &Reading,
    add: &[&str],
) -> Result<Replay> {
    let exports = Vec::from_iter(exports);
    let service = read::service_for(scenario, &exports, reading)?;
    let mut list = read::read_bookings(service, &exports, reading, Purpose::Replay)?;
    let added = read::read_added(service, &mut list, add)?;
    let mut seated = BTreeSet::from_iter(list.stages.keys().copied());
    seated.retain(|&place| list.is_seated(place));
    // Nobody keeps a table for a walk-in, so one that names its tables has sat.
    let rows = list.services.values().flatten();
    let walk_ins = rows.filter(|row| !row.is_booked() && !row.given.tables.is_empty());
    seated.extend(walk_ins.map(|row| row.place()));
    let can_move = !list.is_till;
    let mut replay = replay_list(service.with_shut(list.shut), list, added)?;
    if can_move && let Some((_, parties)) = replay.services.last_mut() {
        count_moves_to_fit(&replay.service, parties, &seated)?;
    }
    Ok(replay)
}

/// Books the list, and then the `added` requests in its one service.
pub(crate) fn replay_list(
    service: &Service,
    mut list: BookingList,
    added: Vec<Listed>,
) -> Result<Replay> {
    if list.services.is_empty() {
        list.services.insert(None, Vec::new());
    }
    let mut placing = service.clone();
    let (scope, neighbours) = (Scope::of_bookings(service, &list), list.neighbours(service));
    let rows = std::mem::take(&mut list.services);
    let services = place_rows(
        &mut placing,
        rows,
        list.form,
        &neighbours,
        added,
        Waiting::Allowed,
    )?;
    Ok(played(&placing, list, scope, services))
}

/// The one service of a list, whose `parties` have been given their tables already.
pub(super) fn as_placed(service: &Service, list: BookingList, parties: Vec<Placed>) -> Replay {
    let date = list.services.keys().next().copied().flatten();
    let scope = Scope::of_bookings(service, &list);
    played(service, list, scope, vec![(date, parties)])
}

fn played(service: &Service, list: BookingList, scope: Scope, services: PlacedByDate) -> Replay {
    let parties = services.iter().flat_map(|(_, parties)| parties);
    let latest = parties
        .map(|placed| placed.request.time)
        .max()
        .unwrap_or_default();
    let periods = Periods::new(service.hours.last_arrival, latest);
    let service = without_crew(service);

    let mut batches = Batches::default();
    for ((_, parties), run) in services.iter().zip(0..) {
        let mut recorder = Recorder::new(&service, periods, 0);
        recorder.record_each(records::as_planned(&service, parties));
        recorder.end_run();
        batches.add_run(run, recorder.finish());
    }
    let breakdown = Breakdown::of_service(ServiceRuns {
        batches: &batches,
        service: &service,
        periods,
    });
    let summary = breakdown.summary();
    Replay {
        scope,
        service,
        services,
        summary,
        account: list.account,
        form: list.form,
    }
}
