//! Joins the rows of one order or booking into one party.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Verdicts;
use super::bills::Amounts;
use super::likeness::{OrderKey, Witnesses};
use crate::error::Result;
use crate::history::{Field, LONGEST_STAY, Reason, Status};
use crate::read::container::CellKind;
use crate::read::export::doubts::{Doubt, Doubts, keep_rows_apart};
use crate::read::export::rows::Entry;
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
    doubts: &mut Doubts,
) -> Result<()> {
    let orders = orders(entries, verdicts);
    check_ids(entries, &orders, doubts)?;
    let amounts = Amounts::of(
        orders.iter().map(|order| rows_that_count(entries, order)),
        witnesses,
    );
    for order in orders {
        let rows = rows_that_count(entries, &order);
        if rows.len() < order.len() && !rows[0].columns.is_till {
            doubts.note(Doubt::StatusesDiffer, rows[0].place);
        }
        let party = Entry {
            spend: amounts.bill(&rows, witnesses, doubts),
            ..join(&rows)
        };
        let first = order.iter().copied().min().unwrap_or_default();
        let place = entries[first].place;
        for position in order.into_iter().filter(|position| *position != first) {
            verdicts[position] = Some(Reason::SameParty(place));
        }
        entries[first] = Entry { place, ..party };
    }
    Ok(())
}

/// The positions of the rows of each party that has several, from the earliest.
fn orders(entries: &[Entry<'_>], verdicts: &Verdicts) -> Vec<Vec<usize>> {
    let mut first_rows: FxHashMap<OrderKey<'_>, usize> = FxHashMap::default();
    let mut by_first_row: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    let mut first_row_above = None;
    for (position, entry) in entries
        .iter()
        .enumerate()
        .filter(|(position, _)| verdicts[*position].is_none())
    {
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

/// The first opening, the last payment, the largest guest count and all the tables.
fn join<'a>(rows: &[&Entry<'a>]) -> Entry<'a> {
    let mut party = rows[0].clone();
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
        .map(|left_at| left_at - party.sat_at());
    party.size = rows.iter().filter_map(|row| row.size).max();
    party.source = rows.iter().find_map(|row| row.source);
    let own_tables = party.text(Field::Tables);
    party.more_tables = rows
        .iter()
        .map(|row| row.text(Field::Tables))
        .filter(|cell| *cell != own_tables)
        .collect();
    party
}

/// An id that joins rows which are far apart may be a guest's or a table's, and no order's.
fn check_ids(entries: &[Entry<'_>], orders: &[Vec<usize>], doubts: &mut Doubts) -> Result<()> {
    let mut strays = Vec::new();
    for order in orders {
        let first = &entries[order[0]];
        let mut paid = first.left_at();
        for row in order[1..].iter().map(|&position| &entries[position]) {
            if is_far(first, paid, row) {
                strays.push(row);
                break;
            }
            paid = paid.max(row.left_at());
        }
    }
    let is_common = strays.len() >= FEWEST_ODD && 2 * strays.len() > orders.len();
    if is_common
        && let Some(stray) = strays.first()
        && !stray.columns.is_named(Field::Id)
        && let Some(ids) = stray.columns.get(Field::Id)
    {
        let problem = format!(
            "rows with one value of {} seem to be different parties, as this one is",
            ids.quoted()
        );
        let fault = stray.columns.sheet.fault(problem).on_line(stray.place.line);
        return Err(fault
            .remedy(keep_rows_apart())
            .remedy(ids.remedy("or join them all the same", Field::Id))
            .into());
    }
    for stray in strays {
        doubts.note(Doubt::IdOfTwoParties, stray.place);
    }
    Ok(())
}

fn is_far(first: &Entry<'_>, paid: Option<Millis>, later: &Entry<'_>) -> bool {
    let began = later.start.instant();
    let tables = [first, later].map(|row| row.text(Field::Tables));
    let is_elsewhere = tables[0] != tables[1] && !tables.contains(&"");
    let is_another_booking =
        !first.columns.is_till && !first.columns.has(Field::Check) && later.status == first.status;
    let is_late = match paid {
        Some(paid) => began > paid + AFTER_PAYING,
        None => began > first.start.instant() + AFTER_BEGINNING,
    };
    is_late || (began != first.start.instant() && (is_elsewhere || is_another_booking))
}
