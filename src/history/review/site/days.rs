//! The totals of each day of a site, and which weeks the files have in full.

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use jiff::civil::Date;

use crate::history::evidence::calendar::{Calendar, weekdays};
use crate::history::evidence::dates::DateRange;
use crate::history::evidence::nights::open_dates;
use crate::history::evidence::to_come::last_past_date;
use crate::history::evidence::visits::measured_stay;
use crate::read::Visit;
use crate::stats::median;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DayTotal {
    /// With functions, as are the covers.
    pub(crate) parties: u64,
    pub(crate) covers: u64,
    /// Of all its orders.
    pub(crate) revenue: f64,
    /// The parties that have an amount.
    billed: u64,
    /// The stays that were measured, and their sum.
    pub(crate) stays: u64,
    pub(crate) stay_minutes: f64,
}

impl DayTotal {
    /// Whether its revenue is known. Some of a history's files may have no amounts.
    pub(crate) fn has_amounts(&self) -> bool {
        2 * self.billed >= self.parties
    }
}

/// How much of a week the files have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    Nothing,
    Part,
    Whole,
}

pub(crate) struct Days {
    pub(crate) totals: BTreeMap<Date, DayTotal>,
    /// The dates with a whole day's trade.
    pub(crate) open: BTreeSet<Date>,
    /// Those, and the dates between them on which it was shut.
    known: BTreeSet<Date>,
    /// The first date of a book that is still to come, and has only the bookings made so far.
    pub(crate) to_come_from: Option<Date>,
    /// From Monday.
    is_usually_shut: Vec<bool>,
}

impl Days {
    /// `all` is everything that may have an amount.
    pub(super) fn of<'a>(
        parties: &'a [Visit],
        functions: &'a [Visit],
        all: impl Iterator<Item = &'a Visit>,
        is_till: bool,
    ) -> Self {
        let seated = || parties.iter().chain(functions);
        let mut totals: BTreeMap<Date, DayTotal> = BTreeMap::new();
        let mut add = |visit: &Visit, count: &dyn Fn(&mut DayTotal)| {
            if let Some(date) = visit.date {
                count(totals.entry(date).or_default());
            }
        };
        for visit in all {
            add(visit, &|day| day.revenue += visit.spend.unwrap_or(0.0));
        }
        for visit in seated() {
            add(visit, &|day| {
                day.parties += 1;
                day.billed += u64::from(visit.spend.is_some());
                day.covers += u64::from(visit.size);
            });
        }
        for visit in parties {
            if let Some(stay) = measured_stay(visit) {
                add(visit, &|day| {
                    day.stays += 1;
                    day.stay_minutes += stay;
                });
            }
        }

        let calendar = Calendar::of(seated());
        let open = BTreeSet::from_iter(open_dates(seated()).into_iter().flatten());
        let mut is_usually_shut = Vec::new();
        for day in weekdays() {
            let known = calendar.dates().iter().filter(|date| date.weekday() == day);
            let opened = open.iter().filter(|date| date.weekday() == day);
            is_usually_shut.push(2 * opened.count() < known.count());
        }
        let known = calendar.dates().iter().copied().collect();
        let last_past = last_past_date(parties).filter(|_| !is_till);
        let mut days = Self {
            totals,
            open,
            known,
            to_come_from: last_past.map(|last| last.saturating_add(1.day())),
            is_usually_shut,
        };
        days.forget(|date| last_past.is_some_and(|last| date > last));
        days.drop_ragged_ends();
        days
    }

    pub(super) fn keep(&mut self, dates: DateRange) {
        self.totals.retain(|&date, _| dates.contains(Some(date)));
        self.forget(|date| !dates.contains(Some(date)));
        self.to_come_from = self
            .to_come_from
            .filter(|from| self.totals.range(from..).next().is_some());
    }

    /// Such dates still have their totals.
    fn forget(&mut self, is_unknown: impl Fn(Date) -> bool) {
        self.open.retain(|&date| !is_unknown(date));
        self.known.retain(|&date| !is_unknown(date));
    }

    /// The totals of the dates with a whole day's trade.
    pub(crate) fn whole(&self) -> impl Iterator<Item = &DayTotal> + Clone {
        self.open.iter().map(|date| &self.totals[date])
    }

    /// An export that begins or ends in the middle of a day has too few guests on it.
    fn drop_ragged_ends(&mut self) {
        for end in [self.open.first().copied(), self.open.last().copied()]
            .into_iter()
            .flatten()
        {
            let alike = self
                .open
                .iter()
                .filter(|date| date.weekday() == end.weekday());
            let usual = median(&mut Vec::from_iter(
                alike.map(|date| self.totals[date].covers),
            ));
            if Some(2 * self.totals[&end].covers) < usual {
                self.forget(|date| date == end);
            }
        }
    }

    /// Of the seven days from `first`.
    pub(crate) fn coverage(&self, first: Date) -> Coverage {
        let week = || first.series(1.day()).take(7);
        let is_accounted_for = |date: Date| {
            self.known.contains(&date)
                || self.is_usually_shut[date.weekday().to_monday_zero_offset() as usize]
        };
        if !week().any(|date| self.open.contains(&date)) {
            Coverage::Nothing
        } else if week().all(is_accounted_for) {
            Coverage::Whole
        } else {
            Coverage::Part
        }
    }
}
