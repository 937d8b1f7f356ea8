//! Joins the rows of one order or booking into one party.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::bills::Amounts;
use super::likeness::{OrderKey, Witnesses};
use super::moves::{self, Sitting};
use super::{Verdicts, standing};
use crate::error::{Error, Result};
use crate::read::container::CellKind;
use crate::read::export::columns::Concept;
use crate::read::export::oddities::{Oddities, Oddity, keep_rows_apart};
use crate::read::export::rows::Entry;
use crate::read::model::{Field, LONGEST_STAY, Reason, Status};
use crate::time::Millis;

/// A check that is opened this long after its party's last was paid, or began, is hardly the same party's.
const AFTER_PAYING: Millis = Millis::minutes(30);
const AFTER_BEGINNING: Millis = Millis::minutes(4 * 60);
/// With fewer odd orders than this, an id is doubted and not refused.
const FEWEST_ODD: usize = 3;

pub(super) fn join_orders(
    entries: &mut [Entry<'_>],
    witnesses: &Witnesses,
    verdicts: &mut Verdicts,
    oddities: &mut Oddities,
) -> Result<()> {
    let orders = orders(entries, verdicts);
    check_ids(entries, &orders, oddities)?;
    let amounts = Amounts::of(
        orders.iter().map(|order| rows_that_count(entries, order)),
        witnesses,
    );
    let mut moved = Vec::new();
    for order in orders {
        let mut rows = rows_that_count(entries, &order);
        if rows.len() < order.len() && !rows[0].columns.is_till {
            require_final_status(&rows)?;
            oddities.note(Oddity::StatusesDiffer, rows[0].place);
        }
        let spend = amounts.bill(&rows, witnesses, oddities)?;
        // A row that was read only for its amount adds nothing else.
        if rows.iter().any(|row| row.aside.is_none()) {
            rows.retain(|row| row.aside.is_none());
        }
        let sitting = moves::longest_sitting(&rows);
        let party = Entry {
            spend,
            ..join(&rows, sitting)
        };
        let first = order.iter().copied().min().unwrap_or_default();
        moved.extend(sitting.map(|sitting| (first, sitting)));
        let place = entries[first].place;
        for position in order.into_iter().filter(|position| *position != first) {
            verdicts[position] = Some(Reason::SameParty(place));
        }
        entries[first] = Entry { place, ..party };
    }
    moves::make_way(entries, verdicts, &moved);
    Ok(())
}

/// The positions of the rows of each party that has several, from the earliest.
fn orders(entries: &[Entry<'_>], verdicts: &Verdicts) -> Vec<Vec<usize>> {
    let mut first_rows: FxHashMap<OrderKey<'_>, usize> = FxHashMap::default();
    let mut by_first_row: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    let mut first_row_above = None;
    for (position, entry) in standing(entries, verdicts) {
        let first_row = match OrderKey::of(entry) {
            Some(key) => *first_rows.entry(key).or_insert(position),
            None if only_adds_a_table(entry) => first_row_above.unwrap_or(position),
            None => position,
        };
        if first_row != position {
            by_first_row
                .entry(first_row)
                .or_insert_with(|| vec![first_row])
                .push(position);
        }
        first_row_above = Some(first_row);
    }
    let mut orders = Vec::new();
    for mut rows in by_first_row.into_values() {
        let instant = |position: &usize| entries[*position].start.instant();
        rows.sort_by_key(instant);
        // Numbers that start again at midnight come twice in one service day.
        let visits =
            rows.chunk_by(|earlier, later| instant(later) - instant(earlier) <= LONGEST_STAY);
        orders.extend(
            visits
                .filter(|visit| visit.len() > 1)
                .map(<[usize]>::to_vec),
        );
    }
    orders
}

/// As where a workbook merges a party's cells over one row for each of its tables.
fn only_adds_a_table(entry: &Entry<'_>) -> bool {
    let tables = entry.columns.positions(Field::Tables);
    entry.row.filled().all(|(position, _)| {
        tables.contains(&position) || entry.row.kind(position) == Some(CellKind::Merged)
    })
}

/// A cancelled check of a live order adds nothing to it. Of a booking's rows, the last has its latest status.
fn rows_that_count<'e, 'a>(entries: &'e [Entry<'a>], order: &[usize]) -> Vec<&'e Entry<'a>> {
    let mut rows: Vec<&Entry<'a>> = order.iter().map(|&position| &entries[position]).collect();
    let is_live_order =
        rows[0].columns.is_till && rows.iter().any(|row| row.status == Status::Live);
    let last = rows
        .iter()
        .max_by_key(|row| row.place)
        .map(|row| row.status);
    let status = if is_live_order {
        Some(Status::Live)
    } else {
        last
    };
    rows.retain(|row| Some(row.status) == status);
    rows
}

/// A booking is seldom restored. So where its last row is live and another is not, the newest row may be the first.
fn require_final_status(rows: &[&Entry<'_>]) -> Result<()> {
    let last = rows[rows.len() - 1];
    let has_sat = last.seated_after.is_some() || last.spend > Some(0.0);
    if last.status != Status::Live || has_sat || last.columns.is_named(Field::Id) {
        return Ok(());
    }
    let problem = "an earlier row calls this booking off, and either could be the newer";
    Err(ask_about_ids(last, problem, "or go by its last row"))
}

/// The first opening, the last payment and the largest guest count. It has all the tables, unless it moved.
fn join<'a>(rows: &[&Entry<'a>], longest_sitting: Option<Sitting>) -> Entry<'a> {
    let mut party = rows[0].clone();
    // A table is in use until its last check is paid.
    let deciding = match party.columns.is_till {
        true => rows.iter().min_by_key(|row| row.stage),
        false => rows.iter().max_by_key(|row| row.place),
    };
    party.stage = deciding.and_then(|row| row.stage);
    let sat_at = rows
        .iter()
        .map(|row| row.sat_at())
        .min()
        .unwrap_or_default();
    party.seated_after = party.seated_after.map(|_| sat_at - party.start.instant());
    party.stay = rows
        .iter()
        .filter_map(|row| row.left_at())
        .max()
        .map(|left_at| left_at - party.sat_at())
        .filter(|_| !rows.iter().any(|row| row.is_unpaid()));
    party.size = rows.iter().filter_map(|row| row.size).max();
    party.is_unseated = rows.iter().all(|row| row.is_unseated);
    party.booked_on = rows.iter().filter_map(|row| row.booked_on).min();
    party.quoted = rows.iter().find_map(|row| row.quoted);
    party.source = rows.iter().find_map(|row| row.source);
    if let Some(sitting) = longest_sitting {
        party.row = rows[sitting.row].row;
        party.columns = rows[sitting.row].columns;
        return party;
    }
    let own_tables = party.text(Field::Tables);
    party.more_tables = rows
        .iter()
        .map(|row| row.text(Field::Tables))
        .filter(|cell| *cell != own_tables)
        .collect();
    party
}

/// An id that joins rows which are far apart may be a guest's or a table's, and no order's. Only a till's order is known
/// to have a few such rows, as when it is opened again for a tip.
fn check_ids(entries: &[Entry<'_>], orders: &[Vec<usize>], oddities: &mut Oddities) -> Result<()> {
    let mut strays = Vec::new();
    for order in orders
        .iter()
        .filter(|order| order.iter().all(|&row| entries[row].aside.is_none()))
    {
        let rows: Vec<&Entry<'_>> = order.iter().map(|&position| &entries[position]).collect();
        let has_moved = rows[0].columns.is_till && moves::longest_sitting(&rows).is_some();
        let mut paid = rows[0].left_at();
        for &row in &rows[1..] {
            if is_late(rows[0], paid, row) || (!has_moved && is_unlike(rows[0], row)) {
                strays.push(row);
                break;
            }
            paid = paid.max(row.left_at());
        }
    }
    let are_few = strays.len() < FEWEST_ODD || 2 * strays.len() <= orders.len();
    for stray in strays {
        let columns = stray.columns;
        let is_of_a_bill = [Concept::Order, Concept::Check, Concept::Bill];
        let is_trusted = columns.is_named(Field::Id)
            || (are_few && columns.is_till && columns.speaks_of(Field::Id, &is_of_a_bill));
        if let Some(ids) = columns.get(Field::Id).filter(|_| !is_trusted) {
            let problem = format!(
                "rows with one value of {} seem to be different parties, as this one is",
                ids.quoted()
            );
            return Err(ask_about_ids(stray, &problem, "or join them all the same"));
        }
        oddities.note(Oddity::IdOfTwoParties, stray.place);
    }
    Ok(())
}

/// To name the column of ids is to trust it, which `trusting` puts into words.
fn ask_about_ids(row: &Entry<'_>, problem: &str, trusting: &str) -> Error {
    let mut fault = row.fault(problem);
    let Some(ids) = row.columns.get(Field::Id) else {
        return fault.into();
    };
    if ids.sample.has_a_few_common_values() && !row.columns.has(Field::Site) {
        fault = fault.remedy(ids.remedy("if it names restaurants, say so", Field::Site));
    }
    let fault = fault.remedy(keep_rows_apart());
    fault.remedy(ids.remedy(trusting, Field::Id)).into()
}

fn is_late(first: &Entry<'_>, paid: Option<Millis>, later: &Entry<'_>) -> bool {
    let began = later.start.instant();
    match paid {
        Some(paid) => began > paid + AFTER_PAYING,
        None => began > first.start.instant() + AFTER_BEGINNING,
    }
}

/// Whether it begins at another time, and is at another table or is a booking of its own.
fn is_unlike(first: &Entry<'_>, later: &Entry<'_>) -> bool {
    let tables = [first, later].map(|row| row.text(Field::Tables));
    let is_elsewhere = tables[0] != tables[1] && !tables.contains(&"");
    let is_another_booking =
        !first.columns.is_till && !first.columns.has(Field::Check) && later.status == first.status;
    later.start.instant() != first.start.instant() && (is_elsewhere || is_another_booking)
}
