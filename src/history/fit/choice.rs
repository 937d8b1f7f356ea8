//! The part of a history that the user has asked to fit.

use jiff::civil::{Date, Weekday};

use crate::error::{Error, Result, Setting, expected};
use crate::read::{History, Reason, Visit, WHOLE_DAY};
use crate::time::{Millis, Span, parse_clock};

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// None means all.
    pub(crate) days: Vec<Weekday>,
    /// Whether the floor is one shift that was picked from a week.
    pub(crate) is_of_a_shift: bool,
    pub(crate) since: Option<Date>,
    pub(crate) until: Option<Date>,
    /// Clock times, as they were given.
    pub(crate) from: Option<String>,
    pub(crate) to: Option<String>,
}

impl Choice {
    pub(super) fn check_dates(&self, history: &History) -> Result<()> {
        let is_undated = history.visits.iter().all(|visit| visit.date.is_none());
        if self.since.or(self.until).is_some() && is_undated {
            return Err(history
                .account
                .fault("it has no dates to choose from")
                .into());
        }
        match (self.since, self.until) {
            (Some(since), Some(until)) if until < since => Err(Error::in_setting(
                Setting::Until,
                expected(&format!("a date from {since} on"), &until.to_string()),
            )),
            _ => Ok(()),
        }
    }

    /// Whether nothing says that the days belong together.
    pub(super) fn leaves_the_days_open(&self) -> bool {
        self.days.is_empty() && !self.is_of_a_shift
    }

    pub(super) fn against_date(&self, visit: &Visit) -> Option<Reason> {
        let is_early = self.since.is_some() && visit.date < self.since;
        let is_late = self
            .until
            .is_some_and(|until| visit.date.is_none_or(|date| date > until));
        (is_early || is_late).then_some(Reason::OtherDate)
    }

    pub(super) fn against_weekday(&self, visit: &Visit) -> Option<Reason> {
        let is_chosen = |date: Date| self.days.contains(&date.weekday());
        let is_wanted = self.days.is_empty() || visit.date.is_some_and(is_chosen);
        (!is_wanted).then_some(Reason::OtherWeekday)
    }

    /// The hours of arrivals, within a [whole day](WHOLE_DAY).
    pub(super) fn window(&self) -> Result<Span> {
        let start = time_of(Setting::From, self.from.as_deref())?.unwrap_or(Millis::ZERO);
        let end = match time_of(Setting::To, self.to.as_deref())? {
            None | Some(Millis::ZERO) => Millis::DAY,
            Some(end) => end,
        };
        if end <= start {
            let wanted = format!("a time from {} until 04:00", WHOLE_DAY.clock(start));
            let given = self.to.as_deref().unwrap_or_default();
            return Err(Error::in_setting(Setting::To, expected(&wanted, given)));
        }
        Ok(Span::new(start, end))
    }
}

fn time_of(setting: Setting, text: Option<&str>) -> Result<Option<Millis>> {
    let Some(text) = text else {
        return Ok(None);
    };
    match parse_clock(text) {
        Some(clock) => Ok(Some(
            WHOLE_DAY.since_opening(clock.round_down(Millis::MINUTE)),
        )),
        None => Err(Error::in_setting(
            setting,
            expected("a clock time such as 17:00", text),
        )),
    }
}
