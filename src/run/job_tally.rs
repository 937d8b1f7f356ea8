//! What a job comes to: sums that merge exactly, in any order.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::subject::Subject;
use super::wins::Wins;
use crate::error::{Error, Result};
use crate::measure::Batches;

/// The integer sums of a [`Job`](crate::Job)'s runs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JobTally {
    /// Only for tallies that travel.
    pub(super) subject: Option<Subject>,
    /// In order, none touching another.
    pub(super) runs: Vec<Range<u64>>,
    /// One for each of the job's scenarios.
    pub(super) cases: Vec<CaseTally>,
}

/// The sums of one scenario.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct CaseTally {
    /// For each shift of a week, or for the one service.
    pub(super) services: Vec<Batches>,
    pub(super) wins: Wins,
}

impl JobTally {
    /// The tally of both sets of runs. Tallies of different scenarios, seeds or versions, or with a run in common,
    /// refuse to merge.
    pub fn merge(self, other: Self) -> Result<Self> {
        check_same_subject(self.subject.as_ref(), other.subject.as_ref())?;
        self.plus(other)
    }

    /// For parts that are known to be of the same job.
    pub(super) fn plus(mut self, other: Self) -> Result<Self> {
        self.runs = joined([self.runs, other.runs].concat())?;
        for (ours, theirs) in self.cases.iter_mut().zip(other.cases) {
            for (batches, more) in ours.services.iter_mut().zip(theirs.services) {
                batches.add(more);
            }
            ours.wins.add(theirs.wins);
        }
        Ok(self)
    }

    /// How the scenario at `position` fared against the first.
    pub(crate) fn wins(&self, position: usize) -> Wins {
        self.cases[position].wins
    }
}

fn check_same_subject(ours: Option<&Subject>, theirs: Option<&Subject>) -> Result<()> {
    let why = match ours.zip(theirs) {
        Some((ours, theirs)) if ours == theirs => return Ok(()),
        Some((ours, theirs)) if ours.version != theirs.version => {
            "they are from different versions of maitre"
        }
        Some((ours, theirs)) if ours.seed != theirs.seed => "they have different seeds",
        _ => "they are of different scenarios",
    };
    Err(cannot_merge(why))
}

/// The same runs in order, with ranges that touch made into one.
fn joined(mut ranges: Vec<Range<u64>>) -> Result<Vec<Range<u64>>> {
    ranges.sort_by_key(|range| range.start);
    let mut joined: Vec<Range<u64>> = Vec::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if last.end > range.start => {
                return Err(cannot_merge("they have runs in common"));
            }
            Some(last) if last.end == range.start => last.end = range.end,
            _ => joined.push(range),
        }
    }
    Ok(joined)
}

fn cannot_merge(why: &str) -> Error {
    Error::new(format!("these tallies cannot merge: {why}"))
}
