//! The parties that never had a table of their own, and the figures that cannot be right.

use rustc_hash::FxHashMap;

use super::{Verdicts, standing};
use crate::error::{Remedy, Result, Setting, expected};
use crate::read::export::hints::UNSEATED;
use crate::read::export::oddities::{A_SIZE, Oddities, Oddity};
use crate::read::export::order_types::is_eaten_in;
use crate::read::export::rows::Entry;
use crate::read::model::{Field, LONGEST_STAY, Reason, SHORTEST_STAY, Status};
use crate::stats::median;
use crate::time::Millis;

/// A table with fewer parties than this is judged by the whole room.
const FEWEST_PARTIES: usize = 5;
/// No smaller count is taken for a slip of the finger.
const SMALLEST_SLIP: u16 = 10;
/// A bill contradicts a count if it is less than this share of the usual one for so many guests.
const LEAST_SHARE_OF_BILL: f64 = 0.3;
/// With no bill to go by, a count is worth a warning from this many times the table's usual one.
const UNLIKELY_TIMES: u16 = 10;

pub(super) fn sift(parties: &mut [Entry<'_>], verdicts: &mut Verdicts, oddities: &mut Oddities) {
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
            oddities.note(Oddity::NeverClosed, party.place);
        }
    }
}

pub(super) fn is_refund(order: &Entry<'_>) -> bool {
    order.columns.is_till && order.spend.is_some_and(|spend| spend < 0.0)
}

fn irrelevance(party: &Entry<'_>) -> Option<Reason> {
    let is_till = party.columns.is_till;
    if is_refund(party) {
        return Some(Reason::Refund);
    }
    let is_short = |stay: &Millis| is_till && party.status == Status::Live && *stay < SHORTEST_STAY;
    let short_stay = party.stay.filter(is_short);
    if is_till && party.table_cells().next().is_none() {
        if party.columns.has_values(Field::Tables) {
            return Some(Reason::NoTable);
        }
        // Its type may be a courier's name that is not known.
        let order_type = party.text(Field::OrderType);
        if short_stay.is_some() && !order_type.is_empty() && !is_eaten_in(order_type) {
            return Some(Reason::EatenElsewhere);
        }
    }
    match party.size {
        None if !is_till => Some(Reason::Unreadable(expected(A_SIZE, ""))),
        None | Some(0) => Some(Reason::NoGuests),
        Some(_) => short_stay.map(Reason::BriefOrder),
    }
}

/// A party that was never seated may not have come, or the host may not have marked it. Only one that has a booking or
/// a table in the last service that seated anyone, or in a later one, is simply still to come.
pub(super) fn refuse_unseated(parties: &[Entry<'_>], verdicts: &Verdicts) -> Result<()> {
    let seated = parties.iter().filter(|party| party.seated_after.is_some());
    let last_day = seated.filter_map(|party| party.start.service_day()).max();
    for (_, party) in standing(parties, verdicts).filter(|(_, party)| party.is_unseated) {
        let is_expected = party.source.is_some() || party.table_cells().next().is_some();
        if is_expected && party.start.service_day() >= last_day {
            continue;
        }
        let mut remedy = Remedy::new("say what became of such parties", Setting::Status);
        for status in [Status::Live, Status::NoShow, Status::GaveUp] {
            remedy = remedy.value(format!("{UNSEATED}={}", status.name()));
        }
        let fault = party.fault("the party has no time of seating and no status");
        return Err(fault.remedy(remedy).into());
    }
    Ok(())
}

/// A bill of nothing says nothing of a party's size.
pub(super) fn bill_of(party: &Entry<'_>) -> Option<f64> {
    party.spend.filter(|spend| *spend > 0.0)
}

/// A party of twelve at a table of two sat on several and was rung up on one, and its bill shows that. One of 109
/// with the bill of four is a slip.
pub(super) fn set_aside_mistyped_counts(
    parties: &[Entry<'_>],
    verdicts: &mut Verdicts,
    oddities: &mut Oddities,
) {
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
        sizes_by_table.entry(party.seat()).or_default().push(size);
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
        let Some(usual) = usual_at_table[&party.seat()] else {
            continue;
        };
        let could_fit = size <= 2 * usual + 4;
        if could_fit {
            continue;
        }
        let bills = bill_of(party).zip(usual_bill);
        let is_unlikely = bills.is_none() && size > UNLIKELY_TIMES * usual;
        let is_contradicted = bills.is_some_and(|(bill, usual_bill)| {
            bill < LEAST_SHARE_OF_BILL * usual_bill * f64::from(size)
        });
        // Nothing was ordered, so the order was opened by mistake.
        let is_unused = party.columns.is_till && party.spend == Some(0.0);
        if is_contradicted || (is_unlikely && is_unused) {
            verdicts[position] = Some(Reason::MistypedCount(size));
            oddities.note(Oddity::MistypedCount, party.place);
        } else if is_unlikely {
            oddities.note(Oddity::UnlikelyCount, party.place);
        }
    }
}
