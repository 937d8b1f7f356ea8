//! The event calendar: arrivals, departures and timers, each in the store that suits it, behind one clock.

use std::ops::Range;

use super::departures::Departures;
use super::timers::Timers;
use crate::policy::{BookingId, Ticket};
use crate::time::Millis;

/// A sorting key has room for 65,536 guests in 49 days. There are no more positions than guests.
const GUEST_BITS: u32 = 16;
const TIME_BITS: u32 = u64::BITS - 2 * GUEST_BITS;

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
    /// Room for sorting, kept so that no run allocates.
    keys: Vec<u64>,
    unsorted: Vec<Arrival>,
    pub(super) departures: Departures,
    pub(super) timers: Timers,
}

impl Calendar {
    pub(super) fn new(tables: usize) -> Self {
        Self {
            arrivals: Vec::new(),
            next_ticket: 0,
            keys: Vec::new(),
            unsorted: Vec::new(),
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
        let fits_a_key =
            |arrival: &Arrival| arrival.at.0 < 1 << TIME_BITS && arrival.guest < 1 << GUEST_BITS;
        if self.arrivals.iter().all(fits_a_key) {
            self.sort_by_keys();
        } else {
            self.arrivals
                .sort_unstable_by_key(|arrival| (arrival.at, arrival.guest));
        }
        self.arrivals.len()
    }

    /// Plain numbers sort several times as fast as arrivals do. Each holds a time, a guest and a position.
    fn sort_by_keys(&mut self) {
        self.keys.clear();
        for (arrival, position) in self.arrivals.iter().zip(0..) {
            let time_and_guest = ((arrival.at.0 as u64) << GUEST_BITS) | u64::from(arrival.guest);
            self.keys.push((time_and_guest << GUEST_BITS) | position);
        }
        self.keys.sort_unstable();
        std::mem::swap(&mut self.arrivals, &mut self.unsorted);
        self.arrivals.clear();
        let position_of = |key: &u64| (key % (1 << GUEST_BITS)) as usize;
        self.arrivals
            .extend(self.keys.iter().map(|key| self.unsorted[position_of(key)]));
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
