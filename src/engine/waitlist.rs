//! Who is waiting, by arrival.
//!
//! If a walk-in cannot sit, neither can a later one of its class. So each class stands in a line, only the first of
//! which is at the front, and asking the front costs the same however many wait behind.

use crate::floor::Setup;
use crate::policy::{Ticket, Waiter};
use crate::stats::grown_to;
use crate::time::Millis;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lines {
    ByClass,
    /// Everyone is at the front, for a policy that may prefer a later party.
    None,
}

/// A link in the line of one class. Those who left from the middle stay linked until they would lead.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    is_waiting: bool,
    class: u32,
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

#[derive(Clone, Debug)]
pub(super) struct Waitlist {
    lines: Lines,
    /// By ticket.
    front: Vec<Waiter>,
    /// By class.
    by_class: Vec<Line>,
    /// By ticket.
    places: Vec<Place>,
    walk_ins: u32,
}

impl Waitlist {
    pub(super) fn new(lines: Lines) -> Self {
        Self {
            lines,
            front: Vec::new(),
            by_class: Vec::new(),
            places: Vec::new(),
            walk_ins: 0,
        }
    }

    pub(super) fn clear(&mut self, tickets: usize) {
        // A run that ended with nobody waiting has left every place vacant.
        if !self.is_empty() {
            *self = Self::new(self.lines);
        }
        self.places.resize(tickets, Place::default());
    }

    /// Every party that has a booking or a hold, and the first of each line, by arrival.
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
    pub(super) fn push(&mut self, waiter: Waiter) {
        self.places[waiter.ticket as usize] = Place {
            is_waiting: true,
            class: waiter.class as u32,
            next: None,
            since: waiter.since,
        };
        self.walk_ins += u32::from(waiter.booking.is_none());
        let mut ahead = None;
        if self.stands_in_line(&waiter) {
            ahead = grown_to(&mut self.by_class, waiter.class)
                .last
                .replace(waiter.ticket);
        }
        match ahead {
            Some(ahead) => {
                self.places[ahead as usize].next = Some(waiter.ticket);
                self.by_class[waiter.class].followers += 1;
            }
            None => self.front.push(waiter),
        }
    }

    /// A party of the front, with those in line behind it.
    pub(super) fn led_by(&self, waiter: &Waiter) -> u32 {
        if self.stands_in_line(waiter) {
            1 + self.by_class[waiter.class].followers
        } else {
            1
        }
    }

    /// A party with tables of its own is unlike the rest of its class.
    fn stands_in_line(&self, waiter: &Waiter) -> bool {
        self.lines == Lines::ByClass && waiter.booking.is_none() && waiter.hold.is_none()
    }

    /// Removes a party from anywhere, and returns it if it was at the front.
    pub(super) fn remove(&mut self, ticket: Ticket) -> Option<Waiter> {
        let position = self.position(ticket);
        if position.is_none() && self.contains(ticket) {
            let place = &mut self.places[ticket as usize];
            place.is_waiting = false;
            self.by_class[place.class as usize].followers -= 1;
            self.walk_ins -= 1;
        }
        position.map(|position| self.remove_at(position))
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
        if !self.stands_in_line(leader) {
            return None;
        }
        let mut next = self.places[leader.ticket as usize].next;
        while let Some(ticket) = next {
            let place = self.places[ticket as usize];
            if place.is_waiting {
                self.by_class[leader.class].followers -= 1;
                return Some(Waiter {
                    ticket,
                    since: place.since,
                    ..*leader
                });
            }
            next = place.next;
        }
        self.by_class[leader.class].last = None;
        None
    }
}
