//! Rules that run out at a set time. Those for one party are mostly cancelled, which takes a queue with removal.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};

use priority_queue::PriorityQueue;
use rustc_hash::FxBuildHasher;

use crate::policy::PartyId;
use crate::time::Millis;

/// Timers of one instant fire in the order of these variants, and then of their contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timer {
    BlockEnds(u32),
    GraceEnds(PartyId),
    HoldIsDue(PartyId),
    /// The keep rule at this position is over.
    KeepEnds(u32),
    /// The party has waited long enough for some keep rule.
    KeepLetsGo(PartyId),
    /// Play begins with parties on the waitlist.
    Begins,
}

impl Timer {
    /// One number that tells it from any other, and gives its place within an instant.
    fn code(self) -> u64 {
        let (variant, subject) = match self {
            Self::BlockEnds(block) => (0, block),
            Self::GraceEnds(party) => (1, party),
            Self::HoldIsDue(party) => (2, party),
            Self::KeepEnds(rule) => (3, rule),
            Self::KeepLetsGo(party) => (4, party),
            Self::Begins => (5, 0),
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

    /// The next timer, if it is due by `now`.
    #[inline(always)]
    pub(super) fn take(&mut self, now: Millis) -> Option<Timer> {
        if self.next > now { None } else { self.pop() }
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
