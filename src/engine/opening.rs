//! Before the first instant: the bookings are taken, and the calendar is filled from the stand and the guests.

use super::event::EventKind;
use super::monitor::Monitor;
use super::record::Record;
use super::room::{Refusal, Room};
use super::timers::Timer;
use crate::error::Result;
use crate::floor::Setup;
use crate::guests::{Guest, Source};
use crate::policy::{PartyId, QueueRule};
use crate::stand::{BEFOREHAND, Outcome, Presence, Reservation, Stand, Step};
use crate::time::Millis;

impl Room<'_> {
    /// The guests, to be filled in before play begins. Each party that the stand knows has one.
    pub(crate) fn guest_list(&mut self) -> &mut Vec<Guest> {
        &mut self.guests
    }

    /// To set the scene before play begins.
    pub(crate) fn stand_mut(&mut self) -> &mut Stand {
        &mut self.stand
    }

    /// Empties the stand, and books the guests in their order of asking. The first have `booked` already, and any other
    /// is put to the book. Those for times before `from` take their turn too, and are then dropped untold.
    pub(crate) fn take_bookings(
        &mut self,
        booked: &[Reservation],
        from: Millis,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        self.now = from;
        self.stand.start_over(self.guests.len());
        // A place in that order and then a party, in one number, sort much faster than as two.
        let mut requests = std::mem::take(&mut self.calendar.keys);
        for (guest, party) in self.guests.iter().zip(0..) {
            if guest.source != Source::WalkIn {
                requests.push(u64::from(guest.order) << 32 | party);
            }
        }
        requests.sort_unstable();
        for party in requests.drain(..).map(|request| request as PartyId) {
            self.take_booking(party, booked.get(party as usize).copied(), monitor)?;
        }
        self.calendar.keys = requests;
        if from > Millis::ZERO {
            for party in 0..self.guests.len() as PartyId {
                if self
                    .stand
                    .entry(party)
                    .booked_for()
                    .is_some_and(|due| due < from)
                {
                    self.take_at(BEFOREHAND, Step::Cancel(party), monitor)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn take_booking(
        &mut self,
        party: PartyId,
        made: Option<Reservation>,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        let guest = &self.guests[party as usize];
        let wanted = guest.time.round_down(self.service.bookings.slot);
        let class = self.stand.class_of(guest.party, true);
        match made.or_else(|| self.stand.answer_request(guest.party.size, class, wanted)) {
            Some(booking) => {
                if booking.start >= self.now {
                    self.tell(party, EventKind::Booked, booking.setup, monitor);
                }
                self.take_at(BEFOREHAND, Step::Book(party, guest.party, booking), monitor)?;
            }
            None if wanted >= self.now => {
                monitor.record(Record::at(party, guest, wanted, Outcome::Declined))
            }
            None => {}
        }
        Ok(())
    }

    /// Readies play from `now`, with each party wherever the stand has it. What is overdue happens at once.
    pub(crate) fn begin(&mut self, now: Millis, monitor: &mut impl Monitor) -> Result<()> {
        let service = self.service;
        let rules = &service.rules;
        self.now = now;
        self.stand.expect(self.guests.len());
        self.take(Step::Wait, monitor)?;
        self.calendar.clear();
        self.idles.clear();
        self.refusal = Refusal::default();
        self.may_keep_tables = rules.queue.has_custom_policy()
            || rules.queue.rule() == QueueRule::FirstCome
            || rules.hold_after.is_some()
            || !rules.keep.is_empty()
            || !service.floor.blocks().is_empty();
        for party in 0..self.guests.len() as PartyId {
            let guest = &self.guests[party as usize];
            self.may_keep_tables |= guest.source != Source::WalkIn;
            match self.stand.entry(party).presence {
                Presence::Unknown if guest.source == Source::WalkIn => {
                    self.calendar.expect(party, guest.time)
                }
                Presence::Expected => self.expect_booked(party, monitor),
                Presence::Unknown => {}
                _ => self.take_over(party, monitor)?,
            }
        }
        self.calendar.sort_arrivals();
        for waiter in self.stand.waitlist().front() {
            if !waiter.hold.is_none() {
                self.idles
                    .hold_began(&self.stand, waiter.party, waiter.hold);
            }
        }
        for ((_, block), number) in service.floor.blocks().iter().zip(0..) {
            self.set_timer_if_ahead(block.end, Timer::BlockEnds(number));
        }
        for (rule, number) in rules.keep.iter().zip(0..) {
            self.set_timer_if_ahead(rule.until, Timer::KeepEnds(number));
        }
        Ok(())
    }

    fn set_timer_if_ahead(&mut self, at: Millis, timer: Timer) {
        if at >= self.now {
            self.calendar.timers.set(at, timer);
        }
    }

    #[inline]
    fn expect_booked(&mut self, party: PartyId, monitor: &mut impl Monitor) {
        let guest = &self.guests[party as usize];
        let due = self.stand.entry(party).reservation().start;
        let grace = self.service.bookings.grace;
        // A party that comes in time would only cancel its timer.
        if guest.conduct.no_show || guest.conduct.late > grace {
            self.calendar
                .timers
                .set((due + grace).max(self.now), Timer::GraceEnds(party));
        }
        if guest.conduct.no_show {
            monitor.record(Record::at(party, guest, due, Outcome::NoShow));
        } else {
            self.calendar
                .expect(party, due + guest.conduct.late.max(Millis::ZERO));
        }
    }

    /// Of a party that came before play begins.
    #[inline(never)]
    fn take_over(&mut self, party: PartyId, monitor: &mut impl Monitor) -> Result<()> {
        let entry = self.stand.entry(party);
        match entry.presence {
            Presence::Early => self.calendar.expect(party, entry.waits_from()),
            Presence::Waiting => {
                self.tell(party, EventKind::Arrived, Setup::NONE, monitor);
                self.let_in(party, monitor)?;
                self.time_the_wait(party);
                self.calendar.timers.set(self.now, Timer::Begins);
            }
            Presence::Seated | Presence::Paid => _ = self.expect_leaving(party, monitor)?,
            Presence::Left => {
                let ready = (entry.finished + self.service.timing.reset).max(self.now);
                let table = self.service.floor.first_member(entry.tables);
                self.calendar.clearings.schedule(ready, table, party);
            }
            _ => {}
        }
        Ok(())
    }

    /// One more guest joins the waitlist as play begins, however long that is. Returns its party.
    pub(crate) fn add_to_the_list(
        &mut self,
        guest: Guest,
        monitor: &mut impl Monitor,
    ) -> Result<PartyId> {
        let party = self.guests.len() as PartyId;
        self.guests.push(guest);
        self.take(self.stand.walking_in(party, guest.party), monitor)?;
        self.take_over(party, monitor)?;
        Ok(party)
    }

    /// From now on the party never gives up.
    pub(crate) fn make_patient(&mut self, party: PartyId) {
        self.guests[party as usize].conduct.patience = Millis::NEVER;
        self.calendar.give_ups.cancel(party);
    }
}
