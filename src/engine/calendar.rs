//! The event calendar: arrivals, departures, give-ups and timers, each in the store that suits it.

use std::ops::Range;

use super::departures::Departures;
use super::give_ups::GiveUps;
use super::timers::Timers;
use crate::policy::PartyId;
use crate::time::Millis;

/// A sorting key has room for so many bits of a party beside a time of two years.
const PARTY_BITS: u32 = 28;

/// The moment that a party begins to wait. Fields are compared in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    pub(super) at: Millis,
    pub(super) party: PartyId,
}

#[derive(Clone)]
pub(super) struct Calendar {
    /// All are known before the service, so they are sorted once.
    arrivals: Vec<Arrival>,
    arrived: usize,
    /// Room for sorting, kept so that no run allocates.
    pub(super) keys: Vec<u64>,
    /// When tables will have been reset.
    pub(super) clearings: Departures<PartyId>,
    /// When parties get up. It is empty unless that matters before their tables are reset.
    pub(super) leavings: Departures<PartyId>,
    pub(super) give_ups: GiveUps,
    pub(super) timers: Timers,
}

impl Calendar {
    pub(super) fn new(tables: usize) -> Self {
        Self {
            arrivals: Vec::new(),
            arrived: 0,
            keys: Vec::new(),
            clearings: Departures::new(tables, 0),
            leavings: Departures::new(tables, 0),
            give_ups: GiveUps::default(),
            timers: Timers::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.arrivals.clear();
        self.arrived = 0;
        self.clearings.clear();
        self.leavings.clear();
        self.give_ups.clear();
        self.timers.clear();
    }

    #[inline]
    pub(super) fn expect(&mut self, party: PartyId, at: Millis) {
        self.arrivals.push(Arrival { at, party });
    }

    /// Plain numbers sort several times as fast as arrivals do.
    pub(super) fn sort_arrivals(&mut self) {
        if self.arrivals.is_sorted() {
            return;
        }
        let fits_a_key = |arrival: &Arrival| arrival.at.0 < 1 << (u64::BITS - PARTY_BITS);
        if !self.arrivals.iter().all(fits_a_key) {
            return self.arrivals.sort_unstable();
        }
        let key = |arrival: Arrival| (arrival.at.0 as u64) << PARTY_BITS | u64::from(arrival.party);
        self.keys.extend(self.arrivals.drain(..).map(key));
        self.keys.sort_unstable();
        self.arrivals.extend(self.keys.drain(..).map(|key| Arrival {
            at: Millis((key >> PARTY_BITS) as i64),
            party: (key % (1 << PARTY_BITS)) as PartyId,
        }));
    }

    #[inline]
    pub(super) fn next_arrival(&self) -> Millis {
        self.arrivals
            .get(self.arrived)
            .map_or(Millis::NEVER, |arrival| arrival.at)
    }

    /// The positions of those who have come by `now` and were not yet taken.
    #[inline]
    pub(super) fn take_arrivals(&mut self, now: Millis) -> Range<usize> {
        let first = self.arrived;
        while self.next_arrival() <= now {
            self.arrived += 1;
        }
        first..self.arrived
    }

    #[inline]
    pub(super) fn party_at(&self, position: usize) -> PartyId {
        self.arrivals[position].party
    }
}
