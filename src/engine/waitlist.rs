//! Who is waiting, in the order that the host asks them.
//!
//! If a walk-in cannot sit, neither can a later one of its class. So only the first of each class is at the front,
//! and a pass costs the same however many wait behind.

use std::collections::VecDeque;

use super::{BookingId, Ticket};
use crate::floor::{ClassId, Setup};
use crate::scenario::QueueRule;
use crate::stats::grown_to;
use crate::time::Millis;

/// A party at the front.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waiter {
    pub(super) ticket: Ticket,
    pub(super) class: ClassId,
    pub(super) size: u16,
    pub(super) since: Millis,
    pub(super) booking: Option<BookingId>,
    /// The tables being kept for it.
    pub(super) hold: Option<Setup>,
}

impl Waiter {
    /// Whether it stands for its class, having no tables of its own.
    #[inline]
    fn leads(&self) -> bool {
        self.booking.is_none() && self.hold.is_none()
    }
}

/// The walk-ins of one class.
#[derive(Debug, Default)]
struct Line {
    has_leader: bool,
    /// Those who left from the middle stay here until they would lead.
    behind: VecDeque<(Ticket, Millis)>,
}

#[derive(Debug)]
pub(super) struct Waitlist {
    by_size: bool,
    front: Vec<Waiter>,
    lines: Vec<Line>,
    /// By ticket.
    waiting: Vec<bool>,
    walk_ins: u32,
}

impl Waitlist {
    pub(super) fn new(rule: QueueRule) -> Self {
        Self {
            by_size: rule == QueueRule::LargestFirst,
            front: Vec::new(),
            lines: Vec::new(),
            waiting: Vec::new(),
            walk_ins: 0,
        }
    }

    /// Every run ends with an empty list, so there is nothing to clear.
    pub(super) fn open(&mut self, tickets: usize) {
        self.waiting.resize(tickets, false);
    }

    #[inline]
    pub(super) fn front(&self) -> &[Waiter] {
        &self.front
    }

    #[inline]
    pub(super) fn contains(&self, ticket: Ticket) -> bool {
        self.waiting[ticket as usize]
    }

    pub(super) fn walk_ins(&self) -> u32 {
        self.walk_ins
    }

    #[inline]
    pub(super) fn push(&mut self, waiter: Waiter) {
        self.waiting[waiter.ticket as usize] = true;
        if waiter.leads() {
            self.walk_ins += 1;
            let line = grown_to(&mut self.lines, waiter.class);
            if std::mem::replace(&mut line.has_leader, true) {
                return line.behind.push_back((waiter.ticket, waiter.since));
            }
        }
        self.step_forward(waiter);
    }

    #[inline]
    fn step_forward(&mut self, waiter: Waiter) {
        let rank = |waiter: &Waiter| {
            let smallness = if self.by_size { u16::MAX - waiter.size } else { 0 };
            u64::from(waiter.booking.is_none()) << 48 | u64::from(smallness) << 32 | u64::from(waiter.ticket)
        };
        let mut position = self.front.len();
        self.front.push(waiter);
        while position > 0 && rank(&self.front[position - 1]) > rank(&waiter) {
            self.front.swap(position - 1, position);
            position -= 1;
        }
    }

    /// Brings the next of a class to the front. It lands no earlier than its leader stood.
    #[inline]
    fn succeed(&mut self, leader: Waiter) {
        while let Some((ticket, since)) = self.lines[leader.class].behind.pop_front() {
            if self.contains(ticket) {
                return self.step_forward(Waiter { ticket, since, ..leader });
            }
        }
        self.lines[leader.class].has_leader = false;
    }

    #[inline]
    pub(super) fn remove_at(&mut self, position: usize) -> Waiter {
        let waiter = self.front[position];
        // The front is a handful of parties, too few for a call to `memmove` to pay.
        (position + 1..self.front.len()).for_each(|later| self.front.swap(later - 1, later));
        self.front.pop();
        self.waiting[waiter.ticket as usize] = false;
        self.walk_ins -= u32::from(waiter.booking.is_none());
        if waiter.leads() {
            self.succeed(waiter);
        }
        waiter
    }

    /// Removes a waiting party from anywhere, and returns it if it was at the front.
    pub(super) fn remove(&mut self, ticket: Ticket) -> Option<Waiter> {
        let position = self.front.iter().position(|waiter| waiter.ticket == ticket);
        if position.is_none() {
            self.waiting[ticket as usize] = false;
            self.walk_ins -= 1;
        }
        position.map(|position| self.remove_at(position))
    }

    pub(super) fn give_hold(&mut self, position: usize, setup: Setup) {
        let waiter = self.front[position];
        self.front[position].hold = Some(setup);
        if waiter.leads() {
            self.succeed(waiter);
        }
    }
}
