//! The dates of one shift: which were services, and which of those were far from the usual.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::visits::shows_demand;
use crate::read::Visit;
use crate::stats::{Moments, median};

/// Fewer services than this say nothing of how nights vary.
pub(crate) const FEWEST_SERVICES: usize = 5;

/// A service with far more parties or guests than its shift usually has, or far fewer.
#[derive(Clone, Debug)]
pub(crate) struct FarOut {
    pub(crate) date: Date,
    pub(crate) count: usize,
    pub(crate) usual: usize,
}

pub(crate) fn parties_by_date<'a>(
    visits: impl IntoIterator<Item = &'a Visit>,
) -> BTreeMap<Option<Date>, usize> {
    let mut by_date = BTreeMap::new();
    for visit in visits.into_iter().filter(|visit| shows_demand(visit)) {
        *by_date.entry(visit.date).or_default() += 1;
    }
    by_date
}

pub(crate) fn parties_a_night(visits: &[Visit]) -> Moments {
    let counts = parties_by_date(visits).into_values();
    counts.map(|parties| parties as f64).collect()
}

pub(crate) fn covers_a_night(visits: &[Visit]) -> Moments {
    let mut by_date: BTreeMap<Option<Date>, f64> = BTreeMap::new();
    for visit in visits.iter().filter(|visit| shows_demand(visit)) {
        *by_date.entry(visit.date).or_default() += f64::from(visit.size);
    }
    by_date.into_values().collect()
}

fn usual(by_date: &BTreeMap<Option<Date>, usize>) -> usize {
    median(&mut Vec::from_iter(by_date.values().copied())).unwrap_or(0)
}

/// A closed room may still ring up a test or a staff meal, and such a date is no service.
pub(crate) fn open_dates<'a>(
    visits: impl IntoIterator<Item = &'a Visit>,
) -> BTreeSet<Option<Date>> {
    /// In a room with fewer parties than this, a poor night could pass for a closed one.
    const FEWEST_USUAL: usize = 20;
    const TIMES_FEWER: usize = 10;
    let mut by_date = parties_by_date(visits);
    let usual = usual(&by_date);
    if usual >= FEWEST_USUAL {
        by_date.retain(|_, &mut parties| parties * TIMES_FEWER > usual);
    }
    by_date.into_keys().collect()
}

/// In date order. `by_date` has the parties of like services, or their guests.
pub(crate) fn far_out(by_date: BTreeMap<Option<Date>, usize>) -> Vec<FarOut> {
    const FEWEST_TO_TELL: usize = 8;
    /// In median deviations, which is about three and a half standard ones.
    const FAR: f64 = 5.0;
    const LEAST_FACTOR: f64 = 1.5;

    if by_date.len() < FEWEST_TO_TELL {
        return Vec::new();
    }
    let usual = usual(&by_date);
    let deviation = |parties: usize| (parties as f64 / usual as f64).ln().abs();
    let mut deviations: Vec<f64> = by_date
        .values()
        .map(|&parties| deviation(parties))
        .collect();
    let by_chance = 1.0 / (usual as f64).sqrt();
    let typical = median(&mut deviations).unwrap_or(0.0).max(by_chance);
    let mut far_out = Vec::new();
    for (date, parties) in by_date {
        if let Some(date) = date
            && deviation(parties) > (FAR * typical).max(LEAST_FACTOR.ln())
        {
            far_out.push(FarOut {
                date,
                count: parties,
                usual,
            });
        }
    }
    far_out
}
