//! When each waiting party's patience ends.
//!
//! Most are seated first. Their entries are left in the heap, and are passed over when they come to its top.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::policy::{PartyId, Ticket};
use crate::stand::Waitlist;
use crate::time::Millis;

/// A time, a ticket and a party in one number, which compares in one step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Deadline(u128);

impl Deadline {
    fn time(self) -> Millis {
        Millis((self.0 >> 64) as i64)
    }

    fn ticket(self) -> Ticket {
        (self.0 >> 32) as Ticket
    }

    fn party(self) -> PartyId {
        self.0 as PartyId
    }
}

#[derive(Clone, Default)]
pub(super) struct GiveUps(BinaryHeap<Reverse<Deadline>>);

impl GiveUps {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn set(&mut self, at: Millis, ticket: Ticket, party: PartyId) {
        let deadline = (at.0 as u128) << 64 | u128::from(ticket) << 32 | u128::from(party);
        self.0.push(Reverse(Deadline(deadline)));
    }

    pub(super) fn cancel(&mut self, party: PartyId) {
        self.0.retain(|Reverse(deadline)| deadline.party() != party);
    }

    /// The next time that anyone on the `waitlist` gives up, if that is no later than `until`, and otherwise `until`.
    #[inline]
    pub(super) fn next(&mut self, until: Millis, waitlist: &Waitlist) -> Millis {
        self.first_due(until, waitlist)
            .map_or(until, Deadline::time)
    }

    /// Of those on the `waitlist` whose patience has ended by `now`, the first to run out, and then the first to come.
    #[inline(always)]
    pub(super) fn take(&mut self, now: Millis, waitlist: &Waitlist) -> Option<PartyId> {
        let party = self.first_due(now, waitlist)?.party();
        self.drop_first();
        Some(party)
    }

    #[inline(always)]
    fn first_due(&mut self, by: Millis, waitlist: &Waitlist) -> Option<Deadline> {
        loop {
            let &Reverse(first) = self.0.peek().filter(|Reverse(first)| first.time() <= by)?;
            if waitlist.contains(first.ticket()) {
                return Some(first);
            }
            self.drop_first();
        }
    }

    #[inline(never)]
    fn drop_first(&mut self) {
        self.0.pop();
    }
}
