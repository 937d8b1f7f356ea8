//! `[[seating.keep]]`: the last free tables of a size, kept for larger parties.

use super::Written;
use crate::floor::Table;
use crate::time::{Hours, Millis};

/// The `last` free tables with so many `seats` go to no walk-in party below the `smallest`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Keep {
    pub(crate) seats: u16,
    pub(crate) last: u16,
    pub(crate) smallest: u16,
    /// By default the last arrival, after which nobody is left to keep them for.
    pub(crate) until: Millis,
    pub(crate) unless_waited: Option<Millis>,
}

impl Keep {
    pub(crate) fn written(self, hours: Hours) -> Written {
        let until = (self.until != hours.last_arrival).then(|| hours.exact_clock(self.until));
        Written::table()
            .with("seats", self.seats)
            .with("last", self.last)
            .with("for", self.smallest)
            .with_some("until", until)
            .with_some("unless_waited", self.unless_waited)
    }

    /// Whether the two keep the same size of table for the same parties.
    pub(crate) fn is_like(self, other: Self) -> bool {
        self.seats == other.seats && self.smallest == other.smallest
    }

    /// Whether it is one of the rule's tables. The seats of a shared table never are.
    pub(crate) fn covers(self, table: &Table) -> bool {
        table.seats == self.seats && !table.is_seat() && !table.is_closed
    }
}
