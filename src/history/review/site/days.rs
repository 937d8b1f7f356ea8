//! The totals of each day of a site, and which weeks the files have in full.

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use jiff::civil::Date;

use crate::history::evidence::calendar::{Calendar, weekdays};
use crate::history::evidence::nights::open_dates;
use crate::history::evidence::visits::measured_stay;
use crate::read::{Stage, Visit};
use crate::stats::median;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DayTotal {
    /// With functions, as are the covers.
    pub(crate) parties: u64,
    pub(crate) covers: u64,
    /// Of all its orders.
    pub(crate) revenue: f64,
    /// The stays that were measured, and their sum.
    pub(crate) stays: u64,
    pub(crate) stay_minutes: f64,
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
    /// From Monday.
    is_usually_shut: Vec<bool>,
}

impl Days {
    /// `all` is everything that may have an amount.
    pub(super) fn of<'a>(
        meals: &'a [Visit],
        functions: &'a [Visit],
        all: impl Iterator<Item = &'a Visit>,
        is_till: bool,
    ) -> Self {
        let parties = || meals.iter().chain(functions);
        let mut totals: BTreeMap<Date, DayTotal> = BTreeMap::new();
        let mut add = |visit: &Visit, count: &dyn Fn(&mut DayTotal)| {
            if let Some(date) = visit.date {
                count(totals.entry(date).or_default());
            }
        };
        for visit in all {
            add(visit, &|day| day.revenue += visit.spend.unwrap_or(0.0));
        }
        for visit in parties() {
            add(visit, &|day| {
                day.parties += 1;
                day.covers += u64::from(visit.size);
            });
        }
        for visit in meals {
            if let Some(stay) = measured_stay(visit) {
                add(visit, &|day| {
                    day.stays += 1;
                    day.stay_minutes += stay;
                });
            }
        }

        let calendar = Calendar::of(parties());
        let open = BTreeSet::from_iter(open_dates(parties()).into_iter().flatten());
        let mut is_usually_shut = Vec::new();
        for day in weekdays() {
            let known = calendar.dates().iter().filter(|date| date.weekday() == day);
            let opened = open.iter().filter(|date| date.weekday() == day);
            is_usually_shut.push(2 * opened.count() < known.count());
        }
        let known = calendar.dates().iter().copied().collect();
        let mut days = Self {
            totals,
            open,
            known,
            is_usually_shut,
        };
        if let Some(last) = last_past_date(meals).filter(|_| !is_till) {
            days.keep(|date| date <= last);
        }
        days.drop_ragged_ends();
        days
    }

    fn keep(&mut self, is_kept: impl Fn(Date) -> bool) {
        self.open.retain(|&date| is_kept(date));
        self.known.retain(|&date| is_kept(date));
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
                self.keep(|date| date != end);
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

/// A book may run on into days that have not come, and that are still filling. This is the last date that is known to
/// have come: one on which a booking was made, or a party sat down.
fn last_past_date(meals: &[Visit]) -> Option<Date> {
    let mut last = None;
    for visit in meals {
        let has_sat = visit.seated.is_some() || visit.stage >= Some(Stage::Seated);
        last = last
            .max(visit.booked_on)
            .max(visit.date.filter(|_| has_sat));
    }
    last
}
