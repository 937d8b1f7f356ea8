//! The tables of a site: a scenario's, or else those that its history names.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::history::evidence::dates::DateRange;
use crate::history::evidence::reset::Reset;
use crate::history::evidence::seats::{self, COUNTER_WORDS, Furniture};
use crate::history::evidence::sections::OddSection;
use crate::history::evidence::usage::{Usage, has_word};
use crate::read::{Spot, Visit};
use crate::scenario::{FloorPlan, Scenario};
use crate::time::Millis;

/// A few weeks of summer do not show that such a section goes by the weather.
const OUTDOOR_WORDS: [&str; 10] = [
    "courtyard",
    "deck",
    "garden",
    "outdoor",
    "outside",
    "patio",
    "pavement",
    "sidewalk",
    "terrace",
    "terrasse",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    Dining,
    /// A table in a bar, out of doors, or in a section whose guests or seasons are not the dining room's.
    Elsewhere,
    /// A stool, or a table at which strangers sit.
    Counter,
    /// An id that was hardly used, or that the scenario lacks. Its seats are not known.
    Stray,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) id: String,
    pub(crate) section: String,
    pub(crate) seats: u16,
    pub(crate) kind: TableKind,
    pub(super) lifetime: DateRange,
}

impl Table {
    /// Whether it was still in use as the history ended.
    pub(crate) fn is_current(&self) -> bool {
        self.lifetime.until.is_none()
    }
}

pub(crate) struct Room {
    /// The strays come last.
    pub(crate) tables: Vec<Table>,
    /// The tables of each spot.
    at_spot: Vec<Vec<usize>>,
    /// Whether most parties name a table whose seats are known.
    pub(crate) names_tables: bool,
    /// The scenario's, whose tables are the first of `tables`. Without one, the seats are judged.
    pub(crate) plan: Option<FloorPlan>,
    /// The gaps at a table of the dining room.
    pub(crate) reset: Option<Reset>,
    /// How long a table counts as taken after its party has paid.
    pub(crate) quick_turn: Millis,
}

impl Room {
    pub(super) fn judged(parties: &[Visit], spots: &[Spot], odd: &[OddSection]) -> Self {
        let usage = Usage::of(parties, spots);
        let furniture = seats::furniture(&usage);
        let mut tables = Vec::new();
        let mut at_spot = vec![Vec::new(); spots.len()];
        for ((used, furniture), lifetime) in
            usage.tables.iter().zip(furniture).zip(usage.lifetimes())
        {
            let (seats, kind) = match furniture {
                Furniture::Table { seats } => (seats, TableKind::Dining),
                Furniture::Stool => (1, TableKind::Counter),
                Furniture::Shared { seats } => (seats, TableKind::Counter),
            };
            for &spot in &used.spots {
                at_spot[spot].push(tables.len());
            }
            tables.push(Table {
                id: used.id.clone(),
                section: used.section.to_owned(),
                seats,
                kind,
                lifetime,
            });
        }
        Self::of(tables, at_spot, parties, spots, odd, &usage)
    }

    /// `all` are the parties and the other orders, which the reader has placed on the floor.
    pub(super) fn on_floor<'a>(
        scenario: &Scenario,
        parties: &[Visit],
        all: impl Iterator<Item = &'a Visit>,
        spots: &[Spot],
        odd: &[OddSection],
    ) -> Self {
        let floor = &scenario.floor;
        let mut tables = Vec::new();
        let mut position_of = vec![0; floor.tables.len()];
        for piece in floor.pieces() {
            for seat in piece.tables.clone() {
                position_of[usize::from(seat)] = tables.len();
            }
            tables.push(Table {
                id: piece.id.to_owned(),
                section: floor.sections.word(Some(piece.first.section)).to_owned(),
                seats: piece.seats,
                kind: if piece.is_shared() {
                    TableKind::Counter
                } else {
                    TableKind::Dining
                },
                lifetime: DateRange::default(),
            });
        }
        let mut at_spot = vec![Vec::new(); spots.len()];
        for visit in all {
            let own = &mut at_spot[visit.spot];
            if own.is_empty() {
                own.extend(
                    visit
                        .tables
                        .iter()
                        .flatten()
                        .map(|&seat| position_of[usize::from(seat)]),
                );
                own.dedup();
            }
        }
        let mut room = Self::of(
            tables,
            at_spot,
            parties,
            spots,
            odd,
            &Usage::of(parties, spots),
        );
        room.plan = Some(scenario.floor_plan());
        if room.reset.is_none() {
            room.quick_turn = scenario.first_service().timing.reset;
        }
        room
    }

    fn of(
        tables: Vec<Table>,
        at_spot: Vec<Vec<usize>>,
        parties: &[Visit],
        spots: &[Spot],
        odd: &[OddSection],
        usage: &Usage<'_>,
    ) -> Self {
        let placed = parties
            .iter()
            .filter(|visit| !at_spot[visit.spot].is_empty());
        let mut room = Self {
            names_tables: 2 * placed.count() > parties.len(),
            tables,
            at_spot,
            plan: None,
            reset: None,
            quick_turn: Millis::ZERO,
        };
        room.set_apart_other_sections(parties, odd);
        room.place_the_rest(spots);
        let is_for_dining = |spot: usize| {
            let mut own = room.at_spot[spot].iter();
            own.any(|&table| room.tables[table].kind == TableKind::Dining)
        };
        let for_dining = usage
            .tables
            .iter()
            .filter(|used| used.spots.iter().copied().any(is_for_dining));
        room.reset = Reset::of(for_dining);
        room.quick_turn = Millis::from_minutes(room.reset.map_or(0.0, |reset| reset.minutes));
        room
    }

    /// The section whose tables feed the most guests is the dining room's, whatever it is called.
    fn set_apart_other_sections(&mut self, parties: &[Visit], odd: &[OddSection]) {
        let mut covers: BTreeMap<&str, u64> = BTreeMap::new();
        for visit in parties {
            let own = self
                .tables_of(visit)
                .iter()
                .map(|&table| &self.tables[table]);
            for table in own.filter(|table| table.kind == TableKind::Dining) {
                *covers.entry(&table.section).or_default() += u64::from(visit.size);
            }
        }
        let busiest = covers.into_iter().max_by_key(|&(_, covers)| covers);
        let busiest = busiest.map(|(section, _)| section.to_lowercase());
        for table in &mut self.tables {
            let is_unlike = has_word(&table.section, &COUNTER_WORDS)
                || has_word(&table.section, &OUTDOOR_WORDS)
                || odd.iter().any(|section| section.is_called(&table.section));
            if table.kind == TableKind::Dining
                && is_unlike
                && Some(table.section.to_lowercase()) != busiest
            {
                table.kind = TableKind::Elsewhere;
            }
        }
    }

    /// A spot at which no party sat, as where a function is rung up, goes by its ids. An unknown id becomes a stray.
    fn place_the_rest(&mut self, spots: &[Spot]) {
        let mut by_id = BTreeMap::new();
        for (position, table) in self.tables.iter().enumerate() {
            by_id.insert(table.id.to_lowercase(), position);
        }
        for (spot, own) in spots
            .iter()
            .zip(&mut self.at_spot)
            .filter(|(_, own)| own.is_empty())
        {
            for id in &spot.tables {
                let position = *by_id.entry(id.to_lowercase()).or_insert(self.tables.len());
                if position == self.tables.len() {
                    self.tables.push(Table {
                        id: id.clone(),
                        section: spot.section.clone(),
                        seats: 0,
                        kind: TableKind::Stray,
                        lifetime: DateRange::default(),
                    });
                }
                own.push(position);
            }
        }
    }

    /// A table that was not there on the `dates` becomes a stray.
    pub(super) fn keep(&mut self, dates: DateRange) {
        let is_before = |one: Option<Date>, other: Option<Date>| {
            one.zip(other).is_some_and(|(one, other)| one < other)
        };
        for table in &mut self.tables {
            let own = &mut table.lifetime;
            if is_before(own.until, dates.since) || is_before(dates.until, own.since) {
                table.kind = TableKind::Stray;
            } else if is_before(dates.until, own.until) {
                own.until = None;
            }
        }
    }

    pub(crate) fn tables_of(&self, visit: &Visit) -> &[usize] {
        &self.at_spot[visit.spot]
    }

    /// Whether the seats of the room are known.
    pub(crate) fn has_seats(&self) -> bool {
        self.names_tables || self.plan.is_some()
    }

    /// Whether a party had some of the seats that are known. One that names no table sat somewhere among them.
    pub(crate) fn holds(&self, visit: &Visit) -> bool {
        let own = self.tables_of(visit);
        !self.names_tables
            || own.is_empty()
            || own
                .iter()
                .any(|&table| self.tables[table].kind != TableKind::Stray)
    }

    /// The tables of each section, but for the strays.
    pub(crate) fn sections(&self) -> Vec<Vec<usize>> {
        let mut sections: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (position, table) in self.tables.iter().enumerate() {
            if table.kind != TableKind::Stray {
                sections
                    .entry(table.section.to_lowercase())
                    .or_default()
                    .push(position);
            }
        }
        sections.into_values().collect()
    }
}
