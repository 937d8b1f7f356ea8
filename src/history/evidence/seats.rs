//! How many each table seats, going by the parties that it usually takes.

use super::usage::{Taken, Usage, UsedTable};
use super::visits::LARGEST_ORDINARY;
use crate::floor::LARGEST_PARTY;
use crate::stats::{at_share, median};

/// A size is usual at a table if such parties and larger ones make up this share of its own. For sizes that are rare
/// in the whole room, the room's share will do, down to the second figure.
const USUAL: f64 = 0.10;
const USUAL_IF_RARE: f64 = 0.04;
/// A large party that is over so many times a table's usual one had the room around it, and was only rung up there.
const MOST_TIMES_USUAL: u16 = 3;
/// With fewer parties than this, a table is not taken for a stool.
const FEWEST_AT_A_STOOL: usize = 10;
pub(crate) const COUNTER_WORDS: [&str; 6] =
    ["bar", "counter", "stool", "seat", "theke", "comptoir"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Furniture {
    Table {
        seats: u16,
    },
    Stool,
    /// A whole counter under one id.
    Shared {
        seats: u16,
    },
}

/// What each table of `usage` is.
pub(crate) fn furniture(usage: &Usage<'_>) -> Vec<Furniture> {
    let mut in_the_room: Vec<u16> = usage
        .tables
        .iter()
        .flat_map(UsedTable::sizes_alone)
        .collect();
    in_the_room.sort_unstable();
    let mut all = Vec::new();
    for (position, table) in usage.tables.iter().enumerate() {
        if table.seats_strangers() {
            all.push(Furniture::Shared {
                seats: most_at_once(table),
            });
            continue;
        }
        let mut sizes = sizes_without_help(usage, position);
        sizes.sort_unstable();
        let mut usual: Vec<u16> = table.sizes_alone().collect();
        if let Some(usual) = median(&mut usual) {
            sizes.retain(|&size| size <= LARGEST_ORDINARY.max(MOST_TIMES_USUAL * usual));
        }
        let seats = usual_largest(&sizes, &in_the_room);
        all.push(if is_stool(table, seats) {
            Furniture::Stool
        } else {
            Furniture::Table {
                seats: seats.max(2),
            }
        });
    }
    all
}

/// A party on several tables is often rung up on one. It had no other if those on both sides were taken meanwhile, so
/// such parties count alone wherever there are enough of them.
fn sizes_without_help(usage: &Usage<'_>, position: usize) -> Vec<u16> {
    const FEWEST: usize = 30;
    const LARGEST_JOINED: u16 = 4;
    let table = &usage.tables[position];
    let around = position.saturating_sub(1)..usage.tables.len().min(position + 2);
    let neighbours: Vec<&UsedTable<'_>> = around
        .filter(|&other| other != position)
        .map(|other| &usage.tables[other])
        .filter(|other| other.section == table.section)
        .collect();
    let mut hemmed_in = Vec::new();
    for party in table.uses.iter().filter(|party| party.is_alone) {
        if neighbours
            .iter()
            .all(|neighbour| neighbour.is_taken_beside(party))
        {
            hemmed_in.push(party.visit.size);
        }
    }
    if hemmed_in.len() >= FEWEST {
        return hemmed_in;
    }
    let mut alone: Vec<u16> = table.sizes_alone().collect();
    // A large table has many large parties. A few, each with a neighbour to spare, sat at several small ones.
    let large_of = |sizes: &[u16]| sizes.iter().filter(|&&size| size > LARGEST_JOINED).count();
    let large = large_of(&alone);
    if 5 * large < alone.len() && 10 * large_of(&hemmed_in) < large {
        alone.retain(|&size| size <= LARGEST_JOINED);
    }
    if !alone.is_empty() {
        return alone;
    }
    // It was only ever used with others, so it has its part of their parties.
    let mut parts = Vec::new();
    for (set, sizes) in usage.sets.iter().filter(|(set, _)| set.contains(&position)) {
        parts.extend(sizes.iter().map(|size| size.div_ceil(set.len() as u16)));
    }
    parts
}

/// Both lists are in order.
fn usual_largest(sizes: &[u16], in_the_room: &[u16]) -> u16 {
    let from =
        |sizes: &[u16], size: u16| sizes.len() - sizes.partition_point(|&other| other < size);
    let count_of = |size: u16| from(sizes, size) - from(sizes, size + 1);
    let is_usual = |&&size: &&u16| {
        let of_the_room = from(in_the_room, size) as f64 / in_the_room.len().max(1) as f64;
        let least = of_the_room.clamp(USUAL_IF_RARE, USUAL) * sizes.len() as f64;
        // One party makes no habit, unless the table has had hardly any.
        from(sizes, size) as f64 >= least.max(2.0) || sizes.len() < FEWEST_AT_A_STOOL
    };
    let largest = sizes.iter().rev().find(is_usual).copied().unwrap_or(0);
    // Most tables have an even number of seats, and the last is not always filled.
    let may_have_another =
        4 * count_of(largest + 1) >= count_of(largest) || count_of(largest) < FEWEST_AT_A_STOOL;
    if largest % 2 == 1 && may_have_another {
        largest + 1
    } else {
        largest
    }
}

/// At a bar, a couple is rung up on one of its two stools.
fn is_stool(table: &UsedTable<'_>, seats: u16) -> bool {
    let is_at_a_counter = table.is_called(&COUNTER_WORDS);
    let singles = table.sizes_alone().filter(|&size| size == 1).count();
    let has_many_singles = 4 * singles >= table.sizes_alone().count();
    table.uses.len() >= FEWEST_AT_A_STOOL
        && (seats == 1 || (seats == 2 && is_at_a_counter && has_many_singles))
}

/// The guests that a shared table has on a full day.
fn most_at_once(table: &UsedTable<'_>) -> u16 {
    let mut present = Vec::new();
    let mut counts = Vec::new();
    for party in &table.uses {
        present.push(party);
        present.retain(|other| other.span.end > party.span.start);
        counts.push(
            present
                .iter()
                .map(|other| u32::from(other.visit.size))
                .sum::<u32>(),
        );
    }
    let most = at_share(&mut counts, 0.99).unwrap_or(1);
    most.min(LARGEST_PARTY.into()) as u16
}

/// The smallest party that `row` takes, if the host keeps smaller ones from it even when their own tables run out.
pub(crate) fn smallest_party(row: &[&UsedTable<'_>], smaller: &[&UsedTable<'_>]) -> Option<u16> {
    const RUNNING_OUT: f64 = 0.85;
    const FEWEST_OCCASIONS: usize = 40;
    /// Of the occasions, the share on which the host may make an exception.
    const EXCEPTIONS: f64 = 0.05;

    let smaller_taken = Taken::of(smaller.iter().copied());
    let row_taken = Taken::of(row.iter().copied());
    let mut passed_by = Vec::new();
    for party in smaller.iter().flat_map(|table| &table.uses) {
        let sat = party.span.start;
        if party.is_alone
            && smaller_taken.share_at(sat) >= RUNNING_OUT
            && row_taken.share_at(sat) < 1.0
        {
            passed_by.push(party.visit.size);
        }
    }
    let mut taken: Vec<u16> = row.iter().flat_map(|table| table.sizes_alone()).collect();
    let usual = median(&mut taken)?;
    let below = |sizes: &[u16], least: u16| sizes.iter().filter(|&&size| size < least).count();
    let is_kept_from_smaller = |&least: &u16| {
        let occasions = passed_by.iter().filter(|&&size| size + 1 == least).count();
        occasions >= FEWEST_OCCASIONS
            && (below(&taken, least) as f64) < EXCEPTIONS * below(&passed_by, least) as f64
    };
    (2..=usual).rev().find(is_kept_from_smaller)
}
