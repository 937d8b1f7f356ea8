//! One service in progress: the order of events within an instant, and all that guests do.

use std::ops::Range;

use super::calendar::{Arrival, Calendar, Timer};
use super::host::Host;
use super::record::{Monitor, Outcome, Record};
use super::waitlist::Waiter;
use super::{BookingId, Ticket};
use crate::book::Reservation;
use crate::floor::Setup;
use crate::guests::{Guest, Source};
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

pub(super) struct Service<'a, 's, M> {
    pub(super) scenario: &'s Scenario,
    pub(super) guests: &'a [Guest],
    pub(super) booked: &'a [Reservation],
    pub(super) calendar: &'a mut Calendar,
    pub(super) host: &'a mut Host<'s>,
    pub(super) monitor: &'a mut M,
    /// Whether the clock reached [`Millis::HORIZON`].
    pub(super) overran: bool,
}

impl<M: Monitor> Service<'_, '_, M> {
    /// Takes the bookings and fills the calendar.
    pub(super) fn prepare(&mut self, requests: &mut Vec<(u32, u32)>) {
        self.calendar.clear();
        self.host.clear();
        let has_terms = self.scenario.hold_after.is_some() || self.scenario.floor.blocks().next().is_some();
        for (guest, index) in self.guests.iter().zip(0..) {
            match guest.source {
                Source::WalkIn => self.calendar.expect(Arrival { at: guest.time, guest: index, booking: 0 }),
                Source::Replayed => {
                    self.calendar.expect(Arrival { at: self.booked[index as usize].start, guest: index, booking: 0 })
                }
                Source::Request | Source::Booked => requests.push((guest.order, index)),
            }
        }
        let plans_ahead = has_terms || !requests.is_empty();
        if plans_ahead {
            self.host.diary.clear(self.booked.is_empty());
        }
        requests.sort_unstable_by_key(|&(order, index)| u64::from(order) << 32 | u64::from(index));
        for (_, index) in requests.drain(..) {
            let guest = &self.guests[index as usize];
            let wanted = guest.time.round_down(self.scenario.bookings.slot);
            let booking = match self.booked.get(index as usize) {
                Some(&made) => Some(self.host.diary.copy_in(index, guest.party, made)),
                None => self.host.diary.request(index, guest.party, wanted),
            };
            match booking {
                Some(booking) => self.expect_booked(index, booking),
                None => self.never_arrives(index, wanted, Outcome::Declined),
            }
        }
        for ((_, block), number) in self.scenario.floor.blocks().zip(0..) {
            self.calendar.set_timer(block.end, Timer::BlockEnds(number));
        }
        self.scenario.last_seating.into_iter().for_each(|time| self.calendar.set_timer(time, Timer::LastSeating));
        self.host.open(self.calendar.open(), plans_ahead);
    }

    fn expect_booked(&mut self, guest: u32, booking: BookingId) {
        let (conduct, grace) = (self.guests[guest as usize].conduct, self.scenario.bookings.grace);
        let due = self.host.diary.reservation(booking).start;
        // A party that comes in time would only cancel its timer.
        if conduct.no_show || conduct.late > grace {
            self.calendar.set_timer(due + grace, Timer::GraceEnds(booking));
        }
        if conduct.no_show {
            self.never_arrives(guest, due, Outcome::NoShow);
        } else {
            self.calendar.expect(Arrival { at: due + conduct.late.max(Millis::ZERO), guest, booking });
        }
    }

    pub(super) fn play(&mut self) {
        loop {
            self.play_quiet_instants();
            let Some(now) = self.calendar.next_instant(self.host.anyone_waits()) else { break };
            self.play_instant(now);
        }
        self.host.take_idles().for_each(|idle| self.monitor.idle(idle));
    }

    /// Nearly every instant has no timer and at most one arrival, so most of its steps have nothing to do.
    fn play_quiet_instants(&mut self) {
        loop {
            let ((arrival, alone), departure) = (self.calendar.next_arrival(), self.calendar.departures.next());
            let now = if self.host.anyone_waits() { arrival.min(departure) } else { arrival };
            if now >= self.calendar.next_timer() || now > Millis::HORIZON || (now == arrival && !alone) {
                return;
            }
            self.free_tables(now);
            if now < arrival {
                self.pass(now);
                continue;
            }
            let ticket = self.calendar.take_next_arrival();
            let is_listed = self.arrive(ticket, now, true);
            if !self.host.is_settled() {
                self.another_pass(now);
            }
            if is_listed && self.needs_settling(ticket) {
                self.settle_newcomers(ticket..ticket + 1, now);
            }
        }
    }

    #[inline(always)]
    fn free_tables(&mut self, now: Millis) {
        while let Some(setup) = self.calendar.departures.take(now) {
            self.host.came_free(setup, now);
        }
    }

    #[inline(always)]
    fn needs_settling(&self, ticket: Ticket) -> bool {
        let Scenario { walk_ins, hold_after, .. } = self.scenario;
        self.guest(ticket).conduct.patience < Millis::NEVER || walk_ins.max_waiting.is_some() || hold_after.is_some()
    }

    /// A pass away from the hot path, which has its own inlined copy.
    #[inline(never)]
    fn another_pass(&mut self, now: Millis) {
        self.pass(now);
    }

    /// The numbered steps are those of "One instant" in `docs/seating.md`.
    #[inline(never)]
    fn play_instant(&mut self, now: Millis) {
        // 1. Tables come free first, so that back to back is no clash.
        self.free_tables(now);
        // 2. Arrivals come before grace runs out, so that a party exactly that late keeps its tables.
        let (newcomers, mut any_listed) = (self.calendar.take_arrivals(now), false);
        let alone = newcomers.len() == 1 && self.calendar.next_timer() > now;
        for ticket in newcomers.clone() {
            any_listed |= self.arrive(ticket, now, alone);
        }
        while let Some(timer) = self.calendar.take_timer(now, Timer::HoldBegins(Ticket::MAX)) {
            // The host sees the end of a block and the start of a hold for itself; those timers only wake it.
            match timer {
                Timer::GraceEnds(booking) => self.host.cancel(booking),
                _ => self.host.look_again(),
            }
        }
        // 3. The pass comes before anyone leaves, so that a party is seated at the minute it would have left.
        self.another_pass(now);
        // 4. Give-ups, and 5. the limit on the list.
        while let Some(Timer::GivesUp(ticket)) = self.calendar.take_timer(now, Timer::GivesUp(Ticket::MAX)) {
            self.give_up(ticket, now);
        }
        if any_listed {
            self.settle_newcomers(newcomers, now);
        }
        // 6. Last seating is inclusive.
        if self.calendar.take_timer(now, Timer::LastSeating).is_some() {
            while let Some(waiter) = self.host.waitlist.front().first() {
                self.send_away(waiter.ticket, now, Outcome::Closed);
            }
        }
    }

    /// Returns whether the party joined the waitlist.
    #[inline(always)]
    fn arrive(&mut self, ticket: Ticket, now: Millis, alone: bool) -> bool {
        let arrival = self.calendar.arrival(ticket);
        let guest = &self.guests[arrival.guest as usize];
        if guest.source == Source::Replayed {
            self.replay(arrival, now);
            return false;
        }
        let booking = (guest.source != Source::WalkIn).then_some(arrival.booking);
        let class = self.host.class_of(guest.party, booking);
        let Some(class) = class.filter(|_| self.scenario.last_seating.is_none_or(|last| now <= last)) else {
            if let Some(booking) = booking {
                self.host.cancel(booking);
            }
            self.lose(arrival, now, if class.is_none() { Outcome::NoTable } else { Outcome::Closed });
            return false;
        };
        let seated =
            self.host.receive(Waiter { ticket, class, size: guest.party.size, since: now, booking, hold: None }, alone);
        if let Some(setup) = seated {
            self.sit(arrival, now, setup);
        }
        seated.is_none()
    }

    /// The book has settled everything for a replayed party, so the host has no say.
    #[cold]
    fn replay(&mut self, arrival: Arrival, now: Millis) {
        let (guest, reservation) = (&self.guests[arrival.guest as usize], self.booked[arrival.guest as usize]);
        let (outcome, left) = if reservation.has_tables() {
            (Outcome::Seated, now + guest.conduct.stay)
        } else {
            (Outcome::NoTable, now)
        };
        let waited = Span::new(guest.time, now);
        let record =
            Record { outcome, waited, left, setup: reservation.setup, ..self.blank_record(arrival.guest, guest.time) };
        self.monitor.record(&record);
    }

    #[inline(always)]
    fn pass(&mut self, now: Millis) {
        let mut passed = 0;
        while let Some((ticket, setup)) = self.host.seat_next(now, &mut passed) {
            let arrival = self.calendar.arrival(ticket);
            if arrival.at < now {
                self.cancel_timers(ticket);
            }
            if !self.sit(arrival, now, setup) {
                passed = 0;
            }
        }
    }

    /// Returns whether the tables stay taken: a stay and reset of no length frees them on the spot.
    #[inline(always)]
    fn sit(&mut self, arrival: Arrival, now: Millis, setup: Setup) -> bool {
        let left = now + self.guests[arrival.guest as usize].conduct.stay;
        self.monitor.record(&Record { left, setup, ..self.record(arrival, now, Outcome::Seated) });
        let free_at = (left + self.scenario.reset).min(Millis::HORIZON);
        self.overran |= free_at == Millis::HORIZON;
        if free_at > now {
            let table = setup.only_table().unwrap_or_else(|| self.scenario.floor.members(setup)[0]);
            self.calendar.departures.schedule(free_at, table, setup);
        } else {
            self.host.came_free(setup, now);
        }
        free_at > now
    }

    /// Steps 4 and 5 for this instant's arrivals. Only those who still wait after them need timers.
    fn settle_newcomers(&mut self, newcomers: Range<Ticket>, now: Millis) {
        for ticket in newcomers.clone() {
            if self.host.waitlist.contains(ticket) && self.guest(ticket).conduct.patience == Millis::ZERO {
                self.give_up(ticket, now);
            }
        }
        let most_waiting = self.scenario.walk_ins.max_waiting.unwrap_or(u32::MAX);
        for ticket in newcomers.rev() {
            if !self.host.waitlist.contains(ticket) {
                continue;
            }
            let Guest { source, conduct, .. } = *self.guest(ticket);
            if source == Source::WalkIn && self.host.waitlist.walk_ins() > most_waiting {
                self.send_away(ticket, now, Outcome::ListFull);
                self.another_pass(now);
                continue;
            }
            if conduct.patience < Millis::NEVER {
                self.calendar.set_timer(now + conduct.patience, Timer::GivesUp(ticket));
            }
            if let Some(hold_after) = self.scenario.hold_after.filter(|after| *after > Millis::ZERO) {
                self.calendar.set_timer(now + hold_after, Timer::HoldBegins(ticket));
            }
        }
    }

    fn give_up(&mut self, ticket: Ticket, now: Millis) {
        self.send_away(ticket, now, Outcome::GaveUp);
        self.another_pass(now);
    }

    fn send_away(&mut self, ticket: Ticket, now: Millis, outcome: Outcome) {
        self.host.dismiss(ticket, now);
        self.cancel_timers(ticket);
        self.lose(self.calendar.arrival(ticket), now, outcome);
    }

    #[inline(always)]
    fn cancel_timers(&mut self, ticket: Ticket) {
        self.calendar.cancel_timer(Timer::GivesUp(ticket));
        if self.scenario.hold_after.is_some() {
            self.calendar.cancel_timer(Timer::HoldBegins(ticket));
        }
    }

    #[inline(never)]
    fn lose(&mut self, arrival: Arrival, now: Millis, outcome: Outcome) {
        self.monitor.record(&self.record(arrival, now, outcome));
    }

    #[inline(never)]
    fn never_arrives(&mut self, guest: u32, booked_for: Millis, outcome: Outcome) {
        self.monitor.record(&Record { outcome, ..self.blank_record(guest, booked_for) });
    }

    #[inline(always)]
    fn guest(&self, ticket: Ticket) -> &Guest {
        &self.guests[self.calendar.arrival(ticket).guest as usize]
    }

    /// The record of a party whose wait ends now.
    #[inline(always)]
    fn record(&self, arrival: Arrival, now: Millis, outcome: Outcome) -> Record {
        let guest = &self.guests[arrival.guest as usize];
        let booked_for = (guest.source != Source::WalkIn).then(|| self.host.diary.reservation(arrival.booking).start);
        let arrived = booked_for.map_or(arrival.at, |due| (due + guest.conduct.late).max(Millis::ZERO));
        Record {
            booked_for,
            arrived,
            outcome,
            waited: Span::new(arrival.at, now),
            ..self.blank_record(arrival.guest, now)
        }
    }

    /// A booked party's record with every time at `time`.
    #[inline(always)]
    fn blank_record(&self, guest: u32, time: Millis) -> Record {
        let (party, waited) = (self.guests[guest as usize].party, Span::new(time, time));
        Record {
            guest,
            party,
            booked_for: Some(time),
            arrived: time,
            outcome: Outcome::NoShow,
            waited,
            left: time,
            setup: Setup::NONE,
        }
    }
}
