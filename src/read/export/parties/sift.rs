//! The parties that never had a table of their own, and the figures that cannot be right.

use rustc_hash::FxHashMap;

use super::Verdicts;
use crate::error::expected;
use crate::history::{Field, LONGEST_STAY, Reason, SHORTEST_STAY, Status};
use crate::read::export::columns::Concept;
use crate::read::export::doubts::{A_SIZE, Doubt, Doubts};
use crate::read::export::rows::Entry;
use crate::stats::median;

/// A table with fewer parties than this is judged by the whole room.
const FEWEST_PARTIES: usize = 5;
/// No smaller count is taken for a slip of the finger.
const SMALLEST_SLIP: u16 = 10;
/// A bill contradicts a count if it is less than this share of the usual one for so many guests.
const LEAST_SHARE_OF_BILL: f64 = 0.3;
/// With no bill to go by, a count is worth a warning from this many times the table's usual one.
const UNLIKELY_TIMES: u16 = 10;

pub(super) fn sift(parties: &mut [Entry<'_>], verdicts: &mut Verdicts, doubts: &mut Doubts) {
    for (party, verdict) in parties
        .iter_mut()
        .zip(verdicts.iter_mut())
        .filter(|(_, verdict)| verdict.is_none())
    {
        *verdict = irrelevance(party);
        // A length that was planned can be anything.
        let is_clocked = party.seated_after.is_some() || party.text(Field::Stay).is_empty();
        if verdict.is_none() && is_clocked && party.stay > Some(LONGEST_STAY) {
            party.stay = None;
            doubts.note(Doubt::NeverClosed, party.place);
        }
    }
    set_aside_mistyped_counts(parties, verdicts, doubts);
    doubt_shared_tables(parties, verdicts, doubts);
}

fn irrelevance(party: &Entry<'_>) -> Option<Reason> {
    let is_till = party.columns.is_till;
    let names_tables = party
        .columns
        .get(Field::Tables)
        .is_some_and(|tables| !tables.sample.is_empty());
    if is_till && names_tables && party.table_cells().next().is_none() {
        return Some(Reason::NoTable);
    }
    match party.size {
        None if !is_till => Some(Reason::Unreadable(expected(A_SIZE, ""))),
        None | Some(0) => Some(Reason::NoGuests),
        Some(_) => party
            .stay
            .filter(|stay| is_till && party.status == Status::Live && *stay < SHORTEST_STAY)
            .map(Reason::SecondOrder),
    }
}

/// Tables of one name in two rooms are different tables.
fn table_of<'a>(party: &Entry<'a>) -> [&'a str; 3] {
    [Field::Site, Field::Section, Field::Tables].map(|field| party.text(field))
}

/// A bill of nothing, or a refund, says nothing of a party's size.
fn bill_of(party: &Entry<'_>) -> Option<f64> {
    party.spend.filter(|spend| *spend > 0.0)
}

/// A party of twelve at a table of two sat on several and was rung up on one, and its bill shows that. One of 109
/// with the bill of four is a slip.
fn set_aside_mistyped_counts(parties: &[Entry<'_>], verdicts: &mut Verdicts, doubts: &mut Doubts) {
    let mut sizes_by_table: FxHashMap<[&str; 3], Vec<u16>> = FxHashMap::default();
    let mut bills_a_guest = Vec::new();
    let mut large = Vec::new();
    for (position, party) in parties.iter().enumerate() {
        let Some(size) = party
            .size
            .filter(|_| verdicts[position].is_none() && party.status == Status::Live)
        else {
            continue;
        };
        sizes_by_table
            .entry(table_of(party))
            .or_default()
            .push(size);
        if size >= SMALLEST_SLIP {
            large.push((position, size));
        } else if let Some(bill) = bill_of(party) {
            bills_a_guest.push(bill / f64::from(size));
        }
    }
    let mut all_sizes: Vec<u16> = sizes_by_table.values().flatten().copied().collect();
    let usual_in_room = median(&mut all_sizes);
    let usual_bill = median(&mut bills_a_guest);
    let mut usual_at_table = FxHashMap::default();
    for (table, mut sizes) in sizes_by_table {
        let usual = if sizes.len() >= FEWEST_PARTIES {
            median(&mut sizes)
        } else {
            usual_in_room
        };
        usual_at_table.insert(table, usual);
    }

    for (position, size) in large {
        let party = &parties[position];
        let Some(usual) = usual_at_table[&table_of(party)] else {
            continue;
        };
        let could_fit = size <= 2 * usual + 4;
        if could_fit {
            continue;
        }
        match bill_of(party).zip(usual_bill) {
            Some((bill, usual_bill))
                if bill < LEAST_SHARE_OF_BILL * usual_bill * f64::from(size) =>
            {
                verdicts[position] = Some(Reason::MistypedCount(size));
                doubts.note(Doubt::MistypedCount, party.place);
            }
            None if size > UNLIKELY_TIMES * usual => doubts.note(Doubt::UnlikelyCount, party.place),
            _ => {}
        }
    }
}

/// Where no id of an order ties them together, the split checks of one party look like several parties at one table.
/// Some real parties overlap too, since a table is often taken again before its last bill is paid.
fn doubt_shared_tables(parties: &[Entry<'_>], verdicts: &Verdicts, doubts: &mut Doubts) {
    let mut by_table: FxHashMap<[&str; 3], Vec<&Entry<'_>>> = FxHashMap::default();
    for (party, verdict) in parties.iter().zip(verdicts) {
        let columns = party.columns;
        let has_order_ids =
            || columns.is_named(Field::Id) || columns.speaks_of(Field::Id, &[Concept::Order]);
        if verdict.is_none()
            && columns.is_till
            && !party.text(Field::Tables).is_empty()
            && !has_order_ids()
        {
            by_table.entry(table_of(party)).or_default().push(party);
        }
    }
    for mut orders in by_table.into_values() {
        orders.sort_by_key(|order| order.sat_at());
        for pair in orders.windows(2) {
            let first = pair[0];
            let next = pair[1];
            let ends_soon_after = |left_at| {
                next.left_at()
                    .is_some_and(|next_left| next_left < left_at + SHORTEST_STAY)
            };
            if next.sat_at() == first.sat_at() || first.left_at().is_some_and(ends_soon_after) {
                doubts.note(Doubt::SharedTable, next.place);
            }
        }
    }
}
