//! A book may run on into days that have not come, and that are still filling.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::read::{Stage, Visit};
use crate::stats::median;

/// The last date that is known to have come: one on which a booking was made, or a party sat down. `None` if the book
/// does not tell.
pub(crate) fn last_past_date(visits: &[Visit]) -> Option<Date> {
    let mut last = None;
    for visit in visits {
        let has_sat = visit.seated.is_some() || visit.stage >= Some(Stage::Seated);
        last = last
            .max(visit.booked_on)
            .max(visit.date.filter(|_| has_sat));
    }
    last.filter(|&last| thins_out_after(last, visits))
}

/// Weeks of full days only mean that the book stopped marking who sat.
fn thins_out_after(last: Date, visits: &[Visit]) -> bool {
    const WEEK: usize = 7;
    let mut by_date: BTreeMap<Option<Date>, u64> = BTreeMap::new();
    for visit in visits {
        *by_date.entry(visit.date).or_default() += u64::from(visit.size);
    }
    let mut earlier = Vec::from_iter(by_date.range(..=Some(last)).map(|(_, &covers)| covers));
    let mut later = Vec::from_iter(by_date.into_values().skip(earlier.len()));
    let Some(from) = later.len().checked_sub(WEEK).filter(|&from| from >= WEEK) else {
        return true;
    };
    median(&mut later[from..]).map(|covers| 2 * covers) < median(&mut earlier)
}
