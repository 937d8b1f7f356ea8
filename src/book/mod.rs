//! The reservation book: it promises tables, and never the same table twice at once.

mod house_rules;
mod requests;
mod slots;
mod stretches;
mod suitability;
mod timetable;

pub(crate) use house_rules::{Allowance, Breach, HouseRules};
pub(crate) use suitability::{closure, is_as_named, misfit};

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::floor::{Class, ClassId, Classes, Floor, Party, Setup, TableIndex, TableSet};
use crate::scenario::Service;
use crate::time::{Millis, Span};
use slots::SlotGrid;
use stretches::Stretches;
use timetable::Timetable;

/// An export has stays of every length. Where there is no room for one, there is none for a longer one, so they
/// share what is known in steps of this.
const LENGTH_STEP: Millis = Millis::minutes(5);

/// Tables promised for a planned stay and its reset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reservation {
    pub(crate) start: Millis,
    pub(crate) length: Millis,
    /// [`Setup::NONE`] for a party that is expected but has no tables.
    pub(crate) setup: Setup,
}

impl Reservation {
    pub(crate) fn span(self) -> Span {
        Span::new(self.start, self.start + self.length)
    }

    pub(crate) fn has_tables(self) -> bool {
        !self.setup.is_none()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Book<'s> {
    service: &'s Service,
    timetable: Timetable,
    classes: Classes,
    /// Tables only fill up, so a stretch with no room for a class and a length need not be searched again.
    full: FxHashMap<(ClassId, Millis), Stretches>,
    /// The same for named tables, by the size of the party and a length in whole [`LENGTH_STEP`]s.
    full_on: FxHashMap<(Setup, u16, Millis), Stretches>,
    /// Covers by their slot or sitting.
    covers: FxHashMap<Millis, u32>,
    /// The covers that were accepted with no tables.
    overbooked: u32,
    /// Stands in for the timetable while every entry starts on a slot.
    grid: Option<SlotGrid>,
    /// The tables that a search may still use. It is kept here so that no search allocates.
    room: TableSet,
}

impl<'s> Book<'s> {
    pub(crate) fn new(service: &'s Service) -> Self {
        let tables = service.floor.tables.len();
        let mut book = Self {
            service,
            timetable: Timetable::new(tables),
            classes: Classes::default(),
            full: FxHashMap::default(),
            full_on: FxHashMap::default(),
            covers: FxHashMap::default(),
            overbooked: 0,
            grid: None,
            room: TableSet::empty(tables),
        };
        book.clear(false);
        book
    }

    /// Leaves only the floor's blocks. `on_slots` promises that all bookings come from [`book_slot`](Self::book_slot).
    pub(crate) fn clear(&mut self, on_slots: bool) {
        if !on_slots {
            self.grid = None;
        } else if let Some(grid) = &mut self.grid {
            grid.clear();
        } else {
            self.grid = SlotGrid::new(self.service);
        }
        self.timetable.clear();
        self.forget_what_is_full();
        self.covers.clear();
        self.overbooked = 0;
        for &(setup, span) in self.service.floor.blocks() {
            self.enter(Reservation {
                start: span.start,
                length: span.end - span.start,
                setup,
            });
        }
    }

    /// The tables must be clear for the whole of it.
    pub(crate) fn enter(&mut self, reservation: Reservation) {
        self.mark(reservation, true);
    }

    pub(crate) fn cancel(&mut self, reservation: Reservation) {
        self.forget_what_is_full();
        self.mark(reservation, false);
    }

    #[inline]
    fn forget_what_is_full(&mut self) {
        self.full.clear();
        self.full_on.clear();
    }

    #[inline(always)]
    fn mark(&mut self, reservation: Reservation, busy: bool) {
        let floor = &self.service.floor;
        let setup = reservation.setup;
        let span = reservation.span();
        match &mut self.grid {
            Some(grid) => grid.mark(floor, setup, span, busy),
            None => self.timetable.mark(floor.members(setup), span, busy),
        }
    }

    /// The earliest start from `from` on, or `None` if no setup could ever seat the party. Nothing is entered.
    pub(crate) fn earliest_for(
        &mut self,
        party: Party,
        booked: bool,
        from: Millis,
        length: Millis,
    ) -> Option<Reservation> {
        let floor = &self.service.floor;
        let id = self.classes.id(floor, &party, booked);
        let full = self.full.entry((id, length)).or_default();
        earliest(
            floor,
            &self.timetable,
            &self.classes[id],
            &mut self.room,
            from,
            length,
            full,
        )
    }

    /// The earliest that these very tables are clear, or, if they are a whole shared table, a place at it for `size`.
    /// Nothing is entered.
    pub(crate) fn earliest_on(
        &mut self,
        setup: Setup,
        size: u16,
        from: Millis,
        length: Millis,
    ) -> Option<Reservation> {
        let floor = &self.service.floor;
        let class = Class::at(floor, setup, size);
        let mut search = |from, length, full: &mut Stretches| {
            earliest(
                floor,
                &self.timetable,
                &class,
                &mut self.room,
                from,
                length,
                full,
            )
        };
        let shorter = length.round_down(LENGTH_STEP);
        let full = self.full_on.entry((setup, size, shorter)).or_default();
        let no_sooner = search(from, shorter, full)?.start;
        search(no_sooner, length, &mut Stretches::default())
    }

    /// The preferred setup that is clear throughout `span`, has no `barred` table, and that `accept`
    /// takes. Nothing is entered.
    #[inline(always)]
    pub(crate) fn find<const N: usize>(
        &mut self,
        class: ClassId,
        span: Span,
        barred: [&TableSet; N],
        accept: impl FnMut(Setup) -> bool,
    ) -> Option<Setup> {
        self.find_also_among(Setup::NONE, class, span, barred, accept)
    }

    /// As [`find`](Self::find), with the tables of `own` taken to be clear. They must be entered for just that span.
    #[inline(always)]
    pub(crate) fn find_also_among<const N: usize>(
        &mut self,
        own: Setup,
        class: ClassId,
        span: Span,
        barred: [&TableSet; N],
        accept: impl FnMut(Setup) -> bool,
    ) -> Option<Setup> {
        let floor = &self.service.floor;
        let class = &self.classes[class];
        let room = &mut self.room;
        room.assign(&class.reach);
        match &self.grid {
            Some(grid) => grid.remove_busy(span, room),
            None => self.timetable.remove_busy(span, room),
        }
        if !own.is_none() {
            room.set_all(floor, own, true);
        }
        for tables in barred {
            room.subtract(tables);
        }
        class.find_where(floor, room, accept)
    }

    #[inline]
    pub(crate) fn class_of(&mut self, party: Party) -> ClassId {
        self.classes.id(&self.service.floor, &party, true)
    }

    /// Whether the table is in any setup of the class.
    pub(crate) fn could_use(&self, class: ClassId, table: TableIndex) -> bool {
        self.classes[class].reach.contains(table)
    }

    /// Books exactly `start`, if a setup is clear then.
    #[inline(always)]
    fn book_class_at(
        &mut self,
        class: ClassId,
        start: Millis,
        length: Millis,
    ) -> Option<Reservation> {
        let setup = self.find(class, Span::needed(start, length), [], |_| true)?;
        let reservation = Reservation {
            start,
            length,
            setup,
        };
        self.enter(reservation);
        Some(reservation)
    }
}

/// The earliest stay of `length`, from `from` on, for which a setup of `class` is clear. `full` skips the starts
/// that are known to fail, and learns those that fail now.
///
/// It looks at each candidate stay from its end backwards. Once no setup is left, every start up to the end of that
/// segment must fail too, so the search leaps there.
fn earliest(
    floor: &Floor,
    timetable: &Timetable,
    class: &Class,
    room: &mut TableSet,
    from: Millis,
    length: Millis,
    full: &mut Stretches,
) -> Option<Reservation> {
    let mut start = from;
    while class.is_seatable() {
        start = full.skip(start);
        room.assign(&class.reach);
        let blocked_until = timetable.scan_back(Span::needed(start, length), |busy| {
            let has_lost_tables = room.subtract_words(busy);
            if has_lost_tables && class.find(floor, room).is_none() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        match blocked_until {
            Some(end) => start = end,
            None => break,
        }
    }
    if start > from {
        full.insert(Span::new(from, start));
    }
    Some(Reservation {
        start,
        length,
        setup: class.find(floor, room)?,
    })
}
