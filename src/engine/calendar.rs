//! The event calendar: three lanes, each in the store that suits it, behind one clock.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use super::departures::Departures;
use super::{BookingId, Ticket};
use crate::guests::{Guest, Source};
use crate::time::Millis;

/// The moment that a party joins the waitlist.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) at: Millis,
    pub(super) guest: u32,
    /// Meaningless for a walk-in.
    pub(super) booking: BookingId,
}

/// Timers of one instant fire in the order of these variants, and then of their contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Timer {
    BlockEnds(u32),
    GraceEnds(BookingId),
    HoldBegins(Ticket),
    GivesUp(Ticket),
    LastSeating,
}

impl Timer {
    /// A number in the same order, which is cheaper to hash and compare.
    #[inline(always)]
    fn code(self) -> u64 {
        let (phase, subject) = match self {
            Self::BlockEnds(block) => (0, block),
            Self::GraceEnds(booking) => (1, booking),
            Self::HoldBegins(ticket) => (2, ticket),
            Self::GivesUp(ticket) => (3, ticket),
            Self::LastSeating => (4, 0),
        };
        phase << 32 | u64::from(subject)
    }
}

impl Hash for Timer {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.code());
    }
}

pub(super) struct Calendar {
    /// Known before the service, so sorted once. Two that never come mark the end.
    arrivals: Vec<Arrival>,
    next_ticket: Ticket,
    /// Never cancelled.
    pub(super) departures: Departures,
    /// Mostly cancelled, which takes removal by id.
    timers: PriorityQueue<Timer, Reverse<u128>, FxBuildHasher>,
    next_timer: Millis,
}

impl Calendar {
    pub(super) fn new(tables: usize) -> Self {
        Self {
            arrivals: Vec::new(),
            next_ticket: 0,
            departures: Departures::new(tables),
            timers: PriorityQueue::with_default_hasher(),
            next_timer: Millis::NEVER,
        }
    }

    pub(super) fn clear(&mut self) {
        self.arrivals.clear();
        self.next_ticket = 0;
        self.departures.clear();
        self.timers.clear();
        self.next_timer = Millis::NEVER;
    }

    /// Copying all and then taking out the others is quicker than asking each, where there are no others.
    pub(super) fn expect_walk_ins(&mut self, guests: &[Guest]) {
        let mut any_other = false;
        self.arrivals
            .extend(guests.iter().enumerate().map(|(index, guest)| {
                any_other |= guest.source != Source::WalkIn;
                Arrival {
                    at: guest.time,
                    guest: index as u32,
                    booking: 0,
                }
            }));
        if any_other {
            self.arrivals
                .retain(|arrival| guests[arrival.guest as usize].source == Source::WalkIn);
        }
    }

    pub(super) fn expected(&self) -> usize {
        self.arrivals.len()
    }

    #[inline]
    pub(super) fn expect(&mut self, arrival: Arrival) {
        self.arrivals.push(arrival);
    }

    /// Puts the arrivals in order, which gives each its ticket, and counts them.
    pub(super) fn open(&mut self) -> usize {
        // Drawn walk-ins come in order already.
        if !self
            .arrivals
            .is_sorted_by(|a, b| a.at < b.at || (a.at == b.at && a.guest < b.guest))
        {
            self.arrivals.sort_unstable_by_key(|arrival| {
                (arrival.at.0 as u128) << 32 | u128::from(arrival.guest)
            });
        }
        let count = self.arrivals.len();
        self.arrivals.extend(
            [Arrival {
                at: Millis::NEVER,
                guest: 0,
                booking: 0,
            }; 2],
        );
        count
    }

    #[inline(always)]
    pub(super) fn arrival(&self, ticket: Ticket) -> Arrival {
        self.arrivals[ticket as usize]
    }

    /// The next instant at which anyone could be seated or sent away. While nobody waits a departure is not one:
    /// its tables come free by the next instant that is.
    #[inline]
    pub(super) fn next_instant(&self, anyone_waits: bool) -> Option<Millis> {
        let mut next = self.next_arrival().1.at.min(self.next_timer);
        if anyone_waits && self.departures.next() <= Millis::HORIZON {
            next = next.min(self.departures.next());
        }
        (next < Millis::NEVER).then_some(next)
    }

    #[inline]
    pub(super) fn take_arrivals(&mut self, now: Millis) -> Range<Ticket> {
        let first = self.next_ticket;
        while self.arrival(self.next_ticket).at == now {
            self.next_ticket += 1;
        }
        first..self.next_ticket
    }

    /// The next arrival with its ticket, and whether nobody else arrives then.
    #[inline(always)]
    pub(super) fn next_arrival(&self) -> (Ticket, Arrival, bool) {
        let pair = &self.arrivals[self.next_ticket as usize..self.next_ticket as usize + 2];
        (self.next_ticket, pair[0], pair[0].at < pair[1].at)
    }

    #[inline(always)]
    pub(super) fn take_arrival(&mut self, ticket: Ticket) {
        self.next_ticket = ticket + 1;
    }

    #[inline(always)]
    pub(super) fn next_timer(&self) -> Millis {
        self.next_timer
    }

    pub(super) fn set_timer(&mut self, at: Millis, timer: Timer) {
        self.timers.push(
            timer,
            Reverse((at.0 as u128) << 64 | u128::from(timer.code())),
        );
        self.next_timer = self.next_timer.min(at);
    }

    #[inline(never)]
    pub(super) fn cancel_timer(&mut self, timer: Timer) {
        if self.timers.remove(&timer).is_some() {
            self.note_next_timer();
        }
    }

    /// The next timer of this instant, if it comes no later in the order than `last`.
    #[inline]
    pub(super) fn take_timer(&mut self, now: Millis, last: Timer) -> Option<Timer> {
        if self.next_timer != now || *self.timers.peek()?.0 > last {
            return None;
        }
        let (timer, _) = self.timers.pop()?;
        self.note_next_timer();
        Some(timer)
    }

    fn note_next_timer(&mut self) {
        self.next_timer = self
            .timers
            .peek()
            .map_or(Millis::NEVER, |(_, Reverse(key))| {
                Millis((key >> 64) as i64)
            });
    }
}
