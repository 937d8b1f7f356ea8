//! The times that a request tries, and overbooking when it finds no tables at any.

use super::{Book, Reservation};
use crate::floor::{Party, Setup};
use crate::scenario::Service;
use crate::time::Millis;

impl Book<'_> {
    /// Books the nearest slot or sitting that pacing and the tables allow, the earlier on a tie, or else overbooks.
    /// `None` declines the request.
    pub(crate) fn book_slot(&mut self, party: Party, wanted_slot: Millis) -> Option<Reservation> {
        let service = self.service;
        if service.bookings.times.is_empty() {
            self.book_first_of(party, slots_near(service, wanted_slot))
        } else {
            self.book_sitting(party, wanted_slot)
        }
    }

    #[inline(never)]
    fn book_sitting(&mut self, party: Party, wanted_slot: Millis) -> Option<Reservation> {
        let sittings = sittings_near(self.service, wanted_slot);
        self.book_first_of(party, sittings.into_iter())
    }

    #[inline]
    fn book_first_of(
        &mut self,
        party: Party,
        times: impl Iterator<Item = Millis>,
    ) -> Option<Reservation> {
        let length = self.service.planned_use(party.size);
        let class = self.class_of(party);
        let mut nearest = None;
        for time in times {
            if !self.is_within_pacing(party, time) {
                continue;
            }
            if let Some(reservation) = self.book_class_at(class, time, length) {
                self.count_covers(party, time);
                return Some(reservation);
            }
            nearest.get_or_insert(time);
        }
        self.overbook(party, nearest?, length)
    }

    fn overbook(&mut self, party: Party, start: Millis, length: Millis) -> Option<Reservation> {
        let overbooked = self.overbooked + u32::from(party.size);
        if overbooked > self.service.bookings.overbook {
            return None;
        }
        let class = self.class_of(party);
        if !self.classes[class].is_seatable() {
            return None;
        }
        self.overbooked = overbooked;
        self.count_covers(party, start);
        Some(Reservation {
            start,
            length,
            setup: Setup::NONE,
        })
    }

    #[inline]
    fn is_within_pacing(&self, party: Party, time: Millis) -> bool {
        let Some(pacing) = &self.service.bookings.pacing else {
            return true;
        };
        let so_far = self.covers.get(&time).copied().unwrap_or(0);
        f64::from(so_far + u32::from(party.size)) <= pacing.at(time)
    }

    #[inline(always)]
    fn count_covers(&mut self, party: Party, time: Millis) {
        if self.service.bookings.pacing.is_some() {
            *self.covers.entry(time).or_default() += u32::from(party.size);
        }
    }
}

/// The latest time that can be booked.
fn latest(service: &Service) -> Millis {
    service.hours.last_arrival.min(service.closes())
}

#[inline]
fn slots_near(service: &Service, wanted_slot: Millis) -> impl Iterator<Item = Millis> + use<> {
    let rules = &service.bookings;
    let slot = rules.slot.0;
    let open = Millis::ZERO..=latest(service);
    let furthest = rules.flexibility.unwrap_or_default().0 / slot;
    // The turns 0, 1, 2, 3, 4 shift it by 0, -1, 1, -2, 2 slots.
    let shift = |turn: i64| {
        if turn % 2 == 0 {
            turn / 2
        } else {
            -(turn + 1) / 2
        }
    };
    let slots = (0..2 * furthest + 1).map(move |turn| wanted_slot + Millis(shift(turn) * slot));
    slots.filter(move |slot| open.contains(slot))
}

fn sittings_near(service: &Service, wanted_slot: Millis) -> Vec<Millis> {
    let rules = &service.bookings;
    let distance = |time: Millis| Millis((time.0 - wanted_slot.0).abs());
    let mut sittings = rules.times.clone();
    sittings.retain(|&sitting| sitting <= latest(service));
    sittings.sort_by_key(|&sitting| distance(sitting));
    if let Some(flexibility) = rules.flexibility {
        sittings.retain(|sitting| distance(sitting.round_down(rules.slot)) <= flexibility);
    } else {
        sittings.truncate(1);
    }
    sittings
}
