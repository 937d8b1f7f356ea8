//! The built-in policies, which a scenario names as its `queue`. Each is a file, and a line of [`QUEUES`].
//!
//! The auditor and the naive simulator keep their own version of each, and their tests fail until they have one.

mod blended;
mod first_come;
mod first_fit;
mod largest_first;

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::Policy;
use super::view::Waiter;
use crate::time::Millis;

/// The first is the default.
pub(crate) const QUEUES: &[Queue] = &[
    first_fit::QUEUE,
    first_come::QUEUE,
    largest_first::QUEUE,
    blended::QUEUE,
];

/// How a scenario names a rule and sets it up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Queue {
    pub(crate) word: &'static str,
    /// Its own keys under `[seating]`, each with its default.
    pub(crate) durations: &'static [(&'static str, Millis)],
    /// From the values of those keys, in their order.
    pub(crate) build: fn(&[Millis]) -> Arc<dyn QueueRule>,
}

/// A policy that goes down the waitlist in some order. Holds are given out in that order too.
///
/// Of walk-ins with one size and wish, it is shown only the earliest, so it must never prefer a later one.
pub(crate) trait QueueRule: Policy + Debug + RefUnwindSafe {
    /// The rule as a sentence for a report.
    fn describe(&self) -> String;

    /// The rule as an instruction to the host.
    fn instruct(&self) -> String;

    /// A party with a lower rank goes first, and the earlier on a tie. Booked parties go ahead of all walk-ins.
    fn rank(&self, _size: u16, _waited: Millis) -> i64 {
        0
    }

    /// Whether a party that cannot sit keeps those behind it off every table that it could use.
    fn forbids_overtaking(&self) -> bool {
        false
    }

    /// Whether it does nothing but seat each party that fits, by arrival. The engine has a shortcut for that.
    fn is_first_fit(&self) -> bool {
        false
    }
}

/// `waiters`, which are by arrival, in the order of `rule`.
pub(crate) fn in_turn<'w>(
    rule: &(impl QueueRule + ?Sized),
    waiters: &'w [Waiter],
    now: Millis,
) -> Vec<&'w Waiter> {
    let mut line: Vec<&Waiter> = waiters.iter().collect();
    line.sort_by_key(|waiter| {
        (
            waiter.booking.is_none(),
            rule.rank(waiter.size, now - waiter.since),
        )
    });
    line
}
