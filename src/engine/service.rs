//! One service in progress: the order of events within an instant, and all that guests do.
//!
//! `PLANS` says whether the host plans ahead. As a constant, it lets a room of walk-ins pay nothing for bookings.

use std::ops::Range;

use super::calendar::{Arrival, Timer};
use super::record::Outcome;
use super::waitlist::Waiter;
use super::{Ending, Engine, Ticket};
use crate::floor::Setup;
use crate::guests::{Guest, Source};
use crate::time::Millis;

/// So many endings, with their guests, still lie in the cache when they are reported.
const BATCH: usize = 512;

impl Engine<'_> {
    /// Plays until a batch of endings is ready, and returns whether the service is over.
    pub(super) fn play<const PLANS: bool>(&mut self) -> bool {
        while self.endings.len() < BATCH {
            self.play_quiet_instants::<PLANS>();
            let Some(now) = self.calendar.next_instant(self.host.anyone_waits()) else {
                return true;
            };
            self.play_instant::<PLANS>(now);
        }
        false
    }

    /// Nearly every instant has no timer and at most one arrival, so most of its steps have nothing to do.
    #[inline(never)]
    fn play_quiet_instants<const PLANS: bool>(&mut self) {
        let has_limits = self.scenario.demand.walk_ins.max_waiting.is_some()
            || self.scenario.rules.hold_after.is_some();
        while self.endings.len() < BATCH {
            let (ticket, arrival, alone) = self.calendar.next_arrival();
            while self.host.anyone_waits() && self.calendar.departures.next() < arrival.at {
                let now = self.calendar.departures.next();
                if now >= self.calendar.next_timer() || now > Millis::HORIZON {
                    return;
                }
                self.free_tables::<PLANS>(now);
                self.pass::<PLANS>(now);
            }
            if arrival.at >= self.calendar.next_timer() || !alone {
                return;
            }
            self.free_tables::<PLANS>(arrival.at);
            self.calendar.take_arrival(ticket);
            let patience = self.arrive::<PLANS>(ticket, arrival, true);
            if !self.host.is_settled() {
                self.another_pass::<PLANS>(arrival.at);
            }
            if patience.is_some_and(|patience| has_limits || patience < Millis::NEVER) {
                self.settle_newcomers::<PLANS>(ticket..ticket + 1, arrival.at);
            }
        }
    }

    /// The numbered steps are those of "One instant" in `docs/seating.md`.
    #[inline(never)]
    fn play_instant<const PLANS: bool>(&mut self, now: Millis) {
        // 1. Tables come free first, so that back to back is no clash.
        self.free_tables::<PLANS>(now);
        // 2. Arrivals come before grace runs out, so that a party exactly that late keeps its tables.
        let (newcomers, mut any_listed) = (self.calendar.take_arrivals(now), false);
        let alone = newcomers.len() == 1 && self.calendar.next_timer() > now;
        for ticket in newcomers.clone() {
            any_listed |= self
                .arrive::<PLANS>(ticket, self.calendar.arrival(ticket), alone)
                .is_some();
        }
        while let Some(timer) = self
            .calendar
            .take_timer(now, Timer::HoldBegins(Ticket::MAX))
        {
            match timer {
                Timer::GraceEnds(booking) => self.host.cancel(booking),
                Timer::HoldBegins(ticket) => self.host.has_waited_long(ticket),
                _ => self.host.look_again(),
            }
        }
        // 3. The pass comes before anyone leaves, so that a party is seated at the minute it would have left.
        self.another_pass::<PLANS>(now);
        // 4. Give-ups, and 5. the limit on the list.
        while let Some(Timer::GivesUp(ticket)) =
            self.calendar.take_timer(now, Timer::GivesUp(Ticket::MAX))
        {
            self.send_away(ticket, now, Outcome::GaveUp);
            self.another_pass::<PLANS>(now);
        }
        if any_listed {
            self.settle_newcomers::<PLANS>(newcomers, now);
        }
        // 6. Last seating is inclusive.
        if self.calendar.take_timer(now, Timer::LastSeating).is_some() {
            while let Some(waiter) = self.host.waitlist.front().first() {
                self.send_away(waiter.ticket, now, Outcome::Closed);
            }
        }
    }

    #[inline(always)]
    fn free_tables<const PLANS: bool>(&mut self, now: Millis) {
        while let Some(setup) = self.calendar.departures.take(now) {
            self.host.came_free::<PLANS>(setup, now);
        }
    }

    /// Returns the party's patience if it joined the waitlist.
    #[inline(always)]
    fn arrive<const PLANS: bool>(
        &mut self,
        ticket: Ticket,
        arrival: Arrival,
        alone: bool,
    ) -> Option<Millis> {
        let (
            now,
            &Guest {
                ref party,
                source,
                conduct,
                ..
            },
        ) = (arrival.at, &self.guests[arrival.guest as usize]);
        let booking = (PLANS && source != Source::WalkIn).then_some(arrival.booking);
        let class = self.host.class_of(party, booking);
        let Some(class) = class.filter(|_| {
            self.scenario
                .service
                .last_seating
                .is_none_or(|last| now <= last)
        }) else {
            std::hint::cold_path();
            booking
                .into_iter()
                .for_each(|booking| self.host.cancel(booking));
            self.end_wait(
                ticket,
                now,
                if class.is_none() {
                    Outcome::NoTable
                } else {
                    Outcome::Closed
                },
                Setup::NONE,
            );
            return None;
        };
        let waiter = Waiter {
            ticket,
            class,
            size: party.size,
            booking,
            hold: Setup::NONE,
        };
        let seated = if PLANS {
            self.host.receive_planned(waiter, now, alone)
        } else {
            self.host.receive(waiter, alone)
        };
        if let Some(setup) = seated {
            self.sit::<PLANS>(ticket, conduct.stay, now, setup);
        }
        seated.is_none().then_some(conduct.patience)
    }

    #[inline(always)]
    fn pass<const PLANS: bool>(&mut self, now: Millis) {
        let mut passed = 0;
        while !self.host.is_settled() {
            let next = if PLANS {
                self.host.seat_next_planned(now, &mut passed)
            } else {
                self.host.seat_next(&mut passed)
            };
            let Some((ticket, setup)) = next else { break };
            self.cancel_timers(ticket);
            if !self.sit::<PLANS>(ticket, self.guest(ticket).conduct.stay, now, setup) {
                passed = 0;
            }
        }
    }

    /// A pass away from the hot path, which has its own inlined copy.
    #[inline(never)]
    fn another_pass<const PLANS: bool>(&mut self, now: Millis) {
        self.pass::<PLANS>(now);
    }

    /// Returns whether the tables stay taken: a stay and reset of no length frees them on the spot.
    #[inline(always)]
    fn sit<const PLANS: bool>(
        &mut self,
        ticket: Ticket,
        stay: Millis,
        now: Millis,
        setup: Setup,
    ) -> bool {
        self.end_wait(ticket, now, Outcome::Seated, setup);
        let mut free_at = now + stay + self.scenario.service.reset;
        if free_at == now {
            std::hint::cold_path();
            self.host.came_free::<PLANS>(setup, now);
            return false;
        }
        if free_at >= Millis::HORIZON {
            std::hint::cold_path();
            (free_at, self.overran) = (Millis::HORIZON, true);
        }
        self.calendar
            .departures
            .schedule(free_at, self.scenario.floor.first_member(setup), setup);
        true
    }

    /// Steps 4 and 5 for this instant's arrivals. Only those who still wait after them need timers.
    #[inline(never)]
    fn settle_newcomers<const PLANS: bool>(&mut self, newcomers: Range<Ticket>, now: Millis) {
        for ticket in newcomers.clone() {
            if self.host.waitlist.contains(ticket)
                && self.guest(ticket).conduct.patience == Millis::ZERO
            {
                self.send_away(ticket, now, Outcome::GaveUp);
                self.another_pass::<PLANS>(now);
            }
        }
        let most_waiting = self
            .scenario
            .demand
            .walk_ins
            .max_waiting
            .unwrap_or(u32::MAX);
        for ticket in newcomers.rev() {
            if !self.host.waitlist.contains(ticket) {
                continue;
            }
            let Guest {
                source, conduct, ..
            } = *self.guest(ticket);
            if source == Source::WalkIn && self.host.waitlist.walk_ins() > most_waiting {
                self.send_away(ticket, now, Outcome::ListFull);
                self.another_pass::<PLANS>(now);
                continue;
            }
            if conduct.patience < Millis::NEVER {
                self.calendar
                    .set_timer(now + conduct.patience, Timer::GivesUp(ticket));
            }
            if let Some(hold_after) = self
                .scenario
                .rules
                .hold_after
                .filter(|after| *after > Millis::ZERO)
            {
                self.calendar
                    .set_timer(now + hold_after, Timer::HoldBegins(ticket));
            }
        }
    }

    fn send_away(&mut self, ticket: Ticket, now: Millis, outcome: Outcome) {
        self.host.dismiss(ticket, now);
        self.cancel_timers(ticket);
        self.end_wait(ticket, now, outcome, Setup::NONE);
    }

    #[inline(always)]
    fn cancel_timers(&mut self, ticket: Ticket) {
        if self.calendar.next_timer() < Millis::NEVER {
            self.calendar.cancel_timer(Timer::GivesUp(ticket));
            if self.scenario.rules.hold_after.is_some() {
                self.calendar.cancel_timer(Timer::HoldBegins(ticket));
            }
        }
    }

    #[inline(always)]
    fn end_wait(&mut self, ticket: Ticket, at: Millis, outcome: Outcome, setup: Setup) {
        self.endings.push(Ending {
            at,
            ticket,
            outcome,
            setup,
        });
    }

    #[inline(always)]
    fn guest(&self, ticket: Ticket) -> &Guest {
        &self.guests[self.calendar.arrival(ticket).guest as usize]
    }
}
