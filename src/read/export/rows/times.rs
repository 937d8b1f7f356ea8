//! The times of a row: when the party came, sat and left, whatever dates and zones its cells have.

use std::borrow::Cow;

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::read::container::Row;
use crate::read::export::columns::{Columns, Concept};
use crate::read::export::oddities::unreadable;
use crate::read::export::start::{Dating, Start};
use crate::read::model::Field;
use crate::read::values::{DateOrder, Stamp, Zone, among, number, plain, whole};
use crate::time::{Millis, is_on_a_dial};

/// A night may be written on to 29:59. A later hour can only come of a placeholder date.
const LATEST_HOUR: Millis = Millis::minutes(30 * 60);
pub(super) const A_TIME: &str = "a time such as 19:30";
const A_DATE: &str = "a date such as 2026-03-13";

/// A time of day, with its date and its offset from UTC where they are known.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    date: Option<Date>,
    clock: Millis,
    offset: Option<Millis>,
    is_after_opening: bool,
}

/// The date that the date column, or the rows above, give a row.
#[derive(Clone, Copy)]
pub(super) struct RowDate {
    pub(super) date: Date,
    pub(super) dating: Dating,
}

impl RowDate {
    /// Whether the date of the row's time is further off than midnight or a zone would explain.
    pub(super) fn contradicts(self, date: Option<Date>) -> bool {
        date.is_some_and(|date| date.duration_since(self.date).as_hours().abs() > 24)
    }
}

/// How the times of one sheet are written.
pub(super) struct Times<'c> {
    columns: &'c Columns<'c>,
    order: DateOrder,
    zone: Option<&'c TimeZone>,
    start_fields: Vec<Field>,
    /// Whether times that name no zone are in UTC.
    unsaid_is_utc: bool,
    /// The fields whose times all have a day too many, from the placeholder 1900-01-01.
    day_ahead: Vec<Field>,
    has_dates: bool,
    /// Whether every number is minutes after opening, even one that could be a time of day.
    counts_minutes: bool,
    lacks_meridiem: bool,
    /// Whether a hand may have typed 7:30 for 19:30: it is no till, and has no morning such as 08:30 or 8:30 am.
    may_mix_clocks: bool,
    /// The position of a column that has the am or pm of each row.
    meridiems: Option<usize>,
}

impl<'c> Times<'c> {
    pub(super) fn new(
        columns: &'c Columns<'c>,
        order: DateOrder,
        zone: Option<&'c TimeZone>,
        files_name_zones: bool,
        has_dated_headings: bool,
    ) -> Self {
        let timed = || columns.timed();
        let is_past_any_night = |stamp: Stamp| stamp.clock >= Some(LATEST_HOUR);
        let day_ahead = timed().filter(|(_, column)| {
            column.sample.stamps().any(is_past_any_night)
                || column.sample.stamps().all(|stamp| stamp.had_placeholder)
        });
        let has_dates = has_dated_headings || timed().any(|(_, column)| column.sample.has_dates());
        let is_no_clock = |cell: &str| stamp_in(cell).is_none();
        let has_minutes = |field| {
            columns.get(field).is_some_and(|column| {
                column.sample.has_numbers() && column.sample.cells().any(is_no_clock)
            })
        };
        let mut times = Self {
            columns,
            order,
            zone,
            start_fields: columns.start_fields(),
            unsaid_is_utc: timed().any(|(_, column)| column.header.is_utc)
                || (zone.is_some() && !files_name_zones),
            day_ahead: day_ahead.map(|(field, _)| field).collect(),
            has_dates,
            counts_minutes: !has_dates && has_minutes(Field::Time),
            lacks_meridiem: false,
            may_mix_clocks: !columns.is_till
                && !timed().any(|(_, column)| column.sample.cells().any(is_plainly_morning)),
            meridiems: None,
        };
        times.lacks_meridiem =
            !times.counts_minutes && !times.unsaid_is_utc && times.has_twelve_hour_clock();
        if times.lacks_meridiem {
            times.meridiems = column_of_meridiems(columns);
        }
        times
    }

    /// Whether some time could be of the morning or the afternoon, and none shows a 24-hour clock.
    fn has_twelve_hour_clock(&self) -> bool {
        let fields = [&self.start_fields[..], &[Field::Seated, Field::Left]].concat();
        let mut any_is_open = false;
        for row in self.columns.sheet.body() {
            for cell in fields.iter().map(|&field| self.columns.cell(row, field)) {
                let Some(stamp) =
                    stamp_in(cell).filter(|stamp| stamp.clock.is_some() && !stamp.has_meridiem)
                else {
                    continue;
                };
                let is_one_to_twelve = stamp.clock.is_some_and(is_on_a_dial);
                if !is_one_to_twelve || has_padded_hour(cell) || stamp.zone != Zone::Unsaid {
                    return false;
                }
                any_is_open = true;
            }
        }
        any_is_open
    }

    /// The date in a cell of the date column, or in a heading.
    pub(super) fn date(&self, text: &str) -> Result<Date, String> {
        Stamp::day_in(text)
            .and_then(|day| day.read(self.order))
            .ok_or_else(|| unreadable(A_DATE, text))
    }

    /// The date in a cell of `field`, which may have a time as well.
    pub(super) fn day(&self, text: &str, field: Field) -> Option<Date> {
        if text.is_empty() {
            return None;
        }
        match self.moment(text, field, None) {
            Ok(Some(moment)) => moment.date,
            _ => self.date(text).ok(),
        }
    }

    /// What the dates of the date column count.
    pub(super) fn dating(&self) -> Dating {
        if self.columns.speaks_of(Field::Date, &[Concept::Business]) {
            Dating::Service
        } else {
            Dating::Calendar
        }
    }

    /// The time in a cell of `field`, on the restaurant's clock. `near` is a date that it is close to.
    pub(super) fn moment(
        &self,
        text: &str,
        field: Field,
        near: Option<Date>,
    ) -> Result<Option<Moment>, String> {
        let Some(moment) = self.as_written(text, field)? else {
            return Ok(None);
        };
        self.localised(moment, near).map(Some)
    }

    fn as_written(&self, text: &str, field: Field) -> Result<Option<Moment>, String> {
        if text.is_empty() {
            return Ok(None);
        }
        if let Some(clock) = self.minutes_after_opening(text) {
            return Ok(Some(Moment {
                date: None,
                clock,
                offset: None,
                is_after_opening: true,
            }));
        }
        let no_time = || unreadable(A_TIME, text);
        let stamp = stamp_in(text).ok_or_else(no_time)?;
        if stamp.is_void() && self.start_fields.first() != Some(&field) {
            return Ok(None);
        }
        let Some(mut clock) = stamp.clock else {
            return Ok(None);
        };
        if clock >= Millis::DAY && self.day_ahead.contains(&field) {
            clock = clock - Millis::DAY;
        }
        let date = match stamp.day {
            Some(day) if !self.columns.is_dateless(field) => {
                Some(day.read(self.order).ok_or_else(no_time)?)
            }
            _ => None,
        };
        let offset = match stamp.zone {
            Zone::Offset(offset) => Some(offset),
            Zone::Unsaid if self.unsaid_is_utc && !self.is_local(field) => Some(Millis::ZERO),
            Zone::Unsaid | Zone::Named => None,
        };
        Ok(Some(Moment {
            date,
            clock,
            offset,
            is_after_opening: false,
        }))
    }

    /// Whether the field's header says that it is on the restaurant's clock.
    fn is_local(&self, field: Field) -> bool {
        self.columns
            .get(field)
            .is_some_and(|column| column.header.is_local)
    }

    /// A list with no dates may count minutes, as a guest file does.
    fn minutes_after_opening(&self, text: &str) -> Option<Millis> {
        if self.has_dates
            || !(self.counts_minutes || whole(text).is_some_and(|minutes| minutes < 1000))
        {
            return None;
        }
        Millis::checked_minutes(number(text, Some('.'), "").ok()?)
    }

    fn localised(&self, moment: Moment, near: Option<Date>) -> Result<Moment, String> {
        let (Some(zone), Some(offset)) = (self.zone, moment.offset) else {
            return Ok(moment);
        };
        let day = moment
            .date
            .or(near)
            .ok_or("a time can be put into another zone only with its date")?;
        let midnight = TimeZone::UTC
            .to_timestamp(day.into())
            .map_err(|error| error.to_string())?;
        let instant = midnight
            .checked_add((moment.clock - offset).0.milliseconds())
            .map_err(|error| error.to_string())?;
        let local_offset = Millis(i64::from(zone.to_offset(instant).seconds()) * 1000);
        let clock = moment.clock - offset + local_offset;
        Ok(Moment {
            date: moment
                .date
                .map(|date| date.saturating_add(clock.0.div_euclid(Millis::DAY.0).days())),
            clock: Millis(clock.0.rem_euclid(Millis::DAY.0)),
            offset: Some(local_offset),
            is_after_opening: false,
        })
    }

    /// When the party of a row came, by the best of its cells that has a time. `Ok(None)` if none has.
    pub(super) fn start(
        &self,
        row: Row<'_>,
        row_date: &Result<Option<RowDate>, String>,
    ) -> Result<Option<Start>, String> {
        for &field in &self.start_fields {
            let mut text = Cow::from(self.columns.cell(row, field));
            if let Some(position) = self.meridiems.filter(|_| !text.is_empty()) {
                text = format!("{text} {}", row.cell(position)).into();
            }
            let Some(mut moment) = self.as_written(text.trim_end(), field)? else {
                continue;
            };
            let given = match row_date {
                Err(problem) if moment.date.is_none() => return Err(problem.clone()),
                Err(_) => None,
                Ok(given) => *given,
            };
            let is_of_service = |given: &RowDate| {
                given.dating == Dating::Service
                    && (moment.date.is_none() || self.dating() == Dating::Service)
            };
            let service = given.filter(is_of_service);
            let is_overruled = |given: &RowDate| {
                self.columns.is_named(Field::Date) && given.contradicts(moment.date)
            };
            if service.is_none() && (moment.date.is_none() || given.iter().any(is_overruled)) {
                moment.date = given.map(|given| given.date);
            }
            let moment = self.localised(moment, given.map(|given| given.date))?;
            let (date, dating) = match service {
                _ if moment.is_after_opening => (None, Dating::AfterOpening),
                Some(service) => (Some(service.date), Dating::Service),
                None => (moment.date, Dating::Calendar),
            };
            let is_bare = || {
                !moment.is_after_opening
                    && stamp_in(text.trim_end()).is_some_and(|stamp| !stamp.has_meridiem)
            };
            return Ok(Some(Start {
                date,
                clock: moment.clock,
                dating,
                offset: moment.offset,
                lacks_meridiem: self.lacks_meridiem && is_bare(),
                may_be_a_slip: self.may_mix_clocks
                    && moment.clock < Millis::HALF_DAY
                    && !has_padded_hour(&text)
                    && moment.offset.is_none()
                    && is_bare(),
            }));
        }
        Ok(None)
    }

    /// The time from a party's start to a moment near it, which may be before it.
    pub(super) fn since(&self, start: Start, moment: Moment) -> Option<Millis> {
        self.between(start.into(), moment, true)
    }

    /// The time from one moment to a later one. It is negative only if their dates say so.
    pub(super) fn until(&self, earlier: Moment, later: Moment) -> Option<Millis> {
        self.between(earlier, later, false)
    }

    /// Offsets keep it right across a change of the clocks. `None` if only one of the two counts from opening.
    fn between(&self, from: Moment, to: Moment, may_be_earlier: bool) -> Option<Millis> {
        let shift = from
            .offset
            .zip(to.offset)
            .map_or(Millis::ZERO, |(before, after)| before - after);
        let gap = to.clock - from.clock + shift;
        if from.is_after_opening || to.is_after_opening {
            return (from.is_after_opening == to.is_after_opening).then_some(gap);
        }
        if let (Some(first), Some(last), false) = (from.date, to.date, self.lacks_meridiem) {
            return Some(gap + Millis(last.duration_since(first).as_secs() * 1000));
        }
        let round = if self.lacks_meridiem {
            Millis::HALF_DAY
        } else {
            Millis::DAY
        };
        let earliest = if may_be_earlier { -round.0 / 2 } else { 0 };
        Some(Millis((gap.0 - earliest).rem_euclid(round.0) + earliest))
    }
}

impl From<Start> for Moment {
    fn from(start: Start) -> Self {
        Self {
            date: start.date.filter(|_| start.dating == Dating::Calendar),
            clock: start.clock,
            offset: start.offset,
            is_after_opening: start.dating == Dating::AfterOpening,
        }
    }
}

/// The position of an unread column that holds nothing but am and pm.
fn column_of_meridiems(columns: &Columns<'_>) -> Option<usize> {
    let is_meridiem = |cell: &str| among("am pm", &plain(cell));
    let (position, _) = columns.unread().find(|(_, column)| {
        column.sample.has_kind(is_meridiem) && !column.sample.has_kind(|cell| !is_meridiem(cell))
    })?;
    Some(position)
}

fn stamp_in(cell: &str) -> Option<Stamp> {
    Stamp::parse(cell).or_else(|| clock_in_digits(cell))
}

/// `1930`, `930`, or an hour that a spreadsheet made of `19.00`.
fn clock_in_digits(text: &str) -> Option<Stamp> {
    let number = i64::try_from(whole(text)?).ok()?;
    let (hour, minute) = if text.len() <= 2 || number < 100 && !text.starts_with('0') {
        (number, 0)
    } else {
        (number / 100, number % 100)
    };
    (hour <= 24 && minute < 60).then(|| Stamp::at(Millis::minutes(hour * 60 + minute)))
}

/// As in `07:30`, which a 24-hour clock would write.
fn has_padded_hour(cell: &str) -> bool {
    let before_minutes = cell.split(':').next().unwrap_or_default();
    let hour = before_minutes.rsplit([' ', 'T']).next().unwrap_or_default();
    hour.len() >= 2 && hour.starts_with('0') && !hour.starts_with("0.")
}

fn is_plainly_morning(cell: &str) -> bool {
    const DAWN: Millis = Millis::minutes(5 * 60);
    Stamp::parse(cell).is_some_and(|stamp| {
        let is_morning = stamp
            .clock
            .is_some_and(|clock| (DAWN..Millis::HALF_DAY).contains(&clock));
        is_morning && (stamp.has_meridiem || has_padded_hour(cell))
    })
}
