//! What one party goes through: it comes, waits, and then sits and leaves or goes without.

use super::departures::checked_departure;
use super::event::{Event, EventKind};
use super::monitor::Monitor;
use super::record::Record;
use super::room::Room;
use super::timers::Timer;
use crate::error::Result;
use crate::floor::Setup;
use crate::policy::PartyId;
use crate::stand::{Move, Outcome, Presence, Step};
use crate::time::{Millis, Span};

impl Room<'_> {
    #[inline(always)]
    pub(super) fn arrive(&mut self, party: PartyId, monitor: &mut impl Monitor) -> Result<()> {
        self.tell(party, EventKind::Arrived, Setup::NONE, monitor);
        if self.stand.entry(party).is_booked() {
            self.take(Step::Arrive(party), monitor)?;
        } else {
            let who = self.guests[party as usize].party;
            self.take(self.stand.walking_in(party, who), monitor)?;
        }
        self.let_in(party, monitor)
    }

    /// A party that has just been put on the waitlist stays there, unless it could never sit.
    #[inline]
    pub(super) fn let_in(&mut self, party: PartyId, monitor: &mut impl Monitor) -> Result<()> {
        if !self.stand.could_ever_seat(party) {
            self.send_away(party, Outcome::NoTable, monitor)
        } else if self.now > self.service.closes() {
            self.send_away(party, Outcome::Closed, monitor)
        } else {
            Ok(())
        }
    }

    /// Most parties sit at once, so this is done only for a newcomer who still waits.
    #[inline(always)]
    pub(super) fn time_the_wait(&mut self, party: PartyId) {
        let entry = self.stand.entry(party);
        if entry.presence != Presence::Waiting {
            return;
        }
        let since = entry.waits_from();
        let patience = self.guests[party as usize].conduct.patience;
        if patience < Millis::NEVER {
            self.calendar
                .give_ups
                .set((since + patience).max(self.now), entry.ticket, party);
        }
        if let Some(after) = self.service.rules.hold_after
            && since + after > self.now
        {
            self.calendar
                .timers
                .set(since + after, Timer::HoldIsDue(party));
        }
        if !self.service.rules.keep.is_empty() && !entry.is_booked() {
            self.time_keep_rules(party);
        }
    }

    /// Sets a timer for when a waiting walk-in will next have waited long enough for some keep rule.
    #[inline(never)]
    pub(super) fn time_keep_rules(&mut self, party: PartyId) {
        let entry = self.stand.entry(party);
        let rules = self.service.rules.keep.iter();
        let binding = rules.filter(|rule| entry.party.size < rule.smallest);
        let times = binding.filter_map(|rule| Some(entry.arrived + rule.unless_waited?));
        if let Some(next) = times.filter(|&time| time > self.now).min() {
            self.calendar.timers.set(next, Timer::KeepLetsGo(party));
        }
    }

    /// A booked party has not come in time, and loses its tables.
    pub(super) fn end_grace(&mut self, party: PartyId, monitor: &mut impl Monitor) -> Result<()> {
        let entry = self.stand.entry(party);
        self.tell(party, EventKind::BookingReleased, entry.tables, monitor);
        if self.guests[party as usize].conduct.no_show {
            self.take(Step::GoWithout(party, Outcome::NoShow), monitor)
        } else if entry.presence.is_to_sit() {
            self.take(Step::Move(party, Setup::NONE), monitor)
        } else {
            Ok(())
        }
    }

    /// The room's moves are made first.
    #[inline(always)]
    pub(super) fn seat(
        &mut self,
        party: PartyId,
        setup: Setup,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        for position in 0..self.moves.len() {
            let Move { party, to } = self.moves[position];
            self.take(Step::Move(party, to), monitor)?;
            self.tell(party, EventKind::BookingMoved, to, monitor);
        }
        self.take(Step::Seat(party, setup), monitor)?;
        self.end_the_wait(party, monitor);
        if self.expect_leaving(party, monitor)? <= self.now {
            std::hint::cold_path();
            self.play_departures(self.now, monitor)?;
        }
        Ok(())
    }

    /// Records a party that is at its tables, and returns when it will leave them.
    #[inline(always)]
    pub(super) fn expect_leaving(
        &mut self,
        party: PartyId,
        monitor: &mut impl Monitor,
    ) -> Result<Millis> {
        let entry = self.stand.entry(party);
        let left = entry.sat + entry.kitchen_delay + self.guests[party as usize].conduct.stay;
        monitor.record(Record {
            left,
            setup: entry.tables,
            kitchen_delay: entry.kitchen_delay,
            server: entry.server,
            ..self.record_of(party, Outcome::Seated, entry.sat)
        });
        self.tell(party, EventKind::Seated, entry.tables, monitor);
        let table = self.service.floor.first_member(entry.tables);
        let cleared = checked_departure(self.service, left)?;
        self.calendar
            .clearings
            .schedule(cleared.max(self.now), table, party);
        let frees_a_server_early = entry.server.is_some() && cleared > left;
        if frees_a_server_early || monitor.wants_events() {
            self.calendar
                .leavings
                .schedule(left.max(self.now), table, party);
        }
        Ok(left)
    }

    /// Each happens at its own time, up to `until`.
    #[inline(always)]
    pub(super) fn play_departures(
        &mut self,
        until: Millis,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        loop {
            let (leaves, is_cleared) = (
                self.calendar.leavings.next(),
                self.calendar.clearings.next(),
            );
            let at = leaves.min(is_cleared);
            if at > until {
                return Ok(());
            }
            let (guest, kind) = if leaves == at {
                let party = self.calendar.leavings.take();
                self.take_at(at, Step::Leave(party), monitor)?;
                (party, EventKind::Left)
            } else {
                let party = self.calendar.clearings.take();
                self.take_at(at, Step::Clear(party), monitor)?;
                self.idles.cleared(&self.stand, party);
                (party, EventKind::Cleared)
            };
            if monitor.wants_events() {
                monitor.event(Event {
                    at,
                    guest,
                    kind,
                    setup: self.stand.entry(guest).tables,
                });
            }
        }
    }

    #[inline(never)]
    pub(super) fn send_away(
        &mut self,
        party: PartyId,
        outcome: Outcome,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        self.take(Step::GoWithout(party, outcome), monitor)?;
        self.end_the_wait(party, monitor);
        self.tell(party, EventKind::WentAway(outcome), Setup::NONE, monitor);
        monitor.record(self.record_of(party, outcome, self.now));
        Ok(())
    }

    #[inline(always)]
    fn end_the_wait(&mut self, party: PartyId, monitor: &mut impl Monitor) {
        if self.service.rules.hold_after.is_some() {
            self.calendar.timers.cancel(Timer::HoldIsDue(party));
            self.idles.wait_ended(&self.stand, party, monitor);
        }
        if !self.service.rules.keep.is_empty() {
            self.calendar.timers.cancel(Timer::KeepLetsGo(party));
        }
    }

    /// The record of a party whose wait `ended` then, as far as it does not depend on sitting down.
    #[inline(always)]
    fn record_of(&self, party: PartyId, outcome: Outcome, ended: Millis) -> Record {
        let entry = self.stand.entry(party);
        // The stand hears of an early party only at its booked time.
        let early = self.guests[party as usize].conduct.late.min(Millis::ZERO);
        Record {
            guest: party,
            party: entry.party,
            booked_for: entry.booked_for(),
            arrived: if entry.is_booked() {
                (entry.arrived + early).max(Millis::ZERO)
            } else {
                entry.arrived
            },
            outcome,
            waited: Span::new(entry.waits_from().min(ended), ended),
            left: ended,
            setup: Setup::NONE,
            kitchen_delay: Millis::ZERO,
            server: None,
        }
    }
}
