//! Bookings that have nowhere to move. Most searches meet the same ones, so they are remembered.
//!
//! Four things keep a booking from a table: a block, another booking, a hold, and a party that is not expected to have
//! left. Blocks never change, and the passing of time only adds to the rest. So a booking stays stuck until another
//! booking is withdrawn, a hold ends or a table comes free, and each of those calls [`StuckList::forget`].

use crate::book::Reservation;
use crate::floor::ClassId;
use crate::policy::BookingId;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stuck {
    pub(super) booking: BookingId,
    pub(super) reservation: Reservation,
    /// Among the book's classes.
    pub(super) class: ClassId,
    /// Its tables as bits, or 0 if they are no run in the first word of a table set.
    pub(super) bits: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct StuckList {
    list: Vec<Stuck>,
    /// By booking.
    is_listed: Vec<bool>,
}

impl StuckList {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.is_listed.clear();
    }

    /// Makes room for one more booking, which is not stuck.
    pub(super) fn expect_booking(&mut self) {
        self.is_listed.push(false);
    }

    pub(super) fn contains(&self, booking: BookingId) -> bool {
        self.is_listed[booking as usize]
    }

    pub(super) fn all(&self) -> &[Stuck] {
        &self.list
    }

    pub(super) fn add(&mut self, stuck: Stuck) {
        self.is_listed[stuck.booking as usize] = true;
        self.list.push(stuck);
    }

    /// Drops those that `might_move` now. To drop one too many costs only a search; to keep one would be a fault.
    #[inline(always)]
    pub(super) fn forget(&mut self, might_move: impl Fn(&Stuck) -> bool) {
        let mut position = 0;
        while let Some(stuck) = self.list.get(position) {
            if might_move(stuck) {
                self.is_listed[stuck.booking as usize] = false;
                self.list.swap_remove(position);
            } else {
                position += 1;
            }
        }
    }
}
