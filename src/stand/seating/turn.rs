//! The waitlist in the order of the scenario's queue.

use super::{Move, Search};
use crate::error::Result;
use crate::floor::{Setup, TableBits};
use crate::policy::{PartyId, QueueRule, Ticket, Waiter};
use crate::stand::tables::on_any;
use crate::stand::{Gate, Stand};
use crate::time::Millis;

/// The answer to who sits next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Next {
    Seat(PartyId, Setup),
    /// None of those who wait now can sit before the stand's count of [openings](Stand::openings) moves.
    NobodyUntilAnOpening,
    NobodyForNow,
}

impl Stand {
    /// It passes over the parties before the ticket `from`, which are known to have no option. The bookings that must
    /// make way first are left in `moves`.
    #[inline]
    pub(crate) fn who_sits_next(&self, from: Ticket, moves: &mut Vec<Move>) -> Result<Next> {
        if self.gate() == Gate::NoServer {
            return Ok(Next::NobodyForNow);
        }
        let queue = &self.service.rules.queue;
        match queue.custom_policy() {
            Some(policy) => self.ask_policy(policy, from, moves),
            None => Ok(self.first_by(queue.rule(), from, moves)),
        }
    }

    #[inline]
    pub(super) fn first_by(&self, rule: QueueRule, from: Ticket, moves: &mut Vec<Move>) -> Next {
        on_any!(&self.tables, tables => Search::new(self, tables, moves).first_by(rule, from))
    }
}

/// Parties with a lower one go first, and the earlier on a tie.
#[inline]
pub(super) fn turn_of(waiter: &Waiter, rule: QueueRule, now: Millis) -> (bool, i32) {
    (
        !waiter.is_booked,
        rule.rank(waiter.size, now - waiter.since),
    )
}

impl<const W: usize> Search<'_, W> {
    #[inline(never)]
    fn first_by(mut self, rule: QueueRule, from: Ticket) -> Next {
        if self.tables.timetable.free().is_empty() {
            return Next::NobodyUntilAnOpening;
        }
        let only_booked = self.stand.gate() != Gate::Open;
        if rule == QueueRule::FirstCome {
            return self.first_without_overtaking(only_booked);
        }
        let none_claimed = TableBits::EMPTY;
        let mut best = None;
        let mut best_turn = (true, if only_booked { i32::MIN } else { i32::MAX });
        let mut needs_moves = false;
        for waiter in self.stand.waitlist.front() {
            let turn = turn_of(waiter, rule, self.stand.now);
            if waiter.ticket >= from
                && turn < best_turn
                && let Some(setup) = self.first_option(waiter, none_claimed)
            {
                (best, best_turn, needs_moves) =
                    (Some((waiter, setup)), turn, !self.moves.is_empty());
            }
        }
        match best {
            Some((waiter, setup)) => {
                // A party that was asked after it has overwritten its moves.
                if needs_moves && self.moves.is_empty() {
                    self.first_option(waiter, none_claimed);
                }
                Next::Seat(waiter.party, setup)
            }
            None if only_booked || self.is_fickle => Next::NobodyForNow,
            None => Next::NobodyUntilAnOpening,
        }
    }

    /// Each party that is passed over claims every table that it could use.
    #[inline(never)]
    fn first_without_overtaking(&mut self, only_booked: bool) -> Next {
        let front = self.stand.waitlist.front();
        let booked = front.iter().filter(|waiter| waiter.is_booked);
        let walk_ins = front
            .iter()
            .filter(|waiter| !waiter.is_booked && !only_booked);
        let mut claimed = TableBits::EMPTY;
        for waiter in booked.chain(walk_ins) {
            if let Some(setup) = self.first_option(waiter, claimed) {
                return Next::Seat(waiter.party, setup);
            }
            claimed |= self.claim_of(waiter);
        }
        Next::NobodyForNow
    }

    /// Every table that the party could ever take.
    pub(super) fn claim_of(&self, waiter: &Waiter) -> TableBits<W> {
        let own = self.stand.entry(waiter.party).tables;
        if !own.is_none() && self.is_locked() {
            return TableBits::of(self.stand.floor(), own);
        }
        self.stand.class(waiter.class).reach.narrowed() - self.kept_from(waiter)
    }
}
