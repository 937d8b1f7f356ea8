//! A history, table by table.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::dates::DateRange;
use super::visits::{day_number, is_seated, measured_stay, rough_stay};
use crate::floor::natural_order;
use crate::read::{LONGEST_STAY, Spot, Visit};
use crate::stats::median;
use crate::time::{Millis, Span};

/// Two parties of one table may overlap by this much, since a bill is often closed late.
const SLIGHT_OVERLAP: Millis = Millis::minutes(15);
/// An id with less than this share of a typical table's covers is a slip, or no regular table.
const HARDLY_USED: f64 = 0.04;
/// A counter is open on at least one in so many dates.
const RARE_CROWD: usize = 7;
/// A table 12B has at least one party for so many of table 12.
const SECOND_CHECKS: usize = 4;

/// One party at one table.
#[derive(Clone, Copy)]
pub(crate) struct Use<'h> {
    pub(crate) visit: &'h Visit,
    /// On one line of time for all dates.
    pub(crate) span: Span,
    /// Whether the party has no other table.
    pub(crate) is_alone: bool,
}

pub(crate) struct UsedTable<'h> {
    pub(crate) id: String,
    pub(crate) section: &'h str,
    /// In time order.
    pub(crate) uses: Vec<Use<'h>>,
    /// Each spot of the history that names it.
    pub(crate) spots: Vec<usize>,
}

impl<'h> UsedTable<'h> {
    pub(crate) fn visits(&self) -> Vec<&'h Visit> {
        self.uses.iter().map(|party| party.visit).collect()
    }

    /// Of the parties that named no other table.
    pub(crate) fn sizes_alone(&self) -> impl Iterator<Item = u16> + '_ {
        let alone = self.uses.iter().filter(|party| party.is_alone);
        alone.map(|party| party.visit.size)
    }

    /// The dates on which it was used.
    pub(crate) fn dates(&self) -> BTreeSet<Option<Date>> {
        BTreeSet::from_iter(self.uses.iter().map(|party| party.visit.date))
    }

    /// Whether its id or its section has one of these words, which are in lower case.
    pub(crate) fn is_called(&self, words: &[&str]) -> bool {
        has_word(self.section, words) || has_word(&self.id, words)
    }

    fn covers(&self) -> f64 {
        self.uses
            .iter()
            .map(|party| f64::from(party.visit.size))
            .sum()
    }

    /// Whether a party other than `party` had it for more than a moment of that one's stay.
    pub(crate) fn is_taken_beside(&self, party: &Use<'_>) -> bool {
        let begun = self
            .uses
            .partition_point(|other| other.span.start < party.span.end);
        let recent = self.uses[..begun].iter().rev();
        let mut recent =
            recent.take_while(|other| other.span.start + LONGEST_STAY > party.span.start);
        recent.any(|other| {
            let common = other.span.common(party.span);
            other.visit.place != party.visit.place
                && common.is_some_and(|common| common.end - common.start > SLIGHT_OVERLAP)
        })
    }

    /// The share of `parties` beside which it had another. An assumed stay shows no such thing.
    fn share_taken_beside(&self, parties: &[Use<'_>]) -> f64 {
        let clashes = parties
            .iter()
            .filter(|party| measured_stay(party.visit).is_some() && self.is_taken_beside(party));
        clashes.count() as f64 / parties.len() as f64
    }

    /// Whether it usually has several parties at once, as when all of a counter is rung up under one id.
    pub(crate) fn seats_strangers(&self) -> bool {
        const FEWEST_USES: usize = 20;
        const MOST_BY_SPLIT_BILLS: f64 = 0.6;
        self.uses.len() >= FEWEST_USES && self.share_taken_beside(&self.uses) > MOST_BY_SPLIT_BILLS
    }
}

/// Whether a name has one of these words, which are in lower case.
pub(crate) fn has_word(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    let mut own = name.split(|letter: char| !letter.is_alphabetic());
    own.any(|word| words.contains(&word))
}

/// The tables that a history names.
pub(crate) struct Usage<'h> {
    /// In the natural order of their ids.
    pub(crate) tables: Vec<UsedTable<'h>>,
    pub(crate) hardly_used: Vec<String>,
    /// The sizes of the parties that named several tables, by the positions of those in `tables`.
    pub(crate) sets: BTreeMap<Vec<usize>, Vec<u16>>,
}

impl<'h> Usage<'h> {
    /// The tables before any is dropped as hardly used.
    pub(crate) fn with_every_id(visits: &'h [Visit], spots: &'h [Spot]) -> Vec<UsedTable<'h>> {
        tables_of(spots, &uses_by_spot(visits, spots))
    }

    pub(crate) fn of(visits: &'h [Visit], spots: &'h [Spot]) -> Self {
        let by_spot = uses_by_spot(visits, spots);
        let mut tables = tables_of(spots, &by_spot);
        let least = HARDLY_USED * typical_covers(&tables);
        let most_dates = tables
            .iter()
            .map(|table| table.dates().len())
            .max()
            .unwrap_or(0);
        // The guests of a function may each pay under one id, which then looks like a counter.
        let is_a_rare_crowd = |table: &UsedTable<'_>| {
            RARE_CROWD * table.dates().len() < most_dates && table.seats_strangers()
        };
        let uses_by_id = BTreeMap::from_iter(
            tables
                .iter()
                .map(|table| (table.id.clone(), table.uses.len())),
        );
        // A till may ring up a table's second check as 12B.
        let is_a_second_check = |table: &UsedTable<'_>| {
            let of_first = table
                .id
                .strip_suffix(char::is_alphabetic)
                .and_then(|id| uses_by_id.get(id));
            of_first.is_some_and(|&uses| uses > SECOND_CHECKS * table.uses.len())
        };
        let hardly_used = tables.extract_if(.., |table| {
            table.covers() < least || is_a_rare_crowd(table) || is_a_second_check(table)
        });
        let hardly_used = hardly_used.map(|table| table.id).collect();
        let sets = sets_of(spots, &tables, &by_spot);
        Self {
            tables,
            hardly_used,
            sets,
        }
    }

    /// For each table, when it came into use and went out of it, if that was in the course of the history.
    pub(crate) fn lifetimes(&self) -> Vec<DateRange> {
        /// An idle stretch counts if the table would have had so many parties in it.
        const MISSED_PARTIES: f64 = 30.0;
        const SHORTEST_DAYS: i64 = 14;
        let first_of = |table: &UsedTable<'_>| table.uses.first()?.visit.date;
        let last_of = |table: &UsedTable<'_>| table.uses.last()?.visit.date;
        let begins = day_number(self.tables.iter().filter_map(first_of).min());
        let ends = day_number(self.tables.iter().filter_map(last_of).max());

        let mut lifetimes = Vec::new();
        for table in &self.tables {
            let (first, last) = (first_of(table), last_of(table));
            let (from, to) = (day_number(first), day_number(last));
            let parties_a_day = table.uses.len() as f64 / (to - from + 7) as f64;
            let is_long =
                |days: i64| days >= SHORTEST_DAYS && days as f64 * parties_a_day >= MISSED_PARTIES;
            lifetimes.push(DateRange {
                since: first.filter(|_| is_long(from - begins)),
                until: last.filter(|_| is_long(ends - to)),
            });
        }
        lifetimes
    }
}

fn uses_by_spot<'h>(visits: &'h [Visit], spots: &[Spot]) -> Vec<Vec<Use<'h>>> {
    let mut by_spot = vec![Vec::new(); spots.len()];
    for visit in visits.iter().filter(|visit| is_seated(visit)) {
        let day = Millis(day_number(visit.date) * Millis::DAY.0);
        let stay = rough_stay(visit);
        by_spot[visit.spot].push(Use {
            visit,
            span: Span::new(day + stay.start, day + stay.end),
            is_alone: spots[visit.spot].tables.len() == 1,
        });
    }
    by_spot
}

fn tables_of<'h>(spots: &'h [Spot], by_spot: &[Vec<Use<'h>>]) -> Vec<UsedTable<'h>> {
    let namesakes = namesakes(spots, by_spot).into_iter();
    in_natural_order(namesakes.flat_map(told_apart).collect())
}

/// For each id, its uses in each section.
fn namesakes<'h>(spots: &'h [Spot], by_spot: &[Vec<Use<'h>>]) -> Vec<Vec<UsedTable<'h>>> {
    let mut by_id: BTreeMap<String, BTreeMap<String, UsedTable<'h>>> = BTreeMap::new();
    for (position, spot) in spots.iter().enumerate() {
        if by_spot[position].is_empty() {
            continue;
        }
        for id in &spot.tables {
            let by_section = by_id.entry(id.to_lowercase()).or_default();
            let table = by_section
                .entry(spot.section.to_lowercase())
                .or_insert_with(|| UsedTable {
                    id: id.clone(),
                    section: &spot.section,
                    uses: Vec::new(),
                    spots: Vec::new(),
                });
            table.uses.extend(&by_spot[position]);
            table.spots.push(position);
        }
    }
    let as_list = |by_section: BTreeMap<String, UsedTable<'h>>| by_section.into_values().collect();
    by_id.into_values().map(as_list).collect()
}

/// One id in two sections is two tables if their parties often sit at the same time. Otherwise an order was only rung
/// up elsewhere.
fn told_apart(mut namesakes: Vec<UsedTable<'_>>) -> Vec<UsedTable<'_>> {
    const FEWEST_USES: usize = 10;
    const MOST_CLASHES: f64 = 0.2;
    namesakes.sort_by_key(|table| std::cmp::Reverse(table.uses.len()));
    let mut tables: Vec<UsedTable<'_>> = Vec::new();
    for mut table in namesakes {
        table.uses.sort_by_key(|party| party.span.start);
        let Some(busiest) = tables.first_mut() else {
            tables.push(table);
            continue;
        };
        if table.uses.len() >= FEWEST_USES && busiest.share_taken_beside(&table.uses) > MOST_CLASHES
        {
            table.id = format!("{} {}", table.section, table.id).trim().to_owned();
            tables.push(table);
        } else {
            busiest.uses.append(&mut table.uses);
            busiest.uses.sort_by_key(|party| party.span.start);
            busiest.spots.append(&mut table.spots);
        }
    }
    tables
}

fn in_natural_order(tables: Vec<UsedTable<'_>>) -> Vec<UsedTable<'_>> {
    let ids: Vec<String> = tables.iter().map(|table| table.id.clone()).collect();
    let mut unplaced: Vec<_> = tables.into_iter().map(Some).collect();
    let order = natural_order(&ids).into_iter();
    order
        .filter_map(|position| unplaced[position].take())
        .collect()
}

/// Those of the table at which the middle party sits, so that any number of stray ids leaves it as it is.
fn typical_covers(tables: &[UsedTable<'_>]) -> f64 {
    let mut by_party = Vec::new();
    for table in tables {
        by_party.extend(std::iter::repeat_n(table.covers(), table.uses.len()));
    }
    median(&mut by_party).unwrap_or(0.0)
}

fn sets_of(
    spots: &[Spot],
    tables: &[UsedTable<'_>],
    by_spot: &[Vec<Use<'_>>],
) -> BTreeMap<Vec<usize>, Vec<u16>> {
    let mut members = vec![Vec::new(); spots.len()];
    for (position, table) in tables.iter().enumerate() {
        for &spot in &table.spots {
            members[spot].push(position);
        }
    }
    let mut sets: BTreeMap<Vec<usize>, Vec<u16>> = BTreeMap::new();
    for (spot, mut set) in members.into_iter().enumerate() {
        set.dedup();
        if set.len() > 1 && set.len() == spots[spot].tables.len() {
            let sizes = by_spot[spot].iter().map(|party| party.visit.size);
            sets.entry(set).or_default().extend(sizes);
        }
    }
    sets
}

/// How many of some tables were taken at any time.
pub(crate) struct Taken {
    /// Both in order.
    starts: Vec<Millis>,
    ends: Vec<Millis>,
    tables: usize,
}

impl Taken {
    /// A table counts for so long after its party has paid.
    pub(super) const CLEARING: Millis = Millis::minutes(10);

    pub(crate) fn of<'a>(tables: impl IntoIterator<Item = &'a UsedTable<'a>>) -> Self {
        let mut taken = Self {
            starts: Vec::new(),
            ends: Vec::new(),
            tables: 0,
        };
        for table in tables {
            taken.tables += 1;
            for party in &table.uses {
                taken.starts.push(party.span.start);
                taken.ends.push(party.span.end + Self::CLEARING);
            }
        }
        taken.starts.sort_unstable();
        taken.ends.sort_unstable();
        taken
    }

    pub(crate) fn share_at(&self, time: Millis) -> f64 {
        let begun = self.starts.partition_point(|&start| start <= time);
        let ended = self.ends.partition_point(|&end| end <= time);
        (begun - ended) as f64 / self.tables.max(1) as f64
    }
}
