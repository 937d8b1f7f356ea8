//! The part of a history that the user has asked to fit.

use std::ops::RangeInclusive;

use jiff::civil::{Date, Weekday};

use super::floor::ToldJoins;
use super::limits::Limit;
use crate::error::{Error, Result, Setting};
use crate::history::evidence::dates::DateRange;
use crate::read::{self, History, Reason, Visit, WHOLE_DAY};
use crate::scenario::Shift;
use crate::time::{Hours, Millis, Span, time_of_day};

/// Which services of a history to [`fit`](crate::fit), and what the owner knows of them. The default is every day, within the floor's hours.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "front", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Services {
    /// Fit only these days, such as fri,sat
    #[cfg_attr(feature = "front", arg(long, value_name = "DAYS"))]
    pub days: Vec<String>,
    /// Start at this time, in place of the floor's opening or the first orders
    #[cfg_attr(feature = "front", arg(long, value_name = "TIME"))]
    pub from: Option<String>,
    /// End arrivals at this time, in place of the floor's last arrival or the last orders
    #[cfg_attr(feature = "front", arg(long, value_name = "TIME"))]
    pub to: Option<String>,
    /// Leave out the services before this date
    #[cfg_attr(feature = "front", arg(long, value_name = "YYYY-MM-DD"))]
    pub since: Option<String>,
    /// Leave out the services after this date
    #[cfg_attr(feature = "front", arg(long, value_name = "YYYY-MM-DD"))]
    pub until: Option<String>,
    /// Find a week of shifts, in place of the floor's one service
    #[cfg_attr(feature = "front", arg(long))]
    pub week: bool,
    /// The share of parties that book, such as 0.8, if the exports do not say who did
    #[cfg_attr(feature = "front", arg(long, value_name = "SHARE"))]
    pub booked: Option<f64>,
    /// The mean minutes that a walk-in waits for a table before leaving
    #[cfg_attr(feature = "front", arg(long, value_name = "MINUTES"))]
    pub patience: Option<f64>,
    /// What holds parties up on a busy night: tables alone, servers or kitchen
    #[cfg_attr(feature = "front", arg(long, value_name = "WHAT"))]
    pub limit: Option<String>,
    /// Tables that can be pushed together, such as 121+122
    #[cfg_attr(feature = "front", arg(long, value_name = "TABLES"))]
    pub together: Vec<String>,
    /// Tables that cannot be pushed together, such as 121+122
    #[cfg_attr(feature = "front", arg(long, value_name = "TABLES"))]
    pub apart: Vec<String>,
}

/// Some [`Services`], checked.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    /// None means all.
    pub(super) days: Vec<Weekday>,
    /// Whether the floor is one shift that was picked from a week.
    is_of_a_shift: bool,
    pub(super) dates: DateRange,
    pub(super) joins: ToldJoins,
    /// Times since midnight.
    pub(super) from: Option<Millis>,
    pub(super) to: Option<Millis>,
    pub(super) booked: Option<f64>,
    /// In minutes.
    pub(super) patience: Option<f64>,
    pub(super) limit: Option<Limit>,
    /// Whether a history that names no tables is refused.
    pub(super) needs_tables: bool,
}

impl Choice {
    /// `usual` are the hours of the floor, if it is of one service, and `shift` is the one that it was picked as.
    pub(super) fn of(
        services: &Services,
        usual: Option<Hours>,
        shift: Option<&Shift>,
    ) -> Result<Self> {
        let typed = |setting, text: &Option<String>| {
            let time = text.as_ref().map(|text| read::read_time(setting, text));
            time.transpose()
        };
        let to = typed(Setting::To, &services.to)?;
        let from = typed(Setting::From, &services.from)?.map(|from| from.as_opening(to, usual));
        let mut choice = Self {
            days: read::read_days(&services.days)?,
            is_of_a_shift: shift.is_some(),
            dates: DateRange::read(services.since.as_deref(), services.until.as_deref())?,
            booked: within(
                Setting::Booked,
                services.booked,
                0.0..=1.0,
                "a share from 0 to 1, such as 0.8",
            )?,
            patience: within(
                Setting::Patience,
                services.patience,
                1.0..=240.0,
                "from 1 to 240 minutes",
            )?,
            limit: services.limit.as_deref().map(Limit::read).transpose()?,
            joins: ToldJoins::read(&services.together, &services.apart)?,
            needs_tables: true,
            from,
            to: to.map(|to| to.as_end(from.or(usual.map(|hours| hours.opens)))),
        };
        if let Some(shift) = shift {
            if services.week {
                let problem =
                    "a week cannot be fitted to one shift; leave out the one or the other";
                return Err(Error::in_setting(Setting::Week, problem));
            }
            if choice.days.is_empty() {
                choice.days = read::read_days(&shift.days)?;
            }
        }
        Ok(choice)
    }

    pub(super) fn check_dates(&self, history: &History) -> Result<()> {
        let is_undated = history.visits.iter().all(|visit| visit.date.is_none());
        if self.dates.is_bounded() && is_undated {
            return Err(history
                .account
                .fault("it has no dates to choose from")
                .into());
        }
        Ok(())
    }

    /// Whether nothing says that the days belong together.
    pub(super) fn leaves_the_days_open(&self) -> bool {
        self.days.is_empty() && !self.is_of_a_shift
    }

    pub(super) fn against_date(&self, visit: &Visit) -> Option<Reason> {
        (!self.dates.contains(visit.date)).then_some(Reason::OtherDate)
    }

    pub(super) fn against_weekday(&self, visit: &Visit) -> Option<Reason> {
        let is_chosen = |date: Date| self.days.contains(&date.weekday());
        let is_wanted = self.days.is_empty() || visit.date.is_some_and(is_chosen);
        (!is_wanted).then_some(Reason::OtherWeekday)
    }

    /// The hours of arrivals, within a [whole day](WHOLE_DAY).
    pub(super) fn window(&self) -> Result<Span> {
        let in_the_day = |clock: Millis| WHOLE_DAY.since_opening(clock.round_down(Millis::MINUTE));
        let start = self.from.map_or(Millis::ZERO, in_the_day);
        let end = match self.to.map(in_the_day) {
            None | Some(Millis::ZERO) => Millis::DAY,
            Some(end) => end,
        };
        if end <= start {
            let wanted = format!("a time from {} until 04:00", WHOLE_DAY.clock(start));
            let given = self.to.map(time_of_day).unwrap_or_default();
            return Err(Error::expected(Setting::To, &wanted, &given));
        }
        Ok(Span::new(start, end))
    }
}

fn within(
    setting: Setting,
    given: Option<f64>,
    range: RangeInclusive<f64>,
    wanted: &str,
) -> Result<Option<f64>> {
    match given {
        Some(number) if !range.contains(&number) => Err(Error::expected(setting, wanted, number)),
        _ => Ok(given),
    }
}
