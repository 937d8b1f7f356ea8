//! Which of today's tables go for a mix, and which come, with what rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::stock::{Stock, StockRow, share_at};
use crate::floor::{Join, Mix, TableIndex};
use crate::scenario::{NewTables, fresh_ids};

pub(super) struct Recut {
    /// By table.
    pub(super) goes: Vec<bool>,
    /// Smallest first.
    pub(super) newcomers: Vec<NewTables>,
}

/// Where some new tables stand. Places are ordered by size first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SizeInSection {
    size: u16,
    section: u16,
}

/// A number of new tables that follow one of today's rows.
struct Batch<'a> {
    model: Option<&'a StockRow<'a>>,
    count: usize,
}

impl Recut {
    /// `mix` leaves out the kept tables.
    pub(super) fn new(stock: &Stock<'_>, mix: &Mix, most_joined: Option<u16>) -> Self {
        let tables = &stock.floor.tables;
        let mut goes = vec![false; tables.len()];
        let mut added = mix.clone();
        for (size, leavers) in &stock.leavers {
            let wanted = mix.get(size).copied().unwrap_or(0);
            for &table in &leavers[..leavers.len().saturating_sub(wanted)] {
                goes[usize::from(table)] = true;
            }
            added.insert(*size, wanted.saturating_sub(leavers.len()));
        }

        // The id of a table that goes is not used again, lest an old booking name a table of another size.
        let mut used: Vec<String> = tables.iter().map(|table| table.id.clone()).collect();
        used.extend(stock.floor.shared.iter().map(|shared| shared.id.clone()));
        let mut newcomers = Vec::new();
        for (place, count) in share_out(stock, mix, &added, &goes) {
            for Batch { model, count } in batches(stock, place, count) {
                let before = id_before(stock, place, model);
                let ids: Vec<String> = fresh_ids(&before, &used).take(count).collect();
                used.extend_from_slice(&ids);
                newcomers.push(with_rules(stock, ids, place, model, most_joined));
            }
        }
        Self { goes, newcomers }
    }

    pub(super) fn goes(&self, table: TableIndex) -> bool {
        self.goes[usize::from(table)]
    }

    pub(super) fn changes_nothing(&self) -> bool {
        self.newcomers.is_empty() && !self.goes.contains(&true)
    }
}

/// Largest first, each new table goes to the section furthest below its share of the seats.
fn share_out(
    stock: &Stock<'_>,
    mix: &Mix,
    added: &Mix,
    goes: &[bool],
) -> BTreeMap<SizeInSection, usize> {
    let seats_of = |(&size, &count): (&u16, &usize)| i64::from(size) * count as i64;
    let new_seats: i64 = mix.iter().map(seats_of).sum();
    let old_seats: i64 = stock.sections.values().map(|section| section.seats).sum();
    // The seats that each section is owed, times `old_seats` to keep them whole.
    let mut owed = BTreeMap::new();
    for (&name, section) in &stock.sections {
        owed.insert(name, section.seats * new_seats);
    }
    for &index in stock.leavers.values().flatten() {
        if !goes[usize::from(index)] {
            let table = stock.floor.table(index);
            *owed.entry(table.section).or_default() -= i64::from(table.seats) * old_seats;
        }
    }
    let mut places = BTreeMap::new();
    for (&size, &count) in added.iter().rev() {
        for _ in 0..count {
            let neediest = owed.iter_mut().min_by_key(|(_, seats)| Reverse(**seats));
            if let Some((&section, seats)) = neediest {
                *seats -= i64::from(size) * old_seats;
                *places.entry(SizeInSection { size, section }).or_default() += 1;
            }
        }
    }
    places
}

/// The rows of that size in that section grow in step. A kept row is a model only where there is no other.
fn batches<'a>(stock: &'a Stock<'a>, place: SizeInSection, count: usize) -> Vec<Batch<'a>> {
    let mut models: Vec<&StockRow<'_>> = stock
        .rows_of_size(place.size)
        .filter(|row| row.last.section == place.section)
        .collect();
    if models.is_empty() {
        let elsewhere = stock.rows_of_size(place.size);
        let model = elsewhere.min_by_key(|row| Reverse(row.count));
        return vec![Batch { model, count }];
    }
    if models.iter().any(|row| !row.is_all_kept) {
        models.retain(|row| !row.is_all_kept);
    }
    let mut counts = vec![0; models.len()];
    for _ in 0..count {
        let growing = counts.iter_mut().zip(&models);
        if let Some((count, _)) = growing.min_by_key(|(count, row)| share_at(**count, row.count)) {
            *count += 1;
        }
    }
    let mut batches = Vec::new();
    for (model, count) in models.into_iter().zip(counts) {
        if count > 0 {
            let model = Some(model);
            batches.push(Batch { model, count });
        }
    }
    batches
}

/// New ids go on from their row's. With no such row they follow the numbers of smaller tables, so that
/// `lowest-number` fills small tables first.
fn id_before(stock: &Stock<'_>, place: SizeInSection, model: Option<&StockRow<'_>>) -> String {
    if let Some(row) = model
        && row.last.section == place.section
    {
        return row.last.id.clone();
    }
    let tables = stock.floor.tables.iter();
    let smaller = tables.filter(|table| table.seats <= place.size);
    let numbers = smaller.filter_map(|table| table.id.parse::<u32>().ok());
    numbers.max().unwrap_or(0).to_string()
}

/// A model in another section gives only what goes with a size: its least and largest party, and its joins.
fn with_rules(
    stock: &Stock<'_>,
    ids: Vec<String>,
    place: SizeInSection,
    model: Option<&StockRow<'_>>,
    most_joined: Option<u16>,
) -> NewTables {
    let section = &stock.sections[&place.section];
    let neighbour = model.filter(|row| row.last.section == place.section);
    // The block of a table that stands alone is that table's, as for a staff meal.
    let blocked_row = neighbour.filter(|row| row.count > 1 && !row.last.blocked.is_empty());
    let has_walk_in_row = neighbour.is_some_and(|row| row.is_all_for_walk_ins);
    let kind = neighbour.map_or(section.kind, |row| row.last.kind);

    let is_booth = stock.floor.is_booth(kind);
    let as_today = model.and_then(|row| row.join);
    let join = match most_joined {
        Some(max) if !is_booth => Some(Join {
            max,
            seats_lost: as_today
                .map_or_else(|| usual_loss(stock, place.size), |join| join.seats_lost),
        }),
        _ if is_booth && neighbour.is_none() => None,
        _ => as_today,
    };
    let blocked = blocked_row.map(|row| row.position).or(section.blocked);
    let differs_in_nothing = |row: &&StockRow<'_>| {
        let joins_alike = join.map(|join| join.max) == row.join.map(|join| join.max);
        let lacks_its_block = blocked.is_none() && !row.last.blocked.is_empty();
        joins_alike && !lacks_its_block && !row.ends_in_kept_table
    };
    NewTables {
        ids,
        size: place.size,
        section: place.section,
        kind,
        join,
        walk_ins_only: has_walk_in_row || section.walk_ins_only,
        like: model.map(|row| row.position),
        blocked,
        lengthens: neighbour.filter(differs_in_nothing).map(|row| row.position),
    }
}

/// What today's tables of `size` lose at a joint, or else the next smaller that join. A larger table's loss says
/// nothing of a smaller one's.
pub(super) fn usual_loss(stock: &Stock<'_>, size: u16) -> u16 {
    let rows = stock.rows.iter();
    let joining = rows.filter(|row| row.join.is_some() && row.last.seats <= size);
    let nearest = joining.max_by_key(|row| row.last.seats);
    nearest
        .and_then(|row| row.join)
        .map_or(0, |join| join.seats_lost)
}
