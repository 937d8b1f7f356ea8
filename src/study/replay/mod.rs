//! A list put through the book in order, and then played through the engine.

mod assignment;
mod desk;

use jiff::civil::Date;

pub use assignment::Assignment;
pub(crate) use desk::{Desk, Placed};

use super::whereabouts::Whereabouts;
use crate::engine::{Engine, Log, Monitor};
use crate::error::Result;
use crate::guests::{Conduct, Guest, Listed, Source};
use crate::history::{Account, BookingList};
use crate::measure::{Batches, Breakdown, Metrics, Periods, Recorder, Summary};
use crate::run::named_first;
use crate::scenario::Scenario;
use crate::time::Millis;

/// The result of [`replay`](crate::replay).
#[derive(Clone, Debug)]
pub struct Replay {
    /// Its floor also knows the setups that rows name.
    pub(crate) scenario: Scenario,
    /// The parties of each date. There is always at least one.
    pub(crate) services: Vec<(Option<Date>, Vec<Placed>)>,
    pub(crate) summary: Summary,
    pub(crate) account: Account,
    is_export: bool,
}

impl Replay {
    /// The figures over all parties, each date counting as a run.
    pub fn metrics(&self) -> &Metrics {
        &self.summary.metrics
    }

    /// The book's answer to each request: by date, and within a date in the order of the list.
    pub fn assignments(&self) -> impl Iterator<Item = Assignment> {
        self.placed().map(|(date, placed)| {
            let whereabouts = Whereabouts::of(&self.account, placed.request.place());
            Assignment::new(&self.scenario.floor, placed).located(date, whereabouts)
        })
    }

    /// Whether the list was an export, whose [text](crate::Report::text) is a table that includes
    /// [`added`](Self::added). For any other list the text is exactly a line for each request.
    pub fn is_export(&self) -> bool {
        self.is_export
    }

    pub(crate) fn log(&self, service: usize) -> Result<Log> {
        let (_, parties) = &self.services[service];
        let mut engine = Engine::new(&self.scenario);
        let mut log = Log::default();
        play(&mut engine, &self.scenario, parties, &mut log)?;
        Ok(log.in_guest_order())
    }

    pub(crate) fn placed(&self) -> impl Iterator<Item = (Option<Date>, &Placed)> {
        self.services
            .iter()
            .flat_map(|(date, parties)| parties.iter().map(|placed| (*date, placed)))
    }
}

pub(crate) fn replay(scenario: &Scenario, mut list: BookingList) -> Result<Replay> {
    if list.services.is_empty() {
        list.services.insert(None, Vec::new());
    }
    let mut scenario = scenario.clone();
    let mut orders = Vec::new();
    for requests in list.services.values() {
        orders.push(named_first(&mut scenario, requests));
    }
    let times = list.services.values().flatten().map(|request| request.time);
    let latest = times.max().unwrap_or_default();
    let periods = Periods::new(scenario.service.hours.last_arrival, latest);

    let mut desk = Desk::new(&scenario);
    let mut engine = Engine::new(&scenario);
    let mut services = Vec::new();
    let mut batches = Batches::default();
    for ((date, requests), order) in list.services.into_iter().zip(orders) {
        let parties = desk.place_all(requests, order)?;
        let mut recorder = Recorder::new(&scenario, periods, 0);
        play(&mut engine, &scenario, &parties, &mut recorder)?;
        recorder.end_run();
        batches.add_run(services.len() as u64, recorder.finish());
        services.push((date, parties));
    }
    let breakdown = Breakdown {
        batches: &batches,
        floor: &scenario.floor,
        periods,
    };
    let summary = breakdown.summary();
    Ok(Replay {
        scenario,
        services,
        summary,
        account: list.account,
        is_export: list.is_export,
    })
}

fn play(
    engine: &mut Engine<'_>,
    scenario: &Scenario,
    parties: &[Placed],
    monitor: &mut impl Monitor,
) -> Result<()> {
    let guests = parties
        .iter()
        .map(|placed| punctual_guest(scenario, &placed.request));
    *engine.new_guest_list() = guests.collect();
    let booked: Vec<_> = parties.iter().map(|placed| placed.reservation).collect();
    engine.run(&booked, monitor)
}

/// A guest who comes on time, waits however long it takes, and stays as planned.
fn punctual_guest(scenario: &Scenario, request: &Listed) -> Guest {
    Guest {
        time: request.time,
        party: request.party,
        source: Source::Replayed,
        order: 0,
        conduct: Conduct {
            stay: request.planned_stay(scenario),
            patience: Millis::NEVER,
            late: Millis::ZERO,
            no_show: false,
        },
    }
}
