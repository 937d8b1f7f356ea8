//! A book as a puzzle: each booking has a time and some setups to choose from, and no table may be taken twice at once.

use std::cmp::Reverse;

use crate::book::{Allowance, is_as_named};
use crate::floor::{Class, Classes, Floor, Setup, TableIndex, TableSet};
use crate::guests::Listed;
use crate::scenario::Service;
use crate::time::{Millis, Span};

/// Covers of an earlier rank are seated before any of a later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// It may have only the tables that it has, if it has any.
    Held,
    Booked,
    /// A walk-in who waits was promised nothing.
    AtTheDoor,
    Added,
}

impl Rank {
    pub(super) const ALL: [Self; 4] = [Self::Held, Self::Booked, Self::AtTheDoor, Self::Added];
}

/// Tables at which a party sits, or that are being reset.
#[derive(Clone, Debug)]
pub(crate) struct InUse {
    pub(crate) tables: Vec<TableIndex>,
    /// When they will be ready.
    pub(crate) until: Millis,
    /// That of the party which sits there.
    pub(crate) line: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub(super) setup: Setup,
    pub(super) is_a_move: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Booking {
    pub(super) span: Span,
    pub(super) covers: u32,
    pub(super) rank: Rank,
    pub(super) had_tables: bool,
    /// The added requests of one slot share it.
    pub(super) allowance: Option<Allowance>,
    /// Its own tables first, and then as the book prefers.
    pub(super) placements: Vec<Placement>,
}

impl Booking {
    /// `own` is the setup that the row names, unless it names none or a closed table.
    pub(super) fn of(
        service: &Service,
        classes: &mut Classes,
        row: &Listed,
        own: Setup,
        rank: Rank,
        in_use: &[InUse],
    ) -> Self {
        let floor = &service.floor;
        let span = Span::needed(row.time, row.planned_use(service));
        let mut unblocked = TableSet::full(floor.tables.len());
        for &(blocked, _) in floor
            .blocks()
            .iter()
            .filter(|(_, block)| block.overlaps(span))
        {
            unblocked.set_all(floor, blocked, false);
        }
        for used in in_use {
            if used.until > span.start && used.line != Some(row.line) {
                for &table in &used.tables {
                    unblocked.set(table, false);
                }
            }
        }
        let had_tables = !row.given.tables.is_empty();
        let mut placements = Vec::new();
        let mut add_all = |class: &Class, is_a_move: bool| {
            class.find_where(floor, &unblocked, |setup| {
                if !(is_a_move && is_as_named(floor, row, setup)) {
                    placements.push(Placement { setup, is_a_move });
                }
                false
            });
        };
        if !own.is_none() {
            add_all(&Class::at(floor, own, row.party.size), false);
        }
        if rank != Rank::Held || !had_tables {
            let class = classes.id(floor, &row.party, row.is_booked());
            add_all(&classes[class], had_tables);
        }
        Self {
            span,
            covers: row.party.size.into(),
            rank,
            had_tables,
            allowance: None,
            placements,
        }
    }
}

/// For each booking, the position of the placement that it has.
pub(crate) type Seating = Vec<Option<usize>>;

#[derive(Clone)]
pub(crate) struct Puzzle<'f> {
    pub(super) floor: &'f Floor,
    pub(super) bookings: Vec<Booking>,
    /// Seatings that were found without a search, as the book finds its own.
    pub(super) known: Vec<Seating>,
}

impl Puzzle<'_> {
    pub(super) fn placement(&self, seating: &Seating, booking: usize) -> Option<Placement> {
        Some(self.bookings[booking].placements[seating[booking]?])
    }

    pub(super) fn moves(&self, seating: &Seating) -> usize {
        let placements = (0..seating.len()).filter_map(|booking| self.placement(seating, booking));
        placements.filter(|placement| placement.is_a_move).count()
    }

    pub(super) fn covers(&self, seating: &Seating, rank: Rank) -> u32 {
        let seated = self
            .bookings
            .iter()
            .zip(seating)
            .filter(|(_, placement)| placement.is_some());
        seated
            .filter(|(booking, _)| booking.rank == rank)
            .map(|(booking, _)| booking.covers)
            .sum()
    }

    /// The greater is the better.
    pub(super) fn merit(&self, seating: &Seating) -> impl Ord + use<> {
        let covers = Rank::ALL.map(|rank| self.covers(seating, rank));
        (covers, Reverse(self.moves(seating)))
    }

    /// The best seating of the `wanted` that takes no solver. It is no worse than any that is known.
    pub(super) fn by_hand(&self, wanted: &[bool]) -> Seating {
        let mut best = self.filled(vec![None; wanted.len()], wanted);
        for known in &self.known {
            let kept = known.iter().zip(wanted);
            let start = kept.map(|(&placement, &is_wanted)| placement.filter(|_| is_wanted));
            let seating = self.filled(start.collect(), wanted);
            if self.merit(&seating) > self.merit(&best) {
                best = seating;
            }
        }
        best
    }

    /// Whether no table is taken twice at once, and the pacing is kept.
    pub(super) fn is_sound(&self, seating: &Seating) -> bool {
        (0..seating.len()).all(|booking| {
            self.placement(seating, booking).is_none_or(|placement| {
                let free = self.left_free(seating, booking);
                free.is_some_and(|free| free.contains_all(self.floor, placement.setup))
            })
        })
    }

    /// The first placement of a booking that the others leave free.
    fn first_free(&self, seating: &Seating, booking: usize) -> Option<usize> {
        let free = self.left_free(seating, booking)?;
        let mut placements = self.bookings[booking].placements.iter();
        placements.position(|placement| free.contains_all(self.floor, placement.setup))
    }

    /// The tables that the others leave a booking, unless they leave it no room in its slot.
    fn left_free(&self, seating: &Seating, booking: usize) -> Option<TableSet> {
        let own = &self.bookings[booking];
        let mut free = TableSet::full(self.floor.tables.len());
        let mut paced = own.covers;
        for (other, theirs) in self.bookings.iter().enumerate() {
            if other != booking && seating[other].is_some() && theirs.allowance == own.allowance {
                paced += theirs.covers;
            }
            if other != booking
                && theirs.span.overlaps(own.span)
                && let Some(placement) = self.placement(seating, other)
            {
                free.set_all(self.floor, placement.setup, false);
            }
        }
        let is_paced = own
            .allowance
            .is_none_or(|allowance| paced <= allowance.covers);
        is_paced.then_some(free)
    }

    /// Seats as many more of the `wanted` as it can without moving anyone, in the way of a careful host.
    pub(super) fn filled(&self, mut seating: Seating, wanted: &[bool]) -> Seating {
        let mut order: Vec<usize> = (0..seating.len())
            .filter(|&booking| wanted[booking])
            .collect();
        order.sort_by_key(|&position| {
            let booking = &self.bookings[position];
            (booking.rank, Reverse(booking.covers), booking.span.start)
        });
        // Those that can stay go first, lest another take their tables.
        for must_stay in [true, false] {
            for &booking in &order {
                let own = &self.bookings[booking];
                let stays = |found: usize| own.had_tables && !own.placements[found].is_a_move;
                let is_wanted = |&found: &usize| !must_stay || stays(found);
                if seating[booking].is_none() {
                    seating[booking] = self.first_free(&seating, booking).filter(is_wanted);
                }
            }
        }
        seating
    }

    /// The solver cares only for the number of moves. This gives each booking the best tables that are left for it.
    pub(super) fn tidied(&self, mut seating: Seating) -> Seating {
        loop {
            let before = seating.clone();
            for booking in 0..seating.len() {
                if seating[booking].is_some() {
                    seating[booking] = self.first_free(&seating, booking).or(seating[booking]);
                }
            }
            if seating == before {
                return seating;
            }
        }
    }
}
