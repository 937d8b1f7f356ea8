//! The bill of an order that has several rows: each distinct check once, or its lines added up.

use std::collections::BTreeMap;

use super::likeness::{Witnesses, bare_number};
use crate::error::{Remedy, Result, Setting};
use crate::read::export::columns::Concept;
use crate::read::export::oddities::{Oddities, Oddity};
use crate::read::export::rows::Entry;
use crate::read::model::Field;
use crate::time::Millis;

/// So many orders whose rows all have one amount are no even splits.
const FEWEST_REPEATS: usize = 10;

/// What the amounts on the rows of one check are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Amounts {
    /// The check's total, on each.
    Repeated,
    /// Each row's own part.
    Parts,
    /// Too few checks have several rows to tell a total from an even split.
    Unknown,
}

/// By its id, or else by its times. Item lines may each have a time of their own.
type CheckKey<'a> = (&'a str, Option<Millis>, Option<Millis>);

/// The rows that have an amount, by check. A row that is only repeated is left out.
fn checks<'e, 'a>(rows: &[&'e Entry<'a>], witnesses: &Witnesses) -> Vec<Vec<&'e Entry<'a>>> {
    let mut checks: BTreeMap<CheckKey<'a>, Vec<&Entry<'a>>> = BTreeMap::new();
    let mut digests = std::collections::BTreeSet::new();
    for &row in rows.iter().filter(|row| row.spend.is_some()) {
        let id = bare_number(row.text(Field::Check));
        let is_itemised = row.columns.has_items;
        let key = if is_itemised || !id.is_empty() {
            (id, None, None)
        } else {
            (id, Some(row.sat_at()), row.left_at())
        };
        // Two of one dish make two like lines.
        if digests.insert(witnesses.digest(row)) || is_itemised {
            checks.entry(key).or_default().push(row);
        }
    }
    checks.into_values().collect()
}

/// Each different amount of a check, with the rows that have it.
fn by_amount<'e, 'a>(check: &[&'e Entry<'a>]) -> Vec<Vec<&'e Entry<'a>>> {
    let mut amounts: BTreeMap<Option<u64>, Vec<&Entry<'a>>> = BTreeMap::new();
    for &row in check {
        amounts
            .entry(row.spend.map(f64::to_bits))
            .or_default()
            .push(row);
    }
    amounts.into_values().collect()
}

impl Amounts {
    /// As most of the checks with several rows have it. Payments are often even, so one that is not decides for them.
    pub(super) fn of<'e, 'a: 'e>(
        orders: impl Iterator<Item = Vec<&'e Entry<'a>>>,
        witnesses: &Witnesses,
    ) -> Self {
        let mut repeated = 0;
        let mut in_parts = 0;
        let mut has_uneven_payments = false;
        for order in orders {
            if order[0].columns.speaks_of(Field::Spend, &[Concept::Item]) {
                return Self::Parts;
            }
            for check in checks(&order, witnesses)
                .iter()
                .filter(|check| check.len() > 1)
            {
                if by_amount(check).iter().all(|rows| rows.len() > 1) {
                    repeated += 1;
                } else {
                    in_parts += 1;
                    has_uneven_payments |= are_payments(check);
                }
            }
        }
        if has_uneven_payments || (in_parts > 0 && in_parts >= repeated) {
            Self::Parts
        } else if repeated < FEWEST_REPEATS {
            Self::Unknown
        } else {
            Self::Repeated
        }
    }

    /// `None` if no row has an amount.
    pub(super) fn bill(
        self,
        order: &[&Entry<'_>],
        witnesses: &Witnesses,
        oddities: &mut Oddities,
    ) -> Result<Option<f64>> {
        let mut counted: Vec<&Entry<'_>> = Vec::new();
        for check in checks(order, witnesses) {
            let is_itemised = check[0].columns.has_items;
            if self == Self::Parts {
                if is_itemised
                    && check.len() > 1
                    && !check[0].columns.speaks_of(Field::Spend, &[Concept::Item])
                {
                    oddities.note(Oddity::LinesAdded, check[0].place);
                }
                counted.extend(check);
                continue;
            }
            for rows in by_amount(&check) {
                if self == Self::Unknown && rows.len() > 1 && are_payments(&rows) {
                    require_checks_named(rows[1])?;
                }
                counted.push(rows[0]);
            }
        }
        // Rounding keeps the pennies from drifting as they are added.
        let sum: f64 = counted.iter().filter_map(|row| row.spend).sum();
        Ok((!counted.is_empty()).then(|| (sum * 1e4).round() / 1e4))
    }
}

/// Whether some rows of an order are neither dishes nor known to be of one check.
fn are_payments(rows: &[&Entry<'_>]) -> bool {
    let first = rows[0];
    first.columns.is_till && !first.columns.has_items && first.text(Field::Check).is_empty()
}

fn require_checks_named(row: &Entry<'_>) -> Result<()> {
    if row.columns.is_named(Field::Check) {
        return Ok(());
    }
    let problem = "this row has the amount of another of its order, which could be the total again or an even split";
    let split = Remedy::new("name a column that tells the checks apart", Setting::Column);
    let total = Remedy::new("or count it once", Setting::Column);
    Err(row
        .fault(problem)
        .remedy(split.value("check=HEADER"))
        .remedy(total.value("check="))
        .into())
}
