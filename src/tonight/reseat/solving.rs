//! From a book and its terms to a new seating that has passed the auditor.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Offer, Proof, Reseat, Terms, moves_in};
use crate::audit::audit_bookings;
use crate::error::{Error, Result};
use crate::guests::{Listed, Place};
use crate::read::BookingList;
use crate::scenario::Service;
use crate::tonight::placing::place_list;
use crate::tonight::placing::{Obstacle, Placed, Waiting};
use crate::tonight::replay::as_placed;
use crate::tonight::solver::{BookRows, Nearest, OtherTime, SeatingSearch};

pub(super) fn reseat_by(
    search: &SeatingSearch<'_>,
    service: &Service,
    mut list: BookingList,
    added: Vec<Listed>,
    terms: Terms,
    time_limit: Duration,
) -> Result<Reseat> {
    let mut rows = list.only_service("a re-seating")?.clone();
    rows.extend(added);
    let mut service = service.clone();
    let mut own_books = Vec::new();
    for waiting in [Waiting::Allowed, Waiting::Forbidden] {
        own_books.extend(place_list(&mut service, &list, Vec::new(), waiting)?);
    }
    let mut book_rows = BookRows::new(&mut service, rows, &terms.in_use, |row| terms.rank(row))?;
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
        for times in book_rows.times_around(row, terms.now.unwrap_or_default()) {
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
    terms.restore_times(&mut parties);
    for other in &mut other_times {
        audit(&service, &other.book)?;
        terms.restore_times(&mut other.book);
        offers.push(offer(&service, &parties[other.row].request, other));
    }
    let all_sit = found.seating.iter().all(Option::is_some);
    Ok(Reseat {
        remarks: std::mem::take(&mut list.remarks),
        stages: std::mem::take(&mut list.stages),
        book: as_placed(&service, list, parties),
        terms,
        time_limit,
        proof: match (found.is_proved, all_sit) {
            (true, true) => Proof::Optimal,
            (true, false) => Proof::Impossible,
            (false, _) => Proof::BestFound,
        },
        offers,
        lacks_offers,
        has_solver_failed: search.has_failed.get(),
        misfits: misfits.len(),
        shut_tables: Vec::new(),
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

    let mut misfits = BTreeMap::new();
    for problem in audit_bookings(service, &BookingList::undated(rows)) {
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

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::read::{Input, Purpose, Reading, read_bookings};
    use crate::run::Options;
    use crate::scenario::Scenario;
    use crate::show::Report;
    use crate::tonight::replay::{Replay, replay_list};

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
            let time_limit = Duration::from_secs(60);
            let options = Options::default();
            let search = SeatingSearch::lasting(time_limit, &options);
            search.has_failed.set(true);
            let own = replay_list(&service, list.clone(), Vec::new()).unwrap();
            let found = reseat_by(
                &search,
                &service,
                list,
                Vec::new(),
                Terms::default(),
                time_limit,
            )
            .unwrap();
            assert!(covers(&found.book) >= covers(&own), "{text}");
            failures += usize::from(found.text().contains("The solver failed"));
        }
        assert!(failures > 10);
    }
}
