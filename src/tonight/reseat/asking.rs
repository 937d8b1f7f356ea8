//! What a user asks of a re-seating, read beside the book.

use std::collections::BTreeSet;
use std::time::Duration;

use super::solving::reseat_by;
use super::{Reseat, Terms};
use crate::error::{Error, Result, Setting, expected};
use crate::read::{self, BookingList, Input, Purpose, Reading, Reason};
use crate::run::Options;
use crate::scenario::{Scenario, Service, expand_ids};
use crate::tonight::solver::SeatingSearch;

/// What [`reseat`] is to add to a book, and what it must leave alone.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "front", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Reseating {
    /// Fit in one more party, such as "19:30 9"
    #[cfg_attr(feature = "front", arg(long, value_name = "REQUEST"))]
    pub add: Vec<String>,
    /// Leave the bookings on these lines where they are, such as 3,7-9
    #[cfg_attr(feature = "front", arg(long, value_name = "LINES"))]
    pub pin: Vec<String>,
    /// Leave all that have begun by this time where they are
    #[cfg_attr(feature = "front", arg(long, value_name = "TIME"))]
    pub now: Option<String>,
    /// Stop the search after so many seconds; by default 10
    #[cfg_attr(
        feature = "front",
        arg(long, value_name = "SECONDS", allow_negative_numbers = true)
    )]
    pub time_limit: Option<f64>,
}

impl Reseating {
    /// The time that tells which shift is meant: that of the first request, or else `now`.
    fn moment(&self) -> Option<String> {
        let first = self.add.first();
        first
            .and_then(|request| read::time_asked(request))
            .or_else(|| self.now.clone())
    }

    fn time_limit(&self) -> Result<Duration> {
        const DEFAULT_SECONDS: f64 = 10.0;
        let seconds = self.time_limit.unwrap_or(DEFAULT_SECONDS);
        Duration::try_from_secs_f64(seconds)
            .map_err(|_| Error::expected(Setting::TimeLimit, "seconds, 0 or more", seconds))
    }
}

/// Finds tables for one service's book and the added requests, with the fewest moves. Times stay as promised.
///
/// Of `options`, only the progress counts, by which it can be cancelled.
pub fn reseat(
    scenario: &Scenario,
    book: &Input,
    reading: &Reading,
    reseating: &Reseating,
    options: &Options,
) -> Result<Reseat> {
    let service = read::service_at(scenario, &[book], reading, reseating.moment().as_deref())?;
    reseat_service(service, book, reading, reseating, options)
}

pub(in crate::tonight) fn reseat_service(
    service: &Service,
    book: &Input,
    reading: &Reading,
    reseating: &Reseating,
    options: &Options,
) -> Result<Reseat> {
    let hours = service.hours;
    let mut tonight = service.clone();
    let (mut list, mut terms) = match &reseating.now {
        Some(now) => {
            let room = read::read_book_at(service, book, reading, read::read_now(hours, now)?)?;
            tonight.clone_from(room.stand.service());
            Terms::of_room(room)
        }
        None => {
            let mut list = read::read_bookings(service, &[book], reading, Purpose::Check)?;
            tonight.clone_from(service.with_shut(list.shut));
            let terms = Terms::by_statuses(&mut list, service);
            (list, terms)
        }
    };
    list.only_service("a re-seating")?;
    terms.pinned = read_pins(&reseating.pin, &list)?;
    let time_limit = reseating.time_limit()?;
    let add: Vec<&str> = reseating.add.iter().map(String::as_str).collect();
    let added = read::read_added(service, &mut list, &add)?;
    if let Some(past) = added.iter().find(|request| Some(request.time) < terms.now) {
        let problem = format!("{} has passed", hours.clock(past.time));
        return Err(Error::in_setting(Setting::Add, problem));
    }
    let search = SeatingSearch::lasting(time_limit, options);
    let mut answer = reseat_by(&search, &tonight, list, added, terms, time_limit)?;
    for closure in &service.floor.closures {
        if closure
            .tables
            .iter()
            .all(|&table| tonight.floor.table(table).is_closed)
        {
            answer.shut_tables.extend(&closure.tables);
        }
    }
    Ok(answer)
}

/// The lines that `lists` such as `3,7-9` name. A line that is named by itself must be a booking of the `book`, though its party may have gone.
fn read_pins(lists: &[String], book: &BookingList) -> Result<BTreeSet<usize>> {
    let gone = book
        .account
        .set_aside
        .iter()
        .filter(|row| row.reason == Reason::Gone);
    let mut booked: BTreeSet<usize> = gone.map(|row| row.place.line).collect();
    booked.extend(book.services.values().flatten().map(|row| row.line));
    let fault = |problem: String| Error::in_setting(Setting::Pin, problem);
    let mut pinned = BTreeSet::new();
    for part in lists.iter().flat_map(|list| list.split(',')) {
        let mut lines = BTreeSet::new();
        for word in expand_ids(part).map_err(fault)? {
            let line = word.parse::<usize>();
            lines.insert(
                line.map_err(|_| fault(expected("line numbers such as 3,7-9", part.trim())))?,
            );
        }
        lines.retain(|line| booked.contains(line));
        if lines.is_empty() {
            return Err(fault(format!(
                "there is no booking on line {}",
                part.trim()
            )));
        }
        pinned.append(&mut lines);
    }
    Ok(pinned)
}
