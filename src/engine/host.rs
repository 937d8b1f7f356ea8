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
    free: TableSet,
    /// During a pass: the free tables that no earlier party has a claim on.
    unclaimed: TableSet,
    scratch: TableSet,
    pub(super) waitlist: Waitlist,
    pub(super) diary: Diary<'s>,
    holds: Holds,
    /// Whether bookings, blocks or holds make the host look ahead. If not, a free table is simply free.
    plans_ahead: bool,
    /// Whether it is certain that no waiting party could sit.
    settled: bool,
}

impl<'s> Host<'s> {
    pub(super) fn new(scenario: &'s Scenario) -> Self {
        let tables = scenario.floor.tables.len();
        let [free, unclaimed, scratch] = std::array::from_fn(|_| TableSet::full(tables));
        let (waitlist, diary, holds) = (Waitlist::new(scenario.queue), Diary::new(scenario), Holds::new(tables));
        Self {
            scenario,
            classes: Classes::default(),
            free,
            unclaimed,
            scratch,
            waitlist,
            diary,
            holds,
            plans_ahead: false,
            settled: true,
        }
    }

    /// Readies the room for another service.
    pub(super) fn clear(&mut self) {
        self.free.fill(self.scenario.floor.tables.len());
        if self.plans_ahead {
            self.diary.clear();
        }
    }

    pub(super) fn open(&mut self, tickets: usize, plans_ahead: bool) {
        self.waitlist.open(tickets);
        self.plans_ahead = plans_ahead;
    }

    #[inline]
    pub(super) fn anyone_waits(&self) -> bool {
        !self.waitlist.front().is_empty()
    }

    /// `None` for a party that nothing could ever seat.
    #[inline]
    pub(super) fn class_of(&mut self, party: Party, booking: Option<BookingId>) -> Option<ClassId> {
        let class = self.classes.id(&self.scenario.floor, party, booking.is_some());
        (self.classes[class].is_seatable() || booking.is_some_and(|id| self.diary.reservation(id).has_tables()))
            .then_some(class)
    }

    #[inline]
    pub(super) fn came_free(&mut self, setup: Setup, now: Millis) {
        let tables = self.scenario.floor.members(setup);
        self.free.insert(tables);
        self.settled = false;
        if self.plans_ahead {
            self.diary.set_due_back(tables, None);
            self.holds.came_free(tables, now);
        }
    }

    /// Lists a party, or seats it on the spot where the coming pass would do just that. `alone` says that nobody
    /// else arrives at this instant.
    #[inline]
    pub(super) fn receive(&mut self, waiter: Waiter, alone: bool) -> Option<Setup> {
        let (floor, rule) = (&self.scenario.floor, self.scenario.queue);
        let is_next = !self.anyone_waits() || (self.settled && rule != QueueRule::FirstCome);
        self.settled = is_next && !self.plans_ahead && (alone || rule != QueueRule::LargestFirst);
        if self.settled
            && let Some(setup) = self.classes[waiter.class].find(floor, &self.free)
        {
            self.free.remove(floor.members(setup));
            return Some(setup);
        }
        self.waitlist.push(waiter);
        None
    }

    /// Takes a party that is leaving unseated off the list.
    pub(super) fn dismiss(&mut self, ticket: Ticket, now: Millis) {
        if let Some(waiter) = self.waitlist.remove(ticket) {
            self.drop_claims(waiter, now);
            self.settled &= self.scenario.queue != QueueRule::FirstCome;
        }
    }

    fn drop_claims(&mut self, waiter: Waiter, now: Millis) {
        waiter.booking.into_iter().for_each(|id| self.diary.release(id));
        waiter.hold.into_iter().for_each(|hold| self.holds.end(self.scenario.floor.members(hold), now));
    }

    pub(super) fn take_idles(&mut self) -> impl Iterator<Item = Idle> + '_ {
        self.holds.take_idles()
    }

    /// The next step of a seating pass: seats the first party that can sit. `passed` starts at 0, and counts those
    /// at the front who need not be asked again in this pass.
    #[inline]
    pub(super) fn seat_next(&mut self, now: Millis, passed: &mut usize) -> Option<(Ticket, Setup)> {
        if !self.anyone_waits() {
            return None;
        }
        if self.plans_ahead {
            return self.seat_next_planned(now);
        }
        if self.settled {
            return None;
        }
        let (floor, keeps_order) = (&self.scenario.floor, self.scenario.queue == QueueRule::FirstCome);
        if keeps_order && *passed == 0 {
            self.unclaimed.assign(&self.free);
        }
        while let Some(waiter) = self.waitlist.front().get(*passed) {
            let class = &self.classes[waiter.class];
            if let Some(setup) = class.find(floor, if keeps_order { &self.unclaimed } else { &self.free }) {
                self.free.remove(floor.members(setup));
                if keeps_order {
                    self.unclaimed.remove(floor.members(setup));
                }
                return Some((self.waitlist.remove_at(*passed).ticket, setup));
            }
            if keeps_order {
                self.unclaimed.subtract(class.reach.words());
            }
            *passed += 1;
        }
        self.settled = true;
        None
    }

    /// A seating can move bookings and end holds, which may let an earlier party in, so each starts from the top.
    fn seat_next_planned(&mut self, now: Millis) -> Option<(Ticket, Setup)> {
        if let Some(hold_after) = self.scenario.hold_after {
            self.begin_holds(now - hold_after, now);
        }
        self.unclaimed.assign(&self.free);
        let (position, setup) = (0..self.waitlist.front().len()).find_map(|position| {
            let waiter = self.waitlist.front()[position];
            let setup = self.choose(waiter, now);
            self.stake_claim(waiter);
            Some((position, setup?))
        })?;
        let (waiter, tables) = (self.waitlist.remove_at(position), self.scenario.floor.members(setup));
        self.drop_claims(waiter, now);
        self.free.remove(tables);
        self.holds.stop_idling(tables, now);
        self.diary.set_due_back(tables, Some(now + self.planned_use(waiter)));
        Some((waiter.ticket, setup))
    }

    fn planned_use(&self, waiter: Waiter) -> Millis {
        waiter.booking.map_or_else(|| self.scenario.planned_use(waiter.size), |id| self.diary.reservation(id).length)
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
        if self.scenario.queue != QueueRule::FirstCome {
            return;
        }
        match self.booked_tables(waiter) {
            Some(own) if self.scenario.bookings.assign == Assign::Locked => {
                self.unclaimed.remove(self.scenario.floor.members(own))
            }
            _ => _ = self.unclaimed.subtract(self.classes[waiter.class].reach.words()),
        }
    }

    /// A party's own tables, booked or held, are open to it whatever others claim.
    fn choose(&mut self, waiter: Waiter, now: Millis) -> Option<Setup> {
        let (floor, stay) = (&self.scenario.floor, Span::needed(now, self.planned_use(waiter)));
        if let Some(own) = self.booked_tables(waiter) {
            if self.free.contains_all(floor.members(own)) && !self.diary.is_blocked(own, stay) {
                return Some(own);
            }
            if self.scenario.bookings.assign == Assign::Locked {
                return None;
            }
        }
        self.scratch.assign(&self.unclaimed);
        self.scratch.subtract(self.holds.held().words());
        for &table in
            floor.members(waiter.hold.unwrap_or(Setup::NONE)).iter().filter(|&&table| self.free.contains(table))
        {
            self.scratch.insert(&[table]);
        }
        let has_room = |setup| self.diary.make_room(setup, stay, waiter.booking, self.holds.held());
        self.classes[waiter.class].find_where(floor, &self.scratch, has_room)
    }

    /// Gives each party that has waited since `cutoff`, and has no tables, its setup that should be whole soonest.
    fn begin_holds(&mut self, cutoff: Millis, now: Millis) {
        let floor = &self.scenario.floor;
        self.unclaimed.fill(floor.tables.len());
        let mut position = 0;
        while let Some(&waiter) = self.waitlist.front().get(position) {
            if waiter.since <= cutoff && waiter.hold.is_none() && self.booked_tables(waiter).is_none() {
                self.unclaimed.subtract(self.holds.held().words());
                let (length, mut soonest) = (self.planned_use(waiter), (Millis::NEVER, Setup::NONE));
                self.classes[waiter.class].find_where(floor, &self.unclaimed, |setup| {
                    soonest =
                        std::cmp::min_by_key(soonest, (self.diary.whole_by(setup, now, length), setup), |(time, _)| {
                            *time
                        });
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
