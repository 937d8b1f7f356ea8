//! The event calendar: arrivals, departures and timers, each in the store that suits it, behind one clock.

use std::ops::Range;

use super::departures::Departures;
use super::timers::Timers;
use crate::policy::{BookingId, Ticket};
use crate::time::Millis;

/// The moment that a party joins the waitlist.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) at: Millis,
    pub(super) guest: u32,
    pub(super) booking: Option<BookingId>,
}

#[derive(Clone)]
pub(super) struct Calendar {
    /// All are known before the service, so they are sorted once. A position in this list is a [`Ticket`].
    arrivals: Vec<Arrival>,
    next_ticket: Ticket,
    pub(super) departures: Departures,
    pub(super) timers: Timers,
}

impl Calendar {
    pub(super) fn new(tables: usize) -> Self {
        Self {
            arrivals: Vec::new(),
            next_ticket: 0,
            departures: Departures::new(tables),
            timers: Timers::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.arrivals.clear();
        self.next_ticket = 0;
        self.departures.clear();
        self.timers.clear();
    }

    pub(super) fn expect(&mut self, arrival: Arrival) {
        self.arrivals.push(arrival);
    }

    /// Gives each arrival its ticket, by time and then by its place among the guests, and counts them.
    pub(super) fn issue_tickets(&mut self) -> usize {
        // As one number the two sort much faster.
        self.arrivals.sort_unstable_by_key(|arrival| {
            ((arrival.at.0 as u128) << 32) | u128::from(arrival.guest)
        });
        self.arrivals.len()
    }

    pub(super) fn arrival(&self, ticket: Ticket) -> Arrival {
        self.arrivals[ticket as usize]
    }

    fn next_arrival(&self) -> Millis {
        self.arrivals
            .get(self.next_ticket as usize)
            .map_or(Millis::NEVER, |arrival| arrival.at)
    }

    /// The next instant at which anyone could be seated or sent away. While nobody waits a departure is not one: its
    /// tables come free at the next instant that is. [`Millis::NEVER`] if there is none.
    pub(super) fn next_instant(&self, anyone_waits: bool) -> Millis {
        let mut next = self.next_arrival().min(self.timers.next());
        if anyone_waits && self.departures.next() <= Millis::HORIZON {
            next = next.min(self.departures.next());
        }
        next
    }

    /// The tickets of those who have come by `now` and were not yet taken.
    pub(super) fn take_arrivals(&mut self, now: Millis) -> Range<Ticket> {
        let first = self.next_ticket;
        while self.next_arrival() <= now {
            self.next_ticket += 1;
        }
        first..self.next_ticket
    }
}
