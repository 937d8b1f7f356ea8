//! Who waits for something other than a table.

use crate::policy::{PartyId, Waiter};
use crate::scenario::Assign;
use crate::stand::Stand;
use crate::stand::tables::{Tables, on_any};

/// So many of those who wait.
#[derive(Clone, Copy, Default)]
pub(crate) struct Headcount {
    pub(crate) booked: u32,
    pub(crate) walk_ins: u32,
}

impl Stand {
    /// The waiting parties for which some setup is empty and reset, even if it is kept for another.
    #[inline(never)]
    pub(crate) fn waiting_beside_free_tables(&self) -> Headcount {
        on_any!(&self.tables, tables => self.count_beside(tables))
    }

    /// Shows `visit` each of those parties.
    pub(crate) fn each_beside_a_free_table(&self, mut visit: impl FnMut(PartyId)) {
        for waiter in self.waitlist.front() {
            if on_any!(&self.tables, tables => self.is_beside(waiter, tables)) {
                self.waitlist.line_of(waiter).for_each(&mut visit);
            }
        }
    }

    #[inline]
    fn count_beside<const W: usize>(&self, tables: &Tables<W>) -> Headcount {
        let mut count = Headcount::default();
        for waiter in self.waitlist.front() {
            if self.is_beside(waiter, tables) {
                let own = if waiter.is_booked {
                    &mut count.booked
                } else {
                    &mut count.walk_ins
                };
                *own += self.waitlist.led_by(waiter);
            }
        }
        count
    }

    #[inline]
    fn is_beside<const W: usize>(&self, waiter: &Waiter, tables: &Tables<W>) -> bool {
        let (floor, free) = (self.floor(), tables.timetable.free());
        let fits = self.class(waiter.class).fits_within(floor, &free);
        let own = self.entry(waiter.party).tables;
        if own.is_none() {
            return fits;
        }
        (fits && self.service.bookings.assign == Assign::Pooled) || free.contains_all(floor, own)
    }
}
