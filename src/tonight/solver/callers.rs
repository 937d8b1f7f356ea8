//! Whether a caller who was refused could sit if others moved.

use std::collections::BTreeSet;
use std::time::Duration;

use super::book_rows::BookRows;
use super::puzzle::Rank;
use super::search::SeatingSearch;
use crate::error::Result;
use crate::guests::{Listed, Place};
use crate::run::Options;
use crate::scenario::Service;
use crate::tonight::placing::{Obstacle, Placed};

const PATIENCE: Duration = Duration::from_secs(2);

/// Notes the added requests that found their tables taken, but would sit on time if the book were re-seated.
/// The `seated` do not move.
pub(crate) fn count_moves_to_fit(
    service: &Service,
    parties: &mut [Placed],
    seated: &BTreeSet<Place>,
) -> Result<()> {
    let is_refused =
        |placed: &Placed| placed.is_added() && placed.obstacle == Some(Obstacle::TablesTaken);
    if !parties.iter().any(is_refused) {
        return Ok(());
    }
    let mut service = service.clone();
    let rows = parties
        .iter()
        .map(|placed| placed.request.clone())
        .collect();
    let rank = |row: &Listed| match seated.contains(&row.place()) {
        true => Rank::Held,
        false => Rank::Booked,
    };
    let Ok(mut book_rows) = BookRows::new(&mut service, rows, &[], rank) else {
        return Ok(());
    };
    book_rows.learn(parties);

    let options = Options::default();
    let search = SeatingSearch::lasting(PATIENCE, &options);
    let is_promised = |placed: &Placed| match placed.obstacle {
        None => true,
        Some(obstacle) => obstacle == Obstacle::TablesTaken && !placed.is_added(),
    };
    let promised: Vec<bool> = parties.iter().map(is_promised).collect();
    for (row, caller) in parties.iter_mut().enumerate() {
        if is_refused(caller) {
            let mut wanted = promised.clone();
            wanted[row] = true;
            let solved = search.seat_all(&book_rows.puzzle, &wanted, search.deadline)?;
            caller.moves_to_fit = solved.seating().map(|found| book_rows.puzzle.moves(&found));
        }
    }
    Ok(())
}
