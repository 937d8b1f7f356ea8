//! Waits from the room as it stands, and what seating a party now would cost.

mod askers;
mod asking;
mod doubts;
mod futures;
mod proposal;
#[cfg(feature = "front")]
pub(crate) mod request;
mod show;

pub use asking::quote;

use serde::Serialize;

use crate::book::give_tables;
use crate::error::{Error, Result, Setting};
use crate::floor::{Classes, Party, TableIndex};
use crate::guests::Listed;
use crate::measure::{Breakdown, Metrics, Periods, ServiceRuns};
use crate::policy::PartyId;
use crate::read::RoomFile;
use crate::results::bookings::{BookingOutlook, at_risk, outlooks};
use crate::run::Options;
use crate::scenario::Service;
use crate::stand::Entry;
use crate::stats::at_share;
use crate::time::Millis;
use futures::Questions;
use proposal::Proposal;

/// Every wait of every run is kept.
const MOST_RUNS: u64 = 1_000_000;
const MOST_SIZES: usize = 20;
/// A quote is rounded up to so many minutes.
const QUOTE_STEP: f64 = 5.0;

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
    /// What to tell the party, if anything can be promised.
    pub(super) fn to_quote(self) -> Option<f64> {
        self.p80
            .map(|minutes| (minutes / QUOTE_STEP).ceil() * QUOTE_STEP)
    }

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
    room: RoomFile,
    seed: u64,
    runs: u64,
    quotes: Vec<QuotedParty>,
    waiting: Vec<QuotedParty>,
    /// The likeliest to wait come first.
    at_risk: Vec<BookingOutlook>,
    tries: Vec<TriedSeating>,
}

impl Quote {
    fn service(&self) -> &Service {
        self.room.stand.service()
    }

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
pub(super) fn quote_room(
    service: &Service,
    mut room: RoomFile,
    sizes: &[u16],
    tries: &[(usize, Vec<TableIndex>)],
    options: &Options,
) -> Result<Quote> {
    let now = room.stand.time();
    check_limits(service, now, options)?;
    give_tables(&mut room.stand, &room.rows);
    doubts::warn_of(&mut room);
    room.account = room.account.in_line_order();
    let mut proposals = Vec::new();
    for (line, tables) in tries {
        proposals.push(Proposal::of(&mut room, *line, tables)?);
    }
    let RoomFile { stand, rows, .. } = &room;
    let mut waiting = Vec::from_iter(0..rows.len() as PartyId);
    waiting.retain(|&party| stand.entry(party).presence.is_at_the_door());
    waiting.sort_by_key(|&party| stand.entry(party).waits_from());
    let latest = rows.iter().map(|row| row.time).fold(now, Millis::max);
    let questions = Questions {
        stand,
        sizes,
        waiting: &waiting,
        proposals: &proposals,
        periods: Periods::new(service.hours.last_arrival, latest),
    };
    let mut answers = questions.answer(options)?;

    let newcomers = questions.sizes.iter().map(|&size| (None, size));
    let at_the_door = waiting.iter().map(|&party| &rows[party as usize]);
    let parties = newcomers.chain(at_the_door.map(|row| (Some(row.line), row.party.size)));
    let mut quotes = Vec::new();
    for ((line, size), waits) in parties.zip(&mut answers.waits) {
        let wait = Wait::of(waits);
        quotes.push(QuotedParty { line, size, wait });
    }
    let breakdown = |batches| {
        Breakdown::of_service(ServiceRuns {
            batches,
            service: stand.service(),
            periods: questions.periods,
        })
    };
    let mut tried = Vec::new();
    for (&proposal, evenings) in proposals.iter().zip(&answers.tries) {
        tried.push(tried_seating(
            &room,
            proposal,
            &breakdown(&evenings.taken_up),
            &breakdown(&evenings.passed_over),
        ));
    }
    let mut risks = breakdown(&answers.evening).summary().risks;
    let mut entries = stand.entries().iter();
    risks.retain(|_| entries.next().is_some_and(Entry::is_booked));
    let bookings = Vec::from_iter(
        stand
            .entries()
            .iter()
            .filter(|entry| entry.is_booked())
            .map(Entry::reservation),
    );
    let at_risk = at_risk(outlooks(
        stand.service(),
        booked_rows(&room).zip(&bookings),
        &risks,
    ));
    Ok(Quote {
        waiting: quotes.split_off(questions.sizes.len()),
        quotes,
        at_risk,
        tries: tried,
        seed: options.seed,
        runs: options.runs,
        room,
    })
}

/// Those of the booked parties that have yet to sit.
fn booked_rows(room: &RoomFile) -> impl Iterator<Item = &Listed> {
    let parties = room.rows.iter().zip(room.stand.entries());
    parties
        .filter(|(_, entry)| entry.is_booked())
        .map(|(row, _)| row)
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

/// Those of the `sizes` that the floor seats.
pub(super) fn sizes_that_can_sit(service: &Service, sizes: impl Iterator<Item = u16>) -> Vec<u16> {
    let mut classes = Classes::default();
    let can_sit = |&size: &u16| classes.can_seat(&service.floor, Party::of(size));
    sizes.filter(can_sit).take(MOST_SIZES).collect()
}

fn tried_seating(
    room: &RoomFile,
    proposal: Proposal,
    seated: &Breakdown<'_>,
    left: &Breakdown<'_>,
) -> TriedSeating {
    let floor = room.stand.floor();
    let row = &room.rows[proposal.party as usize];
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;
    use crate::{Input, Options, Reading, Report};

    /// At 19:40, in a room of two open tables whose scenario knows only pairs.
    fn quoted(parties: &str) -> crate::Quote {
        let text = "version = 1
            tables = [{ ids = '1-3', seats = 4 }]
            closed = ['3']
            parties = [{ size = 2, share = 1, stay = 90 }]
            service = { opens = '18:00', last_arrival = '23:00', reset = 5 }";
        let scenario = Scenario::from_toml("room", text).unwrap();
        let room = Input::read("in", parties.as_bytes()).unwrap();
        let options = Options::default().runs(2);
        let quote = crate::quote(
            &scenario,
            &room,
            &Reading::default(),
            "19:40",
            &[],
            &options,
        );
        quote.unwrap()
    }

    fn room(parties: &str) -> RoomFile {
        quoted(parties).room
    }

    #[test]
    fn a_booking_of_an_unknown_size_keeps_its_table_as_long_as_the_nearest_size() {
        let room = room("time,size,status,tables\n20:00,3,booked,1\n20:30,2,booked,\n");
        let booked = room.stand.entries();
        assert_eq!(booked[0].length, Millis::minutes(95));
        assert_ne!(booked[0].tables, booked[1].tables);
    }

    #[test]
    fn a_walk_in_of_an_unknown_size_does_not_take_a_table_that_is_soon_booked() {
        let room =
            "time,size,status,tables\n19:35,3,waiting,\n20:00,2,booked,1\n20:00,2,booked,2\n";
        let text = quoted(room).text();
        assert!(text.contains("115 min"), "{text}");
    }

    #[test]
    fn only_the_sizes_that_were_tried_are_said_to_sit_at_once() {
        let quote = quoted("time,size,status,tables\n19:20,3,seated,1\n");
        assert!(quote.text().contains("a walk-in of two can sit at once"));
        assert!(
            quote.warnings()[0]
                .message
                .contains("as long as a party of 2")
        );
    }

    #[test]
    fn a_booking_on_a_closed_table_is_told() {
        let quote = quoted("time,size,status,tables\n20:00,2,booked,3\n");
        assert!(quote.warnings()[0].message.contains("table 3 is closed"));
    }

    #[test]
    fn long_bookings_keep_their_tables_in_the_book_and_are_all_told() {
        let room =
            room("time,size,status,tables,stay\n20:00,2,booked,1,180\n20:00,2,booked,2,150\n");
        assert_eq!(room.stand.entry(0).length, Millis::minutes(185));
        let mut warnings = room.account.warnings.iter();
        assert!(warnings.any(|warning| {
            warning
                .message
                .contains("longer than usual, as in 1 later row")
        }));
    }
}
