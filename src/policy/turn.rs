//! Those who wait, and the order in which a built-in rule takes them.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use super::Policy;
use crate::floor::ClassId;
use crate::floor::Setup;
use crate::time::Millis;

/// A party's place in the order of arrival.
pub(crate) type Ticket = u32;
/// A booking's place in the host's diary.
pub(crate) type BookingId = u32;

/// All that the host knows of a waiting party.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waiter {
    pub(crate) ticket: Ticket,
    pub(crate) since: Millis,
    pub(crate) class: ClassId,
    pub(crate) size: u16,
    pub(crate) booking: Option<BookingId>,
    /// The tables being kept for it, or [`Setup::NONE`].
    pub(crate) hold: Setup,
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
