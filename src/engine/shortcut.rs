//! A faster way to play the commonest service: walk-ins only, who may overtake, with no blocks, holds, keep rules, kitchen or servers.
//!
//! There a free table is simply free, and a party that cannot sit stays so until a table comes free. So each arrival
//! can be dealt with on its own. Unless the list has a limit, a party that has given up is looked at only when it would
//! be seated. Under first-fit a later party never goes first, so a party that comes to a full room is not listed either
//! until a table is free.
//!
//! The records are those of [`Room`](super::room::Room), in another order, as a property test and every case of `stress`
//! check. No rule lives only here.

use super::departures::{Departures, checked_departure};
use super::give_ups::GiveUps;
use super::monitor::Monitor;
use super::record::Record;
use super::stop::Stop;
use crate::error::Result;
use crate::floor::{Classes, Setup, TableSet};
use crate::guests::{Guest, Source};
use crate::policy::{QueueRule, Ticket, Waiter};
use crate::scenario::Service;
use crate::stand::{LineId, Outcome, Waitlist};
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

impl Ending {
    #[inline]
    fn record(self, guest: &Guest) -> Record {
        let is_seated = self.outcome == Outcome::Seated;
        Record {
            guest: self.ticket,
            party: guest.party,
            booked_for: None,
            arrived: guest.time,
            outcome: self.outcome,
            waited: Span::new(guest.time, self.at),
            left: if is_seated {
                self.at + guest.conduct.stay
            } else {
                self.at
            },
            setup: self.setup,
            kitchen_delay: Millis::ZERO,
            server: None,
        }
    }
}

/// A guest's position is its ticket too, since the guests come in order.
pub(super) struct Shortcut<'s> {
    service: &'s Service,
    last_seating: Millis,
    max_waiting: Option<u32>,
    rule: QueueRule,
    /// Tables have come free, and the waitlist has been seated, up to this time.
    now: Millis,
    classes: Classes,
    free: TableSet,
    /// How many those are.
    free_count: usize,
    waitlist: Waitlist,
    departures: Departures<Setup>,
    /// They are set only where the list has a limit, since only then must its length be known.
    give_ups: GiveUps,
    endings: Vec<Ending>,
}

impl<'s> Shortcut<'s> {
    pub(super) fn can_play(service: &Service, guests: &[Guest]) -> bool {
        let is_a_walk_in = |guest: &Guest| guest.source == Source::WalkIn;
        let rules = &service.rules;
        let knows_the_queue = match rules.queue.rule() {
            QueueRule::FirstFit => true,
            QueueRule::FirstCome => false,
            QueueRule::LargestFirst | QueueRule::Blended { .. } => {
                service.walk_ins.max_waiting.is_none()
            }
        };
        let is_plain = !rules.queue.has_custom_policy()
            && knows_the_queue
            && rules.hold_after.is_none()
            && rules.keep.is_empty();
        is_plain
            && service.kitchen.is_none()
            && service.servers.is_none()
            && service.floor.blocks().is_empty()
            && guests.first().is_none_or(is_a_walk_in)
            && guests.is_sorted_by(|one, next| one.time <= next.time && is_a_walk_in(next))
    }

    pub(super) fn new(service: &'s Service) -> Self {
        let tables = service.floor.tables.len();
        Self {
            service,
            last_seating: service.closes(),
            max_waiting: service.walk_ins.max_waiting,
            rule: service.rules.queue.rule(),
            now: Millis::ZERO,
            classes: Classes::default(),
            free: TableSet::EMPTY,
            free_count: 0,
            waitlist: Waitlist::default(),
            departures: Departures::new(tables, Setup::NONE),
            give_ups: GiveUps::default(),
            endings: Vec::new(),
        }
    }

    pub(super) fn play(
        &mut self,
        guests: &[Guest],
        stop: Stop<'_>,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        self.now = Millis::ZERO;
        self.free_count = 0;
        for (table, index) in self.service.floor.tables.iter().zip(0..) {
            self.free.set(index, !table.is_closed);
            self.free_count += usize::from(!table.is_closed);
        }
        self.waitlist.clear(guests.len());
        self.departures.clear();
        self.give_ups.clear();
        self.endings.clear();
        for first in (0..guests.len()).step_by(BATCH) {
            stop.check()?;
            let tickets = first..guests.len().min(first + BATCH);
            if self.rule == QueueRule::FirstFit {
                self.play_arrivals(guests, tickets)?;
            } else {
                self.play_ranked_arrivals(guests, tickets)?;
            }
            self.report(guests, monitor);
        }
        while !self.waitlist.is_empty() && self.anyone_sits() {
            stop.check()?;
            self.play_next_departures(guests)?;
        }
        while !self.waitlist.is_empty() {
            self.let_go(guests, 0);
        }
        self.report(guests, monitor);
        Ok(())
    }

    #[inline(never)]
    fn play_arrivals(&mut self, guests: &[Guest], tickets: std::ops::Range<usize>) -> Result<()> {
        for (guest, ticket) in guests[tickets.clone()]
            .iter()
            .zip(tickets.start as Ticket..)
        {
            if guest.time > self.now {
                self.catch_up(guests, guest.time)?;
                self.now = guest.time;
            }
            while self.free_count == 0 && self.max_waiting.is_none() && self.anyone_sits() {
                self.play_next_departures(guests)?;
            }
            self.arrive(guests, guest, ticket, true)?;
        }
        Ok(())
    }

    /// Here a later party may go first, so all who could sit at one instant are listed before any of them is seated.
    #[inline(never)]
    fn play_ranked_arrivals(
        &mut self,
        guests: &[Guest],
        tickets: std::ops::Range<usize>,
    ) -> Result<()> {
        for ticket in tickets {
            let guest = &guests[ticket];
            self.catch_up(guests, guest.time - Millis::TICK)?;
            let is_last = guests
                .get(ticket + 1)
                .is_none_or(|next| next.time > guest.time);
            let is_next = is_last && guest.time > self.now && self.departures.next() > guest.time;
            self.now = guest.time;
            self.arrive(guests, guest, ticket as Ticket, is_next)?;
            if is_last && !is_next {
                self.free_tables(self.now);
                self.seat_by_rank(guests)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn anyone_sits(&self) -> bool {
        self.departures.next() <= Millis::HORIZON
    }

    /// Plays all that comes before the arrivals at `until`.
    #[inline(always)]
    fn catch_up(&mut self, guests: &[Guest], until: Millis) -> Result<()> {
        while !self.waitlist.is_empty() && self.departures.next() <= until {
            self.play_next_departures(guests)?;
        }
        self.free_tables(until);
        Ok(())
    }

    #[inline(always)]
    fn play_next_departures(&mut self, guests: &[Guest]) -> Result<()> {
        self.now = self.departures.next();
        self.free_tables(self.now);
        if self.waitlist.is_empty() {
            Ok(())
        } else if self.rule == QueueRule::FirstFit {
            self.seat_waiting(guests)
        } else {
            self.seat_by_rank(guests)
        }
    }

    #[inline(always)]
    fn free_tables(&mut self, now: Millis) {
        while self.departures.next() <= now {
            let setup = self.departures.take();
            self.free_count += usize::from(setup.count());
            self.free.set_all(&self.service.floor, setup, true);
        }
    }

    #[inline(never)]
    fn seat_waiting(&mut self, guests: &[Guest]) -> Result<()> {
        let mut position = 0;
        while let Some(&Waiter { ticket, class, .. }) = self.waitlist.front().get(position) {
            let guest = &guests[ticket as usize];
            if self.latest_seating(guest) < self.now {
                self.let_go(guests, position);
            } else if let Some(setup) = self.classes[class].find(&self.service.floor, &self.free) {
                self.waitlist.remove_at(position);
                self.sit(ticket, guest.conduct.stay, setup)?;
                if self.free_count == 0 {
                    break;
                }
            } else {
                position += 1;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn seat_by_rank(&mut self, guests: &[Guest]) -> Result<()> {
        while self.free_count > 0 {
            let (mut best, mut best_rank) = (None, i32::MAX);
            let mut position = 0;
            while let Some(&waiter) = self.waitlist.front().get(position) {
                if self.latest_seating(&guests[waiter.ticket as usize]) < self.now {
                    self.let_go(guests, position);
                    continue;
                }
                let rank = self.rule.rank(waiter.size, self.now - waiter.since);
                if rank < best_rank
                    && let Some(setup) =
                        self.classes[waiter.class].find(&self.service.floor, &self.free)
                {
                    (best, best_rank) = (Some((position, setup)), rank);
                }
                position += 1;
            }
            let Some((position, setup)) = best else { break };
            let ticket = self.waitlist.remove_at(position).ticket;
            self.sit(ticket, guests[ticket as usize].conduct.stay, setup)?;
        }
        Ok(())
    }

    /// When its patience ends or the room stops seating. It can still be seated at that very instant.
    #[inline]
    fn latest_seating(&self, guest: &Guest) -> Millis {
        (guest.time + guest.conduct.patience).min(self.last_seating)
    }

    /// The guest has come by now, and no table has been free for it before now. Unless it `is_next`, it is listed.
    #[inline(always)]
    fn arrive(
        &mut self,
        guests: &[Guest],
        guest: &Guest,
        ticket: Ticket,
        is_next: bool,
    ) -> Result<()> {
        let floor = &self.service.floor;
        let class = self.classes.id(floor, &guest.party, false);
        if is_next
            && self.now <= self.latest_seating(guest)
            && let Some(setup) = self.classes[class].find(floor, &self.free)
        {
            return self.sit(ticket, guest.conduct.stay, setup);
        }
        let outcome = if !self.classes[class].is_seatable() {
            Outcome::NoTable
        } else if guest.time > self.last_seating {
            Outcome::Closed
        } else if is_next && guest.conduct.patience == Millis::ZERO {
            Outcome::GaveUp
        } else if self.is_list_full(guests) {
            Outcome::ListFull
        } else {
            let waiter = Waiter {
                ticket,
                since: guest.time,
                class,
                size: guest.party.size,
                party: ticket,
                is_booked: false,
                hold: Setup::NONE,
            };
            self.waitlist.push(waiter, Some(LineId::of_walk_ins(class)));
            if self.max_waiting.is_some() && guest.conduct.patience < Millis::NEVER {
                let deadline = guest.time + guest.conduct.patience;
                self.give_ups.set(deadline, ticket, ticket);
            }
            return Ok(());
        };
        self.end_wait(ticket, guest.time, outcome, Setup::NONE);
        Ok(())
    }

    /// Those whose patience ends at this instant do not count.
    #[inline]
    fn is_list_full(&mut self, guests: &[Guest]) -> bool {
        let Some(most) = self.max_waiting else {
            return false;
        };
        while let Some(ticket) = self.give_ups.take(self.now, &self.waitlist) {
            self.waitlist.remove(ticket);
            self.end_in_vain(&guests[ticket as usize], ticket);
        }
        self.waitlist.walk_ins() >= most
    }

    #[inline(always)]
    fn sit(&mut self, ticket: Ticket, stay: Millis, setup: Setup) -> Result<()> {
        let floor = &self.service.floor;
        let now = self.now;
        self.end_wait(ticket, now, Outcome::Seated, setup);
        let cleared = checked_departure(self.service, now + stay)?;
        // A stay and reset of no length leaves the tables free.
        if cleared > now {
            self.free_count -= usize::from(setup.count());
            self.free.set_all(floor, setup, false);
            self.departures
                .schedule(cleared, floor.first_member(setup), setup);
        }
        Ok(())
    }

    /// Takes the party at this position of the front off the list, unseated.
    #[inline]
    fn let_go(&mut self, guests: &[Guest], position: usize) {
        let ticket = self.waitlist.remove_at(position).ticket;
        self.end_in_vain(&guests[ticket as usize], ticket);
    }

    #[inline]
    fn end_in_vain(&mut self, guest: &Guest, ticket: Ticket) {
        let outcome = if guest.time + guest.conduct.patience <= self.last_seating {
            Outcome::GaveUp
        } else {
            Outcome::Closed
        };
        self.end_wait(ticket, self.latest_seating(guest), outcome, Setup::NONE);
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
        let record = |ending: &Ending| ending.record(&guests[ending.ticket as usize]);
        monitor.record_each(self.endings.iter().map(record));
        self.endings.clear();
    }
}
