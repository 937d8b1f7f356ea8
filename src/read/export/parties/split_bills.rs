//! The checks of one party, where a till gives each a number of its own. Only their table ties them together.

use rustc_hash::FxHashMap;

use super::{Verdicts, by_table};
use crate::error::{Error, Remedy, Result, Setting};
use crate::read::export::oddities::keep_rows_apart;
use crate::read::export::rows::Entry;
use crate::read::model::{Field, Reason, SHORTEST_STAY};
use crate::time::{Millis, Span};

/// If more than one party in this many has checks with different guest counts, their sizes cannot be told.
const FEW_UNLIKE: usize = 20;

pub(super) fn join_split_bills(entries: &mut [Entry<'_>], verdicts: &mut Verdicts) -> Result<()> {
    let tables = by_table(entries, verdicts);
    let mut unlike = Vec::new();
    for orders in &tables {
        if is_shared(entries, orders) {
            continue;
        }
        join_twins(entries, verdicts, orders)?;
        unlike.extend(join_later_checks(entries, verdicts, orders));
    }
    let orders: usize = tables.iter().map(Vec::len).sum();
    match unlike.iter().min() {
        Some(&first) if unlike.len() * FEW_UNLIKE > orders => Err(ask_for_ids(
            &entries[first],
            "this row overlaps another at its table, and may be a party or one check of it",
        )),
        _ => Ok(()),
    }
}

/// Whether strangers sit at it, as at "Bar": its orders often come and go within another's time.
fn is_shared(entries: &[Entry<'_>], orders: &[usize]) -> bool {
    const FEWEST: usize = 3;
    const ONE_IN: usize = 5;
    let mut within = 0;
    let mut longest: Option<Span> = None;
    for own in orders.iter().filter_map(|&order| entries[order].sitting()) {
        match longest {
            Some(other) if own.end <= other.end => {
                within += usize::from(own.start > other.start && !ends_with(own, other));
            }
            _ => longest = Some(own),
        }
    }
    within >= FEWEST && within * ONE_IN >= orders.len()
}

fn ends_with(one: Span, other: Span) -> bool {
    (one.end - other.end).0.abs() < SHORTEST_STAY.0
}

/// Orders of one table that open in one minute with one guest count are one party.
fn join_twins(entries: &mut [Entry<'_>], verdicts: &mut Verdicts, orders: &[usize]) -> Result<()> {
    let mut firsts = FxHashMap::default();
    for &position in orders {
        let order = &entries[position];
        let columns = order.columns;
        let minute = order.sat_at().round_down(Millis::MINUTE);
        let first = *firsts.entry((minute, order.size)).or_insert(position);
        if first == position || columns.keeps_rows_apart() {
            continue;
        }
        if columns.has_items && !columns.has(Field::Id) {
            let problem = "the rows are dishes, and no column says which of them make one order";
            return Err(ask_for_ids(order, problem));
        }
        // One guest splits no bill, so each such check is a guest's own.
        if order.size == Some(1) && !columns.has_order_ids() {
            entries[first].size = entries[first].size.map(|size| size.saturating_add(1));
        }
        absorb(entries, verdicts, first, position);
    }
    Ok(())
}

/// A check that is opened while its table has a party, and paid when that party pays, is that party's. One that runs
/// on is the next party's, since a table is often taken again before its last bill is paid.
/// It returns the checks whose guest count was not their party's.
fn join_later_checks(
    entries: &mut [Entry<'_>],
    verdicts: &mut Verdicts,
    orders: &[usize],
) -> Vec<usize> {
    let mut unlike = Vec::new();
    let mut seated: Option<usize> = None;
    for &position in orders {
        let check = &entries[position];
        if verdicts[position].is_some() || check.columns.has_order_ids() {
            continue;
        }
        match seated.filter(|&party| is_part_of(check, &entries[party])) {
            Some(party) => {
                if check.size != entries[party].size {
                    unlike.push(position);
                }
                absorb(entries, verdicts, party, position);
            }
            None if seated.is_some_and(|party| is_within(check, &entries[party])) => {}
            None => seated = Some(position),
        }
    }
    unlike
}

fn is_within(check: &Entry<'_>, party: &Entry<'_>) -> bool {
    check.left_at().is_some() && check.left_at() < party.left_at()
}

fn is_part_of(check: &Entry<'_>, party: &Entry<'_>) -> bool {
    let is_paid_with_it = match check.sitting().zip(party.sitting()) {
        Some((own, other)) => own.start < other.end && ends_with(own, other),
        None => false,
    };
    // The time at which an order was closed may lie beyond the next party's whole meal.
    check.sat_at() == party.sat_at() || (is_paid_with_it && !party.columns.ends_at_closing())
}

fn absorb(entries: &mut [Entry<'_>], verdicts: &mut Verdicts, party: usize, position: usize) {
    let check = entries[position].clone();
    let party = &mut entries[party];
    let is_open = party.is_unpaid() || check.is_unpaid();
    let left_at = party.left_at().max(check.left_at()).filter(|_| !is_open);
    party.stay = left_at.map(|left_at| left_at - party.sat_at());
    party.size = party.size.max(check.size);
    party.orders = party.orders.saturating_add(check.orders);
    let amounts = [party.spend, check.spend].into_iter().flatten();
    party.spend = amounts.reduce(|sum, amount| sum + amount);
    verdicts[position] = Some(Reason::SameParty(party.place));
}

fn ask_for_ids(row: &Entry<'_>, problem: &str) -> Error {
    let name_ids = Remedy::new("name the column of the orders' ids", Setting::Column);
    let fault = row.fault(problem).remedy(name_ids.value("id=HEADER"));
    fault.remedy(keep_rows_apart()).into()
}
