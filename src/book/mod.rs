//! The reservation book: it promises tables, and never the same table twice at once.

mod sheet;
mod stretches;

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use sheet::Sheet;
use stretches::Stretches;

use crate::floor::{Class, ClassId, Classes, Floor, Party, Setup, TableSet};
use crate::scenario::Scenario;
use crate::time::{Millis, Span};

/// Tables promised for a planned stay and its reset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reservation {
    pub(crate) start: Millis,
    pub(crate) length: Millis,
    /// [`Setup::NONE`] for a party that is expected but has no tables.
    pub(crate) setup: Setup,
}

impl Reservation {
    pub(crate) fn has_tables(self) -> bool {
        self.setup != Setup::NONE
    }
}

#[derive(Debug)]
pub(crate) struct Book<'s> {
    scenario: &'s Scenario,
    sheet: Sheet,
    classes: Classes,
    /// Tables only fill up, so a stretch with no room for a class and a length need not be searched again.
    full: FxHashMap<(ClassId, Millis), Stretches>,
    /// Covers by the start of their slot.
    covers: FxHashMap<Millis, u32>,
    /// Every entry ends on a multiple of this.
    grain: Millis,
    room: TableSet,
}

impl<'s> Book<'s> {
    pub(crate) fn new(scenario: &'s Scenario) -> Self {
        let tables = scenario.floor.tables.len();
        let (full, covers) = Default::default();
        let mut book = Self {
            scenario,
            sheet: Sheet::new(tables),
            classes: Classes::default(),
            full,
            covers,
            grain: Millis::TICK,
            room: TableSet::empty(tables),
        };
        book.clear(false);
        book
    }

    /// Leaves only the floor's blocks. If all that follows starts `on_slots`, nothing can use the end of a slot, so
    /// entries run on to the next and the sheet needs far fewer segments.
    pub(crate) fn clear(&mut self, on_slots: bool) {
        let slot = self.scenario.bookings.slot;
        let on_slots =
            on_slots && self.scenario.floor.blocks().all(|(_, block)| block.start.round_down(slot) == block.start);
        self.grain = if on_slots { slot } else { Millis::TICK };
        self.sheet.clear();
        self.full.clear();
        self.covers.clear();
        self.scenario.floor.blocks().for_each(|(table, span)| self.sheet.mark(&[table], span, true));
    }

    /// The tables must be clear for the whole of it.
    pub(crate) fn enter(&mut self, reservation: Reservation) {
        self.mark(reservation, true);
    }

    pub(crate) fn cancel(&mut self, reservation: Reservation) {
        if !self.full.is_empty() {
            self.full.clear();
        }
        self.mark(reservation, false);
    }

    fn mark(&mut self, Reservation { start, length, setup }: Reservation, busy: bool) {
        self.sheet.mark(
            self.scenario.floor.members(setup),
            Span::new(start, start + length.round_up(self.grain)),
            busy,
        );
    }

    /// Books the earliest start from `from` on. `None` if no setup could ever seat the party.
    pub(crate) fn book_earliest(&mut self, party: Party, from: Millis, length: Millis) -> Option<Reservation> {
        let floor = &self.scenario.floor;
        let id = self.classes.id(floor, party, true);
        let full = self.full.entry((id, length)).or_default();
        let reservation = earliest(floor, &self.sheet, &self.classes[id], &mut self.room, from, length, full)?;
        self.enter(reservation);
        Some(reservation)
    }

    /// The earliest that these very tables are clear. Nothing is entered.
    pub(crate) fn earliest_on(&mut self, setup: Setup, from: Millis, length: Millis) -> Option<Reservation> {
        let floor = &self.scenario.floor;
        earliest(
            floor,
            &self.sheet,
            &Class::of(floor, [setup]),
            &mut self.room,
            from,
            length,
            &mut Stretches::default(),
        )
    }

    /// The preferred setup within `room` that is clear throughout `span` and that `accept` takes. Nothing is entered,
    /// and `room` is used up.
    #[inline]
    pub(crate) fn find(
        &mut self,
        party: Party,
        span: Span,
        room: &mut TableSet,
        accept: impl FnMut(Setup) -> bool,
    ) -> Option<Setup> {
        let id = self.classes.id(&self.scenario.floor, party, true);
        self.sheet.remove_busy(span, room);
        self.classes[id].find_where(&self.scenario.floor, room, accept)
    }

    /// Books exactly `start`, if a setup is clear then.
    pub(crate) fn book_at(&mut self, party: Party, start: Millis, length: Millis) -> Option<Reservation> {
        let mut room = std::mem::take(&mut self.room);
        room.fill(self.scenario.floor.tables.len());
        let setup = self.find(party, Span::needed(start, length), &mut room, |_| true);
        self.room = room;
        setup.map(|setup| Reservation { start, length, setup }).inspect(|&reservation| self.enter(reservation))
    }

    /// Books the nearest slot that pacing and the tables allow, the earlier on a tie. `None` declines the request.
    pub(crate) fn book_slot(&mut self, party: Party, wanted_slot: Millis) -> Option<Reservation> {
        let Scenario { bookings: rules, hours, last_seating, .. } = self.scenario;
        let last_slot = hours.last_arrival.min(last_seating.unwrap_or(Millis::NEVER));
        let length = self.scenario.planned_use(party.size);
        let shifts = (1..=rules.flexibility.0 / rules.slot.0).flat_map(|slots| [-slots, slots]);
        let slots = [0].into_iter().chain(shifts).map(|slots| wanted_slot + Millis(slots * rules.slot.0));
        slots.filter(|slot| (Millis::ZERO..=last_slot).contains(slot)).find_map(|slot| {
            let Some(pacing) = &rules.pacing else { return self.book_at(party, slot, length) };
            let covers = self.covers.get(&slot).copied().unwrap_or(0) + u32::from(party.size);
            let reservation = (f64::from(covers) <= pacing.at(slot)).then(|| self.book_at(party, slot, length))??;
            self.covers.insert(slot, covers);
            Some(reservation)
        })
    }
}

/// Looks at each candidate stay from its end backwards. Once no setup is left, every start up to the end of that
/// segment must fail too, so the search leaps there.
fn earliest(
    floor: &Floor,
    sheet: &Sheet,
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
        let blocked_until = sheet.scan_back(Span::needed(start, length), |busy| {
            if room.subtract(busy) && class.find(floor, room).is_none() {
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
    Some(Reservation { start, length, setup: class.find(floor, room)? })
}
