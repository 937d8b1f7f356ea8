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

    #[inline(always)]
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

    #[inline(always)]
    fn rank(&self, position: usize) -> u64 {
        let waiter = &self.front[position];
        let smallness = if self.by_size { u16::MAX - waiter.size } else { 0 };
        u64::from(waiter.booking.is_none()) << 48 | u64::from(smallness) << 32 | u64::from(waiter.ticket)
    }

    #[inline(always)]
    fn step_forward(&mut self, waiter: Waiter) {
        let mut position = self.front.len();
        self.front.push(waiter);
        while position > 0 && self.rank(position - 1) > self.rank(position) {
            self.front.swap(position - 1, position);
            position -= 1;
        }
    }

    /// The next of a class who still waits, and since when. With none, the class has no leader.
    #[inline(always)]
    fn successor(&mut self, class: ClassId) -> Option<(Ticket, Millis)> {
        let line = &mut self.lines[class];
        let next = std::iter::from_fn(|| line.behind.pop_front()).find(|(ticket, _)| self.waiting[*ticket as usize]);
        line.has_leader = next.is_some();
        next
    }

    /// Whoever follows the party lands no earlier than it stood.
    #[inline(always)]
    pub(super) fn remove_at(&mut self, mut position: usize) -> Waiter {
        let waiter = self.front[position];
        self.waiting[waiter.ticket as usize] = false;
        self.walk_ins -= u32::from(waiter.booking.is_none());
        let successor = if waiter.leads() { self.successor(waiter.class) } else { None };
        if let Some(successor) = successor {
            (self.front[position].ticket, self.front[position].since) = successor;
        }
        while position + 1 < self.front.len() && (successor.is_none() || self.rank(position) > self.rank(position + 1))
        {
            self.front.swap(position, position + 1);
            position += 1;
        }
        if successor.is_none() {
            self.front.pop();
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
        if waiter.leads()
            && let Some((ticket, since)) = self.successor(waiter.class)
        {
            self.step_forward(Waiter { ticket, since, ..waiter });
        }
    }
}
