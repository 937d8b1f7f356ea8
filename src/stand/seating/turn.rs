//! The waitlist in the order of the scenario's queue.

use super::{Move, Search, View};
use crate::error::Result;
use crate::floor::{Setup, TableBits};
use crate::policy::{PartyId, QueueRule, Ticket, Waiter};
use crate::stand::tables::on_any;
use crate::stand::{Gate, Stand};
use crate::time::{Millis, Span};

/// No rank is so low, so in turns every booked party lies below it, and every walk-in above.
const FIRST_WALK_IN: i32 = -(1 << 20);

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
    pub(crate) fn who_sits_next(&mut self, from: Ticket, moves: &mut Vec<Move>) -> Result<Next> {
        if self.gate() == Gate::NoServer {
            return Ok(Next::NobodyForNow);
        }
        if self.service.rules.queue.has_custom_policy() {
            return self.ask_policy(from, moves);
        }
        Ok(self.first_by(self.service.rules.queue.rule(), from, moves))
    }

    #[inline(never)]
    pub(super) fn first_by(
        &mut self,
        rule: QueueRule,
        from: Ticket,
        moves: &mut Vec<Move>,
    ) -> Next {
        let only_booked = self.gate() != Gate::Open;
        let front = self.waitlist.front();
        // It is put together here, so that it borrows no part of the tables.
        let view = View {
            service: &self.service,
            classes: &self.classes,
            entries: &self.entries,
            now: self.now,
        };
        on_any!(&mut self.tables, tables => {
            let mut search = Search::new(view, tables, moves);
            let next = search.first_by(front, rule, from, only_booked);
            (tables.stuck, tables.released) = (search.stuck, TableBits::EMPTY);
            next
        })
    }
}

/// Parties with a lower one go first, and the earlier on a tie.
#[inline]
pub(super) fn turn_of(waiter: &Waiter, rule: QueueRule, now: Millis) -> i32 {
    rule.rank(waiter.size, now - waiter.since) + i32::from(waiter.is_booked) * 2 * FIRST_WALK_IN
}

impl<const W: usize> Search<'_, W> {
    #[inline(always)]
    fn first_by(
        &mut self,
        front: &[Waiter],
        rule: QueueRule,
        from: Ticket,
        only_booked: bool,
    ) -> Next {
        if rule == QueueRule::FirstCome {
            return self.first_without_overtaking(front, only_booked);
        }
        let mut best = None;
        let mut best_turn = if only_booked { FIRST_WALK_IN } else { i32::MAX };
        let mut needs_moves = false;
        for waiter in front.iter().filter(|waiter| waiter.ticket >= from) {
            let turn = turn_of(waiter, rule, self.stand.now);
            if turn < best_turn
                && let Some(setup) = self.first_option(waiter, TableBits::EMPTY)
            {
                (best, best_turn, needs_moves) =
                    (Some((waiter, setup)), turn, !self.moves.is_empty());
            }
        }
        match best {
            Some((waiter, setup)) => {
                // A party that was asked after it may have overwritten its moves.
                if needs_moves && self.moves.is_empty() {
                    let length = self.stand.entry(waiter.party).length;
                    self.plan_moves(waiter.party, setup, Span::needed(self.stand.now, length));
                }
                Next::Seat(waiter.party, setup)
            }
            None if only_booked || self.may_fit_with_less_room => Next::NobodyForNow,
            None => Next::NobodyUntilAnOpening,
        }
    }

    /// Each party that is passed over claims every table that it could use.
    #[inline(never)]
    fn first_without_overtaking(&mut self, front: &[Waiter], only_booked: bool) -> Next {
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
