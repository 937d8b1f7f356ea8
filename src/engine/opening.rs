//! Before the first instant: the bookings are taken and the calendar is filled.

use super::calendar::Arrival;
use super::event::EventKind;
use super::monitor::Monitor;
use super::record::{Outcome, Record};
use super::room::Room;
use super::timers::Timer;
use crate::book::Reservation;
use crate::error::Result;
use crate::floor::Setup;
use crate::guests::{Guest, Source};
use crate::policy::BookingId;
use crate::time::{Millis, Span};

/// A service that is already under way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Midway {
    pub(crate) now: Millis,
    /// The tables of the first guests, who are there already: they sat down at their times, or wait if they have none.
    /// One that is booked may also be yet to come.
    pub(crate) tables: Vec<Setup>,
    /// The reservations of the first guests, who may be overdue.
    pub(crate) booked: Vec<Reservation>,
    /// Empty tables, and when each will have been reset.
    pub(crate) resetting: Vec<(Setup, Millis)>,
    pub(crate) kitchen_busy_until: Millis,
    /// A guest, and some tables that it may not have.
    pub(crate) passed_over: Option<(u32, Setup)>,
}

impl Midway {
    fn is_seated(&self, guest: u32) -> bool {
        self.tables
            .get(guest as usize)
            .is_some_and(|setup| !setup.is_none())
    }
}

impl Room<'_> {
    /// Readies an empty room. Guests who are booked or replayed come first, and `booked` has the reservation of each.
    pub(crate) fn open(&mut self, booked: &[Reservation], monitor: &mut impl Monitor) {
        self.expect(booked, &Midway::default(), monitor);
    }

    /// Readies a room that has parties at its tables and on its waitlist. No two may be at one table.
    pub(crate) fn open_midway(
        &mut self,
        midway: &Midway,
        monitor: &mut impl Monitor,
    ) -> Result<()> {
        self.expect(&midway.booked, midway, monitor);
        if let Some(crew) = &mut self.crew {
            crew.take_over_orders(midway.kitchen_busy_until);
        }
        for &(setup, ready) in &midway.resetting {
            self.host.tables.occupy(setup, ready);
            let first = self.service.floor.first_member(setup);
            self.calendar.departures.schedule(ready, first, setup);
        }
        for (&setup, index) in midway.tables.iter().zip(0..) {
            if setup.is_none() {
                continue;
            }
            let guest = self.guests[index as usize];
            let left = self.now.max(guest.time + guest.conduct.stay);
            self.host.tables.occupy(
                setup,
                guest.time + self.service.planned_use(guest.party.size),
            );
            let mut record = Record {
                left,
                setup,
                ..Record::at(index, &guest, guest.time, Outcome::Seated)
            };
            if let Some(crew) = &mut self.crew {
                crew.take_over(self.now, &mut record);
            }
            monitor.record(record);
            self.tell(index, EventKind::Seated, setup, monitor);
            self.expect_leaving(index, setup, left, monitor)?;
        }
        Ok(())
    }

    fn expect(&mut self, booked: &[Reservation], midway: &Midway, monitor: &mut impl Monitor) {
        self.now = midway.now;
        self.first_untimed = 0;
        self.present = midway.tables.len() as u32;
        self.passed_over = midway.passed_over;
        self.calendar.clear();
        self.coming.clear();
        if let Some(crew) = &mut self.crew {
            crew.clear();
        }
        self.host.tables.clear(booked.is_empty());
        self.host.tables.advance_to(self.now);

        let mut requests = Vec::with_capacity(self.guests.len());
        for (guest, index) in self.guests.iter().zip(0..) {
            match guest.source {
                Source::WalkIn if midway.is_seated(index) => {}
                Source::WalkIn => self.calendar.expect(Arrival {
                    at: guest.time,
                    guest: index,
                    booking: None,
                }),
                Source::Replayed => monitor.record(replayed(index, guest, booked[index as usize])),
                Source::Request | Source::Booked => requests.push(Request::new(guest.order, index)),
            }
        }
        requests.sort_unstable();
        for request in requests {
            self.take_booking(
                request.guest(),
                booked.get(request.guest() as usize),
                monitor,
            );
        }

        if self.now > Millis::ZERO && booked.is_empty() {
            self.host.tables.diary_mut().release_all_before(self.now);
        }

        for ((_, block), number) in self.service.floor.blocks().iter().zip(0..) {
            self.set_timer(block.end, Timer::BlockEnds(number));
        }
        for (rule, number) in self.service.rules.keep.iter().zip(0..) {
            self.set_timer(rule.until, Timer::KeepEnds(number));
        }
        if let Some(last_seating) = self.service.timing.last_seating {
            self.set_timer(last_seating, Timer::LastSeating);
        }
        self.host.expect(self.calendar.issue_tickets());
    }

    /// A booking that was `made` already is copied in, and any other is put to the book.
    fn take_booking(&mut self, index: u32, made: Option<&Reservation>, monitor: &mut impl Monitor) {
        let guest = self.guests[index as usize];
        let wanted = guest.time.round_down(self.service.bookings.slot);
        let diary = self.host.tables.diary_mut();
        let booking = match made {
            Some(&reservation) => Some(diary.copy_in(index, guest.party, reservation)),
            None => diary.request(index, guest.party, wanted),
        };
        // In a room that is opened midway, those who are there stand for all who were drawn for earlier.
        let due = booking.map_or(wanted, |booking| diary.reservation(booking).start);
        if due < self.now && made.is_none() {
            return;
        }
        match booking {
            Some(booking) => self.expect_booked(index, booking, monitor),
            None => monitor.record(Record::at(index, &guest, wanted, Outcome::Declined)),
        }
    }

    fn expect_booked(&mut self, index: u32, booking: BookingId, monitor: &mut impl Monitor) {
        let guest = self.guests[index as usize];
        let grace = self.service.bookings.grace;
        let Reservation {
            start: due, setup, ..
        } = self.host.tables.diary().reservation(booking);
        self.tell(index, EventKind::Booked, setup, monitor);
        // A party that comes in time would only cancel its timer.
        if guest.conduct.no_show || guest.conduct.late > grace {
            self.set_timer(due + grace, Timer::GraceEnds(booking));
        }
        if guest.conduct.no_show {
            monitor.record(Record::at(index, &guest, due, Outcome::NoShow));
        } else {
            let at = due + guest.conduct.late.max(Millis::ZERO);
            self.calendar.expect(Arrival {
                at,
                guest: index,
                booking: Some(booking),
            });
        }
    }
}

/// A request's place in the order of booking and then its guest, in one number, which sorts much faster than two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Request(u64);

impl Request {
    fn new(order: u32, guest: u32) -> Self {
        Self((u64::from(order) << 32) | u64::from(guest))
    }

    fn guest(self) -> u32 {
        self.0 as u32
    }
}

/// The book has settled everything for a replayed party, so the host has no say.
fn replayed(index: u32, guest: &Guest, reservation: Reservation) -> Record {
    let Reservation { start, setup, .. } = reservation;
    let (outcome, left) = if setup.is_none() {
        (Outcome::NoTable, start)
    } else {
        (Outcome::Seated, start + guest.conduct.stay)
    };
    Record {
        waited: Span::new(guest.time, start),
        left,
        setup,
        ..Record::at(index, guest, guest.time, outcome)
    }
}
