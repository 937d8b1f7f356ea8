//! Sums over runs. All are integers, so they merge exactly in any order.

use serde::{Deserialize, Serialize};

use super::level::{ByLevel, Change, Level};
use super::quotes::{QuoteColumn, quote_group};
use crate::engine::Cause;
use crate::stand::Outcome;
use crate::stats::{Histogram, Survival, add_each, grown_to};

/// Run k belongs to batch k mod 32.
pub(crate) const BATCHES: u64 = 32;

/// The parties of one size and source, or of one period.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Parties {
    pub(super) seated: u64,
    pub(super) lost: u64,
    pub(super) declined: u64,
    /// Of the seated and the lost, those that had booked.
    pub(super) booked: u64,
    /// Of those, the ones that waited long or were lost.
    pub(super) booked_late: u64,
    pub(super) covers: u64,
    /// In thousandths.
    pub(super) spend: u128,
    /// What the lost and the declined would have spent, in thousandths.
    pub(super) lost_spend: u128,
    /// Of the seated, in milliseconds.
    pub(super) wait: u128,
    pub(super) waits: Histogram,
}

impl Parties {
    pub(super) fn add(&mut self, other: &Self) {
        self.seated += other.seated;
        self.lost += other.lost;
        self.declined += other.declined;
        self.booked += other.booked;
        self.booked_late += other.booked_late;
        self.covers += other.covers;
        self.spend += other.spend;
        self.lost_spend += other.lost_spend;
        self.wait += other.wait;
        self.waits.add(&other.waits);
    }

    pub(super) fn remove(&mut self, part: &Self) {
        self.seated -= part.seated;
        self.lost -= part.lost;
        self.declined -= part.declined;
        self.booked -= part.booked;
        self.booked_late -= part.booked_late;
        self.covers -= part.covers;
        self.spend -= part.spend;
        self.lost_spend -= part.lost_spend;
        self.wait -= part.wait;
        self.waits.remove(&part.waits);
    }

    /// Counts every party so many times.
    pub(super) fn multiply(&mut self, times: u64) {
        self.seated *= times;
        self.lost *= times;
        self.declined *= times;
        self.booked *= times;
        self.booked_late *= times;
        self.covers *= times;
        self.spend *= u128::from(times);
        self.lost_spend *= u128::from(times);
        self.wait *= u128::from(times);
        self.waits.multiply(times);
    }
}

/// How long the orders of some parties waited for the kitchen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Orders {
    /// In milliseconds.
    pub(super) delay: u128,
    pub(super) delays: Histogram,
}

impl Orders {
    pub(super) fn add(&mut self, other: &Self) {
        self.delay += other.delay;
        self.delays.add(&other.delays);
    }

    pub(super) fn remove(&mut self, part: &Self) {
        self.delay -= part.delay;
        self.delays.remove(&part.delays);
    }

    pub(super) fn multiply(&mut self, times: u64) {
        self.delay *= u128::from(times);
        self.delays.multiply(times);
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

impl Fate {
    fn add(&mut self, other: &Self) {
        self.arrived += other.arrived;
        self.waited += other.waited;
        self.waited_long += other.waited_long;
        self.lost += other.lost;
        self.wait += other.wait;
    }
}

/// The sums of one batch of runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub(super) runs: u64,
    /// By table, those of the runs for which `sometimes_closed` shut it.
    pub(super) shut_runs: Vec<u64>,
    /// In the order of [`Outcome::ALL`].
    pub(super) outcomes: [u64; Outcome::ALL.len()],
    /// At the position of each [`Cohort`](super::cohort::Cohort).
    pub(super) by_cohort: Vec<Parties>,
    /// By the period in which the wait began.
    pub(super) by_period: Vec<Parties>,
    /// By period.
    pub(super) changes: Vec<ByLevel<Change>>,
    pub(super) quotes: Vec<QuoteColumn>,
    pub(super) fates: Vec<Fate>,
    /// By the period in which the party sat.
    pub(super) orders: Vec<Orders>,
    /// The waits of all parties, seated or not, in milliseconds.
    pub(super) waiting: i128,
    /// The part of that for each [`Cause`] other than a table.
    pub(super) held_up: [u128; Cause::ALL.len()],
    /// The same for each section, where there are several.
    pub(super) sections: Vec<Tally>,
}

impl Tally {
    /// The waits behind the quote for walk-ins of one size.
    #[inline]
    pub(super) fn quote(&mut self, column: usize, size: u16) -> &mut Survival {
        &mut grown_to(&mut self.quotes, column)[quote_group(size)]
    }

    /// Only what the figures of a section need.
    pub(super) fn of_a_section(self) -> Self {
        Self {
            by_period: self.by_period,
            changes: self.changes,
            ..Self::default()
        }
    }

    /// The tally of a section, or of the whole room. A room of one section keeps none apart.
    pub(super) fn part(&self, section: Option<u16>) -> &Self {
        let own = section.and_then(|section| self.sections.get(usize::from(section)));
        own.unwrap_or(self)
    }

    /// In milliseconds. Whatever nothing else explains was for a table.
    pub(super) fn waiting_for(&self, cause: Cause) -> i128 {
        match cause {
            Cause::Table => self.waiting - self.held_up.iter().sum::<u128>() as i128,
            _ => self.held_up[cause as usize] as i128,
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        add_each(&mut self.shut_runs, &other.shut_runs, |total, runs| {
            *total += runs
        });
        self.waiting += other.waiting;
        for (total, time) in self.held_up.iter_mut().zip(other.held_up) {
            *total += time;
        }
        add_each(&mut self.orders, &other.orders, Orders::add);
        add_each(&mut self.sections, &other.sections, Self::add);
        for (total, count) in self.outcomes.iter_mut().zip(other.outcomes) {
            *total += count;
        }
        add_each(&mut self.by_cohort, &other.by_cohort, Parties::add);
        add_each(&mut self.by_period, &other.by_period, Parties::add);
        add_each(&mut self.changes, &other.changes, |totals, changes| {
            for level in Level::ALL {
                totals[level].add(changes[level]);
            }
        });
        add_each(&mut self.quotes, &other.quotes, |totals, column| {
            for (total, waits) in totals.iter_mut().zip(column) {
                total.add(waits);
            }
        });
        add_each(&mut self.fates, &other.fates, Fate::add);
    }
}

/// A tally for each batch that has runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batches(Vec<Tally>);

impl Batches {
    /// Adds `tally` to the batch that `run` belongs to.
    pub(crate) fn add_run(&mut self, run: u64, tally: Tally) {
        let batch = grown_to(&mut self.0, (run % BATCHES) as usize);
        if batch.runs == 0 {
            *batch = tally;
        } else {
            batch.add(&tally);
        }
    }

    pub(crate) fn add(&mut self, other: Self) {
        for (batch, tally) in (0..).zip(other.0) {
            self.add_run(batch, tally);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Tally> {
        self.0.iter().filter(|tally| tally.runs > 0)
    }

    /// All batches added up.
    pub(super) fn total(&self) -> Tally {
        let mut total = Tally::default();
        for tally in self.iter() {
            total.add(tally);
        }
        total
    }
}
