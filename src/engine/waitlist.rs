//! Who is waiting, in the order that the host asks them.
//!
//! If a walk-in cannot sit, neither can a later one of its class. So only the first of each class is at the front,
//! and a pass costs the same however many wait behind.

use super::{BookingId, Ticket};
use crate::floor::{ClassId, Setup};
use crate::scenario::QueueRule;
use crate::stats::grown_to;

/// A party at the front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waiter {
    pub(super) ticket: Ticket,
    pub(super) class: ClassId,
    pub(super) size: u16,
    pub(super) booking: Option<BookingId>,
    /// The tables being kept for it, or [`Setup::NONE`].
    pub(super) hold: Setup,
}

impl Waiter {
    /// Whether it stands for its class, having no tables of its own.
    #[inline(always)]
    fn leads(&self) -> bool {
        self.booking.is_none() && self.hold.is_none()
    }
}

/// A link in the line of one class. Those who left from the middle stay linked until they would lead.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    is_waiting: bool,
    /// 0 at the end of the line, since the first arrival follows nobody.
    next: Ticket,
}

#[derive(Debug)]
pub(super) struct Waitlist {
    by_size: bool,
    front: Vec<Waiter>,
    /// By class: the last in its line, while it has a leader.
    last_of: Vec<Option<Ticket>>,
    /// By ticket.
    places: Vec<Place>,
    walk_ins: u32,
}

impl Waitlist {
    pub(super) fn new(rule: QueueRule) -> Self {
        let (front, last_of, places) = Default::default();
        Self {
            by_size: rule == QueueRule::LargestFirst,
            front,
            last_of,
            places,
            walk_ins: 0,
        }
    }

    /// Every run ends with an empty list, so there is nothing to clear.
    pub(super) fn open(&mut self, tickets: usize) {
        self.places.resize(tickets, Place::default());
    }

    #[inline(always)]
    pub(super) fn front(&self) -> &[Waiter] {
        &self.front
    }

    #[inline]
    pub(super) fn contains(&self, ticket: Ticket) -> bool {
        self.places[ticket as usize].is_waiting
    }

    pub(super) fn walk_ins(&self) -> u32 {
        self.walk_ins
    }

    #[inline(always)]
    pub(super) fn push(&mut self, waiter: Waiter) {
        self.places[waiter.ticket as usize] = Place {
            is_waiting: true,
            next: 0,
        };
        if waiter.leads() {
            self.walk_ins += 1;
            if let Some(last) = grown_to(&mut self.last_of, waiter.class).replace(waiter.ticket) {
                self.places[last as usize].next = waiter.ticket;
                return;
            }
        }
        self.step_forward(waiter);
    }

    #[inline(always)]
    fn rank(&self, waiter: &Waiter) -> u64 {
        let smallness = if self.by_size {
            u16::MAX - waiter.size
        } else {
            0
        };
        u64::from(waiter.booking.is_none()) << 48
            | u64::from(smallness) << 32
            | u64::from(waiter.ticket)
    }

    #[inline(always)]
    fn step_forward(&mut self, waiter: Waiter) {
        let (rank, mut position) = (self.rank(&waiter), self.front.len());
        self.front.push(waiter);
        while position > 0 && self.rank(&self.front[position - 1]) > rank {
            self.front[position] = self.front[position - 1];
            position -= 1;
            self.front[position] = waiter;
        }
    }

    /// Who leads the class after `leader`. With nobody, its line is closed.
    #[inline(always)]
    fn successor(&mut self, leader: Ticket, class: ClassId) -> Option<Ticket> {
        let mut ticket = self.places[leader as usize].next;
        while ticket != 0 {
            match self.places[ticket as usize] {
                Place {
                    is_waiting: true, ..
                } => return Some(ticket),
                Place { next, .. } => ticket = next,
            }
        }
        self.last_of[class] = None;
        None
    }

    /// Whoever follows the party lands no earlier than it stood.
    #[inline(always)]
    pub(super) fn remove_at(&mut self, mut position: usize) {
        let waiter = self.front[position];
        self.walk_ins -= u32::from(waiter.booking.is_none());
        self.places[waiter.ticket as usize].is_waiting = false;
        let Some(successor) = waiter
            .leads()
            .then(|| self.successor(waiter.ticket, waiter.class))
            .flatten()
        else {
            self.front.remove(position);
            return;
        };
        self.front[position].ticket = successor;
        while position + 1 < self.front.len()
            && self.rank(&self.front[position]) > self.rank(&self.front[position + 1])
        {
            self.front.swap(position, position + 1);
            position += 1;
        }
    }

    /// Removes a waiting party from anywhere, and returns it if it was at the front.
    pub(super) fn remove(&mut self, ticket: Ticket) -> Option<Waiter> {
        let Some(position) = self.front.iter().position(|waiter| waiter.ticket == ticket) else {
            self.places[ticket as usize].is_waiting = false;
            self.walk_ins -= 1;
            return None;
        };
        let waiter = self.front[position];
        self.remove_at(position);
        Some(waiter)
    }

    pub(super) fn give_hold(&mut self, position: usize, setup: Setup) {
        let waiter = self.front[position];
        self.front[position].hold = setup;
        if waiter.leads()
            && let Some(ticket) = self.successor(waiter.ticket, waiter.class)
        {
            self.step_forward(Waiter { ticket, ..waiter });
        }
    }
}
