//! The host: who sits where. It is told of [`Party`]s only, never of guests, so it cannot know a true stay, a
//! patience or a no-show.

use super::diary::Diary;
use super::holds::Holds;
use super::record::Idle;
use super::waitlist::{Waiter, Waitlist};
use super::{BookingId, Ticket};
use crate::floor::{ClassId, Classes, Party, Setup, TableSet};
use crate::scenario::{Assign, QueueRule, Scenario};
use crate::time::{Millis, Span};

#[derive(Debug)]
pub(super) struct Host<'s> {
    scenario: &'s Scenario,
    classes: Classes,
    all: TableSet,
    free: TableSet,
    /// During a pass: the free tables that no earlier party has a claim on.
    unclaimed: TableSet,
    scratch: TableSet,
    pub(super) waitlist: Waitlist,
    pub(super) diary: Diary<'s>,
    holds: Holds,
    /// Those with earlier tickets have waited long enough for a hold.
    first_without_hold: Ticket,
    /// Whether it is certain that no waiting party could sit.
    settled: bool,
}

impl<'s> Host<'s> {
    pub(super) fn new(scenario: &'s Scenario) -> Self {
        let tables = scenario.floor.tables.len();
        let [all, free, unclaimed, scratch] = std::array::from_fn(|_| TableSet::full(tables));
        let (waitlist, diary, holds) = (
            Waitlist::new(scenario.rules.queue),
            Diary::new(scenario),
            Holds::new(tables),
        );
        Self {
            scenario,
            classes: Classes::default(),
            all,
            free,
            unclaimed,
            scratch,
            waitlist,
            diary,
            holds,
            first_without_hold: 0,
            settled: true,
        }
    }

    /// Readies the room for another service.
    pub(super) fn open(&mut self, tickets: usize) {
        self.free.assign(&self.all);
        self.waitlist.open(tickets);
        self.first_without_hold = if self.scenario.rules.hold_after == Some(Millis::ZERO) {
            Ticket::MAX
        } else {
            0
        };
        self.settled = false;
    }

    #[inline(always)]
    pub(super) fn anyone_waits(&self) -> bool {
        !self.waitlist.front().is_empty()
    }

    /// Whether a pass is sure to seat nobody.
    #[inline(always)]
    pub(super) fn is_settled(&self) -> bool {
        self.settled || !self.anyone_waits()
    }

    /// `None` for a party that nothing could ever seat.
    #[inline(always)]
    pub(super) fn class_of(
        &mut self,
        party: &Party,
        booking: Option<BookingId>,
    ) -> Option<ClassId> {
        let class = self
            .classes
            .id(&self.scenario.floor, party, booking.is_some());
        (self.classes[class].is_seatable()
            || booking.is_some_and(|id| self.diary.reservation(id).has_tables()))
        .then_some(class)
    }

    #[inline(always)]
    pub(super) fn came_free<const PLANS: bool>(&mut self, setup: Setup, now: Millis) {
        self.free.set_all(&self.scenario.floor, setup, true);
        self.settled = false;
        if PLANS {
            self.note_free(setup, now);
        }
    }

    #[inline(never)]
    fn note_free(&mut self, setup: Setup, now: Millis) {
        self.diary
            .came_free(self.scenario.floor.members(setup), now);
        self.holds
            .came_free(self.scenario.floor.members(setup), now);
    }

    #[inline(always)]
    fn take(&mut self, setup: Setup) {
        self.free.set_all(&self.scenario.floor, setup, false);
    }

    /// Lists a party, or seats it on the spot where the coming pass would do just that. `alone` says that no other
    /// arrival or timer falls on this instant.
    #[inline(always)]
    pub(super) fn receive(&mut self, waiter: Waiter, alone: bool) -> Option<Setup> {
        let (floor, rule) = (&self.scenario.floor, self.scenario.rules.queue);

        let is_next = !self.anyone_waits() || (self.settled && rule != QueueRule::FirstCome);
        self.settled = is_next && (alone || rule != QueueRule::LargestFirst);
        if self.settled
            && let Some(setup) = self.classes[waiter.class].find(floor, &self.free)
        {
            self.take(setup);
            return Some(setup);
        }
        self.waitlist.push(waiter);
        None
    }

    /// As [`receive`](Self::receive), for a host who plans ahead.
    #[inline(never)]
    pub(super) fn receive_planned(
        &mut self,
        waiter: Waiter,
        now: Millis,
        alone: bool,
    ) -> Option<Setup> {
        let mut seated = None;
        self.settled = self.is_settled() && alone && self.refusals_stand();
        if self.settled {
            self.diary.is_stirred = false;
            self.unclaimed.assign(&self.free);
            seated = self
                .choose(waiter, now)
                .inspect(|&setup| self.seat(waiter, setup, now));
            self.settled = !self.diary.is_stirred;
        }
        if seated.is_none() {
            self.waitlist.push(waiter);
        }
        seated
    }

    /// Whether a party that cannot sit need not be asked again until a table comes free or the diary is stirred.
    fn refusals_stand(&self) -> bool {
        self.scenario.rules.hold_after.is_none()
            && self.scenario.rules.queue != QueueRule::FirstCome
    }

    /// Makes the next pass ask everyone.
    pub(super) fn look_again(&mut self) {
        self.settled = false;
    }

    /// Tickets go by arrival, so all before this one have waited long too.
    pub(super) fn has_waited_long(&mut self, ticket: Ticket) {
        self.first_without_hold = ticket + 1;
        self.look_again();
    }

    /// Takes its tables from a party that has not come in time, or may no longer sit.
    pub(super) fn cancel(&mut self, booking: BookingId) {
        self.diary.release(booking, false);
        self.look_again();
    }

    /// Takes a party that is leaving unseated off the list.
    pub(super) fn dismiss(&mut self, ticket: Ticket, now: Millis) {
        if let Some(waiter) = self.waitlist.remove(ticket) {
            self.drop_claims(waiter, None, now);
            self.settled &= self.refusals_stand() && waiter.booking.is_none();
        }
    }

    fn drop_claims(&mut self, waiter: Waiter, seated_at: Option<Setup>, now: Millis) {
        if let Some(id) = waiter.booking {
            self.diary
                .release(id, seated_at == Some(self.diary.reservation(id).setup));
        }
        if !waiter.hold.is_none() {
            self.holds
                .end(self.scenario.floor.members(waiter.hold), now);
            self.diary.reconsider();
        }
    }

    pub(super) fn take_idles(&mut self) -> impl Iterator<Item = Idle> + '_ {
        self.holds.take_idles()
    }

    /// The next step of a seating pass: seats the first party that can sit. `passed` starts at 0, and counts those
    /// at the front who need not be asked again in this pass.
    #[inline(always)]
    pub(super) fn seat_next(&mut self, passed: &mut usize) -> Option<(Ticket, Setup)> {
        if self.free.is_empty() {
            self.settled = true;
            return None;
        }
        let (floor, keeps_order) = (
            &self.scenario.floor,
            self.scenario.rules.queue == QueueRule::FirstCome,
        );
        if keeps_order && *passed == 0 {
            self.unclaimed.assign(&self.free);
        }
        while let Some(&Waiter { ticket, class, .. }) = self.waitlist.front().get(*passed) {
            let class = &self.classes[class];
            if let Some(setup) = class.find(
                floor,
                if keeps_order {
                    &self.unclaimed
                } else {
                    &self.free
                },
            ) {
                self.take(setup);
                if keeps_order {
                    self.unclaimed.set_all(floor, setup, false);
                }
                self.waitlist.remove_at(*passed);
                return Some((ticket, setup));
            }
            if keeps_order {
                self.unclaimed.subtract(&class.reach);
            }
            *passed += 1;
        }
        self.settled = true;
        None
    }

    /// A seating that moves a booking or ends a hold may let an earlier party in, so then the pass starts again.
    #[inline(never)]
    pub(super) fn seat_next_planned(
        &mut self,
        now: Millis,
        passed: &mut usize,
    ) -> Option<(Ticket, Setup)> {
        if self.first_without_hold > 0 {
            self.begin_holds(now);
        }
        if std::mem::take(&mut self.diary.is_stirred) || !self.refusals_stand() {
            *passed = 0;
        }
        self.unclaimed.assign(&self.free);
        while let Some(&waiter) = self.waitlist.front().get(*passed) {
            if let Some(setup) = self.choose(waiter, now) {
                self.waitlist.remove_at(*passed);
                self.seat(waiter, setup, now);
                return Some((waiter.ticket, setup));
            }
            self.stake_claim(waiter);
            *passed += 1;
        }
        self.settled = self.refusals_stand() && !self.diary.is_stirred;
        None
    }

    fn seat(&mut self, waiter: Waiter, setup: Setup, now: Millis) {
        self.drop_claims(waiter, Some(setup), now);
        self.take(setup);
        self.holds
            .stop_idling(self.scenario.floor.members(setup), now);
        self.diary.taken_until(
            self.scenario.floor.members(setup),
            now + self.planned_use(waiter),
        );
    }

    fn planned_use(&self, waiter: Waiter) -> Millis {
        waiter.booking.map_or_else(
            || self.scenario.planned_use(waiter.size),
            |id| self.diary.reservation(id).length,
        )
    }

    fn booked_tables(&self, waiter: Waiter) -> Option<Setup> {
        waiter
            .booking
            .map(|id| self.diary.reservation(id))
            .filter(|booked| booked.has_tables())
            .map(|booked| booked.setup)
    }

    /// Under first-come, keeps later parties off every table that this one could take.
    fn stake_claim(&mut self, waiter: Waiter) {
        if self.scenario.rules.queue != QueueRule::FirstCome {
            return;
        }
        match self.booked_tables(waiter) {
            Some(own) if self.scenario.rules.booking.assign == Assign::Locked => {
                self.unclaimed.set_all(&self.scenario.floor, own, false)
            }
            _ => self.unclaimed.subtract(&self.classes[waiter.class].reach),
        }
    }

    /// A party's own tables, booked or held, are open to it whatever others claim.
    fn choose(&mut self, waiter: Waiter, now: Millis) -> Option<Setup> {
        let (floor, stay) = (
            &self.scenario.floor,
            Span::needed(now, self.planned_use(waiter)),
        );
        if let Some(own) = self.booked_tables(waiter) {
            if self.free.contains_all(floor, own) && !self.diary.is_blocked(own, stay) {
                return Some(own);
            }
            if self.scenario.rules.booking.assign == Assign::Locked {
                return None;
            }
        }
        self.scratch.assign(&self.unclaimed);
        self.scratch.subtract(self.holds.held());
        for &table in floor
            .members(waiter.hold)
            .iter()
            .filter(|&&table| self.free.contains(table))
        {
            self.scratch.set(table, true);
        }
        self.diary.rule_out(&mut self.scratch, stay, waiter.booking);
        let has_room = |setup| {
            self.diary
                .make_room(setup, stay, waiter.booking, self.holds.held())
        };
        self.classes[waiter.class].find_where(floor, &self.scratch, has_room)
    }

    /// Gives each party that has waited long, and has no tables, its setup that should be whole soonest.
    fn begin_holds(&mut self, now: Millis) {
        let floor = &self.scenario.floor;
        self.unclaimed.assign(&self.all);
        let mut position = 0;
        while let Some(&waiter) = self.waitlist.front().get(position) {
            if waiter.ticket < self.first_without_hold
                && waiter.hold.is_none()
                && self.booked_tables(waiter).is_none()
            {
                self.unclaimed.subtract(self.holds.held());
                let (length, mut soonest) =
                    (self.planned_use(waiter), (Millis::NEVER, Setup::NONE));
                self.classes[waiter.class].find_where(floor, &self.unclaimed, |setup| {
                    soonest = std::cmp::min_by_key(
                        soonest,
                        (self.diary.whole_by(setup, now, length), setup),
                        |(time, _)| *time,
                    );
                    soonest.0 == now
                });
                if soonest.0 < Millis::NEVER {
                    self.holds.begin(floor.members(soonest.1), &self.free, now);
                    self.waitlist.give_hold(position, soonest.1);
                }
            }
            self.stake_claim(waiter);
            position += 1;
        }
    }
}
