//! The book of one service, taking requests one at a time.

use crate::book::{Book, Breach, HouseRules, Reservation, is_as_named};
use crate::engine::{Outcome, overran};
use crate::error::Result;
use crate::floor::{Floor, Setup};
use crate::guests::Listed;
use crate::read::ListForm;
use crate::scenario::Service;
use crate::time::Millis;

/// Why a party does not sit at the time that it wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Obstacle {
    FitsNowhere,
    TablesTaken,
    Rule(Breach),
}

/// A request with the book's answer.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(crate) request: Listed,
    /// It has no tables if the party cannot be seated in this service.
    pub(crate) reservation: Reservation,
    /// `None` if it sits on time.
    pub(crate) obstacle: Option<Obstacle>,
    /// Of an added request whose tables are taken: so many bookings could move to let it sit on time.
    pub(crate) moves_to_fit: Option<usize>,
}

impl Placed {
    /// A party that has no tables, until it is given some.
    pub(crate) fn new(request: Listed) -> Self {
        Self {
            reservation: Reservation {
                start: request.time,
                length: Millis::ZERO,
                setup: Setup::NONE,
            },
            request,
            obstacle: None,
            moves_to_fit: None,
        }
    }

    pub(crate) fn wait(&self) -> Millis {
        self.reservation.start - self.request.time
    }

    pub(crate) fn is_added(&self) -> bool {
        self.request.is_added()
    }

    pub(crate) fn has_moved(&self, floor: &Floor) -> bool {
        self.reservation.has_tables() && !is_as_named(floor, &self.request, self.reservation.setup)
    }

    /// Whether it keeps the tables that the book gave it.
    pub(crate) fn has_stayed(&self, floor: &Floor) -> bool {
        self.reservation.has_tables()
            && !self.request.given.tables.is_empty()
            && !self.has_moved(floor)
    }

    pub(crate) fn outcome(&self) -> Outcome {
        if self.reservation.has_tables() {
            Outcome::Seated
        } else if self.obstacle == Some(Obstacle::FitsNowhere) {
            Outcome::NoTable
        } else if self.is_added() {
            Outcome::Declined
        } else {
            Outcome::Closed
        }
    }
}

/// Whether a party whose tables are taken is given a later time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Waiting {
    Allowed,
    /// It gets no tables, so that it stands in nobody else's way.
    Forbidden,
}

pub(crate) struct Desk<'s> {
    pub(crate) service: &'s Service,
    pub(super) book: Book<'s>,
    form: ListForm,
    waiting: Waiting,
}

impl<'s> Desk<'s> {
    pub(crate) fn new(service: &'s Service, form: ListForm, waiting: Waiting) -> Self {
        Self {
            service,
            book: Book::new(service),
            form,
            waiting,
        }
    }

    /// Books a request that names no tables, as a line of the list.
    pub(crate) fn take(&mut self, request: Listed) -> Result<Placed> {
        let mut party = Placed::new(request);
        self.place(&mut party, Setup::NONE)?;
        Ok(party)
    }

    /// A party that names its tables keeps them, and waits if they are taken.
    pub(super) fn place(&mut self, party: &mut Placed, named: Setup) -> Result<()> {
        let request = &party.request;
        let time = request.time;
        let length = request.planned_use(self.service);
        let earliest = if named.is_none() {
            // Every line of a plain list is a request to the book, whoever made it.
            let booked = request.is_booked() || self.form != ListForm::Export;
            self.book.earliest_for(request.party, booked, time, length)
        } else {
            self.book
                .earliest_on(named, request.party.size, time, length)
        };
        let Some(reservation) = earliest else {
            party.obstacle = Some(Obstacle::FitsNowhere);
            return Ok(());
        };
        let closing = self.form.latest_start(self.service, time);
        if time > closing {
            party.obstacle = Some(Obstacle::Rule(Breach::AfterLastSeating(closing)));
            return Ok(());
        }
        if reservation.start > time {
            party.obstacle = Some(Obstacle::TablesTaken);
            if reservation.start > closing || self.waiting == Waiting::Forbidden {
                return Ok(());
            }
        }
        if reservation.start >= Millis::HORIZON {
            return Err(overran(self.service));
        }
        self.book.enter(reservation);
        party.reservation = reservation;
        Ok(())
    }

    /// Books a caller by all of the house rules: at the time that it wants, or else in the first later slot or
    /// sitting.
    pub(super) fn offer(&mut self, request: Listed, rules: &mut HouseRules<'_>) -> Placed {
        let length = request.planned_use(self.service);
        let party = request.party;
        let mut start = request.time;
        let mut caller = Placed::new(request);
        while let Some(earliest) = self.book.earliest_for(party, true, start, length) {
            let obstacle = match rules.breach(start, party.size) {
                Some(breach) => Obstacle::Rule(breach),
                None if earliest.start > start => Obstacle::TablesTaken,
                None => {
                    self.book.enter(earliest);
                    rules.count(start, party.size);
                    caller.reservation = earliest;
                    return caller;
                }
            };
            caller.obstacle.get_or_insert(obstacle);
            match rules.next_start(earliest.start.max(start + Millis::TICK)) {
                Some(next) if rules.hours_breach(next).is_none() => start = next,
                _ => return caller,
            }
        }
        caller.obstacle = Some(Obstacle::FitsNowhere);
        caller
    }
}
