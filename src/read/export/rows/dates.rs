//! The date of each row, from its own cell or from above.

use jiff::civil::Date;
use rustc_hash::FxHashSet;

use super::roles;
use super::times::{RowDate, Times};
use crate::error::{Remedy, Result, Setting, expected};
use crate::guests::Place;
use crate::read::container::{CellKind, Format, Row};
use crate::read::export::columns::Columns;
use crate::read::export::oddities::{Oddities, Oddity};
use crate::read::export::start::{Dating, Start};
use crate::read::model::{Field, Reason};
use crate::read::values::{DateOrder, Stamp};

/// Hands dates down the rows, since a book kept by hand gives each only once.
pub(super) struct Dates<'a> {
    columns: &'a Columns<'a>,
    /// Whether the dates are in headings between the rows, and in no column.
    pub(super) has_headings: bool,
    /// Whether the date column is filled on every row as a rule, so that an empty cell is a gap and no ditto.
    is_repeated: bool,
    /// The lines of the gaps that have one date above them and another, or none, below.
    open_gaps: FxHashSet<usize>,
    above: Option<Date>,
    /// What that date counts. It is the service's, unless its own row came after midnight.
    dating_above: Dating,
}

impl<'a> Dates<'a> {
    pub(super) fn new(columns: &'a Columns<'a>) -> Self {
        let has_column = columns.has(Field::Date);
        let cells = || {
            columns
                .sheet
                .body()
                .map(|row| columns.cell(row, Field::Date))
        };
        let pairs = cells().zip(cells().skip(1));
        let repeats = pairs.filter(|(one, next)| one == next && !one.is_empty());
        let is_repeated = repeats.count() >= cells().filter(|cell| cell.is_empty()).count();
        Self {
            columns,
            has_headings: !has_column
                && columns
                    .sheet
                    .body()
                    .any(|row| roles::heading_date(row).is_some()),
            is_repeated,
            open_gaps: if is_repeated {
                open_gaps(columns)
            } else {
                FxHashSet::default()
            },
            above: None,
            dating_above: Dating::Service,
        }
    }

    /// The first date may be above the header, or be the name of the sheet.
    pub(super) fn begin(&mut self, times: &Times<'_>) {
        let sheet = self.columns.sheet;
        let title = sheet
            .titles()
            .filter_map(roles::heading_date)
            .last()
            .filter(|_| self.has_headings);
        let name = sheet
            .origin
            .sheet
            .as_deref()
            .filter(|name| !self.columns.has(Field::Date) && names_one_day(name));
        self.above = title.or(name).and_then(|text| times.date(text).ok());
    }

    /// The date of the next row. `Ok(None)` where the sheet has none to give.
    pub(super) fn next(
        &mut self,
        row: Row<'_>,
        rejection: Option<&Reason>,
        times: &Times<'_>,
    ) -> Result<Option<RowDate>, String> {
        let Some(position) = self.columns.position(Field::Date) else {
            if let Some(heading) = roles::heading_date(row) {
                self.above = times.date(heading).ok();
            }
            return self.handed_down(self.has_headings);
        };
        if matches!(
            rejection,
            Some(Reason::Heading | Reason::Totals | Reason::HeaderAgain)
        ) {
            let heading = roles::heading_date(row).unwrap_or(row.cell(position));
            if heading.contains(|c: char| c.is_ascii_digit()) {
                self.above = times.date(heading).ok();
                self.dating_above = Dating::Service;
            }
            return Ok(None);
        }
        match row.kind(position) {
            None if self.open_gaps.contains(&row.line) => {
                Err(expected("a date, as the other rows have", ""))
            }
            None if self.columns.sheet.format != Format::Json => self.handed_down(true),
            Some(CellKind::Merged) => self.handed_down(true),
            _ => {
                let date = times.date(row.cell(position));
                self.above = date.as_ref().ok().copied();
                Ok(Some(RowDate {
                    date: date?,
                    dating: times.dating(),
                }))
            }
        }
    }

    fn handed_down(&self, is_needed: bool) -> Result<Option<RowDate>, String> {
        match self.above {
            None if is_needed => Err(expected("a date on this row or one above it", "")),
            above => Ok(above.map(|date| RowDate {
                date,
                dating: self.dating_above,
            })),
        }
    }

    /// Takes note of how a row's date turned out, and asks if it has two.
    pub(super) fn note(
        &mut self,
        row: Row<'_>,
        given: &Result<Option<RowDate>, String>,
        start: Start,
        place: Place,
        oddities: &mut Oddities,
    ) -> Result<()> {
        let (Ok(Some(given)), Some(position)) = (given, self.columns.position(Field::Date)) else {
            return Ok(());
        };
        if row.kind(position) == Some(CellKind::Text) {
            let is_after_midnight = start.service_day() < Some(given.date);
            self.dating_above = if is_after_midnight {
                Dating::Calendar
            } else {
                Dating::Service
            };
        }
        if row.kind(position).is_none() {
            if self.is_repeated && start.dating == Dating::Service {
                oddities.note(Oddity::DateFromAbove, place);
            }
        } else if given.contradicts(start.date) {
            let dates = &self.columns.all[position];
            let problem = format!("the time has another date than {} gives", dates.quoted());
            let fault = self.columns.sheet.fault_at(row.line, problem);
            return Err(fault
                .remedy(dates.remedy("go by that column", Field::Date))
                .remedy(Remedy::new("or by the times", Setting::Column).value("date="))
                .into());
        }
        Ok(())
    }
}

fn open_gaps(columns: &Columns<'_>) -> FxHashSet<usize> {
    let mut open = FxHashSet::default();
    let mut gap = Vec::new();
    let mut above = "";
    for row in columns.sheet.body() {
        let cell = columns.cell(row, Field::Date);
        if cell.is_empty() {
            gap.push(row.line);
        } else if std::mem::replace(&mut above, cell) == cell {
            gap.clear();
        } else {
            open.extend(gap.drain(..));
        }
    }
    open.extend(gap);
    open
}

/// Whether a sheet's name is a date that can be read in one way only.
fn names_one_day(name: &str) -> bool {
    Stamp::day_in(name).is_some_and(|day| {
        day.read(DateOrder::DayFirst)
            .zip(day.read(DateOrder::MonthFirst))
            .is_none_or(|(one, other)| one == other)
    })
}
