//! `[[seating.keep]]`: the last free tables of a size, kept for larger parties.

use super::file::{Cursor, Node};
use crate::floor::{LARGEST_PARTY, MOST_TABLES, Table};
use crate::time::{Hours, Millis};

const KEYS: [&str; 5] = ["seats", "last", "for", "until", "unless_waited"];
/// Each is tried for every small party that is seated.
const MOST_RULES: usize = 100;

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
    pub(crate) fn read_all(field: Cursor<'_>, hours: Hours) -> Vec<Self> {
        let rows = field.list("rows of [[seating.keep]]");
        if rows.len() > MOST_RULES {
            field.expected::<()>("up to 100 rows");
        }
        let read = |row: Cursor<'_>| Self::read(row.called("a keep rule"), hours);
        rows.into_iter().filter_map(read).collect()
    }

    fn read(row: Cursor<'_>, hours: Hours) -> Option<Self> {
        row.table(&KEYS)?;
        let whole = |key, least: u32, most: u32| row.need(key)?.whole(least..=most);
        let seats = whole("seats", 1, LARGEST_PARTY.into());
        let last = whole("last", 1, MOST_TABLES as u32);
        let smallest = whole("for", 2, LARGEST_PARTY.into());
        let until = row.read("until", |until| until.time(hours));
        let unless_waited = row.read("unless_waited", Cursor::duration);
        Some(Self {
            seats: seats?,
            last: last?,
            smallest: smallest?,
            until: until.unwrap_or(hours.last_arrival),
            unless_waited,
        })
    }

    pub(crate) fn to_node(self, hours: Hours) -> Node {
        let mut row = Node::table([
            ("seats", Node::number(self.seats)),
            ("last", Node::number(self.last)),
            ("for", Node::number(self.smallest)),
        ]);
        if self.until != hours.last_arrival {
            row.set("until", Node::text(hours.exact_clock(self.until)));
        }
        if let Some(wait) = self.unless_waited {
            row.set("unless_waited", Node::number(wait.as_minutes()));
        }
        row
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
