//! A policy of the user's own in place of the queue. It picks among the same options, and its answer is checked.

use super::{Move, Next, Search};
use crate::error::{Error, Result};
use crate::floor::{Setup, TableBits, TableIndex};
use crate::policy::{Availability, QueueRule, RoomView, Seating, Ticket, Waiter};
use crate::stand::tables::on_any;
use crate::stand::{Gate, Stand};
use crate::time::Millis;

impl Stand {
    /// The policy is spared the question when nobody could sit, and is held to putting booked parties first.
    #[inline(never)]
    pub(super) fn ask_policy(&mut self, from: Ticket, moves: &mut Vec<Move>) -> Result<Next> {
        let first = match self.first_by(QueueRule::FirstFit, from, moves) {
            Next::Seat(first, _) => self.entry(first),
            nobody => return Ok(nobody),
        };
        let room = RoomView {
            now: self.now,
            floor: self.floor(),
            waiters: self.waitlist.front(),
            is_bookings_turn: first.is_booked() || self.gate() != Gate::Open,
            availability: self,
        };
        let policy = self.service.rules.queue.custom_policy();
        let Some(seating) = policy
            .map(|policy| policy.choose(&room))
            .transpose()?
            .flatten()
        else {
            return Ok(Next::NobodyForNow);
        };
        let mut in_turn = room
            .waiters
            .iter()
            .filter(|waiter| waiter.is_booked || !room.is_bookings_turn);
        match in_turn.find(|waiter| waiter.ticket == seating.ticket) {
            Some(waiter)
                if self.find_option(waiter, moves, &mut |setup| setup == seating.setup) =>
            {
                Ok(Next::Seat(waiter.party, seating.setup))
            }
            _ => Err(self.refusal(seating)),
        }
    }

    fn find_option(
        &self,
        waiter: &Waiter,
        moves: &mut Vec<Move>,
        accept: &mut dyn FnMut(Setup) -> bool,
    ) -> bool {
        on_any!(&self.tables, tables => {
            Search::new(self.view(), tables, moves).find_option(waiter, TableBits::EMPTY, accept).is_some()
        })
    }

    #[cold]
    fn refusal(&self, seating: Seating) -> Error {
        let clock = self.service.hours.clock(self.now);
        let ticket = seating.ticket + 1;
        Error::new(format!(
            "at {clock}, the policy's answer for arrival {ticket} is not among the options of any waiting party; \
             an option holds only for the view that gave it"
        ))
    }
}

impl Availability for Stand {
    fn options(&self, waiter: &Waiter) -> Vec<Setup> {
        let floor = self.floor();
        let mut options: Vec<Setup> = Vec::new();
        self.find_option(waiter, &mut Vec::new(), &mut |setup| {
            // Booked tables come up again among those of the party's class.
            if options
                .first()
                .is_none_or(|&first| floor.members(first) != floor.members(setup))
            {
                options.push(setup);
            }
            false
        });
        options
    }

    fn expected_back(&self, table: TableIndex) -> Option<Millis> {
        let expected = self.expected_free(table, self.now);
        (!self.is_free(table)).then_some(expected)
    }
}
