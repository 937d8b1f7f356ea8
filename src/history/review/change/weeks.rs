//! One figure of some sites, in weeks that count from the date of a change.

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use jiff::civil::Date;

use super::Measure;
use super::noise::Series;
use crate::history::evidence::visits::day_number;
use crate::history::review::site::{Coverage, Site};
use crate::stats::ratio;

/// Days are alike if they are of one site and one weekday.
type DayKind = (usize, i8);

/// One open day. Its figure is `sum` over `weight`.
struct Day {
    kind: DayKind,
    sum: f64,
    weight: f64,
}

/// The whole weeks. Week 0 begins on the date of the change.
pub(super) struct Weeks {
    days: BTreeMap<i64, Vec<Day>>,
    /// The mean figure of each kind of day.
    usual: BTreeMap<DayKind, f64>,
}

impl Weeks {
    pub(super) fn of(sites: &[Site], change: Date, measure: Measure) -> Self {
        let mut days: BTreeMap<i64, Vec<Day>> = BTreeMap::new();
        let mut sums: BTreeMap<DayKind, (f64, f64)> = BTreeMap::new();
        for (position, site) in sites.iter().enumerate() {
            for date in &site.days.open {
                let since_change = day_number(Some(*date)) - day_number(Some(change));
                let first = date.saturating_sub(since_change.rem_euclid(7).days());
                if site.days.coverage(first) != Coverage::Whole {
                    continue;
                }
                let kind = (position, date.weekday().to_monday_zero_offset());
                let (sum, weight) = measure.of(&site.days.totals[date]);
                let all = sums.entry(kind).or_default();
                *all = (all.0 + sum, all.1 + weight);
                days.entry(since_change.div_euclid(7))
                    .or_default()
                    .push(Day { kind, sum, weight });
            }
        }
        let usual = sums
            .into_iter()
            .map(|(kind, (sum, weight))| (kind, ratio(sum, weight).unwrap_or(0.0)));
        Self {
            days,
            usual: usual.collect(),
        }
    }

    pub(super) fn numbers(&self) -> impl DoubleEndedIterator<Item = i64> {
        self.days.keys().copied()
    }

    fn days_in<'a>(&'a self, weeks: &'a [i64]) -> impl Iterator<Item = &'a Day> {
        weeks
            .iter()
            .filter_map(|week| self.days.get(week))
            .flatten()
    }

    pub(super) fn open_days(&self, weeks: &[i64]) -> usize {
        self.days_in(weeks).count()
    }

    pub(super) fn total(&self, weeks: &[i64]) -> f64 {
        self.days_in(weeks).map(|day| day.sum).sum()
    }

    /// The logarithm of what some days had, as a share of what such days usually have.
    fn level<'a>(&self, days: impl IntoIterator<Item = &'a Day>) -> Option<f64> {
        let (mut sum, mut usual) = (0.0, 0.0);
        for day in days {
            sum += day.sum;
            usual += day.weight * self.usual[&day.kind];
        }
        ratio(sum, usual).filter(|&level| level > 0.0).map(f64::ln)
    }

    pub(super) fn series(&self) -> Series {
        self.days
            .iter()
            .filter_map(|(&week, days)| Some((week, self.level(days)?)))
            .collect()
    }

    /// The logarithm of the level `after` over that `before`, on the kinds of day that both have. `None` if any of the
    /// weeks is missing.
    pub(super) fn step(&self, before: &[i64], after: &[i64]) -> Option<f64> {
        if !before
            .iter()
            .chain(after)
            .all(|week| self.days.contains_key(week))
        {
            return None;
        }
        let level_beside = |own: &[i64], other: &[i64]| {
            let kinds = BTreeSet::from_iter(self.days_in(other).map(|day| day.kind));
            self.level(self.days_in(own).filter(|day| kinds.contains(&day.kind)))
        };
        Some(level_beside(after, before)? - level_beside(before, after)?)
    }
}
