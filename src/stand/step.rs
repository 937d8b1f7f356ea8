//! Every way in which a stand changes.

use std::sync::Arc;

use super::tables::on_any;
use super::waitlist::LineId;
use super::{BEFOREHAND, Entry, Outcome, Presence, Reservation, Stand};
use crate::floor::{Party, Setup};
use crate::policy::{PartyId, Waiter};
use crate::stats::grown_to;
use crate::time::Millis;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    /// Only time passes.
    Wait,
    /// A block or a keep rule has run out.
    Lapse,
    Book(PartyId, Party, Reservation),
    /// A booking or a seated party gets other tables. A booking may also get none.
    Move(PartyId, Setup),
    Cancel(PartyId),
    /// With its planned stay and reset.
    WalkIn(PartyId, Party, Millis),
    /// A booked party comes. One that came early comes again at its time.
    Arrive(PartyId),
    /// Tables are kept empty for a party at the front of the waitlist.
    Hold(PartyId, Setup),
    /// The party may have any tables but these.
    Bar(PartyId, Setup),
    Seat(PartyId, Setup),
    Resize(PartyId, u16),
    Pay(PartyId),
    Leave(PartyId),
    /// Its tables are ready again. If it had not been seen to leave, it has now.
    Clear(PartyId),
    GoWithout(PartyId, Outcome),
    Close(Setup),
    Open(Setup),
}

impl Stand {
    /// The step must be [legal](Self::check).
    #[inline(always)]
    pub(crate) fn take(&mut self, time: Millis, step: Step) {
        if time != self.now {
            self.advance_to(time);
        }
        match step {
            Step::Wait => {}
            Step::Lapse => self.openings += 1,
            Step::Book(party, who, reservation) => self.book(party, who, reservation),
            Step::Move(party, tables) => self.move_to(party, tables),
            Step::Cancel(party) => self.cancel(party),
            Step::WalkIn(party, who, length) => self.walk_in(party, who, length),
            Step::Arrive(party) => self.arrive(party),
            Step::Hold(party, tables) => self.hold(party, tables),
            Step::Bar(party, tables) => self.bar(party, tables),
            Step::Seat(party, tables) => self.seat(party, tables),
            Step::Resize(party, size) => self.resize(party, size),
            Step::Pay(party) => self.finish(party, Presence::Paid),
            Step::Leave(party) => self.leave(party),
            Step::Clear(party) => self.clear(party),
            Step::GoWithout(party, outcome) => self.go(party, Presence::WentWithout(outcome)),
            Step::Close(tables) => self.close(tables),
            Step::Open(tables) => self.set_closed(tables, false),
        }
    }

    #[inline]
    fn advance_to(&mut self, time: Millis) {
        if self.now == BEFOREHAND {
            std::hint::cold_path();
            on_any!(&mut self.tables, tables => tables.begin_service());
        }
        self.now = time;
        self.crew.advance_to(time, &self.service);
    }

    #[inline]
    fn entry_mut(&mut self, party: PartyId) -> &mut Entry {
        &mut self.entries[party as usize]
    }

    #[inline]
    fn enter(&mut self, party: PartyId, who: Party, is_booked: bool) -> &mut Entry {
        let class = self.class_of(who, is_booked);
        let entry = grown_to(&mut self.entries, party as usize);
        (entry.party, entry.class) = (who, class);
        entry
    }

    #[inline(always)]
    fn book(&mut self, party: PartyId, who: Party, reservation: Reservation) {
        let entry = self.enter(party, who, true);
        (entry.presence, entry.finished) = (Presence::Expected, Millis::NEVER);
        (entry.due, entry.length) = (reservation.start, reservation.length);
        self.promise(party, reservation.setup);
        if !reservation.has_tables() {
            self.overbooked = self.overbooked.saturating_add(who.size.into());
        }
        self.count_covers(reservation.start, who.size.into());
    }

    #[inline]
    fn count_covers(&mut self, time: Millis, more: i32) {
        if self.service.bookings.pacing.is_some() {
            on_any!(&mut self.tables, tables => tables.timetable.count_covers(time, more));
        }
    }

    /// Gives tables to a booking that has none.
    #[inline(always)]
    fn promise(&mut self, party: PartyId, setup: Setup) {
        self.entry_mut(party).tables = setup;
        let booking = self.entry(party).reservation();
        if booking.has_tables() {
            on_any!(&mut self.tables, tables => tables.book(&self.service.floor, party, booking));
        }
    }

    /// Takes its booked tables, if it has any, from a party that has yet to sit.
    #[inline(always)]
    fn withdraw(&mut self, party: PartyId) {
        let booking = self.entry(party).reservation();
        if booking.has_tables() {
            on_any!(&mut self.tables, tables => tables.unbook(&self.service.floor, party, booking));
            self.entry_mut(party).tables = Setup::NONE;
        }
    }

    fn move_to(&mut self, party: PartyId, setup: Setup) {
        self.openings += 1;
        let entry = *self.entry(party);
        if entry.presence.is_at_a_table() {
            self.vacate(entry.tables);
            return self.occupy(party, setup);
        }
        self.withdraw(party);
        self.promise(party, setup);
        if entry.presence == Presence::Waiting && entry.tables.is_none() {
            self.waitlist.set_apart(entry.as_waiter(party));
        }
    }

    #[cold]
    fn resize(&mut self, party: PartyId, size: u16) {
        let was = *self.entry(party);
        let entry = *self.enter(party, Party { size, ..was.party }, was.is_booked());
        self.crew.recount(&was, size);
        if let Some(due) = entry.booked_for() {
            self.count_covers(due, i32::from(size) - i32::from(was.party.size));
        }
        if entry.presence == Presence::Waiting {
            self.waitlist.set_apart(entry.as_waiter(party));
        }
        // A booking that could not be moved may now have somewhere to go.
        on_any!(&mut self.tables, tables => tables.learn_the_floor(&self.service));
        self.openings += 1;
    }

    fn cancel(&mut self, party: PartyId) {
        let entry = self.entry(party);
        self.count_covers(entry.due, -i32::from(entry.party.size));
        self.go(party, Presence::Cancelled);
    }

    #[inline(always)]
    fn walk_in(&mut self, party: PartyId, who: Party, length: Millis) {
        let now = self.now;
        let entry = self.enter(party, who, false);
        (entry.length, entry.arrived) = (length, now);
        self.list(party);
    }

    #[inline(always)]
    fn arrive(&mut self, party: PartyId) {
        let now = self.now;
        let entry = self.entry_mut(party);
        entry.arrived = entry.arrived.min(now);
        if now < entry.due {
            entry.presence = Presence::Early;
        } else {
            self.list(party);
        }
    }

    #[inline(always)]
    fn list(&mut self, party: PartyId) {
        let entry = &mut self.entries[party as usize];
        (entry.presence, entry.ticket) = (Presence::Waiting, self.next_ticket);
        self.next_ticket += 1;
        // A party with tables of its own is unlike any other, and a custom policy may prefer a later party.
        let line = if !entry.tables.is_none() || self.service.rules.queue.has_custom_policy() {
            None
        } else if entry.is_booked() {
            Some(self.waitlist.line_of_bookings(entry.class, entry.length))
        } else {
            Some(LineId::of_walk_ins(entry.class))
        };
        self.waitlist.push(entry.as_waiter(party), line);
    }

    /// Takes a party off the waitlist, if it is on it, and ends its hold.
    #[inline(always)]
    fn unlist(&mut self, party: PartyId) {
        let entry = self.entry(party);
        if entry.presence == Presence::Waiting
            && let Some(Waiter { hold, .. }) = self.waitlist.remove(entry.ticket)
            && !hold.is_none()
        {
            self.openings += 1;
            on_any!(&mut self.tables, tables => tables.end_hold(&self.service.floor, hold));
        }
    }

    fn hold(&mut self, party: PartyId, hold: Setup) {
        let waiter = self.entry(party).as_waiter(party);
        self.waitlist.set_apart(Waiter { hold, ..waiter });
        on_any!(&mut self.tables, tables => tables.hold(&self.service.floor, hold));
    }

    fn bar(&mut self, party: PartyId, barred: Setup) {
        let floor = &self.service.floor;
        let entry = &mut self.entries[party as usize];
        let classes = Arc::make_mut(&mut self.classes);
        entry.class = classes.id_without(floor, entry.party, entry.is_booked(), barred);
        if entry.presence == Presence::Waiting {
            self.waitlist.set_apart(entry.as_waiter(party));
        }
        let mut own = floor.members(entry.tables).iter();
        if own.any(|table| floor.members(barred).contains(table)) {
            self.move_to(party, Setup::NONE);
        }
    }

    #[inline(always)]
    fn seat(&mut self, party: PartyId, setup: Setup) {
        self.unlist(party);
        let booked = self.entry(party).tables;
        self.openings += u64::from(!booked.is_none() && booked != setup);
        self.withdraw(party);
        let entry = &mut self.entries[party as usize];
        (entry.presence, entry.sat) = (Presence::Seated, self.now);
        entry.arrived = entry.arrived.min(self.now);
        self.crew.receive(entry, &self.service);
        self.occupy(party, setup);
    }

    #[inline(always)]
    fn occupy(&mut self, party: PartyId, setup: Setup) {
        let entry = self.entry_mut(party);
        entry.tables = setup;
        let due_back = entry.sat + entry.length;
        let floor = &self.service.floor;
        on_any!(&mut self.tables, tables => tables.timetable.occupy(floor, setup, self.now, due_back));
    }

    #[inline(always)]
    fn vacate(&mut self, setup: Setup) {
        let floor = &self.service.floor;
        on_any!(&mut self.tables, tables => tables.vacate(floor, setup, self.now));
    }

    #[inline]
    fn finish(&mut self, party: PartyId, presence: Presence) {
        let now = self.now;
        let entry = self.entry_mut(party);
        (entry.presence, entry.finished) = (presence, now);
    }

    #[inline]
    fn leave(&mut self, party: PartyId) {
        self.crew
            .let_go(&self.entries[party as usize], &self.service);
        self.finish(party, Presence::Left);
    }

    #[inline(always)]
    fn clear(&mut self, party: PartyId) {
        if self.entry(party).presence != Presence::Left {
            self.leave(party);
        }
        self.entry_mut(party).presence = Presence::Cleared;
        self.openings += 1;
        self.vacate(self.entry(party).tables);
    }

    fn go(&mut self, party: PartyId, presence: Presence) {
        self.unlist(party);
        self.openings += u64::from(!self.entry(party).tables.is_none());
        self.withdraw(party);
        self.finish(party, presence);
    }

    /// A party that sits there stays, and a booking of them gets others if any are clear.
    fn close(&mut self, setup: Setup) {
        self.set_closed(setup, true);
        for party in 0..self.entries.len() as PartyId {
            let (entry, floor) = (self.entry(party), self.floor());
            if entry.presence.is_to_sit()
                && floor.first_closed(floor.members(entry.tables)).is_some()
            {
                self.move_to(party, Setup::NONE);
                let entry = self.entry(party);
                let others =
                    self.vacant_setup(self.class(entry.class), entry.reservation(), self.now);
                self.promise(party, others.unwrap_or(Setup::NONE));
            }
        }
    }

    fn set_closed(&mut self, setup: Setup, is_closed: bool) {
        let service = Arc::make_mut(&mut self.service);
        for table in service.floor.members(setup).to_vec() {
            service.floor.tables[usize::from(table)].is_closed = is_closed;
        }
        Arc::make_mut(&mut self.classes).work_out_again(&service.floor);
        on_any!(&mut self.tables, tables => tables.learn_the_floor(service));
        self.openings += 1;
    }
}
