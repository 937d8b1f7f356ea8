//! Which services of a history a user asks to fit.

use super::choice::Choice;
use crate::error::{Result, Setting};
use crate::read;
use crate::time::{Hours, time_of_day};

/// Which services of a history to [`fit`](crate::fit). The default is every day, within the floor's hours.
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
}

impl Services {
    /// `usual` are the hours of the floor, if it is of one service.
    pub(crate) fn choice(&self, usual: Option<Hours>) -> Result<Choice> {
        let typed = |setting, text: &Option<String>| {
            let time = text.as_ref().map(|text| read::read_time(setting, text));
            time.transpose()
        };
        let to = typed(Setting::To, &self.to)?;
        let from = typed(Setting::From, &self.from)?.map(|from| from.as_opening(to, usual));
        let to = to.map(|to| to.as_end(from.or(usual.map(|hours| hours.opens))));
        Ok(Choice {
            days: read::read_days(&self.days)?,
            is_of_a_shift: false,
            since: read::read_date(Setting::Since, self.since.as_deref())?,
            until: read::read_date(Setting::Until, self.until.as_deref())?,
            from: from.map(time_of_day),
            to: to.map(time_of_day),
        })
    }
}
