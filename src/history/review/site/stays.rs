//! When each party had its table.

use crate::history::evidence::visits::measured_stay;
use crate::read::Visit;
use crate::stats::median;
use crate::time::{Millis, Span};

/// Larger parties are taken together.
const LARGEST_TOLD_APART: u16 = 8;

/// The median stay of each size, which stands in where a bill was never closed.
pub(in crate::history::review) struct Stays(Vec<f64>);

impl Stays {
    /// `None` unless most of the parties have a stay.
    pub(super) fn of(parties: &[Visit]) -> Option<Self> {
        let mut by_size = vec![Vec::new(); usize::from(LARGEST_TOLD_APART) + 1];
        for visit in parties {
            by_size[class_of(visit)].extend(measured_stay(visit));
        }
        let mut all = by_size.concat();
        let of_any_size = median(&mut all).filter(|_| 2 * all.len() > parties.len())?;
        let medians = by_size
            .iter_mut()
            .map(|stays| median(stays).unwrap_or(of_any_size));
        Some(Self(medians.collect()))
    }

    pub(in crate::history::review) fn span(&self, visit: &Visit) -> Span {
        let start = visit.seated.unwrap_or(visit.time);
        let minutes = measured_stay(visit).unwrap_or(self.0[class_of(visit)]);
        Span::new(start, start + Millis::from_minutes(minutes))
    }
}

fn class_of(visit: &Visit) -> usize {
    usize::from(visit.size.min(LARGEST_TOLD_APART))
}
