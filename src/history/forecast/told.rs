//! What the owner asks for, and knows of the coming days.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::past::Past;
use super::rota::{Aim, SLOT};
use crate::error::{Diagnostic, Error, Remedy, Result, Setting, unknown};
use crate::floor::Floor;
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::visits::days_between;
use crate::history::fit::{Groundwork, Services};
use crate::read::{Spot, read_date};
use crate::scenario::{FloorPart, expand_ids, part_named};
use crate::time::Millis;

const MOST_DAYS: u32 = 91;
/// A history that ends longer before the start says too little of it.
const LONGEST_GAP: i64 = 42;

/// Which days to [`forecast`](crate::forecast), and what the owner knows of them. The default is the next seven.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "front", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Forecasting {
    /// The first date to forecast; by default the day after the history ends
    #[cfg_attr(feature = "front", arg(long, value_name = "YYYY-MM-DD"))]
    pub start: Option<String>,
    /// How many days to forecast; by default 7
    #[cfg_attr(feature = "front", arg(long, value_name = "DAYS"))]
    pub ahead: Option<u32>,
    /// The tables that functions have, each as `2026-03-13=patio` or `2026-03-13 dinner=11-14`. If there are any, the
    /// other services are taken to have none.
    #[cfg_attr(feature = "front", arg(skip))]
    #[cfg_attr(feature = "typescript", ts(skip))]
    #[serde(skip)]
    pub close: Vec<String>,
    /// Expect so many times the usual guests, as 2026-02-14=1.4 or "2026-05-10 lunch=2"; with 0 it is shut
    #[cfg_attr(feature = "front", arg(long, value_name = "DATE=TIMES"))]
    pub event: Vec<String>,
    /// The fewest hours that a server works; by default 4
    #[cfg_attr(feature = "front", arg(long, value_name = "HOURS"))]
    pub stint: Option<f64>,
    /// The share of parties that may wait for a server, by default 5%, or a further bound such as "wait_p90<=10"
    #[cfg_attr(feature = "front", arg(long, value_name = "TARGET"))]
    pub target: Vec<String>,
    /// The most parties that a server has at once; by default from the scenario or the column of servers
    #[cfg_attr(feature = "front", arg(long, value_name = "N"))]
    pub parties_each: Option<u32>,
    /// Whether a closing or an event on another date is passed over, as when the list is kept from week to week.
    /// Otherwise it is an error.
    #[cfg_attr(feature = "front", arg(skip))]
    pub skips_other_dates: bool,
}

/// A date, or one meal of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct When {
    pub(super) date: Date,
    pub(super) meal: Option<DayPart>,
}

impl When {
    pub(super) fn has(self, date: Date, meal: DayPart) -> bool {
        self.date == date && self.meal.is_none_or(|own| own == meal)
    }
}

/// A [`Forecasting`], checked.
#[derive(Clone, Debug)]
pub(super) struct Told {
    /// The last day of which anything is known.
    pub(super) today: Date,
    /// Whether the user has asked to know nothing after it.
    pub(super) hides_later_days: bool,
    pub(super) start: Date,
    pub(super) end: Date,
    /// The ids of tables.
    pub(super) closings: Vec<(When, Vec<String>)>,
    pub(super) events: BTreeMap<When, f64>,
    /// In slots.
    pub(super) stint: usize,
    pub(super) aim: Aim,
    pub(super) parties_each: Option<u32>,
}

impl Told {
    pub(super) fn read(
        asked: &Forecasting,
        services: &Services,
        past: &Past,
        work: &Groundwork,
    ) -> Result<Self> {
        let last = past.last_date();
        // The days up to `until` may only have been shut.
        let until = read_date(Setting::Until, services.until.as_deref())?;
        let today = until
            .filter(|&until| (0..=LONGEST_GAP).contains(&days_between(last, until)))
            .unwrap_or(last);
        let start = read_date(Setting::Start, asked.start.as_deref())?
            .unwrap_or(today.saturating_add(1.day()));
        check_start(start, today, work)?;
        let days = match asked.ahead.unwrap_or(7) {
            days @ 1..=MOST_DAYS => days,
            days => {
                return Err(Error::expected(
                    Setting::Ahead,
                    &format!("from 1 to {MOST_DAYS} days"),
                    days,
                ));
            }
        };
        let stint = match asked.stint.unwrap_or(4.0) {
            hours @ 0.5..=12.0 => Millis::from_minutes(60.0 * hours).round_up(SLOT).0 / SLOT.0,
            hours => {
                return Err(Error::expected(
                    Setting::Stint,
                    "from 0.5 to 12 hours",
                    hours,
                ));
            }
        };
        if let Some(parties) = asked
            .parties_each
            .filter(|parties| !(1..=1000).contains(parties))
        {
            return Err(Error::expected(
                Setting::PartiesEach,
                "from 1 to 1,000 parties",
                parties,
            ));
        }
        let mut told = Self {
            today,
            hides_later_days: until.is_some(),
            start,
            end: start.saturating_add(i64::from(days - 1).days()),
            closings: Vec::new(),
            events: BTreeMap::new(),
            stint: stint as usize,
            aim: Aim::read(&asked.target)?,
            parties_each: asked.parties_each,
        };
        let dates = told.start..=told.end;
        let counts = |text: &&String| {
            let date = text.get(..10).and_then(|date| date.parse().ok());
            !asked.skips_other_dates || date.is_none_or(|date: Date| dates.contains(&date))
        };
        for closing in asked.close.iter().filter(counts) {
            let (when, names) = told.dated(Setting::Close, closing, "11-14", past)?;
            let ids = tables_named(names, &work.floor().floor, &work.history().spots);
            told.closings.push((
                when,
                ids.map_err(|problem| Error::in_setting(Setting::Close, problem))?,
            ));
        }
        for event in asked.event.iter().filter(counts) {
            let (when, times) = told.dated(Setting::Event, event, "1.4", past)?;
            let factor = times
                .parse()
                .ok()
                .filter(|factor| (0.0..=10.0).contains(factor));
            let factor = factor.ok_or_else(|| {
                Error::expected(
                    Setting::Event,
                    "from 0 to 10 times the usual guests, such as 1.4",
                    times,
                )
            })?;
            if told.events.insert(when, factor).is_some() {
                return Err(Error::in_setting(
                    Setting::Event,
                    format!("{} is given twice", when.date),
                ));
            }
        }
        Ok(told)
    }

    /// The two sides of a setting such as `2026-03-13 lunch=1.4`.
    fn dated<'t>(
        &self,
        setting: Setting,
        text: &'t str,
        example: &str,
        past: &Past,
    ) -> Result<(When, &'t str)> {
        let Some((when, value)) = text.split_once('=') else {
            return Err(Error::expected(
                setting,
                &format!("a date and its value, as {}={example}", self.start),
                text,
            ));
        };
        let (date, meal) = when.trim().split_once(' ').unwrap_or((when, ""));
        let Some(date) = read_date(setting, Some(date))?.filter(|&date| self.has(date)) else {
            return Err(Error::expected(
                setting,
                &format!(
                    "a date of the forecast, from {} to {}",
                    self.start, self.end
                ),
                date,
            ));
        };
        let found = past
            .meals
            .iter()
            .copied()
            .find(|own| own.name().eq_ignore_ascii_case(meal.trim()));
        if found.is_none() && !meal.is_empty() {
            let mut meals = past.meals.clone();
            meals.sort();
            meals.dedup();
            return Err(Error::in_setting(
                setting,
                unknown("meal", meal, meals.iter().map(|meal| meal.name())),
            ));
        }
        Ok((When { date, meal: found }, value.trim()))
    }

    pub(super) fn has(&self, date: Date) -> bool {
        (self.start..=self.end).contains(&date)
    }

    pub(super) fn dates(&self) -> impl Iterator<Item = Date> {
        self.start
            .series(1.day())
            .take_while(|&date| date <= self.end)
    }

    pub(super) fn names_functions(&self) -> bool {
        !self.closings.is_empty()
    }

    /// That of the meal goes before that of its day.
    pub(super) fn event(&self, date: Date, meal: DayPart) -> f64 {
        let of = |meal| self.events.get(&When { date, meal }).copied();
        of(Some(meal)).or(of(None)).unwrap_or(1.0)
    }
}

fn check_start(start: Date, today: Date, work: &Groundwork) -> Result<()> {
    let gap = days_between(today, start) - 1;
    if gap < 0 {
        let remedy = Remedy::new(
            "to forecast days that have passed, hide them",
            Setting::Until,
        );
        let problem = format!("the history already runs to {today}");
        let before = start.saturating_sub(1.day()).to_string();
        return Err(Diagnostic::in_setting(Setting::Start, problem)
            .remedy(remedy.value(before))
            .into());
    }
    if gap > LONGEST_GAP {
        let problem = format!(
            "it ends on {today}, {gap} days before {start}, which is too long ago to forecast from; \
             export the days up to {LONGEST_GAP} or fewer before the start"
        );
        return Err(work.account.fault(problem).into());
    }
    Ok(())
}

/// The ids of the floor's tables in a list of sections, ids and ranges. An owner's range may have gaps, and the ids may
/// be of tables that are too seldom used to be on a surveyed floor.
fn tables_named(names: &str, floor: &Floor, spots: &[Spot]) -> Result<Vec<String>, String> {
    if floor.tables.is_empty() {
        return Err("the history names no tables, so none can be closed".to_owned());
    }
    let mut ids = Vec::new();
    for item in names.split(',').map(str::trim) {
        let names = match part_named(floor, item) {
            Some(_) => vec![item.to_owned()],
            None => expand_ids(item)?,
        };
        let before = ids.len();
        for part in names.iter().filter_map(|name| part_named(floor, name)) {
            let pieces = floor.pieces().filter(|piece| match &part {
                FloorPart::Table(tables) => piece.tables == *tables,
                FloorPart::Section(section) => piece.first.section == *section,
            });
            ids.extend(pieces.map(|piece| piece.id.to_owned()));
        }
        let was_used = spots
            .iter()
            .flat_map(|spot| &spot.tables)
            .any(|id| names.contains(id));
        if ids.len() == before && !was_used {
            let sections = floor.sections.words().iter().map(String::as_str);
            return Err(unknown(
                "table or section",
                item,
                sections.chain(floor.pieces().map(|piece| piece.id)),
            ));
        }
    }
    Ok(ids)
}
