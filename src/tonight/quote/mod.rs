//! Waits from the room as it stands, and what seating a party now would cost.

mod asking;
mod futures;
#[cfg(feature = "front")]
pub(crate) mod request;
mod scene;
mod show;

pub use asking::quote;

use serde::Serialize;

use crate::error::{Error, Result, Setting};
use crate::floor::{Classes, Party, TableIndex, Wish};
use crate::guests::Presence;
use crate::measure::{Breakdown, Metrics, Periods, ServiceRuns};
use crate::read::RoomNow;
use crate::results::bookings::{BookingOutlook, at_risk, outlooks};
use crate::run::Options;
use crate::scenario::Service;
use crate::stats::at_share;
use crate::time::Millis;
use futures::Questions;
use scene::{Proposal, Scene};

/// Every wait of every run is kept.
const MOST_RUNS: u64 = 1_000_000;
const MOST_SIZES: usize = 20;

/// How long a party that never gives up would wait from now, in minutes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Wait {
    /// Over the runs in which it sat, if there are any.
    pub mean: Option<f64>,
    /// Half sit within it. It is `None` if more than half would not sit at all.
    pub p50: Option<f64>,
    /// Eight in ten sit within it, if so many sit.
    pub p80: Option<f64>,
    /// The share of runs in which it sat before the room closed.
    pub seated_share: f64,
}

impl Wait {
    fn of(waits: &mut [Millis]) -> Self {
        let mut within = |share| {
            let wait = at_share(waits, share).filter(|&wait| wait < Millis::NEVER);
            wait.map(Millis::as_minutes)
        };
        let [p50, p80] = [within(0.5), within(0.8)];
        let seated = || waits.iter().filter(|&&wait| wait < Millis::NEVER);
        let count = seated().count() as f64;
        let total: i128 = seated().map(|wait| i128::from(wait.0)).sum();
        Self {
            mean: (count > 0.0).then(|| total as f64 / Millis::MINUTE.0 as f64 / count),
            p50,
            p80,
            seated_share: count / waits.len() as f64,
        }
    }
}

/// The wait of a walk-in who comes now, or of a party that is waiting already.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct QuotedParty {
    /// The line of a party that is waiting.
    pub line: Option<usize>,
    /// Its guests.
    pub size: u16,
    /// From now.
    #[serde(flatten)]
    pub wait: Wait,
}

/// Seating a party at some tables now, beside leaving those tables to others. The figures are of all who are not yet seated.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TriedSeating {
    /// The party's line.
    pub line: usize,
    /// Its guests.
    pub size: u16,
    /// The ids of the tables.
    pub tables: Vec<String>,
    /// If it sits there now.
    pub seated: Metrics,
    /// If it must have other tables.
    pub left_to_others: Metrics,
    /// The first minus the second, paired.
    pub difference: Metrics,
}

/// The result of [`quote`](crate::quote).
#[derive(Clone, Debug)]
pub struct Quote {
    scene: Scene,
    seed: u64,
    runs: u64,
    quotes: Vec<QuotedParty>,
    waiting: Vec<QuotedParty>,
    /// The likeliest to wait come first.
    at_risk: Vec<BookingOutlook>,
    tries: Vec<TriedSeating>,
}

impl Quote {
    /// For a walk-in of each size who comes now, from the smallest.
    pub fn quotes(&self) -> &[QuotedParty] {
        &self.quotes
    }

    /// For each party that is waiting, by arrival.
    pub fn waiting(&self) -> &[QuotedParty] {
        &self.waiting
    }

    /// For each seating that was to be tried.
    pub fn tries(&self) -> &[TriedSeating] {
        &self.tries
    }
}

/// Each of `tries` is a line and some tables.
fn quote_room(
    service: &Service,
    room: RoomNow,
    tries: &[(usize, Vec<TableIndex>)],
    options: &Options,
) -> Result<Quote> {
    check_limits(service, room.now, options)?;
    let mut scene = Scene::of(service, room)?;
    let mut proposals = Vec::new();
    for (line, tables) in tries {
        proposals.push(scene.propose(*line, tables)?);
    }
    let attendees = &scene.attendees;
    let mut waiting: Vec<usize> = (0..attendees.len()).collect();
    waiting.retain(|&party| attendees[party].presence == Presence::Waiting);
    waiting.sort_by_key(|&party| attendees[party].row.time);
    let latest = attendees
        .iter()
        .map(|party| party.row.time)
        .fold(scene.now(), Millis::max);
    let questions = Questions {
        scene: &scene,
        sizes: &sizes_that_can_sit(service),
        waiting: &waiting,
        proposals: &proposals,
        periods: Periods::new(service.hours.last_arrival, latest),
    };
    let mut answers = questions.answer(options)?;

    let newcomers = questions.sizes.iter().map(|&size| (None, size));
    let rows = waiting.iter().map(|&party| &attendees[party].row);
    let parties = newcomers.chain(rows.map(|row| (Some(row.line), row.party.size)));
    let mut quotes = Vec::new();
    for ((line, size), waits) in parties.zip(&mut answers.waits) {
        let wait = Wait::of(waits);
        quotes.push(QuotedParty { line, size, wait });
    }
    let breakdown = |batches| {
        Breakdown::of_service(ServiceRuns {
            batches,
            service: &scene.service,
            periods: questions.periods,
        })
    };
    let mut tried = Vec::new();
    for (&proposal, evenings) in proposals.iter().zip(&answers.tries) {
        tried.push(tried_seating(
            &scene,
            proposal,
            &breakdown(&evenings.taken_up),
            &breakdown(&evenings.passed_over),
        ));
    }
    let booked = attendees
        .iter()
        .map(|party| &party.row)
        .zip(&scene.midway.booked);
    let at_risk = at_risk(outlooks(
        &scene.service,
        booked,
        &breakdown(&answers.evening).summary().risks,
    ));
    Ok(Quote {
        waiting: quotes.split_off(questions.sizes.len()),
        quotes,
        at_risk,
        tries: tried,
        seed: options.seed,
        runs: options.runs,
        scene,
    })
}

fn check_limits(service: &Service, now: Millis, options: &Options) -> Result<()> {
    let clock = |time| service.hours.clock(time);
    let problem = match service.timing.last_seating {
        _ if options.runs > MOST_RUNS => {
            return Err(Error::new("a quote takes at most a million runs"));
        }
        _ if now < Millis::ZERO => format!(
            "{} is before opening, at {}",
            clock(now),
            clock(Millis::ZERO)
        ),
        Some(last) if now > last => format!(
            "{} is after the last seating, at {}",
            clock(now),
            clock(last)
        ),
        _ => return Ok(()),
    };
    Err(Error::in_setting(Setting::Now, problem))
}

fn sizes_that_can_sit(service: &Service) -> Vec<u16> {
    let mut classes = Classes::default();
    let mut can_sit = |&size: &u16| {
        let party = Party {
            size,
            wish: Wish::default(),
        };
        service.profile(size).is_some() && classes.can_seat(&service.floor, party)
    };
    let sizes = 1..service.demand.profiles.len() as u16;
    sizes.filter(&mut can_sit).take(MOST_SIZES).collect()
}

fn tried_seating(
    scene: &Scene,
    proposal: Proposal,
    seated: &Breakdown<'_>,
    left: &Breakdown<'_>,
) -> TriedSeating {
    let floor = &scene.service.floor;
    let row = &scene.attendees[proposal.party].row;
    let [seated, left] = [seated, left].map(Breakdown::of_all_parties);
    TriedSeating {
        line: row.line,
        size: row.party.size,
        tables: floor.names(floor.members(proposal.setup)),
        difference: seated.difference(&left),
        seated: seated.metrics(),
        left_to_others: left.metrics(),
    }
}
