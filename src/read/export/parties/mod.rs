//! The fourth step: rows are not parties. Those that overlapping files repeat count once, those of one order become
//! one party, and what is left is sifted.

mod bills;
mod crowding;
mod likeness;
mod lone_orders;
mod moves;
mod orders;
mod overlap;
mod sift;
mod split_bills;

use std::collections::BTreeMap;

use super::columns::Columns;
use super::hints::Hints;
use super::oddities::Oddities;
use super::rows::Entry;
use crate::error::Result;
use crate::read::model::{Account, Field, Reason, Status};
use likeness::Witnesses;

/// For each entry, why it is no party, once that is known.
type Verdicts = Vec<Option<Reason>>;

/// The entries that may still be parties, each after its position.
fn standing<'e, 'a>(
    entries: &'e [Entry<'a>],
    verdicts: &'e Verdicts,
) -> impl Iterator<Item = (usize, &'e Entry<'a>)> + Clone {
    let all = entries.iter().enumerate();
    all.filter(|(position, _)| verdicts[*position].is_none())
}

/// The positions of a till's parties at each of its tables, in the order in which they sat down.
fn by_table(entries: &[Entry<'_>], verdicts: &Verdicts) -> Vec<Vec<usize>> {
    let mut tables: BTreeMap<[&str; 3], Vec<usize>> = BTreeMap::new();
    for (position, party) in standing(entries, verdicts) {
        let is_at_a_table = party.status == Status::Live && !party.text(Field::Tables).is_empty();
        if party.columns.is_till && is_at_a_table {
            tables.entry(party.seat()).or_default().push(position);
        }
    }
    let mut tables = Vec::from_iter(tables.into_values());
    for parties in &mut tables {
        parties.sort_by_key(|&position| entries[position].sat_at());
    }
    tables
}

/// Leaves one entry for each party, and sets the others aside. If the hints ask for them, it returns the orders that
/// count among the sales and are no party, each with its reason.
pub(super) fn make_parties<'a>(
    entries: &mut Vec<Entry<'a>>,
    sheets: &[Columns<'_>],
    hints: &Hints,
    account: &mut Account,
    oddities: &mut Oddities,
) -> Result<Vec<(Entry<'a>, Reason)>> {
    let mut verdicts: Verdicts = vec![None; entries.len()];
    let witnesses = Witnesses::of(sheets);
    if sheets.len() > 1 {
        overlap::drop_repeats(entries, &witnesses, &mut verdicts, oddities)?;
    }
    // Only now, since an order that one file has as live may be void in a newer one.
    for (entry, verdict) in entries.iter().zip(&mut verdicts) {
        if entry.is_void {
            verdict.get_or_insert(Reason::Void);
        } else if sift::is_refund(entry) && !entry.columns.has_items {
            // Its times are not its order's. Among item lines it is a discount.
            verdict.get_or_insert(Reason::Refund);
        }
    }
    orders::join_orders(entries, &witnesses, &mut verdicts, oddities)?;
    for (entry, verdict) in entries.iter_mut().zip(&mut verdicts) {
        *verdict = verdict.take().or(entry.aside.take());
    }
    sift::sift(entries, &mut verdicts, oddities);
    lone_orders::restore_functions(entries, &mut verdicts);
    sift::refuse_unseated(entries, &verdicts)?;
    crowding::refuse_loose_checks(entries, &verdicts)?;
    split_bills::join_split_bills(entries, &mut verdicts)?;
    crowding::refuse_batch_closing(entries, &verdicts)?;
    sift::set_aside_mistyped_counts(entries, &mut verdicts, oddities);
    if hints.is_of_a_room {
        lone_orders::restore(entries, &mut verdicts);
    }

    let mut other_orders = Vec::new();
    let mut verdicts = verdicts.into_iter();
    entries.retain(|entry| match verdicts.next().flatten() {
        Some(reason) => {
            let is_void_or_counted = matches!(
                reason,
                Reason::Void | Reason::InAnotherFile(_) | Reason::SameParty(_)
            );
            if hints.keeps_all_orders && !is_void_or_counted {
                other_orders.push((entry.clone(), reason.clone()));
            }
            account.put_aside(entry.place, reason);
            false
        }
        None => true,
    });
    Ok(other_orders)
}
