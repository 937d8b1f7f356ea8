//! All of one party's options, for a host to pick from, and why it has none.

use super::{Move, Search};
use crate::floor::{Setup, TableBits};
use crate::policy::{PartyId, QueueRule};
use crate::stand::tables::on_any;
use crate::stand::{Gate, Stand};
use crate::time::Span;

/// Tables that a party could have now, and the bookings that would have to make way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Way {
    pub(crate) setup: Setup,
    pub(crate) moves: Vec<Move>,
}

impl Stand {
    /// What would keep a waiting party from every table, even if no other were ahead of it in the ranking.
    pub(crate) fn why_waiting(&self, party: PartyId) -> Option<&'static str> {
        let mut is_beside_a_table = false;
        self.each_beside_a_free_table(|other| is_beside_a_table |= other == party);
        match self.gate() {
            _ if !is_beside_a_table => Some("no free table suits them"),
            Gate::NoServer => Some("no server can take another party"),
            Gate::KitchenIsBehind if !self.entry(party).is_booked() => {
                Some("the kitchen is behind")
            }
            _ if self.ways_to_seat(party).is_empty() => {
                Some("the free tables that suit them are booked or kept")
            }
            _ if self.service.rules.queue.rule() == QueueRule::FirstCome
                && self.would_overtake(party) =>
            {
                Some("the house lets nobody overtake")
            }
            _ => None,
        }
    }

    /// Whether all of its options have a table that a party ahead of it could use. It explains what
    /// `first_without_overtaking` decides, so the two must take parties in the same order.
    fn would_overtake(&self, party: PartyId) -> bool {
        let mut in_turn = self.waitlist.front().to_vec();
        in_turn.sort_by_key(|waiter| !waiter.is_booked);
        let mut moves = Vec::new();
        on_any!(&self.tables, tables => {
            let mut search = Search::new(self.view(), tables, &mut moves);
            let mut claimed = TableBits::EMPTY;
            for waiter in &in_turn {
                if waiter.party == party {
                    return search.first_option(waiter, claimed).is_none();
                }
                claimed |= search.claim_of(waiter);
            }
            // It waits behind a party of its own class.
            true
        })
    }

    /// From the best, for a party at the door, whoever else waits.
    pub(crate) fn ways_to_seat(&self, party: PartyId) -> Vec<Way> {
        let entry = self.entry(party);
        let listed = self
            .waitlist
            .front()
            .iter()
            .find(|waiter| waiter.party == party);
        let waiter = listed.copied().unwrap_or(entry.as_waiter(party));
        let (mut setups, mut ways, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        on_any!(&self.tables, tables => {
            let mut search = Search::new(self.view(), tables, &mut moves);
            search.find_option(&waiter, TableBits::EMPTY, |setup| {
                if !setups.contains(&setup) {
                    setups.push(setup);
                }
                false
            });
            for &setup in &setups {
                search.moves.clear();
                if setup != entry.tables {
                    search.plan_moves(party, setup, Span::needed(self.now, entry.length));
                }
                ways.push(Way { setup, moves: search.moves.clone() });
            }
        });
        ways
    }
}
