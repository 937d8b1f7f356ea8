//! One service in progress: when the next instant is, and what happens within it.

use std::ops::Range;

use super::calendar::Calendar;
use super::event::{Event, EventKind};
use super::idles::Idles;
use super::monitor::Monitor;
use super::record::Cause;
use super::stop::Stop;
use super::timers::Timer;
use crate::error::Result;
use crate::floor::Setup;
use crate::guests::Guest;
use crate::policy::{PartyId, Ticket};
use crate::scenario::Service;
use crate::stand::{Gate, Move, Next, Outcome, Presence, Stand, Step};
use crate::time::Millis;

/// A stand, and the guests who come to it. A clone goes on from the same moment in just the same way.
///
/// Only the room knows the [`Guest`]s, with their true stays and patience. A guest's position is its party's id.
#[derive(Clone)]
pub(crate) struct Room<'s> {
    pub(super) service: &'s Service,
    pub(super) stand: Stand,
    pub(super) guests: Vec<Guest>,
    pub(super) calendar: Calendar,
    pub(super) idles: Idles,
    /// The last instant that was played, or the one at which play begins.
    pub(super) now: Millis,
    /// Whether a party could wait beside a table that is free for it, with the crew ready.
    pub(super) may_keep_tables: bool,
    pub(super) refusal: Refusal,
    /// Those that the next seating needs. They are kept here so that no search allocates.
    pub(super) moves: Vec<Move>,
    stop: Stop<'s>,
}

/// No party before this ticket could sit, and none can while the stand's count of openings is still this.
#[derive(Clone, Copy, Default)]
pub(super) struct Refusal {
    before: Ticket,
    openings: u64,
}

impl<'s> Room<'s> {
    /// The `stand` is of `service`.
    pub(crate) fn new(service: &'s Service, stand: Stand) -> Self {
        let tables = service.floor.tables.len();
        Self {
            service,
            stand,
            guests: Vec::new(),
            calendar: Calendar::new(tables),
            idles: Idles::new(tables),
            now: Millis::ZERO,
            may_keep_tables: true,
            refusal: Refusal::default(),
            moves: Vec::new(),
            stop: Stop::default(),
        }
    }

    pub(crate) fn stopped_by(self, stop: Stop<'s>) -> Self {
        Self { stop, ..self }
    }

    pub(crate) fn stand(&self) -> &Stand {
        &self.stand
    }

    /// Plays every instant up to and including `end`. Pausing changes nothing of what follows. An error leaves an
    /// instant half played, so after one the room must be opened anew.
    pub(crate) fn run_until(&mut self, end: Millis, monitor: &mut impl Monitor) -> Result<()> {
        self.run_while(|_, next| next <= end, monitor)?;
        if monitor.wants_events() {
            self.play_departures(end.min(Millis::HORIZON), monitor)?;
        }
        Ok(())
    }

    /// `goes_on` is asked before each instant, and is given its time.
    pub(crate) fn run_while(
        &mut self,
        goes_on: impl Fn(&Stand, Millis) -> bool,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        while let Some(next) = self.next_instant() {
            if !goes_on(&self.stand, next) {
                return Ok(());
            }
            if monitor.wants_causes() && self.anyone_waits() {
                self.tell_causes(next - self.now, monitor);
            }
            self.stop.check()?;
            self.now = next;
            self.play_instant(monitor)?;
        }
        // Only a policy that seats nobody can leave anyone waiting.
        self.send_all_away(monitor)
    }

    #[inline]
    fn anyone_waits(&self) -> bool {
        !self.stand.waitlist().is_empty()
    }

    /// The next time at which anyone could be seated or sent away, or could begin to wait for something else. While
    /// nobody waits a departure is not one, and is played at the next that is.
    #[inline(always)]
    fn next_instant(&mut self) -> Option<Millis> {
        let anyone_waits = self.anyone_waits();
        let Self {
            calendar, stand, ..
        } = self;
        let mut next = calendar.next_arrival().min(calendar.timers.next());
        if anyone_waits {
            next = next
                .min(calendar.clearings.next())
                .min(stand.gate_changes())
                .min(self.service.closes());
            if stand.gate() == Gate::NoServer {
                next = next.min(calendar.leavings.next());
            }
            next = calendar.give_ups.next(next, stand.waitlist());
        } else {
            calendar.give_ups.clear();
        }
        (next <= Millis::HORIZON).then_some(next.max(self.now))
    }

    /// The numbered steps are those of "One instant" in `docs/seating.md`.
    #[inline(always)]
    fn play_instant(&mut self, monitor: &mut impl Monitor) -> Result<()> {
        // 1. Tables come free first, so that back to back is no clash.
        self.play_departures(self.now, monitor)?;
        self.take(Step::Wait, monitor)?;

        // 2. Arrivals come before grace runs out, so that a party exactly that late keeps its tables.
        let newcomers = self.calendar.take_arrivals(self.now);
        for position in newcomers.clone() {
            self.arrive(self.calendar.party_at(position), monitor)?;
        }
        while let Some(timer) = self.calendar.timers.take(self.now) {
            self.fire(timer, monitor)?;
        }

        // 3. Seating comes before anyone goes, so that a party is seated at the minute that it would have gone.
        self.seat_parties(monitor)?;
        if !self.anyone_waits() {
            return Ok(());
        }
        for position in newcomers.clone() {
            self.time_the_wait(self.calendar.party_at(position));
        }

        // 4. Parties whose patience ends give up.
        while let Some(party) = self.calendar.give_ups.take(self.now, self.stand.waitlist()) {
            self.make_way(party, Outcome::GaveUp, monitor)?;
        }

        // 5. If the list is too long, the latest walk-ins go.
        if let Some(most) = self.service.walk_ins.max_waiting {
            self.shorten_the_list(newcomers, most, monitor)?;
        }

        // 6. The last seating is inclusive.
        if self.now >= self.service.closes() {
            self.send_all_away(monitor)?;
        }
        Ok(())
    }

    /// Holds tables for those who are due a hold and seats the next party, until nobody can sit.
    #[inline(always)]
    fn seat_parties(&mut self, monitor: &mut impl Monitor) -> Result<()> {
        while self.anyone_waits() {
            if let Some(hold_after) = self.service.rules.hold_after {
                self.begin_holds(hold_after, monitor)?;
            }
            let now = Refusal {
                before: self.stand.next_ticket(),
                openings: self.stand.openings(),
            };
            let refused_before = if self.refusal.openings == now.openings {
                self.refusal.before
            } else {
                0
            };
            if refused_before == now.before {
                break;
            }
            match self.stand.who_sits_next(refused_before, &mut self.moves)? {
                Next::Seat(party, _) if monitor.is_only_asking(party) => {
                    self.send_away(party, Outcome::Declined, monitor)?
                }
                Next::Seat(party, setup) => self.seat(party, setup, monitor)?,
                Next::NobodyUntilAnOpening => {
                    self.refusal = now;
                    break;
                }
                Next::NobodyForNow => {
                    if self.stand.gate() == Gate::NoServer {
                        monitor.no_server(&self.stand);
                    }
                    break;
                }
            }
        }
        Ok(())
    }

    /// A party goes, which may open a table to another.
    #[inline(never)]
    fn make_way(
        &mut self,
        party: PartyId,
        outcome: Outcome,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        self.send_away(party, outcome, monitor)?;
        self.seat_parties(monitor)
    }

    fn begin_holds(&mut self, hold_after: Millis, monitor: &mut impl Monitor) -> Result<()> {
        while let Some((party, setup)) = self.stand.next_hold(hold_after) {
            self.take(Step::Hold(party, setup), monitor)?;
            self.idles.hold_began(&self.stand, party, setup);
            self.tell(party, EventKind::HoldBegan, setup, monitor);
        }
        Ok(())
    }

    #[inline(never)]
    fn fire(&mut self, timer: Timer, monitor: &mut impl Monitor) -> Result<()> {
        match timer {
            Timer::BlockEnds(_) | Timer::KeepEnds(_) => self.take(Step::Lapse, monitor),
            Timer::KeepLetsGo(party) => {
                self.time_keep_rules(party);
                self.take(Step::Lapse, monitor)
            }
            Timer::GraceEnds(party) => self.end_grace(party, monitor),
            // Their only work is to make this an instant, at which the host looks at the list.
            Timer::HoldIsDue(_) | Timer::Begins => Ok(()),
        }
    }

    #[inline(never)]
    fn shorten_the_list(
        &mut self,
        newcomers: Range<usize>,
        most: u32,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        for position in newcomers.rev() {
            let party = self.calendar.party_at(position);
            let entry = self.stand.entry(party);
            if self.stand.waitlist().walk_ins() > most
                && entry.presence == Presence::Waiting
                && !entry.is_booked()
            {
                self.make_way(party, Outcome::ListFull, monitor)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn send_all_away(&mut self, monitor: &mut impl Monitor) -> Result<()> {
        while let Some(first) = self.stand.waitlist().front().first() {
            self.send_away(first.party, Outcome::Closed, monitor)?;
        }
        Ok(())
    }

    /// Tells what those who wait, and have a table free, will lack for the coming `length` of time.
    #[inline]
    fn tell_causes(&self, length: Millis, monitor: &mut impl Monitor) {
        let (of_bookings, of_walk_ins) = match self.stand.gate() {
            Gate::Open if !self.may_keep_tables => return,
            Gate::Open => (Cause::Kept, Cause::Kept),
            Gate::KitchenIsBehind => (Cause::Kept, Cause::Kitchen),
            Gate::NoServer => (Cause::Server, Cause::Server),
        };
        let waiting = self.stand.waiting_beside_free_tables();
        let time_of = |parties: u32| u128::from(parties) * u128::from(length.0 as u64);
        monitor.held_up(of_bookings, time_of(waiting.booked));
        monitor.held_up(of_walk_ins, time_of(waiting.walk_ins));
    }

    #[inline(always)]
    pub(super) fn take(&mut self, step: Step, monitor: &impl Monitor) -> Result<()> {
        self.take_at(self.now, step, monitor)
    }

    /// The steps come from the stand's own answers, so they are checked only in a run that is watched closely.
    #[inline(always)]
    pub(super) fn take_at(
        &mut self,
        time: Millis,
        step: Step,
        monitor: &impl Monitor,
    ) -> Result<()> {
        if monitor.wants_events() {
            self.stand.check(time, step)?;
        }
        self.stand.take(time, step);
        Ok(())
    }

    #[inline]
    pub(super) fn tell(
        &self,
        guest: PartyId,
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
}
