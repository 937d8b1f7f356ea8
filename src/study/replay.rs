//! A list put through the book in order, and then played through the engine.

use jiff::civil::Date;

use crate::book::{Book, Reservation};
use crate::engine::{Engine, Log, Monitor, overran};
use crate::error::Result;
use crate::floor::Setup;
use crate::guests::{Conduct, Guest, Listed, Source};
use crate::history::{Account, BookingList};
use crate::measure::{Batches, Breakdown, Metrics, Periods, Recorder, Summary};
use crate::run::named_first;
use crate::scenario::Scenario;
use crate::time::Millis;

/// A request with the book's answer.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(crate) request: Listed,
    /// It has no tables if nothing could ever seat the party.
    pub(crate) reservation: Reservation,
}

impl Placed {
    pub(crate) fn wait(&self) -> Millis {
        self.reservation.start - self.request.time
    }

    /// Requests from `--add` have no line.
    pub(crate) fn is_added(&self) -> bool {
        self.request.line == 0
    }
}

/// The book of one service, taking requests one at a time.
pub(crate) struct Desk<'s> {
    pub(crate) scenario: &'s Scenario,
    book: Book<'s>,
}

impl<'s> Desk<'s> {
    pub(crate) fn new(scenario: &'s Scenario) -> Self {
        Self {
            scenario,
            book: Book::new(scenario),
        }
    }

    /// A party that names its tables keeps them, and waits if they are taken.
    pub(crate) fn place(&mut self, request: &Listed, named: Setup) -> Result<Reservation> {
        let (from, length) = (request.time, request.planned_use(self.scenario));
        let found = match named {
            Setup::NONE => self.book.book_earliest(request.party, from, length),
            _ => self
                .book
                .earliest_on(named, from, length)
                .inspect(|&clear| self.book.enter(clear)),
        };
        let reservation = found.unwrap_or(Reservation {
            start: from,
            length,
            setup: Setup::NONE,
        });
        if reservation.start < Millis::HORIZON {
            Ok(reservation)
        } else {
            Err(overran(self.scenario))
        }
    }
}

/// The result of [`replay`](crate::replay).
#[derive(Clone, Debug)]
pub struct Replay {
    /// Its floor also knows the setups that rows name.
    pub(crate) scenario: Scenario,
    pub(crate) services: Vec<(Option<Date>, Vec<Placed>)>,
    pub(crate) summary: Summary,
    pub(crate) account: Account,
    pub(crate) is_export: bool,
}

impl Replay {
    /// The figures over all parties, each date counting as a run.
    pub fn metrics(&self) -> &Metrics {
        &self.summary.metrics
    }

    pub(crate) fn log(&self, service: usize) -> Result<Log> {
        let mut log = Log::default();
        play(
            &mut Engine::new(&self.scenario),
            &self.scenario,
            &self.services[service].1,
            &mut log,
        )?;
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
    let orders: Vec<_> = list
        .services
        .values()
        .map(|requests| named_first(&mut scenario, requests))
        .collect();
    let latest = list
        .services
        .values()
        .flatten()
        .map(|request| request.time)
        .max()
        .unwrap_or_default();
    let periods = Periods::new(scenario.service.hours.last_arrival, latest);

    let (mut desk, mut engine) = (Desk::new(&scenario), Engine::new(&scenario));
    let (mut services, mut batches) = (Vec::new(), Batches::default());
    for ((date, requests), order) in list.services.into_iter().zip(orders) {
        desk.book.clear(false);
        let unplaced = Reservation {
            start: Millis::ZERO,
            length: Millis::ZERO,
            setup: Setup::NONE,
        };
        let mut parties: Vec<Placed> = requests
            .into_iter()
            .map(|request| Placed {
                request,
                reservation: unplaced,
            })
            .collect();
        for (position, named) in order {
            parties[position].reservation = desk.place(&parties[position].request, named)?;
        }
        let mut recorder = Recorder::new(&scenario, periods, 0);
        play(&mut engine, &scenario, &parties, &mut recorder)?;
        recorder.end_run();
        batches.add_run(services.len() as u64, recorder.finish());
        services.push((date, parties));
    }
    let summary = Breakdown {
        batches: &batches,
        floor: &scenario.floor,
        periods,
    }
    .summary();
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
    let as_guest = |Placed {
                        request,
                        reservation,
                    }: &Placed| {
        let conduct = Conduct {
            stay: request.planned_stay(scenario),
            patience: Millis::NEVER,
            late: Millis::ZERO,
            no_show: false,
        };
        (
            Guest {
                time: request.time,
                party: request.party,
                source: Source::Replayed,
                order: 0,
                conduct,
            },
            *reservation,
        )
    };
    let (guests, booked): (Vec<_>, Vec<_>) = parties.iter().map(as_guest).unzip();
    *engine.new_guest_list() = guests;
    engine.run(&booked, monitor)
}
