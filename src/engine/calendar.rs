//! The event calendar: three lanes, each in the store that suits it, behind one clock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use super::{BookingId, Ticket};
use crate::floor::{MOST_TABLES, Setup, TableIndex};
use crate::time::Millis;

const TABLE_BITS: u32 = MOST_TABLES.ilog2();

/// The moment that a party joins the waitlist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    pub(super) at: Millis,
    pub(super) guest: u32,
    /// Meaningless for a walk-in.
    pub(super) booking: BookingId,
}

/// Timers of one instant fire in the order of these variants, and then of their contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Timer {
    BlockEnds(u32),
    GraceEnds(BookingId),
    HoldBegins(Ticket),
    GivesUp(Ticket),
    LastSeating,
}

pub(super) struct Calendar {
    /// Known before the service, so sorted once.
    arrivals: Vec<Arrival>,
    next_arrival: usize,
    /// Never cancelled, so a plain heap of a time and one of the tables, packed.
    departures: BinaryHeap<Reverse<u64>>,
    setup_of: Vec<Setup>,
    /// Mostly cancelled, which takes removal by id.
    timers: PriorityQueue<Timer, Reverse<(Millis, Timer)>, FxBuildHasher>,
    next_timer: Millis,
}

impl Calendar {
    pub(super) fn new(tables: usize) -> Self {
        Self {
            arrivals: Vec::new(),
            next_arrival: 0,
            departures: BinaryHeap::with_capacity(tables),
            setup_of: vec![Setup::NONE; tables],
            timers: PriorityQueue::with_default_hasher(),
            next_timer: Millis::NEVER,
        }
    }

    pub(super) fn clear(&mut self) {
        self.arrivals.clear();
        self.next_arrival = 0;
        self.departures.clear();
        self.timers.clear();
        self.next_timer = Millis::NEVER;
    }

    #[inline]
    pub(super) fn expect(&mut self, arrival: Arrival) {
        self.arrivals.push(arrival);
    }

    /// Puts the arrivals in order, which gives each its ticket, and counts them.
    pub(super) fn open(&mut self) -> usize {
        self.arrivals.sort_unstable_by_key(|arrival| (arrival.at.0 as u128) << 32 | u128::from(arrival.guest));
        self.arrivals.len()
    }

    #[inline]
    pub(super) fn arrival(&self, ticket: Ticket) -> Arrival {
        self.arrivals[ticket as usize]
    }

    /// The next instant at which anyone could be seated or sent away. While nobody waits a departure is not one:
    /// its tables come free by the next instant that is.
    #[inline]
    pub(super) fn next_instant(&self, anyone_waits: bool) -> Option<Millis> {
        let mut next =
            self.arrivals.get(self.next_arrival).map_or(Millis::NEVER, |arrival| arrival.at).min(self.next_timer);
        if let (true, Some(&Reverse(key))) = (anyone_waits, self.departures.peek()) {
            next = next.min(Millis((key >> TABLE_BITS) as i64));
        }
        (next < Millis::NEVER).then_some(next)
    }

    #[inline]
    pub(super) fn take_arrivals(&mut self, now: Millis) -> Range<Ticket> {
        let first = self.next_arrival;
        while self.arrivals.get(self.next_arrival).is_some_and(|arrival| arrival.at == now) {
            self.next_arrival += 1;
        }
        first as Ticket..self.next_arrival as Ticket
    }

    /// `table` is any of the setup's, and `at` is no later than [`Millis::HORIZON`].
    #[inline]
    pub(super) fn schedule_departure(&mut self, at: Millis, table: TableIndex, setup: Setup) {
        self.setup_of[usize::from(table)] = setup;
        self.departures.push(Reverse((at.0 as u64) << TABLE_BITS | u64::from(table)));
    }

    #[inline]
    pub(super) fn take_departure(&mut self, now: Millis) -> Option<Setup> {
        let &Reverse(key) = self.departures.peek().filter(|Reverse(key)| key >> TABLE_BITS <= now.0 as u64)?;
        self.departures.pop();
        Some(self.setup_of[key as usize % MOST_TABLES])
    }

    pub(super) fn set_timer(&mut self, at: Millis, timer: Timer) {
        self.timers.push(timer, Reverse((at, timer)));
        self.next_timer = self.next_timer.min(at);
    }

    #[inline]
    pub(super) fn cancel_timer(&mut self, timer: Timer) {
        if self.next_timer < Millis::NEVER && self.timers.remove(&timer).is_some() {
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
        self.next_timer = self.timers.peek().map_or(Millis::NEVER, |(_, Reverse((at, _)))| *at);
    }
}
