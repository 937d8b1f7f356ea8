//! The book of one service, taking requests one at a time.

use crate::book::{Book, Reservation};
use crate::engine::overran;
use crate::error::Result;
use crate::floor::Setup;
use crate::guests::Listed;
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

    /// Requests that were added to a list have no line.
    pub(crate) fn is_added(&self) -> bool {
        self.request.line == 0
    }
}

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
        let length = request.planned_use(self.scenario);
        let found = if named.is_none() {
            self.book.book_earliest(request.party, request.time, length)
        } else {
            self.book_on(named, request.time, length)
        };
        let reservation = found.unwrap_or(Reservation {
            start: request.time,
            length,
            setup: Setup::NONE,
        });
        if reservation.start >= Millis::HORIZON {
            return Err(overran(self.scenario));
        }
        Ok(reservation)
    }

    fn book_on(&mut self, setup: Setup, from: Millis, length: Millis) -> Option<Reservation> {
        let reservation = self.book.earliest_on(setup, from, length)?;
        self.book.enter(reservation);
        Some(reservation)
    }

    /// Empties the book and places a whole service. `order` has the position of each request, in the order of booking,
    /// with the setup that it names.
    pub(super) fn place_all(
        &mut self,
        requests: Vec<Listed>,
        order: Vec<(usize, Setup)>,
    ) -> Result<Vec<Placed>> {
        self.book.clear(false);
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
            let party = &mut parties[position];
            party.reservation = self.place(&party.request, named)?;
        }
        Ok(parties)
    }
}
