//! The fewest server-hours that meet a target.
//!
//! Nights with servers to spare show the [`need`] of each half hour. From that the solver's [`program`] gives the best
//! rota of so many hours, and the [`search`] finds by simulation how few will do.

mod aim;
mod need;
mod program;
mod search;

pub(super) use aim::Aim;
pub(super) use search::{Staffed, search};

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::scenario::{Scenario, Written, noted};
use crate::time::{Millis, Span};

/// Stints begin and end a whole number of these after opening.
pub(super) const SLOT: Millis = Millis::minutes(30);

pub(super) fn span_of(slots: Range<usize>) -> Span {
    Span::new(
        Millis(SLOT.0 * slots.start as i64),
        Millis(SLOT.0 * slots.end as i64),
    )
}

/// The servers on duty in each slot.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Rota(Vec<u16>);

impl Rota {
    fn slots(&self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub(super) fn hours(&self) -> f64 {
        span_of(0..self.slots()).end.as_minutes() / 60.0
    }

    /// The most servers at once.
    pub(super) fn peak(&self) -> u16 {
        self.0.iter().copied().max().unwrap_or(0)
    }

    /// The first to come goes first, which makes the shortest stint as long as it can be.
    fn unbroken_stints(&self) -> Vec<Range<usize>> {
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        let mut before = 0;
        for (slot, &count) in self.0.iter().chain(&[0]).enumerate() {
            starts.extend((before..count).map(|_| slot));
            ends.extend((count..before).map(|_| slot));
            before = count;
        }
        starts
            .into_iter()
            .zip(ends)
            .map(|(start, end)| start..end)
            .collect()
    }

    /// One for each server, from the earliest. One that is too long for a working day is shared, if no part is then
    /// below the `shortest`.
    pub(super) fn stints(&self, shortest: usize) -> Vec<Span> {
        const WORKING_DAY: usize = 16;
        let mut stints = Vec::new();
        for whole in self.unbroken_stints() {
            let parts = whole
                .len()
                .div_ceil(WORKING_DAY)
                .min(whole.len() / shortest)
                .max(1);
            let cut = |part: usize| whole.start + whole.len() * part / parts;
            stints.extend((0..parts).map(|part| span_of(cut(part)..cut(part + 1))));
        }
        stints.sort_by_key(|stint| (stint.start, stint.end));
        stints
    }

    /// Whether someone is always on duty, and nobody for less than the `shortest` stint.
    fn is_allowed(&self, shortest: usize) -> bool {
        !self.0.contains(&0)
            && self
                .unbroken_stints()
                .iter()
                .all(|stint| stint.len() >= shortest)
    }

    /// A copy of a `scenario` of one service, with these servers. The last of them stay until everyone has sat.
    pub(super) fn impose(&self, scenario: &Scenario, parties_each: u32) -> Result<Scenario> {
        let hours = scenario.first_service().hours;
        let mut steps = Vec::new();
        for (slot, &count) in self.0.iter().enumerate() {
            if slot == 0 || self.0[slot - 1] != count {
                steps.push((hours.clock(span_of(slot..slot).start), f64::from(count)));
            }
        }
        scenario.edited(|editor| {
            editor.set(
                "servers.count",
                noted(Written::schedule(steps), "the forecast's rota"),
            );
            editor.set("servers.parties_each", parties_each);
        })
    }
}
