//! The time from one party's leaving until the next sits down, where the room was too full for a table to stand idle.

use std::collections::BTreeMap;

use super::usage::{Taken, UsedTable};
use super::visits::measured_stay;
use crate::numerals::counted;
use crate::stats::{at_share, median};

/// A room is nearly full with this share taken of the tables that were used that day, which leaves out a shut side room.
const NEARLY_FULL: f64 = 0.85;
/// A quiet day uses few tables, so this share of all must be taken too.
const BUSY: f64 = 0.6;
const FEWEST_GAPS: usize = 20;
/// After more minutes than this, a table has stood idle however full the room.
const LONGEST_GAP: usize = 60;

/// In minutes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reset {
    /// The commonest gap, or that of the quickest quarter if it is shorter. Longer ones are of tables that waited for a
    /// party as well, which the model does by itself.
    pub(crate) minutes: f64,
    pub(crate) median: f64,
    pub(crate) gaps: usize,
}

struct Gap {
    minutes: usize,
    /// The share of the tables that were taken as it began.
    fullness: f64,
}

impl Reset {
    /// `None` if the room was seldom full.
    pub(crate) fn of<'a>(tables: impl IntoIterator<Item = &'a UsedTable<'a>>) -> Option<Self> {
        let mut tables = Vec::from_iter(tables);
        tables.retain(|table| !table.seats_strangers());
        let mut gaps = gaps_while_full(&tables);
        if gaps.len() < FEWEST_GAPS {
            return None;
        }
        gaps.sort_by(|a, b| b.fullness.total_cmp(&a.fullness));
        gaps.truncate((gaps.len() / 2).max(FEWEST_GAPS));
        let mut minutes: Vec<usize> = gaps.iter().map(|gap| gap.minutes).collect();
        let quick = at_share(&mut minutes, 0.25)?;
        Some(Self {
            minutes: commonest(&minutes).min(quick) as f64,
            median: median(&mut minutes)? as f64,
            gaps: gaps.len(),
        })
    }

    pub(crate) fn in_words(self) -> String {
        let mut words = format!(
            "a table typically gets its next party after {}",
            counted(self.median as u64, "minute")
        );
        if self.minutes < self.median {
            words += &format!(", and after {} when it is turned quickly", self.minutes);
        }
        words
    }
}

fn gaps_while_full(tables: &[&UsedTable<'_>]) -> Vec<Gap> {
    let taken = Taken::of(tables.iter().copied());
    let mut share_used_on = BTreeMap::new();
    for table in tables {
        for date in table.dates() {
            *share_used_on.entry(date).or_insert(0.0) += 1.0 / tables.len() as f64;
        }
    }
    let mut gaps = Vec::new();
    for table in tables {
        for [party, next] in table.uses.array_windows() {
            let minutes = (next.span.start - party.span.end).as_minutes().round();
            let fullness = taken.share_at(party.span.end);
            let is_timed = measured_stay(party.visit).is_some();
            let is_full = fullness >= BUSY.max(NEARLY_FULL * share_used_on[&party.visit.date]);
            if is_timed && is_full && (0.0..=LONGEST_GAP as f64).contains(&minutes) {
                gaps.push(Gap {
                    minutes: minutes as usize,
                    fullness,
                });
            }
        }
    }
    gaps
}

/// Each gap also counts for the minutes beside it, since a till's times are rough.
fn commonest(gaps: &[usize]) -> usize {
    const REACH: usize = 3;
    let support = |minute: &usize| -> usize {
        gaps.iter()
            .map(|gap| REACH.saturating_sub(gap.abs_diff(*minute)))
            .sum()
    };
    (0..=LONGEST_GAP).rev().max_by_key(support).unwrap_or(0)
}
