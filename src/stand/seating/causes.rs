//! Who waits for something other than a table.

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

    #[inline]
    fn count_beside<const W: usize>(&self, tables: &Tables<W>) -> Headcount {
        let (floor, free) = (self.floor(), tables.timetable.free());
        let is_pooled = self.service.bookings.assign == Assign::Pooled;
        let mut count = Headcount::default();
        for waiter in self.waitlist.front() {
            let fits = self.class(waiter.class).fits_within(floor, &free);
            if !waiter.is_booked {
                count.walk_ins += u32::from(fits) * self.waitlist.led_by(waiter);
                continue;
            }
            let own = self.entry(waiter.party).tables;
            if (fits && (is_pooled || own.is_none()))
                || (!own.is_none() && free.contains_all(floor, own))
            {
                count.booked += self.waitlist.led_by(waiter);
            }
        }
        count
    }
}
