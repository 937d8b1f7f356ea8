//! The room as a policy sees it.

use crate::error::{Error, Result, quote};
use crate::floor::{ClassId, Floor, Setup, TableIndex};
use crate::time::Millis;

/// A party's position among all that a host has heard of.
pub(crate) type PartyId = u32;
/// A party's place in the order of arrival.
pub(crate) type Ticket = u32;

/// A party on the waitlist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waiter {
    pub(crate) party: PartyId,
    pub(crate) ticket: Ticket,
    pub(crate) since: Millis,
    pub(crate) class: ClassId,
    pub(crate) size: u16,
    pub(crate) is_booked: bool,
    /// The tables being kept for it, or [`Setup::NONE`].
    pub(crate) hold: Setup,
}

/// Which tables a party may take now, given the bookings, blocks and holds.
pub(crate) trait Availability {
    /// Every setup that it may take, from the one that it would be given.
    fn options(&self, waiter: &Waiter) -> Vec<Setup>;

    /// When a table should come free by planned stays, or `None` if it is free.
    fn expected_back(&self, table: TableIndex) -> Option<Millis>;
}

/// A waiting party at some tables: the answer of a [`Policy`](super::Policy). It holds for the view that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seating {
    pub(crate) ticket: Ticket,
    pub(crate) setup: Setup,
}

/// One table now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TableView<'a> {
    /// As in the scenario.
    pub id: &'a str,
    /// When it is used alone.
    pub seats: u16,
    /// Whether it is empty and reset. It may still be booked, blocked or held.
    pub is_free: bool,
    /// In minutes after opening, by planned stays. It is now for a free table, and in 10 minutes for an overdue one.
    pub expected_free: f64,
}

/// The room at one moment. Nothing can be changed through it.
pub struct RoomView<'a> {
    pub(crate) now: Millis,
    pub(crate) floor: &'a Floor,
    pub(crate) waiters: &'a [Waiter],
    /// Whether no walk-in may sit, since a booked party could or the kitchen is behind.
    pub(crate) is_bookings_turn: bool,
    pub(crate) availability: &'a dyn Availability,
}

impl<'a> RoomView<'a> {
    /// Minutes after opening.
    pub fn now(&self) -> f64 {
        self.now.as_minutes()
    }

    /// Every table, in the scenario's order. Each seat of a shared table is one, such as `Bar:3`. A closed table is free,
    /// and in no option.
    pub fn tables(&self) -> impl Iterator<Item = TableView<'a>> + '_ {
        self.floor.tables.iter().zip(0..).map(|(table, index)| {
            let expected_back = self.availability.expected_back(index);
            TableView {
                id: &table.id,
                seats: table.seats,
                is_free: expected_back.is_none(),
                expected_free: expected_back.unwrap_or(self.now).as_minutes(),
            }
        })
    }

    /// The waiting parties, by arrival.
    pub fn waiting(
        &self,
    ) -> impl DoubleEndedIterator<Item = WaitingParty<'_, 'a>> + ExactSizeIterator {
        self.waiters
            .iter()
            .map(move |waiter| WaitingParty { room: self, waiter })
    }

    /// The ids of the tables of one of this room's options, in their natural order.
    pub fn table_ids(&self, seating: Seating) -> Vec<&'a str> {
        if !self.floor.has(seating.setup) {
            return Vec::new();
        }
        self.floor.ids(self.floor.members(seating.setup))
    }
}

/// One party on the waitlist of a [`RoomView`].
#[derive(Clone, Copy)]
pub struct WaitingParty<'v, 'a> {
    room: &'v RoomView<'a>,
    waiter: &'v Waiter,
}

impl WaitingParty<'_, '_> {
    /// Its guests.
    pub fn size(&self) -> u16 {
        self.waiter.size
    }

    /// In minutes, from the later of its arrival and its booked time.
    pub fn waited(&self) -> f64 {
        (self.room.now - self.waiter.since).as_minutes()
    }

    /// Whether it booked, even if it came too late to keep its tables.
    pub fn is_booked(&self) -> bool {
        self.waiter.is_booked
    }

    /// The ways in which it may sit now, the scenario's choice first. A walk-in has none while a booked party can sit,
    /// or the kitchen is behind.
    pub fn options(&self) -> Vec<Seating> {
        if self.room.is_bookings_turn && !self.is_booked() {
            return Vec::new();
        }
        let setups = self.room.availability.options(self.waiter);
        setups
            .into_iter()
            .map(|setup| Seating {
                ticket: self.waiter.ticket,
                setup,
            })
            .collect()
    }

    /// The option that has just these tables, or seats such as `Bar:3-5`. It is an error if there is none.
    pub fn option_at(&self, ids: &[impl AsRef<str>]) -> Result<Seating> {
        let floor = self.room.floor;
        let mut wanted: Vec<Option<TableIndex>> = Vec::new();
        for id in ids {
            match floor.find_named(id.as_ref()) {
                Some(tables) => wanted.extend(tables.map(Some)),
                None => wanted.push(None),
            }
        }
        wanted.sort_unstable();
        let has_them = |option: &Seating| {
            floor
                .members(option.setup)
                .iter()
                .map(|&table| Some(table))
                .eq(wanted.iter().copied())
        };
        self.options().into_iter().find(has_them).ok_or_else(|| {
            let tables: Vec<&str> = ids.iter().map(AsRef::as_ref).collect();
            Error::new(format!(
                "at minute {}, the policy gave {} to a party of {}, which is not among its options",
                self.room.now,
                quote(&tables.join("+")),
                self.size()
            ))
        })
    }
}
