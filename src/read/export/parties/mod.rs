//! The fourth step: rows are not parties. Those that overlapping files repeat count once, those of one order become
//! one party, and what is left is sifted.

mod bills;
mod likeness;
mod orders;
mod overlap;
mod sift;

use likeness::Witnesses;
use overlap::Files;

use super::columns::Columns;
use super::doubts::Doubts;
use super::rows::Entry;
use crate::error::Result;
use crate::history::{Account, Reason};

/// For each entry, why it is no party, once that is known.
type Verdicts = Vec<Option<Reason>>;

/// Leaves one entry for each party, and sets the others aside.
pub(super) fn make_parties(
    entries: &mut Vec<Entry<'_>>,
    sheets: &[Columns<'_>],
    account: &mut Account,
    doubts: &mut Doubts,
) -> Result<()> {
    let mut verdicts: Verdicts = vec![None; entries.len()];
    let witnesses = Witnesses::of(sheets);
    if sheets.len() > 1 {
        let files = Files {
            of_origin: sheets.iter().map(|columns| columns.sheet.input).collect(),
        };
        overlap::drop_repeats(entries, &files, &witnesses, &mut verdicts, doubts);
    }
    // Only now, since an order that one file has as live may be void in a newer one.
    for (entry, verdict) in entries.iter().zip(&mut verdicts) {
        if entry.is_void {
            verdict.get_or_insert(Reason::Void);
        }
    }
    orders::join_orders(entries, &witnesses, &mut verdicts, doubts)?;
    sift::sift(entries, &mut verdicts, doubts);

    let mut verdicts = verdicts.into_iter();
    entries.retain(|entry| match verdicts.next().flatten() {
        Some(reason) => {
            account.put_aside(entry.place, reason);
            false
        }
        None => true,
    });
    Ok(())
}
