//! Who is waiting, by arrival.
//!
//! If a party with no tables of its own cannot sit, neither can a later one like it. So such parties stand in a line,
//! only the first of which is at the front, and asking the front costs the same however many wait behind.

use crate::floor::{ClassId, Setup};
use crate::policy::{BookingId, Ticket, Waiter};
use crate::stats::grown_to;
use crate::time::Millis;

/// A position among the lines: even for walk-ins, and odd for bookings.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineId(u32);

impl LineId {
    pub(super) fn of_walk_ins(class: ClassId) -> Self {
        Self(2 * class as u32)
    }

    pub(super) fn of_bookings(number: usize) -> Self {
        Self(2 * number as u32 + 1)
    }

    fn position(self) -> usize {
        self.0 as usize
    }
}

/// A link in a line. Those who left from the middle stay linked until they would lead.
#[derive(Clone, Copy, Debug, Default)]
struct Link {
    is_waiting: bool,
    /// `None` for a party that stands alone.
    line: Option<LineId>,
    booking: Option<BookingId>,
    next: Option<Ticket>,
    since: Millis,
}

#[derive(Clone, Copy, Debug, Default)]
struct Line {
    /// `None` while it has no leader.
    last: Option<Ticket>,
    /// How many wait behind its leader.
    followers: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Waitlist {
    /// By ticket.
    front: Vec<Waiter>,
    lines: Vec<Line>,
    /// By ticket.
    places: Vec<Link>,
    walk_ins: u32,
}

impl Waitlist {
    pub(super) fn clear(&mut self, tickets: usize) {
        // A run that ended with nobody waiting has left every place vacant.
        if !self.is_empty() {
            *self = Self::default();
        }
        self.places.resize(tickets, Link::default());
    }

    /// Every party that stands alone, and the first of each line, by arrival.
    pub(super) fn front(&self) -> &[Waiter] {
        &self.front
    }

    pub(super) fn is_empty(&self) -> bool {
        self.front.is_empty()
    }

    pub(super) fn contains(&self, ticket: Ticket) -> bool {
        self.places
            .get(ticket as usize)
            .is_some_and(|place| place.is_waiting)
    }

    pub(super) fn walk_ins(&self) -> u32 {
        self.walk_ins
    }

    /// Parties must come in the order of their tickets.
    #[inline]
    pub(super) fn push(&mut self, waiter: Waiter, line: Option<LineId>) {
        self.places[waiter.ticket as usize] = Link {
            is_waiting: true,
            line,
            booking: waiter.booking,
            next: None,
            since: waiter.since,
        };
        self.walk_ins += u32::from(waiter.booking.is_none());
        if let Some(line) = line {
            let line = grown_to(&mut self.lines, line.position());
            if let Some(ahead) = line.last.replace(waiter.ticket) {
                self.places[ahead as usize].next = Some(waiter.ticket);
                line.followers += 1;
                return;
            }
        }
        self.front.push(waiter);
    }

    /// A party of the front, with those in line behind it.
    pub(super) fn led_by(&self, waiter: &Waiter) -> u32 {
        match self.places[waiter.ticket as usize].line {
            Some(line) => 1 + self.lines[line.position()].followers,
            None => 1,
        }
    }

    /// Removes a party from anywhere, and returns it if it was at the front.
    pub(super) fn remove(&mut self, ticket: Ticket) -> Option<Waiter> {
        if let Some(position) = self.position(ticket) {
            return Some(self.remove_at(position));
        }
        let place = self.places.get_mut(ticket as usize)?;
        if place.is_waiting
            && let Some(line) = place.line
        {
            place.is_waiting = false;
            self.lines[line.position()].followers -= 1;
            self.walk_ins -= u32::from(place.booking.is_none());
        }
        None
    }

    /// Whoever follows the party in its line lands no earlier than it stood.
    #[inline]
    pub(super) fn remove_at(&mut self, position: usize) -> Waiter {
        let waiter = self.front[position];
        self.places[waiter.ticket as usize].is_waiting = false;
        self.walk_ins -= u32::from(waiter.booking.is_none());
        match self.successor(&waiter) {
            Some(successor) => {
                self.front[position] = successor;
                self.sink(position);
            }
            None if position + 1 == self.front.len() => self.front.truncate(position),
            None => _ = self.front.remove(position),
        }
        waiter
    }

    /// The party leaves its line, and stays at the front.
    pub(super) fn give_hold(&mut self, ticket: Ticket, hold: Setup) {
        let Some(position) = self.position(ticket) else {
            return;
        };
        let waiter = self.front[position];
        self.front[position].hold = hold;
        if let Some(successor) = self.successor(&waiter) {
            self.front.insert(position + 1, successor);
            self.sink(position + 1);
        }
        self.places[ticket as usize].line = None;
    }

    fn position(&self, ticket: Ticket) -> Option<usize> {
        self.front.iter().position(|waiter| waiter.ticket == ticket)
    }

    /// Moves a party of the front back to its place by arrival.
    fn sink(&mut self, mut position: usize) {
        while position + 1 < self.front.len()
            && self.front[position].ticket > self.front[position + 1].ticket
        {
            self.front.swap(position, position + 1);
            position += 1;
        }
    }

    /// Who leads the line after `leader`, if it stood in one. With nobody, the line is closed.
    #[inline(always)]
    fn successor(&mut self, leader: &Waiter) -> Option<Waiter> {
        let Link { line, mut next, .. } = self.places[leader.ticket as usize];
        let line = &mut self.lines[line?.position()];
        while let Some(ticket) = next {
            let place = self.places[ticket as usize];
            if place.is_waiting {
                line.followers -= 1;
                return Some(Waiter {
                    ticket,
                    since: place.since,
                    booking: place.booking,
                    ..*leader
                });
            }
            next = place.next;
        }
        line.last = None;
        None
    }
}
