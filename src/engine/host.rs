//! The host: keeps the waitlist, asks the policy who sits next, and holds tables for those who have waited long.
//!
//! It is never handed a guest, so neither it nor a policy can know a true stay, a patience or a no-show.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::crew::Gate;
use super::monitor::Monitor;
use super::record::Cause;
use super::tables::Tables;
use super::waitlist::{LineId, Waitlist};
use crate::error::{Error, Result};
use crate::floor::{ClassId, Setup, TableSet};
use crate::policy::{Availability, BookingId, RoomView, Seating, Ticket, Waiter, in_turn};
use crate::scenario::Service;
use crate::time::Millis;

#[derive(Clone)]
pub(super) struct Host<'s> {
    service: &'s Service,
    waitlist: Waitlist,
    /// For booked parties that have no tables, by class and planned use.
    booked_lines: FxHashMap<(ClassId, Millis), LineId>,
    pub(super) tables: Tables<'s>,
}

impl<'s> Host<'s> {
    pub(super) fn new(service: &'s Service) -> Self {
        Self {
            service,
            waitlist: Waitlist::default(),
            booked_lines: FxHashMap::default(),
            tables: Tables::new(service),
        }
    }

    /// Readies the list for so many arrivals.
    pub(super) fn expect(&mut self, tickets: usize) {
        self.waitlist.clear(tickets);
        self.tables.expect(tickets);
    }

    pub(super) fn anyone_waits(&self) -> bool {
        !self.waitlist.is_empty()
    }

    pub(super) fn is_waiting(&self, ticket: Ticket) -> bool {
        self.waitlist.contains(ticket)
    }

    pub(super) fn first_waiting(&self) -> Option<Ticket> {
        self.waitlist.front().first().map(|waiter| waiter.ticket)
    }

    /// Whether more walk-ins wait than the scenario allows.
    pub(super) fn is_over_limit(&self) -> bool {
        self.service
            .walk_ins
            .max_waiting
            .is_some_and(|most| self.waitlist.walk_ins() > most)
    }

    pub(super) fn list(
        &mut self,
        ticket: Ticket,
        since: Millis,
        size: u16,
        class: ClassId,
        booking: Option<BookingId>,
    ) {
        let waiter = Waiter {
            ticket,
            since,
            class,
            size,
            booking,
            hold: Setup::NONE,
        };
        let line = self.line_for(&waiter);
        self.waitlist.push(waiter, line);
    }

    /// A party with tables of its own is unlike any other, and a custom policy may prefer a later party.
    fn line_for(&mut self, waiter: &Waiter) -> Option<LineId> {
        if self.service.rules.queue.has_custom_policy() || self.tables.has_own(waiter) {
            return None;
        }
        if waiter.booking.is_none() {
            return Some(LineId::of_walk_ins(waiter.class));
        }
        let fresh = LineId::of_bookings(self.booked_lines.len());
        let likeness = (waiter.class, self.tables.planned_use(waiter));
        Some(*self.booked_lines.entry(likeness).or_insert(fresh))
    }

    /// Takes a party that is going unseated off the list. One from within a line has no tables or hold to give up.
    pub(super) fn dismiss(&mut self, ticket: Ticket) {
        if let Some(waiter) = self.waitlist.remove(ticket) {
            self.tables.drop_claims(&waiter);
        }
    }

    /// Seats the party that the policy picks, if any could sit and it picks one.
    #[inline]
    pub(super) fn seat_next(&mut self, gate: Gate) -> Result<Option<Seating>> {
        if gate == Gate::NoServer
            || self
                .waitlist
                .front()
                .iter()
                .all(|waiter| self.tables.is_still_refused(waiter))
        {
            return Ok(None);
        }
        // A queue rule puts booked parties first by itself. A custom policy is held to that, and is spared the
        // question when nobody could sit.
        let mut is_bookings_turn = gate == Gate::KitchenIsBehind;
        if self.service.rules.queue.has_custom_policy() {
            match self.first_who_could_sit() {
                Some(first) if first.booking.is_some() => is_bookings_turn = true,
                Some(_) if !is_bookings_turn => {}
                _ => return Ok(None),
            }
        }
        let room = RoomView {
            now: self.tables.now(),
            floor: &self.service.floor,
            waiters: self.waitlist.front(),
            is_bookings_turn,
            availability: RefCell::new(&mut self.tables),
        };
        let Some(seating) = self.service.rules.queue.policy().choose(&room)? else {
            return Ok(None);
        };
        let is_in_turn = |waiter: &Waiter| waiter.booking.is_some() || !is_bookings_turn;
        match self.waitlist.remove(seating.ticket) {
            Some(waiter) if is_in_turn(&waiter) && self.tables.give(&waiter, seating.setup) => {
                Ok(Some(seating))
            }
            _ => Err(self.refusal(seating)),
        }
    }

    /// Tells what those who wait, and have a table free, will lack for the coming `length` of time.
    pub(super) fn tell_causes(&self, gate: Gate, length: Millis, monitor: &mut impl Monitor) {
        let mut booked = 0;
        let mut walk_ins = 0;
        for waiter in self.waitlist.front() {
            if self.tables.has_free_setup(waiter) {
                match waiter.booking {
                    Some(_) => booked += self.waitlist.led_by(waiter),
                    None => walk_ins += self.waitlist.led_by(waiter),
                }
            }
        }
        let time_of = |parties: u32| u128::from(parties) * u128::from(length.0 as u64);
        match gate {
            Gate::Open => monitor.held_up(Cause::Kept, time_of(booked + walk_ins)),
            Gate::NoServer => monitor.held_up(Cause::Server, time_of(booked + walk_ins)),
            Gate::KitchenIsBehind => {
                monitor.held_up(Cause::Kept, time_of(booked));
                monitor.held_up(Cause::Kitchen, time_of(walk_ins));
            }
        }
    }

    /// The earliest booked party that has an option, or else the earliest walk-in that has.
    fn first_who_could_sit(&mut self) -> Option<Waiter> {
        for is_booked in [true, false] {
            for waiter in self.waitlist.front() {
                if waiter.booking.is_some() == is_booked
                    && self.tables.first_option(waiter, None).is_some()
                {
                    return Some(*waiter);
                }
            }
        }
        None
    }

    #[cold]
    fn refusal(&self, seating: Seating) -> Error {
        let clock = self.service.hours.clock(self.tables.now());
        let ticket = seating.ticket + 1;
        Error::new(format!(
            "at {clock}, the policy's answer for arrival {ticket} is not among the options of any waiting party; \
             an option holds only for the view that gave it"
        ))
    }

    /// Gives the first party in turn that has waited long, and has no tables, the setup that should be whole soonest.
    pub(super) fn begin_next_hold(&mut self, hold_after: Millis) -> Option<Seating> {
        let now = self.tables.now();
        let due_since = now - hold_after;
        let waiters = self.waitlist.front();
        let is_due = |waiter: &Waiter| waiter.since <= due_since && !self.tables.has_own(waiter);
        if !waiters.iter().any(is_due) {
            return None;
        }
        let queue = self.service.rules.queue.rule();
        let mut claimed = TableSet::empty(self.service.floor.tables.len());
        for waiter in in_turn(queue, waiters, now) {
            if is_due(waiter)
                && let Some(setup) = self.tables.soonest_whole(waiter, &claimed)
            {
                let hold = Seating {
                    ticket: waiter.ticket,
                    setup,
                };
                self.tables.hold(setup);
                self.waitlist.give_hold(hold.ticket, setup);
                return Some(hold);
            }
            if queue.forbids_overtaking() {
                self.tables.claim(waiter, &mut claimed);
            }
        }
        None
    }
}
