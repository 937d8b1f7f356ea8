//! One service in progress: what happens within an instant, and all that guests do.

use std::ops::Range;

use super::calendar::Calendar;
use super::crew::{Crew, Gate};
use super::departures::checked_departure;
use super::event::{Coming, Event, EventKind};
use super::host::Host;
use super::monitor::Monitor;
use super::record::{Outcome, Record};
use super::stop::Stop;
use super::timers::{Phase, Timer};
use crate::error::Result;
use crate::floor::Setup;
use crate::guests::Guest;
use crate::policy::Ticket;
use crate::scenario::Service;
use crate::time::{Millis, Span};

/// The whole state of a service. A clone goes on from the same moment in just the same way.
///
/// Only the room knows the [`Guest`]s, with their true stays and patience. The host is told what a host could see.
#[derive(Clone)]
pub(crate) struct Room<'s> {
    pub(super) service: &'s Service,
    pub(super) guests: Vec<Guest>,
    pub(super) calendar: Calendar,
    pub(super) host: Host<'s>,
    /// `None` where there is neither a kitchen nor servers.
    pub(super) crew: Option<Crew<'s>>,
    /// When seated parties will leave, if the monitor wants events.
    pub(super) coming: Coming,
    /// The last instant that was played, or the one at which play begins.
    pub(super) now: Millis,
    /// The first ticket whose timers have not been started. Most parties sit before that, and have none to cancel.
    pub(super) first_untimed: Ticket,
    /// So many of the first guests were there when it was opened.
    pub(super) present: u32,
    /// As in [`Midway`](super::opening::Midway).
    pub(super) passed_over: Option<(u32, Setup)>,
    stop: Stop<'s>,
}

impl<'s> Room<'s> {
    pub(crate) fn new(service: &'s Service) -> Self {
        Self {
            service,
            guests: Vec::new(),
            calendar: Calendar::new(service.floor.tables.len()),
            host: Host::new(service),
            crew: Crew::new(service),
            coming: Coming::default(),
            now: Millis::ZERO,
            first_untimed: 0,
            present: 0,
            passed_over: None,
            stop: Stop::default(),
        }
    }

    pub(crate) fn stopped_by(self, stop: Stop<'s>) -> Self {
        Self { stop, ..self }
    }

    /// The guests, to be filled in before the room is opened.
    pub(crate) fn guest_list(&mut self) -> &mut Vec<Guest> {
        &mut self.guests
    }

    /// Plays every instant up to and including `end`. Pausing changes nothing of what follows. An error leaves an
    /// instant half played, so after one the room must be opened anew.
    pub(crate) fn run_until(&mut self, end: Millis, monitor: &mut impl Monitor) -> Result<()> {
        loop {
            let Some(next) = self.next_instant() else {
                // Only a policy that seats nobody can leave anyone waiting.
                self.send_all_away(monitor);
                break;
            };
            if next > end {
                break;
            }
            if monitor.wants_causes() && self.host.anyone_waits() {
                let gate = self.gate();
                self.host.tell_causes(gate, next - self.now, monitor);
            }
            self.stop.check()?;
            self.now = next;
            self.play_instant(monitor)?;
        }
        self.tell_who_left(end, monitor);
        self.host.tables.report_idles(monitor);
        Ok(())
    }

    /// The next time at which anyone could be seated or sent away, or could begin to wait for something else.
    #[inline(always)]
    fn next_instant(&mut self) -> Option<Millis> {
        let anyone_waits = self.host.anyone_waits();
        let mut next = self.calendar.next_instant(anyone_waits);
        if anyone_waits && let Some(crew) = &mut self.crew {
            next = next.min(crew.next_change(self.now));
        }
        (next < Millis::NEVER).then_some(next.max(self.now))
    }

    #[inline]
    fn gate(&mut self) -> Gate {
        match &mut self.crew {
            Some(crew) => crew.gate(self.now),
            None => Gate::Open,
        }
    }

    /// The numbered steps are those of "One instant" in `docs/seating.md`.
    fn play_instant(&mut self, monitor: &mut impl Monitor) -> Result<()> {
        // 1. Tables come free first, so that back to back is no clash.
        self.host.tables.advance_to(self.now);
        self.tell_who_left(self.now, monitor);
        while let Some(setup) = self.calendar.departures.take(self.now) {
            self.host.tables.free(setup);
        }

        // 2. Arrivals come before grace runs out, so that a party exactly that late keeps its tables.
        let newcomers = self.calendar.take_arrivals(self.now);
        for ticket in newcomers.clone() {
            self.arrive(ticket, monitor);
        }
        while let Some(timer) = self.calendar.timers.take(self.now, Phase::BeforeSeating) {
            self.fire(timer, monitor);
        }

        // 3. Seating comes before anyone goes, so that a party is seated at the minute that it would have gone.
        self.seat_parties(monitor)?;
        if self.host.anyone_waits() {
            self.start_timers(newcomers.clone());
        }
        self.first_untimed = newcomers.end;

        // 4. Each party that gives up may open a table to another.
        while let Some(Timer::GivesUp(ticket)) =
            self.calendar.timers.take(self.now, Phase::GivingUp)
        {
            self.send_away(ticket, Outcome::GaveUp, monitor);
            self.seat_parties(monitor)?;
        }

        // 5. If the list is too long, the latest walk-ins go.
        for ticket in newcomers.rev() {
            if self.host.is_over_limit() && self.has_just_walked_in(ticket) {
                self.send_away(ticket, Outcome::ListFull, monitor);
                self.seat_parties(monitor)?;
            }
        }

        // 6. The last seating is inclusive.
        if self
            .calendar
            .timers
            .take(self.now, Phase::Closing)
            .is_some()
        {
            self.send_all_away(monitor);
        }
        Ok(())
    }

    fn arrive(&mut self, ticket: Ticket, monitor: &mut impl Monitor) {
        let arrival = self.calendar.arrival(ticket);
        self.tell(arrival.guest, EventKind::Arrived, Setup::NONE, monitor);
        let party = self.guests[arrival.guest as usize].party;
        let is_open = self.now <= self.service.closes();
        let barred = self
            .passed_over
            .filter(|&(guest, _)| guest == arrival.guest);
        let barred = barred.map(|(_, tables)| tables);
        match self.host.tables.class_of(&party, arrival.booking, barred) {
            Some(class) if is_open => {
                self.host
                    .list(ticket, arrival.at, party.size, class, arrival.booking)
            }
            class => {
                if let Some(booking) = arrival.booking {
                    self.host.tables.release(booking);
                }
                let outcome = if class.is_none() {
                    Outcome::NoTable
                } else {
                    Outcome::Closed
                };
                self.record_going(ticket, outcome, monitor);
            }
        }
    }

    fn fire(&mut self, timer: Timer, monitor: &mut impl Monitor) {
        match timer {
            Timer::BlockEnds(_) | Timer::KeepEnds(_) => self.host.tables.note_opening(),
            Timer::KeepLetsGo(ticket) => {
                self.host.tables.note_opening();
                self.time_keep_rules(ticket);
            }
            Timer::GraceEnds(booking) => {
                let diary = self.host.tables.diary();
                self.tell(
                    diary.guest(booking),
                    EventKind::BookingReleased,
                    diary.reservation(booking).setup,
                    monitor,
                );
                self.host.tables.release(booking);
            }
            // Its only work is to make this an instant, at which the host looks at the list.
            _ => {}
        }
    }

    /// Holds tables for those who are due a hold and seats the next party, until the policy seats nobody.
    fn seat_parties(&mut self, monitor: &mut impl Monitor) -> Result<()> {
        while self.host.anyone_waits() {
            while let Some(hold_after) = self.service.rules.hold_after
                && let Some(hold) = self.host.begin_next_hold(hold_after)
            {
                self.tell(
                    self.calendar.arrival(hold.ticket).guest,
                    EventKind::HoldBegan,
                    hold.setup,
                    monitor,
                );
            }
            let gate = self.gate();
            let Some(seating) = self.host.seat_next(gate)? else {
                break;
            };
            if monitor.wants_events() {
                for (guest, setup) in self.host.tables.diary().last_moves() {
                    self.tell(guest, EventKind::BookingMoved, setup, monitor);
                }
            }
            self.cancel_timers(seating.ticket);
            let guest = self.calendar.arrival(seating.ticket).guest;
            let stay = self.guests[guest as usize].conduct.stay;
            let record = Record {
                left: self.now + stay,
                setup: seating.setup,
                ..self.record_of(seating.ticket, Outcome::Seated)
            };
            let left = match &mut self.crew {
                Some(crew) => record_with_crew(crew, record, monitor),
                None => {
                    monitor.record(record);
                    record.left
                }
            };
            self.tell(guest, EventKind::Seated, seating.setup, monitor);
            self.expect_leaving(guest, seating.setup, left, monitor)?;
        }
        Ok(())
    }

    /// Sees to it that a seated party's tables come free after it has `left` and they are reset.
    pub(super) fn expect_leaving(
        &mut self,
        guest: u32,
        setup: Setup,
        left: Millis,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        let cleared = checked_departure(self.service, left)?;
        if monitor.wants_events() {
            self.coming.add(Event {
                at: left,
                guest,
                kind: EventKind::Left,
                setup,
            });
            self.coming.add(Event {
                at: cleared,
                guest,
                kind: EventKind::Cleared,
                setup,
            });
            self.tell_who_left(self.now, monitor);
        }
        if cleared > self.now {
            self.calendar.departures.schedule(
                cleared,
                self.service.floor.first_member(setup),
                setup,
            );
        } else {
            self.host.tables.free(setup);
        }
        Ok(())
    }

    /// Most parties sit at once, so timers are set only for the newcomers who still wait.
    #[inline]
    fn start_timers(&mut self, newcomers: Range<Ticket>) {
        for ticket in newcomers {
            if !self.host.is_waiting(ticket) {
                continue;
            }
            let arrival = self.calendar.arrival(ticket);
            let patience = self.guests[arrival.guest as usize].conduct.patience;
            if patience < Millis::NEVER {
                self.set_timer(arrival.at + patience, Timer::GivesUp(ticket));
            }
            if let Some(hold_after) = self
                .service
                .rules
                .hold_after
                .filter(|after| arrival.at + *after > self.now)
            {
                self.set_timer(arrival.at + hold_after, Timer::HoldIsDue(ticket));
            }
            if !self.service.rules.keep.is_empty() && arrival.booking.is_none() {
                self.time_keep_rules(ticket);
            }
        }
    }

    /// Sets a timer for when a waiting walk-in will next have waited long enough for some keep rule.
    #[inline(never)]
    fn time_keep_rules(&mut self, ticket: Ticket) {
        let arrival = self.calendar.arrival(ticket);
        let size = self.guests[arrival.guest as usize].party.size;
        let rules = self.service.rules.keep.iter();
        let binding = rules.filter(|rule| size < rule.smallest);
        let waits = binding.filter_map(|rule| rule.unless_waited);
        let times = waits.map(|wait| arrival.at + wait);
        if let Some(next) = times.filter(|&time| time > self.now).min() {
            self.set_timer(next, Timer::KeepLetsGo(ticket));
        }
    }

    /// In a room that was opened midway, what is overdue happens at once.
    pub(super) fn set_timer(&mut self, at: Millis, timer: Timer) {
        self.calendar.timers.set(at.max(self.now), timer);
    }

    fn cancel_timers(&mut self, ticket: Ticket) {
        if ticket >= self.first_untimed {
            return;
        }
        self.calendar.timers.cancel(Timer::GivesUp(ticket));
        if self.service.rules.hold_after.is_some() {
            self.calendar.timers.cancel(Timer::HoldIsDue(ticket));
        }
        if !self.service.rules.keep.is_empty() {
            self.calendar.timers.cancel(Timer::KeepLetsGo(ticket));
        }
    }

    /// In a room that was opened midway, the first newcomers were on the list already.
    fn has_just_walked_in(&self, ticket: Ticket) -> bool {
        let arrival = self.calendar.arrival(ticket);
        self.host.is_waiting(ticket) && arrival.booking.is_none() && arrival.guest >= self.present
    }

    fn send_away(&mut self, ticket: Ticket, outcome: Outcome, monitor: &mut impl Monitor) {
        self.host.dismiss(ticket);
        self.cancel_timers(ticket);
        self.record_going(ticket, outcome, monitor);
    }

    fn send_all_away(&mut self, monitor: &mut impl Monitor) {
        while let Some(ticket) = self.host.first_waiting() {
            self.send_away(ticket, Outcome::Closed, monitor);
        }
    }

    fn record_going(&self, ticket: Ticket, outcome: Outcome, monitor: &mut impl Monitor) {
        let record = self.record_of(ticket, outcome);
        self.tell(
            record.guest,
            EventKind::WentAway(outcome),
            Setup::NONE,
            monitor,
        );
        monitor.record(record);
    }

    /// The record of a party whose wait ends now, as far as it does not depend on sitting down.
    fn record_of(&self, ticket: Ticket, outcome: Outcome) -> Record {
        let arrival = self.calendar.arrival(ticket);
        let guest = &self.guests[arrival.guest as usize];
        let booked_for = arrival
            .booking
            .map(|booking| self.host.tables.diary().reservation(booking).start);
        Record {
            guest: arrival.guest,
            party: guest.party,
            booked_for,
            arrived: booked_for.map_or(arrival.at, |due| {
                (due + guest.conduct.late).max(Millis::ZERO)
            }),
            outcome,
            waited: Span::new(arrival.at, self.now),
            left: self.now,
            setup: Setup::NONE,
            kitchen_delay: Millis::ZERO,
            server: None,
        }
    }

    pub(super) fn tell(
        &self,
        guest: u32,
        kind: EventKind,
        setup: Setup,
        monitor: &mut impl Monitor,
    ) {
        monitor.event(Event {
            at: self.now,
            guest,
            kind,
            setup,
        });
    }

    fn tell_who_left(&mut self, until: Millis, monitor: &mut impl Monitor) {
        if monitor.wants_events() {
            for event in self.coming.take_until(until) {
                monitor.event(event);
            }
        }
    }
}

/// Returns when the party leaves. It is kept apart so that a room with no crew pays nothing for it.
#[inline(never)]
fn record_with_crew(crew: &mut Crew<'_>, mut record: Record, monitor: &mut impl Monitor) -> Millis {
    crew.receive(&mut record);
    monitor.record(record);
    record.left
}
