//! Who is waiting, by arrival.
//!
//! If a party with no tables of its own cannot sit, neither can a later one like it. So such parties stand in a line,
//! only the first of which is at the front, and asking the front costs the same however many wait behind.

use rustc_hash::FxHashMap;

use crate::floor::ClassId;
use crate::policy::{PartyId, Ticket, Waiter};
use crate::stats::grown_to;
use crate::time::Millis;

/// A position among the lines: even for walk-ins, and odd for bookings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineId(u32);

impl LineId {
    pub(crate) fn of_walk_ins(class: ClassId) -> Self {
        Self(2 * class)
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
    party: PartyId,
    is_booked: bool,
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
pub(crate) struct Waitlist {
    /// By ticket.
    front: Vec<Waiter>,
    lines: Vec<Line>,
    /// For booked parties that have no tables, by class and planned use.
    lines_of_bookings: FxHashMap<(ClassId, Millis), LineId>,
    /// By ticket.
    places: Vec<Link>,
    walk_ins: u32,
}

impl Waitlist {
    pub(crate) fn clear(&mut self, tickets: usize) {
        // A run that ended with nobody waiting has left every place vacant.
        if !self.is_empty() {
            *self = Self::default();
        }
        self.places.resize(tickets, Link::default());
    }

    /// Every party that stands alone, and the first of each line, by arrival.
    pub(crate) fn front(&self) -> &[Waiter] {
        &self.front
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.front.is_empty()
    }

    pub(crate) fn contains(&self, ticket: Ticket) -> bool {
        self.places[ticket as usize].is_waiting
    }

    pub(crate) fn walk_ins(&self) -> u32 {
        self.walk_ins
    }

    pub(super) fn line_of_bookings(&mut self, class: ClassId, length: Millis) -> LineId {
        let fresh = LineId(2 * self.lines_of_bookings.len() as u32 + 1);
        *self
            .lines_of_bookings
            .entry((class, length))
            .or_insert(fresh)
    }

    /// Parties must come in the order of their tickets.
    #[inline(always)]
    pub(crate) fn push(&mut self, waiter: Waiter, line: Option<LineId>) {
        *grown_to(&mut self.places, waiter.ticket as usize) = Link {
            is_waiting: true,
            line,
            party: waiter.party,
            is_booked: waiter.is_booked,
            next: None,
            since: waiter.since,
        };
        self.walk_ins += u32::from(!waiter.is_booked);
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
    pub(crate) fn led_by(&self, waiter: &Waiter) -> u32 {
        match self.places[waiter.ticket as usize].line {
            Some(line) => 1 + self.lines[line.position()].followers,
            None => 1,
        }
    }

    /// The same parties, one by one.
    pub(super) fn line_of(&self, leader: &Waiter) -> impl Iterator<Item = PartyId> {
        let link = |ticket: Ticket| self.places[ticket as usize];
        let first = link(leader.ticket);
        let next = first.line.and(first.next).map(link);
        let behind = std::iter::successors(next, move |place| place.next.map(link));
        let followers = behind.filter(|place| place.is_waiting && place.line.is_some());
        std::iter::once(leader.party).chain(followers.map(|place| place.party))
    }

    /// Removes a party from anywhere, and returns it if it was at the front.
    #[inline]
    pub(crate) fn remove(&mut self, ticket: Ticket) -> Option<Waiter> {
        if let Some(position) = self.position(ticket) {
            return Some(self.remove_at(position));
        }
        let place = self.places.get_mut(ticket as usize)?;
        if place.is_waiting
            && let Some(line) = place.line
        {
            place.is_waiting = false;
            self.lines[line.position()].followers -= 1;
            self.walk_ins -= u32::from(!place.is_booked);
        }
        None
    }

    /// Whoever follows the party in its line lands no earlier than it stood.
    #[inline(always)]
    pub(crate) fn remove_at(&mut self, position: usize) -> Waiter {
        let waiter = self.front[position];
        self.places[waiter.ticket as usize].is_waiting = false;
        self.walk_ins -= u32::from(!waiter.is_booked);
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

    /// A party that is now unlike the others leaves its line, and stands at the front as `waiter`. It keeps any hold.
    pub(super) fn set_apart(&mut self, mut waiter: Waiter) {
        if let Some(before) = self.remove(waiter.ticket).filter(|_| waiter.hold.is_none()) {
            waiter.hold = before.hold;
        }
        let place = &mut self.places[waiter.ticket as usize];
        (place.is_waiting, place.line) = (true, None);
        self.walk_ins += u32::from(!waiter.is_booked);
        let ahead = self
            .front
            .partition_point(|other| other.ticket < waiter.ticket);
        self.front.insert(ahead, waiter);
    }

    fn position(&self, ticket: Ticket) -> Option<usize> {
        // It is most often the newest.
        self.front
            .iter()
            .rposition(|waiter| waiter.ticket == ticket)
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
            if place.is_waiting && place.line.is_some() {
                line.followers -= 1;
                return Some(Waiter {
                    ticket,
                    since: place.since,
                    party: place.party,
                    ..*leader
                });
            }
            next = place.next;
        }
        line.last = None;
        None
    }
}
