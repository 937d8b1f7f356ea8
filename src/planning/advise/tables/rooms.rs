//! The tables that each section could lose, and what would fit in their place.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::needs::Needs;
use super::swap::{Newcomers, Swap, area_of_new, stands_free};
use crate::error::Result;
use crate::floor::{Floor, Mix, Table, TableIndex};
use crate::planning::optimize::replaceable_tables;
use crate::scenario::{Area, Scenario};

/// These are always on offer, beside those that a section has.
const USUAL_SIZES: [u16; 3] = [2, 4, 6];
/// One step of a search takes out at most so many tables.
const MOST_AT_ONCE: usize = 5;
/// A plan takes out at most a quarter of the tables that could go, or else a number within these.
const MOST_IN_ALL: std::ops::RangeInclusive<usize> = 3..=12;
/// In square metres. Less than this is a rounding error.
const SLACK: f64 = 1e-6;

/// A table that could go.
struct Leaver {
    table: TableIndex,
    area: Area,
}

struct Room {
    section: u16,
    /// By size, the first to go first.
    leavers: BTreeMap<u16, Vec<Leaver>>,
    /// The space of a new table of each size.
    offers: BTreeMap<u16, Area>,
}

/// How many tables of each size go from a room, and come to it. No size does both.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Exchange {
    out: Mix,
    new: Mix,
}

/// An exchange for each room.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Refit(Vec<Exchange>);

impl Refit {
    pub(super) fn tables_out(&self) -> usize {
        self.0.iter().flat_map(|room| room.out.values()).sum()
    }
}

pub(super) struct Rooms<'a> {
    floor: &'a Floor,
    rooms: Vec<Room>,
    most_out: usize,
}

impl<'a> Rooms<'a> {
    /// `takings` are by table. Of each size, those that earn least go first.
    /// A table whose `takings` are above `most_earned` stays.
    pub(super) fn of(
        today: &'a Scenario,
        takings: &[f64],
        most_earned: Option<f64>,
        needs: &Needs,
    ) -> Result<Self> {
        let floor = &*today.floor;
        let replaceable = replaceable_tables(today)?;
        let mut leavers = Vec::new();
        for (piece, area) in floor.pieces().zip(today.areas()) {
            let table = piece.tables.start;
            if replaceable.contains(&table)
                && most_earned.is_none_or(|most| takings[usize::from(table)] <= most)
                && stands_free(floor, piece.first)
                && !has_rules_of_its_own(floor, piece.first)
                && !is_a_needed_part(today, table, needs)
            {
                leavers.push(Leaver { table, area });
            }
        }
        let most_out = (leavers.len() / 4).clamp(*MOST_IN_ALL.start(), *MOST_IN_ALL.end());
        leavers.sort_by_key(|leaver| Reverse(leaver.table));
        let earns = |leaver: &Leaver| takings[usize::from(leaver.table)];
        leavers.sort_by(|a, b| earns(a).total_cmp(&earns(b)));

        let mut by_section: BTreeMap<u16, BTreeMap<u16, Vec<Leaver>>> = BTreeMap::new();
        for leaver in leavers {
            let table = floor.table(leaver.table);
            let sizes = by_section.entry(table.section).or_default();
            sizes.entry(table.seats).or_default().push(leaver);
        }
        let mut rooms = Vec::new();
        for (section, leavers) in by_section {
            rooms.push(Room {
                section,
                offers: offers(today, section, leavers.keys().copied()),
                leavers,
            });
        }
        Ok(Self {
            floor,
            rooms,
            most_out,
        })
    }

    pub(super) fn unchanged(&self) -> Refit {
        Refit(vec![Exchange::default(); self.rooms.len()])
    }

    /// Those that exchange a few more tables of one room.
    pub(super) fn steps_from(&self, refit: &Refit) -> BTreeSet<Refit> {
        let most = MOST_AT_ONCE.min(self.most_out - refit.tables_out());
        let mut steps = BTreeSet::new();
        for (position, room) in self.rooms.iter().enumerate() {
            for exchange in room.steps_from(&refit.0[position], most) {
                let mut step = refit.clone();
                step.0[position] = exchange;
                steps.insert(step);
            }
        }
        steps
    }

    pub(super) fn swap(&self, refit: &Refit) -> Swap {
        let mut going = Vec::new();
        let mut puts_in = Vec::new();
        for (room, exchange) in self.rooms.iter().zip(&refit.0) {
            going.extend(room.going(exchange).map(|leaver| leaver.table));
            for (&seats, &count) in &exchange.new {
                puts_in.push(Newcomers {
                    section: self.floor.sections.word(Some(room.section)).to_owned(),
                    seats,
                    count,
                });
            }
        }
        going.sort_unstable();
        let id = |table: TableIndex| self.floor.table(table).id.clone();
        Swap {
            takes_out: going.into_iter().map(id).collect(),
            puts_in,
        }
    }

    /// The space of the tables that go, and of those that come.
    pub(super) fn space(&self, refit: &Refit) -> [Area; 2] {
        let rooms = || self.rooms.iter().zip(&refit.0);
        [
            Area::total(rooms().map(|(room, exchange)| room.freed(exchange))),
            Area::total(rooms().map(|(room, exchange)| room.taken(exchange))),
        ]
    }
}

impl Room {
    fn going<'r>(&'r self, exchange: &'r Exchange) -> impl Iterator<Item = &'r Leaver> {
        let sizes = exchange.out.iter();
        sizes.flat_map(|(seats, &count)| &self.leavers[seats][..count])
    }

    fn freed(&self, exchange: &Exchange) -> Area {
        Area::total(self.going(exchange).map(|leaver| leaver.area))
    }

    fn taken(&self, exchange: &Exchange) -> Area {
        let sizes = exchange.new.iter();
        Area::total(sizes.flat_map(|(seats, &count)| vec![self.offers[seats]; count]))
    }

    /// In square metres.
    fn left(&self, exchange: &Exchange) -> f64 {
        self.freed(exchange).square_metres - self.taken(exchange).square_metres
    }

    /// For each size that could go and each that could come: the smallest exchange, and the one that wastes least.
    fn steps_from(&self, from: &Exchange, most: usize) -> Vec<Exchange> {
        let mut steps = Vec::new();
        for (&going, leavers) in &self.leavers {
            let gone = from.out.get(&going).copied().unwrap_or(0);
            for &coming in self.offers.keys() {
                // A top that is drawn alike for 5 and 6 is no evidence that a sixth chair would fit.
                let is_the_same_top = Area::usual(going) == Area::usual(coming);
                if is_the_same_top || from.new.contains_key(&going) {
                    continue;
                }
                let mut possible = Vec::new();
                for count in gone + 1..=leavers.len().min(gone + most) {
                    let mut emptied = from.clone();
                    emptied.out.insert(going, count);
                    possible.extend(self.filled(emptied, coming));
                }
                steps.extend(possible.first().cloned());
                let by_waste = |a: &Exchange, b: &Exchange| self.left(a).total_cmp(&self.left(b));
                steps.extend(possible.into_iter().min_by(by_waste));
            }
        }
        steps
    }

    /// With as many tables of one size as fit, and then the largest that still do. `None` if none of that size can come.
    fn filled(&self, mut exchange: Exchange, first: u16) -> Option<Exchange> {
        let others = self.offers.keys().rev().copied();
        for (turn, seats) in std::iter::once(first).chain(others).enumerate() {
            let could_fit = (self.left(&exchange) + SLACK) / self.offers[&seats].square_metres;
            let is_like_one_that_goes = |&gone: &u16| Area::usual(gone) == Area::usual(seats);
            if could_fit >= 1.0 && !exchange.out.keys().any(is_like_one_that_goes) {
                *exchange.new.entry(seats).or_default() += could_fit as usize;
            } else if turn == 0 {
                return None;
            }
        }
        Some(exchange)
    }
}

/// A size is left out if a larger one takes no more space.
fn offers(today: &Scenario, section: u16, own: impl Iterator<Item = u16>) -> BTreeMap<u16, Area> {
    let sizes = BTreeSet::from_iter(own.chain(USUAL_SIZES));
    let mut offers = BTreeMap::new();
    let mut least = f64::INFINITY;
    for seats in sizes.into_iter().rev() {
        let area = area_of_new(today, section, seats);
        if area.square_metres < least || USUAL_SIZES.contains(&seats) {
            offers.insert(seats, area);
        }
        least = least.min(area.square_metres);
    }
    offers
}

/// To be rid of a staff meal's block, or of a table for walk-ins, would pass for a gain from other tables.
fn has_rules_of_its_own(floor: &Floor, table: &Table) -> bool {
    let mut others = floor.tables.iter();
    others.any(|other| {
        let lacks_its_blocks = !table.blocked.is_empty() && other.blocked != table.blocked;
        let can_be_booked = table.walk_ins_only && !other.walk_ins_only;
        other.section == table.section && (lacks_its_blocks || can_be_booked)
    })
}

/// Whether it is in a combination, and some party could not do without it. It would otherwise bar the way of the
/// next table of its size.
fn is_a_needed_part(today: &Scenario, table: TableIndex, needs: &Needs) -> bool {
    let floor = &today.floor;
    let mut combinations = floor.combinations.iter();
    if !combinations.any(|combination| floor.members(combination.setup).contains(&table)) {
        return false;
    }
    let without = Swap {
        takes_out: vec![floor.table(table).id.clone()],
        puts_in: Vec::new(),
    };
    let without = without.applied_to(today);
    !without.is_ok_and(|scenario| needs.are_met_by(&scenario))
}
