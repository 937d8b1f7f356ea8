//! Covers and revenue by week, the last week beside earlier ones, and the far-out days.

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Serialize;

use super::{mean, share_of, tidied};
use crate::history::evidence::calendar::weekdays;
use crate::history::evidence::nights::far_out;
use crate::history::review::site::{Coverage, Site};
use crate::show::json::as_text;
use crate::stats::ratio;

/// The last week is held against the mean of so many before it.
const WEEKS_BEFORE: usize = 4;
pub(crate) const WEEKS_A_YEAR: i64 = 52;

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Week {
    #[serde(rename = "week", serialize_with = "as_text")]
    pub(crate) monday: Date,
    pub(crate) parties: u64,
    pub(crate) covers: u64,
    pub(crate) revenue: Option<f64>,
    /// Those on which any site was open.
    pub(crate) days: usize,
    /// Whether the files have all of it, for each site that they have any of it for.
    pub(crate) is_whole: bool,
    /// Whether any day of it has no amounts.
    #[serde(skip)]
    lacks_amounts: bool,
    /// Those that were open. Two weeks can be compared only if they have the same.
    #[serde(skip)]
    sites: Vec<usize>,
}

impl Week {
    /// Its revenue, if all of that is known.
    pub(crate) fn whole_revenue(&self) -> Option<f64> {
        self.revenue.filter(|_| !self.lacks_amounts)
    }
}

/// How a week differs from others, as shares of their mean.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Difference {
    pub(crate) covers: f64,
    pub(crate) revenue: Option<f64>,
    /// The mean days on which those weeks were open.
    pub(crate) days: f64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LastWeek {
    #[serde(flatten)]
    pub(crate) week: Week,
    pub(crate) against_four_before: Option<Difference>,
    pub(crate) against_a_year_ago: Option<Difference>,
    /// The share of earlier weeks whose covers were at least as far from the four before them.
    pub(crate) share_as_far: Option<f64>,
}

impl LastWeek {
    /// Whether covers swing so far in one week of ten or more. `None` if the weeks are too few to tell.
    pub(crate) fn is_ordinary(&self) -> Option<bool> {
        self.share_as_far.map(|share| share >= 0.1)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct FarOutDay {
    #[serde(serialize_with = "as_text")]
    pub(crate) date: Date,
    pub(crate) site: String,
    pub(crate) covers: usize,
    /// The median of that weekday.
    pub(crate) usual: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Trend {
    /// The first and the last on which a party sat.
    pub(crate) first_date: Date,
    pub(crate) last_date: Date,
    /// The first that is still to come, and has only the bookings made so far.
    pub(crate) to_come_from: Option<Date>,
    pub(crate) weeks: Vec<Week>,
    /// The last whole one.
    pub(crate) last_week: Option<LastWeek>,
    pub(crate) far_out: Vec<FarOutDay>,
}

impl Trend {
    pub(super) fn of(sites: &[Site], has_sales: bool) -> Self {
        let weeks = weeks(sites, has_sales);
        let days = sites.iter().flat_map(|site| &site.days.totals);
        let dates = days
            .filter(|(_, day)| day.parties > 0)
            .map(|(&date, _)| date);
        Self {
            first_date: dates.clone().min().unwrap_or_default(),
            last_date: dates.max().unwrap_or_default(),
            to_come_from: sites.iter().filter_map(|site| site.days.to_come_from).max(),
            last_week: last_week(&weeks),
            far_out: far_out_days(sites),
            weeks,
        }
    }

    pub(crate) fn whole_weeks(&self) -> impl Iterator<Item = &Week> + Clone {
        self.weeks.iter().filter(|week| week.is_whole)
    }

    /// Over the whole weeks that have the figure.
    pub(crate) fn mean(&self, figure: impl Fn(&Week) -> Option<f64>) -> Option<f64> {
        mean(self.whole_weeks().filter_map(figure))
    }
}

fn weeks(sites: &[Site], has_sales: bool) -> Vec<Week> {
    let mut by_monday: BTreeMap<Date, Week> = BTreeMap::new();
    for (&date, day) in sites.iter().flat_map(|site| &site.days.totals) {
        let monday = date.saturating_sub(date.weekday().to_monday_zero_offset().days());
        let week = by_monday.entry(monday).or_insert(Week {
            monday,
            ..Week::default()
        });
        week.parties += day.parties;
        week.covers += day.covers;
        week.lacks_amounts |= !day.has_amounts();
        if has_sales && (day.has_amounts() || day.revenue != 0.0) {
            week.revenue = Some(tidied(week.revenue.unwrap_or(0.0) + day.revenue));
        }
    }
    for (&monday, week) in &mut by_monday {
        let mut open: BTreeSet<Date> = BTreeSet::new();
        let mut has_a_part = false;
        for (position, site) in sites.iter().enumerate() {
            open.extend(
                site.days
                    .open
                    .range(monday..=monday.saturating_add(6.days())),
            );
            match site.days.coverage(monday) {
                Coverage::Whole => week.sites.push(position),
                Coverage::Part => has_a_part = true,
                Coverage::Nothing => {}
            }
        }
        week.days = open.len();
        week.is_whole = !has_a_part && !week.sites.is_empty();
    }
    by_monday.into_values().collect()
}

fn last_week(weeks: &[Week]) -> Option<LastWeek> {
    const FEWEST_TO_TELL: usize = 8;
    let whole = Vec::from_iter(weeks.iter().filter(|week| week.is_whole));
    let (&last, earlier) = whole.split_last()?;
    let against_four_before = |week: &Week| difference(weeks, week, 1..=WEEKS_BEFORE as i64);
    let lately = against_four_before(last);
    let usual = Vec::from_iter(earlier.iter().filter_map(|week| against_four_before(week)));
    let share_as_far = lately
        .filter(|_| usual.len() >= FEWEST_TO_TELL)
        .and_then(|lately| share_of(&usual, |other| other.covers.abs() >= lately.covers.abs()));
    Some(LastWeek {
        week: last.clone(),
        against_four_before: lately,
        against_a_year_ago: difference(weeks, last, [WEEKS_A_YEAR]),
        share_as_far,
    })
}

/// `None` unless each of the weeks so many `back` is whole, and has the same sites.
fn difference(
    weeks: &[Week],
    week: &Week,
    back: impl IntoIterator<Item = i64>,
) -> Option<Difference> {
    let mut others = Vec::new();
    for back in back {
        let monday = week.monday.saturating_sub(back.weeks());
        let other = &weeks[weeks
            .binary_search_by_key(&monday, |other| other.monday)
            .ok()?];
        if !other.is_whole || other.sites != week.sites {
            return None;
        }
        others.push(other);
    }
    let against = |figure: fn(&Week) -> Option<f64>| {
        let sum: Option<f64> = others.iter().map(|other| figure(other)).sum();
        Some(ratio(figure(week)?, sum? / others.len() as f64)? - 1.0)
    };
    Some(Difference {
        covers: against(|week| Some(week.covers as f64))?,
        revenue: against(Week::whole_revenue),
        days: mean(others.iter().map(|other| other.days as f64))?,
    })
}

/// In date order.
fn far_out_days(sites: &[Site]) -> Vec<FarOutDay> {
    let mut days = Vec::new();
    for site in sites {
        for weekday in weekdays() {
            let alike = site
                .days
                .open
                .iter()
                .filter(|date| date.weekday() == weekday);
            let covers = alike.map(|date| (Some(*date), site.days.totals[date].covers as usize));
            for day in far_out(covers.collect()) {
                days.push(FarOutDay {
                    date: day.date,
                    site: site.name.clone(),
                    covers: day.count,
                    usual: day.usual,
                });
            }
        }
    }
    days.sort_by_key(|day| day.date);
    days
}
