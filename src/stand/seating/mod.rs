//! Who sits next, and where.
//!
//! [`turn`] goes down the waitlist. For each party, [`options`] goes through the setups that are free and not held or
//! [kept](keeps) for others, and [`moves`] sees whether the bookings in the way of one could go elsewhere. Those that
//! cannot are marked as [`stuck`]. [`holds`] picks tables to keep empty for a party that has waited long.

mod causes;
mod holds;
mod keeps;
mod moves;
mod options;
mod policy;
pub(super) mod stuck;
mod turn;
mod ways;

pub(crate) use moves::Move;
pub(crate) use turn::Next;
pub(crate) use ways::Way;

use super::tables::{Stuck, Tables};
use super::{Entry, Stand};
use crate::floor::{Class, ClassId, Classes, Floor, TableBits};
use crate::policy::PartyId;
use crate::scenario::Service;
use crate::time::{Millis, Span};

/// What a search needs of a stand beside its tables.
#[derive(Clone, Copy)]
struct View<'a> {
    service: &'a Service,
    classes: &'a Classes,
    entries: &'a [Entry],
    now: Millis,
}

impl<'a> View<'a> {
    #[inline]
    fn floor(&self) -> &'a Floor {
        &self.service.floor
    }

    #[inline]
    fn entry(&self, party: PartyId) -> &'a Entry {
        &self.entries[party as usize]
    }

    #[inline]
    fn class(&self, class: ClassId) -> &'a Class {
        &self.classes[class]
    }
}

impl Stand {
    fn view(&self) -> View<'_> {
        View {
            service: &self.service,
            classes: &self.classes,
            entries: &self.entries,
            now: self.now,
        }
    }
}

/// One look at the room, which does not change meanwhile.
struct Search<'a, const W: usize> {
    stand: View<'a>,
    tables: &'a Tables<W>,
    /// Those that the last option found needs.
    moves: &'a mut Vec<Move>,
    /// The marks that still hold, and those that it has added.
    stuck: Stuck<W>,
    /// Those that are free, and not held or plainly needed within the shortest stay.
    open_to_some: TableBits<W>,
    /// Whether a party was refused because one booking would take the place that another needs. With less room the first
    /// might go elsewhere, so that refusal may end with no opening.
    may_fit_with_less_room: bool,
}

impl<'a, const W: usize> Search<'a, W> {
    #[inline(always)]
    fn new(stand: View<'a>, tables: &'a Tables<W>, moves: &'a mut Vec<Move>) -> Self {
        moves.clear();
        let mut search = Self {
            stand,
            tables,
            moves,
            stuck: tables.stuck,
            may_fit_with_less_room: false,
            open_to_some: tables.timetable.free() - tables.held,
        };
        if !tables.stuck.tables.is_empty() && !tables.released.is_empty() {
            search.unmark_for_the_released();
        }
        search.open_to_some -= search.plainly_needed(Span::needed(stand.now, tables.shortest_use));
        search
    }
}
