//! Before the doors open: the bookings are taken and the calendar is filled.

use super::calendar::{Arrival, Timer};
use super::record::{Monitor, Outcome, Record};
use super::{BookingId, Engine};
use crate::book::Reservation;
use crate::floor::Setup;
use crate::guests::Source;
use crate::time::{Millis, Span};

impl Engine<'_> {
    /// Returns whether bookings, blocks or holds make the host plan ahead. If not, a free table is simply free.
    pub(super) fn open(&mut self, booked: &[Reservation], monitor: &mut impl Monitor) -> bool {
        self.calendar.clear();

        self.requests.clear();
        self.overran = false;
        self.calendar.expect_walk_ins(&self.guests);
        if self.calendar.expected() < self.guests.len() {
            for (guest, index) in self.guests.iter().zip(0..) {
                match guest.source {
                    Source::WalkIn => {}
                    Source::Replayed => {
                        monitor.record(self.replayed(index, booked[index as usize]))
                    }
                    Source::Request | Source::Booked => self
                        .requests
                        .push(u64::from(guest.order) << 32 | u64::from(index)),
                }
            }
        }
        let scenario = self.scenario;
        let mut plans_ahead = scenario.rules.hold_after.is_some() || !self.requests.is_empty();
        for ((_, block), number) in scenario.floor.blocks().iter().zip(0..) {
            self.calendar.set_timer(block.end, Timer::BlockEnds(number));
            plans_ahead = true;
        }
        if plans_ahead {
            self.take_bookings(booked, monitor);
        }
        scenario
            .service
            .last_seating
            .into_iter()
            .for_each(|time| self.calendar.set_timer(time, Timer::LastSeating));
        self.host.open(self.calendar.open());
        plans_ahead
    }

    fn take_bookings(&mut self, booked: &[Reservation], monitor: &mut impl Monitor) {
        self.host.diary.clear(booked.is_empty());
        self.requests.sort_unstable();
        for position in 0..self.requests.len() {
            let index = self.requests[position] as u32;
            let guest = self.guests[index as usize];
            let wanted = guest.time.round_down(self.scenario.rules.booking.slot);
            let booking = match booked.get(index as usize) {
                Some(&made) => Some(self.host.diary.copy_in(index, guest.party, made)),
                None => self.host.diary.request(index, guest.party, wanted),
            };
            match booking {
                Some(booking) => self.expect_booked(index, booking, monitor),
                None => monitor.record(self.absent(index, wanted, Outcome::Declined)),
            }
        }
    }

    fn expect_booked(&mut self, guest: u32, booking: BookingId, monitor: &mut impl Monitor) {
        let (conduct, grace) = (
            self.guests[guest as usize].conduct,
            self.scenario.rules.booking.grace,
        );
        let due = self.host.diary.reservation(booking).start;
        // A party that comes in time would only cancel its timer.
        if conduct.no_show || conduct.late > grace {
            self.calendar
                .set_timer(due + grace, Timer::GraceEnds(booking));
        }
        if conduct.no_show {
            monitor.record(self.absent(guest, due, Outcome::NoShow));
        } else {
            self.calendar.expect(Arrival {
                at: due + conduct.late.max(Millis::ZERO),
                guest,
                booking,
            });
        }
    }

    /// The book has settled everything for a replayed party, so the host has no say.
    #[cold]
    fn replayed(&self, index: u32, Reservation { start, setup, .. }: Reservation) -> Record {
        let guest = &self.guests[index as usize];
        let (outcome, left) = if setup.is_none() {
            (Outcome::NoTable, start)
        } else {
            (Outcome::Seated, start + guest.conduct.stay)
        };
        Record {
            waited: Span::new(guest.time, start),
            left,
            setup,
            ..self.absent(index, guest.time, outcome)
        }
    }

    /// A booked party's record with every time at `time`.
    fn absent(&self, guest: u32, time: Millis, outcome: Outcome) -> Record {
        let (party, waited) = (self.guests[guest as usize].party, Span::new(time, time));
        Record {
            guest,
            party,
            booked_for: Some(time),
            arrived: time,
            outcome,
            waited,
            left: time,
            setup: Setup::NONE,
        }
    }
}
