//! Things that will happen at a set time unless they are cancelled, as most are. That takes a queue with removal.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use crate::policy::{BookingId, Ticket};
use crate::time::Millis;

/// Timers of one instant fire in the order of these variants, and then of their contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timer {
    BlockEnds(u32),
    GraceEnds(BookingId),
    HoldIsDue(Ticket),
    /// The keep rule at this position is over.
    KeepEnds(u32),
    /// The party has waited long enough for some keep rule.
    KeepLetsGo(Ticket),
    GivesUp(Ticket),
    LastSeating,
}

/// The step of an instant at which a timer fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    BeforeSeating,
    GivingUp,
    Closing,
}

impl Timer {
    fn phase(self) -> Phase {
        match self {
            Self::GivesUp(_) => Phase::GivingUp,
            Self::LastSeating => Phase::Closing,
            _ => Phase::BeforeSeating,
        }
    }

    /// One number that tells it from any other, and gives its place within an instant.
    fn code(self) -> u64 {
        let (variant, subject) = match self {
            Self::BlockEnds(block) => (0, block),
            Self::GraceEnds(booking) => (1, booking),
            Self::HoldIsDue(ticket) => (2, ticket),
            Self::KeepEnds(rule) => (3, rule),
            Self::KeepLetsGo(ticket) => (4, ticket),
            Self::GivesUp(ticket) => (5, ticket),
            Self::LastSeating => (6, 0),
        };
        (variant << 32) | u64::from(subject)
    }
}

impl Hash for Timer {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.code());
    }
}

/// A time and then a timer's code in one number, which compares in one step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Due(u128);

impl Due {
    fn new(at: Millis, timer: Timer) -> Self {
        Self(((at.0 as u128) << 64) | u128::from(timer.code()))
    }

    fn time(self) -> Millis {
        Millis((self.0 >> 64) as i64)
    }
}

#[derive(Clone)]
pub(super) struct Timers {
    queue: PriorityQueue<Timer, Reverse<Due>, FxBuildHasher>,
    next: Millis,
}

impl Timers {
    pub(super) fn new() -> Self {
        Self {
            queue: PriorityQueue::with_default_hasher(),
            next: Millis::NEVER,
        }
    }

    pub(super) fn clear(&mut self) {
        self.queue.clear();
        self.next = Millis::NEVER;
    }

    /// [`Millis::NEVER`] if none is set.
    pub(super) fn next(&self) -> Millis {
        self.next
    }

    pub(super) fn set(&mut self, at: Millis, timer: Timer) {
        self.queue.push(timer, Reverse(Due::new(at, timer)));
        self.next = self.next.min(at);
    }

    /// A timer that is not set is passed over.
    #[inline]
    pub(super) fn cancel(&mut self, timer: Timer) {
        if self.next < Millis::NEVER {
            self.remove(timer);
        }
    }

    /// The next timer, if it is due by `now` and fires in `phase`.
    #[inline(always)]
    pub(super) fn take(&mut self, now: Millis, phase: Phase) -> Option<Timer> {
        if self.next > now || self.queue.peek()?.0.phase() != phase {
            return None;
        }
        self.pop()
    }

    fn remove(&mut self, timer: Timer) {
        if self.queue.remove(&timer).is_some() {
            self.note_next();
        }
    }

    fn pop(&mut self) -> Option<Timer> {
        let (timer, _) = self.queue.pop()?;
        self.note_next();
        Some(timer)
    }

    fn note_next(&mut self) {
        self.next = self
            .queue
            .peek()
            .map_or(Millis::NEVER, |(_, Reverse(due))| due.time());
    }
}
