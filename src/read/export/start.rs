//! When a party came, as the file has it, and the service that this falls in.

use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::read::model::WHOLE_DAY;
use crate::time::{Hours, Millis};

const DAY_BEGINS: Millis = WHOLE_DAY.opens;

/// What the date and the clock of a [`Start`] count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Dating {
    /// The date on the wall, so that 00:30 belongs to the service of the day before.
    Calendar,
    /// The day of the service, also after midnight.
    Service,
    /// There is no date, and the clock counts from opening.
    AfterOpening,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Start {
    pub(super) date: Option<Date>,
    pub(super) clock: Millis,
    pub(super) dating: Dating,
    /// From UTC, where the file or the user gives it.
    pub(super) offset: Option<Millis>,
    /// Whether it could be of the morning or of the afternoon.
    pub(super) lacks_meridiem: bool,
    /// Whether it is typed as 7:30 in a book whose other times show only that it has a 24-hour clock.
    pub(super) may_be_a_slip: bool,
}

/// A start on a scenario's hours.
pub(super) struct InService {
    pub(super) date: Option<Date>,
    /// Since opening.
    pub(super) time: Millis,
    /// Whether it was moved by twelve hours, for want of an am or pm.
    pub(super) is_moved: bool,
}

impl Start {
    /// Of an order that has a date, and a time that cannot be read.
    pub(super) fn on(date: Date) -> Self {
        Self {
            date: Some(date),
            clock: DAY_BEGINS,
            dating: Dating::Service,
            offset: None,
            lacks_meridiem: false,
            may_be_a_slip: false,
        }
    }

    /// The day of its service where the hours are not known.
    pub(super) fn service_day(self) -> Option<Date> {
        match self.dating {
            Dating::Calendar => self.days_on(self.clock - DAY_BEGINS),
            Dating::Service | Dating::AfterOpening => self.date,
        }
    }

    /// The date after the whole days in `time`, which may be negative.
    fn days_on(self, time: Millis) -> Option<Date> {
        self.date
            .map(|date| date.saturating_add(time.0.div_euclid(Millis::DAY.0).days()))
    }

    /// A point on one line of time, for comparing the rows of a party.
    pub(super) fn instant(self) -> Millis {
        let day = self.service_day().map_or(0, |day| {
            day.duration_since(date(1970, 1, 1)).as_secs() * 1000
        });
        let into_day = match self.dating {
            Dating::AfterOpening => self.clock,
            _ => Millis((self.clock - DAY_BEGINS).0.rem_euclid(Millis::DAY.0)),
        };
        Millis(day) + into_day - self.offset.unwrap_or_default()
    }

    pub(super) fn in_service(self, hours: Hours) -> InService {
        if self.dating == Dating::AfterOpening {
            return InService {
                date: None,
                time: self.clock,
                is_moved: false,
            };
        }
        let time = hours.since_opening(self.clock);
        if self.lacks_meridiem
            && let Some(twelve_hours_on) = hours.twelve_hours_on(self.clock)
        {
            return InService {
                date: self.date,
                time: twelve_hours_on,
                is_moved: true,
            };
        }
        let date = if self.dating == Dating::Service {
            self.date
        } else {
            self.days_on(self.clock - time - hours.opens)
        };
        InService {
            date,
            time,
            is_moved: false,
        }
    }
}
