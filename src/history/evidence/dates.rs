//! A stretch of dates, which may be open at either end.

use jiff::civil::Date;

use crate::error::{Error, Result, Setting};
use crate::read::read_date;

/// Both ends count.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DateRange {
    pub(crate) since: Option<Date>,
    pub(crate) until: Option<Date>,
}

impl DateRange {
    pub(crate) fn read(since: Option<&str>, until: Option<&str>) -> Result<Self> {
        let since = read_date(Setting::Since, since)?;
        let until = read_date(Setting::Until, until)?;
        match (since, until) {
            (Some(since), Some(until)) if until < since => Err(Error::expected(
                Setting::Until,
                &format!("a date from {since} on"),
                until,
            )),
            _ => Ok(Self { since, until }),
        }
    }

    pub(crate) fn is_bounded(self) -> bool {
        self.since.or(self.until).is_some()
    }

    /// What has no date lies within no bounds.
    pub(crate) fn contains(self, date: Option<Date>) -> bool {
        let Some(date) = date else {
            return !self.is_bounded();
        };
        self.since.is_none_or(|since| since <= date) && self.until.is_none_or(|until| date <= until)
    }
}
