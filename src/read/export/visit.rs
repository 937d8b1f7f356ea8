//! One row of an export as a visit, or the reason that it is none.

use jiff::ToSpan;
use jiff::civil::Date;
use rustc_hash::FxHashMap;

use super::cells::{self, Tables};
use super::hints::Columns;
use super::stamp::Stamp;
use super::survey::Survey;
use super::words::{Field, is_eaten_elsewhere, is_walk_in, yes_or_no};
use crate::error::{expected, quote};
use crate::history::{Status, Visit};
use crate::read::grid::Row;
use crate::read::numbers::money;
use crate::scenario::Scenario;
use crate::time::{Millis, parse_clock};

const A_TIME: &str = "a time such as 19:30";

/// A time of day, with its date and offset from UTC where they are known.
#[derive(Clone, Copy)]
struct Moment {
    date: Option<Date>,
    clock: Millis,
    offset: Option<Millis>,
}

impl Moment {
    /// The time until `later`. Offsets keep it right across a change of clocks. Without both dates, it is taken to
    /// lie within the 24 hours from `earliest`.
    fn until(self, later: Self, earliest: Millis) -> Millis {
        let shift = self.offset.zip(later.offset).map_or(Millis::ZERO, |(before, after)| before - after);
        let gap = later.clock - self.clock + shift;
        match self.date.zip(later.date) {
            Some((from, to)) => gap + Millis(to.duration_since(from).as_secs() * 1000),
            None => Millis((gap - earliest).0.rem_euclid(Millis::DAY.0)) + earliest,
        }
    }
}

pub(super) struct VisitReader<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) columns: &'a Columns,
    pub(super) survey: &'a Survey<'a>,
    pub(super) reads_spend: bool,
    /// A hand-kept book gives the date on a service's first row only.
    pub(super) date_above: Option<Date>,
    pub(super) known_tables: FxHashMap<&'a str, Result<Tables, String>>,
}

impl<'a> VisitReader<'a> {
    /// Why a well-formed row is no party of this restaurant.
    pub(super) fn irrelevance(&self, row: Row<'a>) -> Option<String> {
        let cell = |field| self.columns.cell(row, field);
        if self.survey.site.as_ref().is_some_and(|site| cell(Field::Site).to_lowercase() != *site) {
            Some(format!("another site: {}", quote(cell(Field::Site))))
        } else if yes_or_no(cell(Field::Voided)) == Some(true) {
            Some("void".to_owned())
        } else if is_eaten_elsewhere(cell(Field::Dining)) {
            Some("take-out or delivery".to_owned())
        } else if self.columns.is_till && self.columns.has(Field::Tables) && cell(Field::Tables).is_empty() {
            Some("no table".to_owned())
        } else {
            (cells::size(cell(Field::Size)) == Ok(0)).then(|| "no guests".to_owned())
        }
    }

    /// Notes the row's date for the rows below it. One that cannot be read leaves them without.
    pub(super) fn pass_date_down(&mut self, row: Row<'a>) {
        if !self.columns.cell(row, Field::Date).is_empty() {
            self.date_above = self.stamp(row, Field::Date).ok().and_then(|(date, _)| date);
        }
    }

    fn stamp(&self, row: Row<'a>, field: Field) -> Result<(Option<Date>, Stamp), String> {
        let text = self.columns.cell(row, field);
        let unreadable = || expected(if field == Field::Date { "a date such as 2026-03-13" } else { A_TIME }, text);
        let stamp = if text.is_empty() {
            Stamp::default()
        } else {
            Stamp::parse(text).or_else(|| self.bare_number(text, field)).ok_or_else(unreadable)?
        };
        Ok((stamp.day.map(|day| day.read(self.survey.date_order).ok_or_else(unreadable)).transpose()?, stamp))
    }

    /// In a list without dates, minutes after opening. Otherwise `1930`, or an hour that a spreadsheet made of `19.00`.
    fn bare_number(&self, text: &str, field: Field) -> Option<Stamp> {
        let (number, hours) =
            (i64::from(text.parse::<u16>().ok().filter(|_| field != Field::Date)?), self.scenario.hours);
        let clock = match text.len() {
            _ if !self.columns.has(Field::Date) && Millis::minutes(number) <= hours.last_arrival => {
                hours.opens + Millis::minutes(number)
            }
            4 => parse_clock(&format!("{}:{:02}", number / 100, number % 100))?,
            _ => parse_clock(&format!("{number}:00")).filter(|_| number > 12)?,
        };
        Some(Stamp { clock: Some(clock), ..Stamp::default() })
    }

    fn moment(&self, row: Row<'a>, field: Field) -> Result<Option<Moment>, String> {
        let (date, stamp) = self.stamp(row, field)?;
        let clock = stamp.clock.filter(|_| field != Field::Date || self.survey.dates_have_times);
        Ok(clock.map(|clock| Moment { date, clock, offset: stamp.offset }))
    }

    /// `Err` says what could not be read.
    pub(super) fn visit(&mut self, row: Row<'a>) -> Result<Visit, String> {
        let (columns, hours) = (self.columns, self.scenario.hours);
        let cell = |field| columns.cell(row, field);
        let (seated, own_date) = (self.moment(row, Field::Seated)?, self.stamp(row, Field::Date)?.0);
        let start = self
            .moment(row, Field::Time)?
            .or(self.moment(row, Field::Date)?)
            .or(seated)
            .ok_or_else(|| expected(A_TIME, ""))?;
        let start = Moment { date: start.date.or(own_date), ..start };
        let time = hours.since_opening(start.clock);
        let date = match start.date {
            Some(date) => Some(date.saturating_add(((start.clock - time - hours.opens).0 / Millis::DAY.0).days())),
            None if columns.has(Field::Date) => {
                Some(self.date_above.ok_or_else(|| expected("a date on this row or one above it", ""))?)
            }
            None => None,
        };
        let since_opening = |moment: Moment| time + start.until(moment, Millis::minutes(-12 * 60));
        let stay = match (self.moment(row, Field::Left)?, cell(Field::Stay)) {
            (Some(left), stay) if seated.is_some() || stay.is_empty() => {
                Some(seated.unwrap_or(start).until(left, Millis::ZERO))
            }
            (_, "") => None,
            (_, stay) => Some(cells::stay(stay, columns.stay_in_hours)?),
        };
        if stay < Some(Millis::ZERO) && stay.is_some() {
            return Err(format!("the party left at {}, before it sat down", quote(cell(Field::Left))));
        }
        let (floor, source, spend) = (&self.scenario.floor, cell(Field::Source), cell(Field::Spend));
        let is_walk_in = is_walk_in(source) || is_walk_in(cell(Field::Status));
        Ok(Visit {
            line: row.line,
            date,
            time,
            size: cells::size(cell(Field::Size))?,
            status: self.survey.statuses.get(cell(Field::Status)).copied().unwrap_or(Status::Live),
            walk_in: (is_walk_in || !source.is_empty()).then_some(is_walk_in),
            tables: self
                .known_tables
                .entry(cell(Field::Tables))
                .or_insert_with_key(|text| cells::tables(floor, text))
                .clone()?,
            seated: seated.map(since_opening),
            stay,
            cancelled: self.moment(row, Field::Cancelled).ok().flatten().map(since_opening),
            spend: (self.reads_spend && !spend.is_empty()).then(|| money(spend, self.survey.money_mark)).transpose()?,
        })
    }
}
