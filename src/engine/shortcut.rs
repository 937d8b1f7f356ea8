//! A faster way to play the commonest service: walk-ins only, seated first-fit, with no blocks, holds, keep rules, kitchen or servers.
//!
//! There a free table is simply free, and a party that cannot sit stays so until a table comes free. So each arrival
//! can be dealt with on its own. The records are those of [`Room`](super::room::Room), as a property test and every
//! case of `stress` check. No rule lives only here.

use super::departures::{Departures, checked_departure};
use super::record::{Monitor, Outcome, Record};
use super::timers::{Phase, Timer, Timers};
use super::waitlist::{Lines, Waitlist};
use crate::error::Result;
use crate::floor::{Classes, Setup, TableSet};
use crate::guests::{Guest, Source};
use crate::policy::{Ticket, Waiter};
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// So many endings, with their guests, still lie in the cache when they are reported.
const BATCH: usize = 512;

/// How and when a party's wait ended. Records are made of these in batches, which keeps the loop small.
#[derive(Clone, Copy)]
struct Ending {
    at: Millis,
    ticket: Ticket,
    outcome: Outcome,
    setup: Setup,
}

/// A guest's position is its ticket here, since the guests come in order.
pub(super) struct Shortcut<'s> {
    scenario: &'s Scenario,
    last_seating: Millis,
    classes: Classes,
    free: TableSet,
    waitlist: Waitlist,
    departures: Departures,
    give_ups: Timers,
    endings: Vec<Ending>,
}

impl<'s> Shortcut<'s> {
    pub(super) fn can_play(scenario: &Scenario, guests: &[Guest]) -> bool {
        let rules = &scenario.rules;
        let is_plain = !rules.has_custom_policy()
            && rules.queue().is_first_fit()
            && rules.hold_after.is_none()
            && rules.keep.is_empty();
        is_plain
            && scenario.kitchen.is_none()
            && scenario.servers.is_none()
            && scenario.floor.blocks().is_empty()
            && guests.iter().all(|guest| guest.source == Source::WalkIn)
            && guests.is_sorted_by_key(|guest| guest.time)
    }

    pub(super) fn new(scenario: &'s Scenario) -> Self {
        let tables = scenario.floor.tables.len();
        Self {
            scenario,
            last_seating: scenario.service.last_seating.unwrap_or(Millis::NEVER),
            classes: Classes::default(),
            free: TableSet::full(tables),
            waitlist: Waitlist::new(Lines::ByClass),
            departures: Departures::new(tables),
            give_ups: Timers::new(),
            endings: Vec::new(),
        }
    }

    pub(super) fn play(&mut self, guests: &[Guest], monitor: &mut impl Monitor) -> Result<()> {
        self.free.fill(self.scenario.floor.tables.len());
        self.waitlist.clear(guests.len());
        self.departures.clear();
        self.give_ups.clear();
        self.endings.clear();
        for first in (0..guests.len()).step_by(BATCH) {
            self.play_arrivals(guests, first..guests.len().min(first + BATCH))?;
            self.report(guests, monitor);
        }
        self.catch_up(guests, Millis::HORIZON)?;
        self.report(guests, monitor);
        Ok(())
    }

    #[inline(never)]
    fn play_arrivals(&mut self, guests: &[Guest], tickets: std::ops::Range<usize>) -> Result<()> {
        for (guest, ticket) in guests[tickets.clone()]
            .iter()
            .zip(tickets.start as Ticket..)
        {
            self.catch_up(guests, guest.time)?;
            self.arrive(guest, ticket)?;
        }
        Ok(())
    }

    /// Plays all that comes before the arrivals at `until`.
    #[inline(always)]
    fn catch_up(&mut self, guests: &[Guest], until: Millis) -> Result<()> {
        while !self.waitlist.is_empty() {
            let departure = self.departures.next();
            let going = self.give_ups.next().min(self.last_seating);
            if departure <= going && departure <= until {
                self.free_tables(departure);
                self.seat_waiting(guests, departure)?;
            } else if going < until {
                self.let_go(going);
            } else {
                return Ok(());
            }
        }
        self.free_tables(until);
        Ok(())
    }

    #[inline]
    fn free_tables(&mut self, now: Millis) {
        while let Some(setup) = self.departures.take(now) {
            self.free.set_all(&self.scenario.floor, setup, true);
        }
    }

    #[inline(always)]
    fn seat_waiting(&mut self, guests: &[Guest], now: Millis) -> Result<()> {
        let mut position = 0;
        while let Some(&Waiter { ticket, class, .. }) = self.waitlist.front().get(position) {
            let Some(setup) = self.classes[class].find(&self.scenario.floor, &self.free) else {
                position += 1;
                continue;
            };
            self.waitlist.remove_at(position);
            self.give_ups.cancel(Timer::GivesUp(ticket));
            self.sit(ticket, guests[ticket as usize].conduct.stay, setup, now)?;
            if self.free.is_empty() {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn arrive(&mut self, guest: &Guest, ticket: Ticket) -> Result<()> {
        let floor = &self.scenario.floor;
        let now = guest.time;
        let class = self.classes.id(floor, &guest.party, false);
        if now <= self.last_seating
            && let Some(setup) = self.classes[class].find(floor, &self.free)
        {
            return self.sit(ticket, guest.conduct.stay, setup, now);
        }
        let outcome = if !self.classes[class].is_seatable() {
            Outcome::NoTable
        } else if now > self.last_seating {
            Outcome::Closed
        } else if guest.conduct.patience == Millis::ZERO {
            Outcome::GaveUp
        } else if self.is_list_full(now) {
            Outcome::ListFull
        } else {
            self.waitlist.push(Waiter {
                ticket,
                since: now,
                class,
                size: guest.party.size,
                booking: None,
                hold: Setup::NONE,
            });
            if guest.conduct.patience < Millis::NEVER {
                self.give_ups
                    .set(now + guest.conduct.patience, Timer::GivesUp(ticket));
            }
            return Ok(());
        };
        self.end_wait(ticket, now, outcome, Setup::NONE);
        Ok(())
    }

    /// Those whose patience ends at this instant do not count.
    fn is_list_full(&mut self, now: Millis) -> bool {
        let Some(most) = self.scenario.demand.walk_ins.max_waiting else {
            return false;
        };
        self.give_up(now);
        self.waitlist.walk_ins() >= most
    }

    #[inline(always)]
    fn sit(&mut self, ticket: Ticket, stay: Millis, setup: Setup, now: Millis) -> Result<()> {
        let floor = &self.scenario.floor;
        self.end_wait(ticket, now, Outcome::Seated, setup);
        let cleared = checked_departure(self.scenario, now + stay)?;
        // A stay and reset of no length leaves the tables free.
        if cleared > now {
            self.free.set_all(floor, setup, false);
            self.departures
                .schedule(cleared, floor.first_member(setup), setup);
        }
        Ok(())
    }

    /// Those whose patience ends `now` go, and at the last seating so does everyone else.
    #[inline(never)]
    fn let_go(&mut self, now: Millis) {
        self.give_up(now);
        while now == self.last_seating && !self.waitlist.is_empty() {
            let ticket = self.waitlist.remove_at(0).ticket;
            self.give_ups.cancel(Timer::GivesUp(ticket));
            self.end_wait(ticket, now, Outcome::Closed, Setup::NONE);
        }
    }

    fn give_up(&mut self, now: Millis) {
        while let Some(Timer::GivesUp(ticket)) = self.give_ups.take(now, Phase::GivingUp) {
            self.waitlist.remove(ticket);
            self.end_wait(ticket, now, Outcome::GaveUp, Setup::NONE);
        }
    }

    #[inline]
    fn end_wait(&mut self, ticket: Ticket, at: Millis, outcome: Outcome, setup: Setup) {
        self.endings.push(Ending {
            at,
            ticket,
            outcome,
            setup,
        });
    }

    #[inline(never)]
    fn report(&mut self, guests: &[Guest], monitor: &mut impl Monitor) {
        for &Ending {
            at,
            ticket,
            outcome,
            setup,
        } in &self.endings
        {
            let guest = &guests[ticket as usize];
            monitor.record(Record {
                kitchen_delay: Millis::ZERO,
                server: None,
                guest: ticket,
                party: guest.party,
                booked_for: None,
                arrived: guest.time,
                outcome,
                waited: Span::new(guest.time, at),
                left: if outcome == Outcome::Seated {
                    at + guest.conduct.stay
                } else {
                    at
                },
                setup,
            });
        }
        self.endings.clear();
    }
}
