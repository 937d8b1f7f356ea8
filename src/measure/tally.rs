//! Sums over runs. All are integers, so they merge exactly in any order.

use serde::{Deserialize, Serialize};

use crate::stats::{Histogram, Survival, add_each, grown_to};
use crate::time::{Millis, Span};

/// Run k belongs to batch k mod 32.
pub(crate) const BATCHES: u64 = 32;
/// The party sizes that share a quote.
pub(crate) const QUOTE_GROUPS: [&str; 5] = ["1-2", "3-4", "5-6", "7-8", "9+"];

/// The parties of one size and source, or of one period.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Parties {
    pub(super) seated: u64,
    pub(super) lost: u64,
    pub(super) covers: u64,
    /// In thousandths.
    pub(super) spend: u128,
    /// Of the seated, in milliseconds.
    pub(super) wait: u128,
    pub(super) waits: Histogram,
}

impl Parties {
    pub(super) fn add(&mut self, other: &Self) {
        self.seated += other.seated;
        self.lost += other.lost;
        self.covers += other.covers;
        self.spend += other.spend;
        self.wait += other.wait;
        self.waits.add(&other.waits);
    }

    pub(super) fn remove(&mut self, part: &Self) {
        self.seated -= part.seated;
        self.lost -= part.lost;
        self.covers -= part.covers;
        self.spend -= part.spend;
        self.wait -= part.wait;
        self.waits.remove(&part.waits);
    }
}

/// The quantities that rise and fall through a service.
#[derive(Clone, Copy)]
pub(super) enum Level {
    Guests,
    Tables,
    Waiting,
    /// Spend a millisecond, times [`RATE_SCALE`].
    SpendRate,
    Held,
}

pub(super) const LEVELS: usize = 5;
pub(super) const RATE_SCALE: f64 = (1_u64 << 30) as f64;

/// How a level changed within one period. Noting just the two ends of a stay costs the same however long it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Change {
    pub(super) rise: i128,
    /// Each rise times its instant.
    pub(super) moment: i128,
}

impl Change {
    #[inline]
    pub(super) fn note(&mut self, at: Millis, rise: i64) {
        self.rise += i128::from(rise);
        self.moment += i128::from(rise) * i128::from(at.0);
    }

    pub(super) fn add(&mut self, other: Self) {
        self.rise += other.rise;
        self.moment += other.moment;
    }

    /// The area under the level in `period`; `level` goes from its value at the start to that at the end.
    pub(super) fn area(self, period: Span, level: &mut i128) -> i128 {
        let area = *level * i128::from((period.end - period.start).0)
            + self.rise * i128::from(period.end.0)
            - self.moment;
        *level += self.rise;
        area
    }
}

/// What became of one of tonight's bookings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Fate {
    pub(super) arrived: u64,
    pub(super) waited: u64,
    pub(super) waited_long: u64,
    pub(super) lost: u64,
    pub(super) wait: u128,
}

/// The sums of one batch of runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(super) runs: u64,
    pub(super) outcomes: [u64; 7],
    /// At twice the size for walk-ins, and one further for booked parties.
    pub(super) by_size: Vec<Parties>,
    /// By the period in which the wait began.
    pub(super) by_period: Vec<Parties>,
    pub(super) changes: Vec<[Change; LEVELS]>,
    /// Walk-ins by quote column and size group.
    pub(super) quotes: Vec<[Survival; QUOTE_GROUPS.len()]>,
    pub(super) fates: Vec<Fate>,
}

impl Tally {
    #[inline]
    pub(super) fn quote(&mut self, column: usize, size: usize) -> &mut Survival {
        &mut grown_to(&mut self.quotes, column)[((size - 1) / 2).min(QUOTE_GROUPS.len() - 1)]
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.outcomes
            .iter_mut()
            .zip(other.outcomes)
            .for_each(|(total, count)| *total += count);
        add_each(&mut self.by_size, &other.by_size, Parties::add);
        add_each(&mut self.by_period, &other.by_period, Parties::add);
        add_each(&mut self.changes, &other.changes, |total, other| {
            total
                .iter_mut()
                .zip(other)
                .for_each(|(total, other)| total.add(*other));
        });
        add_each(&mut self.quotes, &other.quotes, |total, other| {
            total
                .iter_mut()
                .zip(other)
                .for_each(|(total, other)| total.add(other))
        });
        add_each(&mut self.fates, &other.fates, |total, other| {
            total.arrived += other.arrived;
            total.waited += other.waited;
            total.waited_long += other.waited_long;
            total.lost += other.lost;
            total.wait += other.wait;
        });
    }
}

/// A tally for each batch that has runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batches(Vec<Tally>);

impl Batches {
    pub(crate) fn add_run(&mut self, run: u64, tally: Tally) {
        let batch = grown_to(&mut self.0, (run % BATCHES) as usize);
        if batch.runs == 0 {
            *batch = tally
        } else {
            batch.add(&tally)
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        (0..)
            .zip(other.0)
            .for_each(|(batch, tally)| self.add_run(batch, tally));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Tally> {
        self.0.iter().filter(|tally| tally.runs > 0)
    }
}
