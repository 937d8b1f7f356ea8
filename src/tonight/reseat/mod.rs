//! Tonight's book with the fewest moves. Times stay as promised, and tables may change.
//!
//! A [`book_rows`] of rows becomes a [`puzzle`], whose best seating a [`search`] finds with a [`solver`]. The auditor then
//! goes over the answer.

mod book_rows;
mod ceiling;
mod puzzle;
#[cfg(feature = "front")]
pub(crate) mod request;
mod search;
mod show;
mod solver;
mod terms;
mod turns;
mod underway;

pub use terms::{Reseating, reseat};
pub(crate) use underway::Underway;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::Serialize;

use super::replay::{Assignment, Obstacle, Placed, Replay, Waiting, as_placed, place_list};
use crate::audit::audit_bookings;
use crate::book::is_as_named;
use crate::error::{Error, Result};
use crate::floor::Floor;
use crate::guests::{Listed, Place};
use crate::read::{BookingList, Remarks, Stage};
use crate::run::Options;
use crate::scenario::Service;
use crate::time::minutes;
use book_rows::{BookRows, Nearest, OtherTime};
use puzzle::Rank;
use search::Search;
use solver::Solved;
use turns::Deadline;

/// How sure the answer of [`reseat`](crate::reseat) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Proof {
    /// All fit, and no fewer moves would do.
    Optimal,
    /// Not all can fit, and no other seating has more covers, or as many with fewer moves.
    Impossible,
    /// The time ran out or the solver failed, and there may be a better seating.
    BestFound,
}

/// A booking that changes its tables.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The booking's line.
    pub line: usize,
    /// The ids of the tables that it had.
    pub from: Vec<String>,
    /// The ids of those that it gets.
    pub to: Vec<String>,
    /// In minutes after opening.
    #[serde(serialize_with = "minutes::serialize")]
    pub time: f64,
    /// Its guests.
    pub size: u16,
}

/// Another time at which an added request would fit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// The request's position among the [assignments](Reseat::assignments), from 0.
    pub assignment: usize,
    /// In minutes after opening.
    #[serde(serialize_with = "minutes::serialize")]
    pub time: f64,
    /// The same by the clock.
    pub clock: String,
    /// The time that the request wanted, in minutes after opening.
    #[serde(serialize_with = "minutes::serialize")]
    pub wanted: f64,
    /// Its guests.
    pub size: u16,
    /// The ids of the tables that it would have.
    pub tables: Vec<String>,
    /// All that it takes, from the book as it was given.
    pub moves: Vec<Move>,
}

/// The result of [`reseat`](crate::reseat).
#[derive(Clone, Debug)]
pub struct Reseat {
    /// The new book, of one service. Its requests still name their old tables.
    pub(crate) book: Replay,
    pub(crate) remarks: Remarks,
    /// As far as the file's statuses tell them.
    pub(crate) stages: BTreeMap<Place, Stage>,
    pub(crate) terms: Terms,
    pub(crate) proof: Proof,
    pub(crate) offers: Vec<Offer>,
    /// Whether the time ran out before all offers were known.
    pub(crate) lacks_offers: bool,
    pub(crate) has_solver_failed: bool,
    /// The bookings that stay on tables which they would not be given.
    pub(crate) misfits: usize,
}

/// What holds bookings where they are, and how long the solver has.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub(crate) pinned: BTreeSet<usize>,
    pub(crate) underway: Underway,
    pub(crate) time_limit: Duration,
}

impl Terms {
    pub(crate) fn holds(&self, row: &Listed) -> bool {
        let stays = self.pinned.contains(&row.line) || self.underway.staying.contains(&row.line);
        stays && !row.given.tables.is_empty()
    }

    fn rank(&self, row: &Listed) -> Rank {
        if self.holds(row) {
            Rank::Held
        } else {
            self.underway.rank(row)
        }
    }
}

impl Reseat {
    /// How sure the answer is.
    pub fn status(&self) -> Proof {
        self.proof
    }

    /// Whether every booking and every added request has tables, and no row was left out for a fault.
    pub fn all_fit(&self) -> bool {
        self.unseated().next().is_none() && self.book.account.faulty_rows() == 0
    }

    /// The bookings that change their tables, in the order of the list.
    pub fn moves(&self) -> Vec<Move> {
        moves_in(&self.book.service.floor, self.parties())
    }

    /// The tables of each booking in the order of the list, and then of the added requests.
    pub fn assignments(&self) -> impl Iterator<Item = Assignment> {
        self.book.assignments()
    }

    /// For each added request that does not fit, the nearest times before and after at which it would.
    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    pub(crate) fn parties(&self) -> &[Placed] {
        &self.book.services[0].1
    }

    pub(crate) fn unseated(&self) -> impl Iterator<Item = &Placed> {
        self.parties()
            .iter()
            .filter(|placed| !placed.reservation.has_tables())
    }
}

impl Placed {
    pub(crate) fn has_moved(&self, floor: &Floor) -> bool {
        self.reservation.has_tables() && !is_as_named(floor, &self.request, self.reservation.setup)
    }

    /// Whether it keeps the tables that the book gave it.
    pub(crate) fn has_stayed(&self, floor: &Floor) -> bool {
        self.reservation.has_tables()
            && !self.request.given.tables.is_empty()
            && !self.has_moved(floor)
    }
}

fn moves_in(floor: &Floor, book: &[Placed]) -> Vec<Move> {
    let moved = book.iter().filter(|placed| placed.has_moved(floor));
    let as_move = |placed: &Placed| Move {
        line: placed.request.line,
        from: floor.names(&placed.request.given.tables),
        to: floor.names(floor.members(placed.reservation.setup)),
        time: placed.request.time.as_minutes(),
        size: placed.request.party.size,
    };
    moved.map(as_move).collect()
}

pub(crate) fn reseat_list(
    service: &Service,
    list: BookingList,
    added: Vec<Listed>,
    terms: Terms,
    options: &Options,
) -> Result<Reseat> {
    let search = Search::until(Deadline::after(terms.time_limit), options);
    reseat_by(&search, service, list, added, terms)
}

fn reseat_by(
    search: &Search<'_>,
    service: &Service,
    mut list: BookingList,
    added: Vec<Listed>,
    terms: Terms,
) -> Result<Reseat> {
    let mut rows = list.only_service("a re-seating")?.clone();
    rows.extend(added);
    let mut service = service.clone();
    let mut own_books = Vec::new();
    for waiting in [Waiting::Allowed, Waiting::Forbidden] {
        own_books.extend(place_list(&mut service, &list, Vec::new(), waiting)?);
    }
    let underway = &terms.underway;
    let mut book_rows = BookRows::new(&mut service, rows, &underway.in_use, |row| terms.rank(row))?;
    for (_, book) in &own_books {
        book_rows.learn(book);
    }
    let found = search.best(&book_rows.puzzle)?;
    let mut parties = book_rows.placed(&found.seating);

    let mut other_times = Vec::new();
    let mut lacks_offers = false;
    for (row, placed) in parties.iter().enumerate() {
        if !placed.is_added() || matches!(placed.obstacle, None | Some(Obstacle::FitsNowhere)) {
            continue;
        }
        for times in book_rows.times_around(row, underway.now.unwrap_or_default()) {
            match book_rows.nearest(row, &times, &found.seating, search)? {
                Nearest::Found(other) => other_times.push(other),
                Nearest::None => {}
                Nearest::OutOfTime => lacks_offers = true,
            }
        }
    }
    let misfits = audit(&service, &parties)?;
    for (place, why) in &misfits {
        let warning = format!(
            "this booking stays where it is, though {why}; clear its tables to have it placed anew"
        );
        list.account.warn(*place, warning);
    }
    list.account = list.account.in_line_order();
    let mut offers = Vec::new();
    underway.restore_times(&mut parties);
    for other in &mut other_times {
        audit(&service, &other.book)?;
        underway.restore_times(&mut other.book);
        offers.push(offer(&service, &parties[other.row].request, other));
    }
    let all_sit = found.seating.iter().all(Option::is_some);
    Ok(Reseat {
        remarks: std::mem::take(&mut list.remarks),
        stages: std::mem::take(&mut list.stages),
        book: as_placed(&service, list, parties)?,
        terms,
        proof: match (found.is_proved, all_sit) {
            (true, true) => Proof::Optimal,
            (true, false) => Proof::Impossible,
            (false, _) => Proof::BestFound,
        },
        offers,
        lacks_offers,
        has_solver_failed: search.has_failed.get(),
        misfits: misfits.len(),
    })
}

fn offer(service: &Service, request: &Listed, other: &OtherTime) -> Offer {
    let floor = &service.floor;
    let reservation = other.book[other.row].reservation;
    Offer {
        assignment: other.row,
        time: reservation.start.as_minutes(),
        clock: service.hours.clock(reservation.start),
        wanted: request.time.as_minutes(),
        size: request.party.size,
        tables: floor.names(floor.members(reservation.setup)),
        moves: moves_in(floor, &other.book),
    }
}

/// The auditor shares nothing with the solver. Tables that a booking had already need not suit it, and it returns why
/// they do not.
fn audit(service: &Service, book: &[Placed]) -> Result<BTreeMap<Place, String>> {
    let floor = &service.floor;
    let seated: Vec<&Placed> = book
        .iter()
        .filter(|placed| placed.reservation.has_tables())
        .collect();
    let mut rows = Vec::new();
    for placed in &seated {
        let mut row = placed.request.clone();
        row.given.tables = floor.members(placed.reservation.setup).to_vec();
        row.origin = 0;
        row.line = rows.len();
        rows.push(row);
    }
    let list = BookingList {
        services: [(None, rows)].into(),
        ..BookingList::default()
    };
    let mut misfits = BTreeMap::new();
    for problem in audit_bookings(service, &list) {
        let placed = seated[problem.line];
        let is_of_the_fit = matches!(
            problem.rule,
            "not-a-setup" | "max-party" | "walk-ins-only" | "fits-nowhere"
        );
        if !is_of_the_fit || !placed.has_stayed(floor) {
            return Err(Error::new(format!(
                "the new seating failed its audit, which is a fault in maitre: {}",
                problem.message
            )));
        }
        misfits.insert(placed.request.place(), problem.message);
    }
    Ok(misfits)
}

/// Notes the added requests that found their tables taken, but would sit on time if the book were re-seated.
pub(crate) fn point_to_reseating(replay: &mut Replay) -> Result<()> {
    const PATIENCE: Duration = Duration::from_secs(2);
    let is_refused =
        |placed: &Placed| placed.is_added() && placed.obstacle == Some(Obstacle::TablesTaken);
    let Some((_, parties)) = replay
        .services
        .last_mut()
        .filter(|(_, parties)| parties.iter().any(is_refused))
    else {
        return Ok(());
    };
    let mut service = replay.service.clone();
    let rows = parties
        .iter()
        .map(|placed| placed.request.clone())
        .collect();
    let Ok(mut book_rows) = BookRows::new(&mut service, rows, &[], |_| Rank::Booked) else {
        return Ok(());
    };
    book_rows.learn(parties);
    let options = Options::default();
    let search = Search::until(Deadline::after(PATIENCE), &options);
    let is_promised = |placed: &Placed| match placed.obstacle {
        None => true,
        Some(obstacle) => obstacle == Obstacle::TablesTaken && !placed.is_added(),
    };
    let promised: Vec<bool> = parties.iter().map(is_promised).collect();
    for (row, caller) in parties
        .iter_mut()
        .enumerate()
        .filter(|(_, placed)| is_refused(placed))
    {
        let mut wanted = promised.clone();
        wanted[row] = true;
        if let Solved::Best(seating) | Solved::OutOfTime(Some(seating)) =
            search.seat_all(&book_rows.puzzle, &wanted, search.deadline)?
        {
            caller.moves_to_fit = Some(book_rows.puzzle.moves(&seating));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::read::Purpose;
    use crate::read::{Input, Reading, read_bookings};
    use crate::scenario::Scenario;
    use crate::show::Report;

    #[test]
    fn a_solver_that_fails_leaves_at_least_the_books_own_seating() {
        let bistro = Scenario::load("scenarios/bistro.toml").unwrap();
        let service = bistro.first_service().clone();
        let dice = &mut ChaCha8Rng::seed_from_u64(24);
        let covers = |book: &Replay| -> u16 {
            let on_time = book.assignments().filter(|party| party.wait == Some(0.0));
            on_time.map(|party| party.size).sum()
        };
        let mut failures = 0;
        for _ in 0..30 {
            let mut text = "time,size\n".to_owned();
            for _ in 0..dice.random_range(10..30) {
                let [slot, size] = [dice.random_range(0..16), dice.random_range(1..=8)];
                text += &format!("{},{size}\n", 15 * slot);
            }
            let book = Input::read("book", text.as_bytes()).unwrap();
            let list =
                read_bookings(&service, &[&book], &Reading::default(), Purpose::Check).unwrap();
            let terms = Terms {
                pinned: BTreeSet::new(),
                underway: Underway::default(),
                time_limit: Duration::from_secs(60),
            };
            let options = Options::default();
            let search = Search::until(Deadline::after(terms.time_limit), &options);
            search.has_failed.set(true);
            let own =
                crate::tonight::replay::replay_list(&service, list.clone(), Vec::new()).unwrap();
            let found = reseat_by(&search, &service, list, Vec::new(), terms).unwrap();
            assert!(covers(&found.book) >= covers(&own), "{text}");
            failures += usize::from(found.text().contains("The solver failed"));
        }
        assert!(failures > 10);
    }
}
