//! How much of a table each of the floor's tables counts for, in whole numbers, so that tallies merge exactly.

use crate::floor::{Floor, TableIndex};

/// Seats' shares are rounded only if no smaller whole divides among all the shared tables.
const FINEST: i64 = 1 << 24;

/// A shared table counts as one table, and each of its seats as an equal share of that.
#[derive(Clone, Copy)]
pub(super) struct TableShares<'a> {
    floor: &'a Floor,
    /// What one table counts for. It is 1 where none is shared.
    whole: i64,
}

impl<'a> TableShares<'a> {
    pub(super) fn new(floor: &'a Floor) -> Self {
        let mut whole = 1;
        for shared in &floor.shared {
            let seats = shared.seats.len() as i64;
            if whole % seats != 0 {
                whole = FINEST.min(whole * seats);
            }
        }
        Self { floor, whole }
    }

    #[inline]
    pub(super) fn of(self, table: TableIndex) -> i64 {
        match self.floor.shared_at(table) {
            Some(shared) => self.whole / shared.seats.len() as i64,
            None => self.whole,
        }
    }
}
