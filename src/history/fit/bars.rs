//! Stools and bars, which are no part of the dining room whether or not the till gives them a section.

use std::collections::{BTreeMap, BTreeSet};

use super::floor::numbering::Numbered;
use crate::floor::Floor;
use crate::history::evidence::habits::{Habits, Unlikeness};
use crate::history::evidence::seats::{COUNTER_WORDS, Furniture, furniture};
use crate::history::evidence::sections::OddSection;
use crate::history::evidence::usage::{Usage, UsedTable, has_word};
use crate::history::evidence::visits::{is_seated, rough_stay};
use crate::read::{History, Reason, Spot, Visit};
use crate::stats::at_share;

/// Fewer parties say nothing of what some tables are.
const FEWEST_USES: usize = 20;
/// As a share of the parties at a stool.
const MANY_SINGLES: f64 = 0.45;

/// What was left out. Names are in the file's own words.
#[derive(Default)]
pub(super) struct Bars {
    pub(super) sections: Vec<OddSection>,
    /// The ids of those that stand in the dining room's section, or in none.
    pub(super) stools: Vec<String>,
}

/// Sets their parties aside, unless the user picked the sections or the place is mostly a counter.
///
/// Beside a `floor` of the user's, only a whole section that it lacks is left out, as when a fitted file is fitted again.
pub(super) fn leave_out(history: &mut History, floor: Option<&Floor>) -> Bars {
    let column = history.section_column.as_ref();
    if column.is_some_and(|column| column.is_filtered) {
        return Bars::default();
    }
    let usage = Usage::of(&history.visits, &history.spots);
    let stools = stools_among(&usage);
    let mut is_at_a_stool = vec![false; history.spots.len()];
    for &spot in stools.iter().flat_map(|&stool| &usage.tables[stool].spots) {
        is_at_a_stool[spot] = true;
    }
    let sections = sections_of(history, &is_at_a_stool);
    let Some(main) = sections
        .values()
        .max_by_key(|section| section.guest_minutes)
    else {
        return Bars::default();
    };
    let mut bars = Bars::default();
    for section in sections.values() {
        let is_wanted = floor.is_some_and(|floor| may_have(floor, section.name, &history.spots));
        if section.name != main.name && section.is_a_bar() && !is_wanted {
            bars.sections.push(OddSection {
                name: section.name.to_owned(),
                busiest: main.name.to_owned(),
                parties: section.parties,
                why: Unlikeness::Bar,
                is_left_out: true,
            });
        }
    }
    let bar_called = |name: &str| bars.sections.iter().find(|bar| bar.is_called(name));
    let reason_at = |(spot, &is_stool): (&Spot, &bool)| match bar_called(&spot.section) {
        Some(bar) => Some(Reason::OtherSection(bar.name.clone())),
        None => (is_stool && floor.is_none()).then_some(Reason::AtTheBar),
    };
    let reasons = Vec::from_iter(history.spots.iter().zip(&is_at_a_stool).map(reason_at));

    let seated = history.visits.iter().filter(|visit| is_seated(visit));
    let at_bars = seated.clone().filter(|visit| reasons[visit.spot].is_some());
    if 2 * at_bars.map(guest_minutes).sum::<u64>() > seated.map(guest_minutes).sum::<u64>() {
        return Bars::default();
    }
    let stools = stools.iter().map(|&stool| &usage.tables[stool]);
    let elsewhere = stools.filter(|stool| floor.is_none() && bar_called(stool.section).is_none());
    bars.stools = elsewhere.map(|stool| stool.id.clone()).collect();
    history.sift(|visit| reasons[visit.spot].clone());
    bars
}

/// Whether a floor has a section, any of its tables, or a counter that may be it under another name.
fn may_have(floor: &Floor, section: &str, spots: &[Spot]) -> bool {
    let own = spots
        .iter()
        .filter(|spot| spot.section.to_lowercase() == section.to_lowercase());
    let mut ids = own.flat_map(|spot| &spot.tables);
    floor.sections.find(section).is_some()
        || ids.any(|id| floor.find_named(id).is_some())
        || floor.pieces().any(|piece| piece.is_shared())
}

fn guest_minutes(visit: &Visit) -> u64 {
    let stay = rough_stay(visit);
    u64::from(visit.size) * stay.length().as_minutes() as u64
}

#[derive(Default)]
struct SectionUse<'h> {
    name: &'h str,
    parties: usize,
    at_stools: usize,
    guest_minutes: u64,
}

impl SectionUse<'_> {
    fn is_a_bar(&self) -> bool {
        let is_mostly_stools = !self.name.is_empty() && 2 * self.at_stools > self.parties;
        is_mostly_stools || is_called_a_bar(self.name)
    }
}

/// A window seat is no bar.
fn is_called_a_bar(name: &str) -> bool {
    let mut words = COUNTER_WORDS.into_iter().filter(|&word| word != "seat");
    words.any(|word| has_word(name, &[word]))
}

fn sections_of<'h>(
    history: &'h History,
    is_at_a_stool: &[bool],
) -> BTreeMap<String, SectionUse<'h>> {
    let mut sections: BTreeMap<String, SectionUse<'h>> = BTreeMap::new();
    for visit in history.visits.iter().filter(|visit| is_seated(visit)) {
        let name = &history.spots[visit.spot].section;
        let section = sections.entry(name.to_lowercase()).or_default();
        section.name = name;
        section.parties += 1;
        section.at_stools += usize::from(is_at_a_stool[visit.spot]);
        section.guest_minutes += guest_minutes(visit);
    }
    sections
}

/// The positions of the ids that are stools, or stand with them.
fn stools_among(usage: &Usage<'_>) -> BTreeSet<usize> {
    let mut stools = BTreeSet::from_iter(quick_tables(usage).positions);
    for (position, piece) in furniture(usage).into_iter().enumerate() {
        if piece == Furniture::Stool || is_called_a_bar(&usage.tables[position].id) {
            stools.insert(position);
        }
    }
    stools.extend(rows_of_singles(usage));

    // B20 is a table of the bar that has B1 to B9.
    let mut by_letters: BTreeMap<(&str, String), Vec<usize>> = BTreeMap::new();
    for (position, table) in usage.tables.iter().enumerate() {
        if let Some(id) = Numbered::of(&table.id).filter(|id| !id.letters.is_empty()) {
            let namesakes = by_letters.entry((table.section, id.letters)).or_default();
            namesakes.push(position);
        }
    }
    for namesakes in by_letters.into_values() {
        let known = namesakes.iter().filter(|table| stools.contains(table));
        // T1 to T20 may be the whole room.
        let are_mostly_known = 3 * known.count() >= 2 * namesakes.len();
        let is_other = |table: &usize| !stools.contains(table) && !namesakes.contains(table);
        let rest = Vec::from_iter((0..usage.tables.len()).filter(is_other));
        if are_mostly_known || are_for_singles(usage, &namesakes, &rest) {
            stools.extend(namesakes);
        }
    }
    stools
}

/// The neighbours that each have many single guests.
fn rows_of_singles(usage: &Usage<'_>) -> Vec<usize> {
    let (likely, rest): (Vec<usize>, Vec<usize>) = (0..usage.tables.len())
        .partition(|&position| share_of_singles(usage, &[position]) >= MANY_SINGLES);
    let are_neighbours = |&one: &usize, &next: &usize| {
        Numbered::are_neighbours(&usage.tables[one], &usage.tables[next])
    };
    let rows = likely.chunk_by(are_neighbours);
    let stools = rows.filter(|row| are_for_singles(usage, row, &rest));
    stools.flatten().copied().collect()
}

/// A couple at a bar is rung up on one stool. So stools show as ids at which far more guests are alone than in the
/// `rest` of the room. One or two such ids are only the tables that the host gives to those who come alone.
fn are_for_singles(usage: &Usage<'_>, ids: &[usize], rest: &[usize]) -> bool {
    const FEWEST_IDS: usize = 3;
    const TIMES_THE_REST: f64 = 3.0;
    let uses: usize = ids.iter().map(|&id| usage.tables[id].uses.len()).sum();
    let least = MANY_SINGLES.max(TIMES_THE_REST * share_of_singles(usage, rest));
    ids.len() >= FEWEST_IDS && uses >= FEWEST_USES && share_of_singles(usage, ids) >= least
}

fn share_of_singles(usage: &Usage<'_>, positions: &[usize]) -> f64 {
    let tables = positions.iter().map(|&position| &usage.tables[position]);
    let sizes = Vec::from_iter(tables.flat_map(UsedTable::sizes_alone));
    let singles = sizes.iter().filter(|&&size| size == 1).count();
    singles as f64 / sizes.len().max(1) as f64
}

/// The tables whose stays are those of bar tabs.
pub(super) struct QuickTables {
    pub(super) positions: Vec<usize>,
    /// Of the others.
    pub(super) habits: Habits,
}

pub(super) fn quick_tables(usage: &Usage<'_>) -> QuickTables {
    /// One table's stays may differ for its place in the room, so it takes more than for a section.
    const SHORTER: f64 = 0.6;
    // Half of the ids may be stools, so the habits are taken from the tables with the longer stays.
    let habits = Habits::of(&at_the_slower_tables(usage));
    let mut positions = Vec::new();
    for (position, table) in usage.tables.iter().enumerate() {
        let why = habits.unlike_in_stays(&table.visits());
        if table.uses.len() >= FEWEST_USES
            && matches!(why, Some(Unlikeness::Stays { own, usual }) if own < SHORTER * usual)
        {
            positions.push(position);
        }
    }
    QuickTables { positions, habits }
}

fn at_the_slower_tables<'h>(usage: &Usage<'h>) -> Vec<&'h Visit> {
    let mut tables: Vec<Vec<&Visit>> = usage.tables.iter().map(UsedTable::visits).collect();
    tables.sort_by_cached_key(|visits| {
        let mut stays: Vec<_> = visits.iter().filter_map(|visit| visit.stay).collect();
        at_share(&mut stays, 0.5)
    });
    tables.split_off(tables.len() / 2).concat()
}
