//! The guest file: a row for each party, as `generate` writes it.

use super::container::{self, CellKind, Contents, Format, Row, Sheet};
use super::export::{is_booked, is_walk_in};
use super::input::Input;
use super::model::{Account, Reason, warn_of_sizes};
use super::requests::{RequestReader, minutes};
use super::values::{Unit, column_mark, length, party_size, plain, whole, yes_or_no};
use crate::error::{Diagnostics, Result, expected, quote, unknown};
use crate::floor::Names;
use crate::guests::{Given, Listed, Place, Source};
use crate::scenario::Service;
use crate::time::Millis;

pub(crate) const GUEST_COLUMNS: [&str; 10] = [
    "time", "size", "stay", "patience", "section", "kind", "source", "late", "no_show", "order",
];

/// In the order of [`GUEST_COLUMNS`].
#[derive(Clone, Copy)]
enum Column {
    Time,
    Size,
    Stay,
    Patience,
    Section,
    Kind,
    Source,
    Late,
    NoShow,
    Order,
}

fn column_of(header: &str) -> Option<usize> {
    let header = plain(header);
    GUEST_COLUMNS.iter().position(|name| plain(name) == header)
}

pub(super) fn is_guest_column(header: &str) -> bool {
    column_of(header).is_some()
}

fn has_column(sheet: &Sheet, column: Column) -> bool {
    sheet.header().is_some_and(|header| {
        header
            .texts()
            .any(|name| column_of(name) == Some(column as usize))
    })
}

/// Whether the header has the two columns that a guest file must have, under their own names.
pub(super) fn has_guest_header(sheet: &Sheet) -> bool {
    has_column(sheet, Column::Time) && has_column(sheet, Column::Size)
}

/// Whether it has a column that no export has.
pub(super) fn is_surely_guest_file(sheet: &Sheet) -> bool {
    [Column::Patience, Column::Kind, Column::Late, Column::Order]
        .into_iter()
        .any(|column| has_column(sheet, column))
}

pub(crate) fn read_guests(service: &Service, input: &Input) -> Result<(Vec<Listed>, Account)> {
    let contents = container::open(&[input], &[], &is_guest_column)?;
    let (guests, mut account) = guests_in(service, contents, Source::WalkIn)?;
    let drawn = guests.iter().filter(|guest| guest.given.stay.is_none());
    warn_of_sizes(&mut account, service, drawn);
    Ok((guests, account))
}

/// The guests of the first sheet. `unless_said` is the source of a row that gives none.
pub(super) fn guests_in(
    service: &Service,
    contents: Contents,
    unless_said: Source,
) -> Result<(Vec<Listed>, Account)> {
    let sheet = &contents.sheets[0];
    let mut account = Account {
        origins: vec![sheet.origin.clone()],
        warnings: contents.warnings,
        ..Account::default()
    };
    for other in &contents.sheets[1..] {
        account.warnings.push(
            other.fault("a guest file is one service, so only the first such sheet was read"),
        );
    }
    let mut faults = Diagnostics::new(&sheet.origin.file);
    let layout = GuestColumns::of(sheet, &mut account, &mut faults)?;
    let widths = sheet.widths();
    let reader = RequestReader::new(service);
    let mut guests = Vec::new();
    for row in sheet.body() {
        account.rows += 1;
        if row.opens_with_total()
            && reader
                .time(layout.cell(row, Column::Time), layout.mark)
                .is_err()
        {
            account.put_aside(
                Place {
                    origin: 0,
                    line: row.line,
                },
                Reason::Totals,
            );
            continue;
        }
        let guest = widths
            .refuse_wide(row)
            .and_then(|()| layout.guest(&reader, row, unless_said));
        guests.extend(faults.check(row.line, guest));
    }
    faults.finish().map(|()| (guests, account))
}

/// Where the columns of a guest file are, and how it writes its minutes.
struct GuestColumns {
    positions: [Option<usize>; GUEST_COLUMNS.len()],
    mark: Option<char>,
    /// The positions of the lengths that a workbook has as fractions of a day, which is how pandas saves them.
    in_days: Vec<usize>,
}

impl GuestColumns {
    fn of(sheet: &Sheet, account: &mut Account, faults: &mut Diagnostics) -> Result<Self> {
        let Some(header) = sheet.header().filter(|_| has_guest_header(sheet)) else {
            let problem = format!(
                "expected a header row with at least time and size, out of {}",
                GUEST_COLUMNS.join(",")
            );
            return Err(sheet.fault_at(1, problem).into());
        };
        let mut layout = Self {
            positions: [None; GUEST_COLUMNS.len()],
            mark: None,
            in_days: Vec::new(),
        };
        for (position, name) in header.filled() {
            let is_mistyped =
                |known: &&str| strsim::osa_distance(known, &plain(name)) <= 1 + known.len() / 8;
            match column_of(name) {
                Some(column) if layout.positions[column].is_some() => {
                    faults.at(
                        header.line,
                        format!("the column {} is there twice", quote(name)),
                    );
                }
                Some(column) => layout.positions[column] = Some(position),
                None if GUEST_COLUMNS.iter().any(is_mistyped) => {
                    faults.at(header.line, unknown("column", name, GUEST_COLUMNS))
                }
                None => account
                    .warnings
                    .push(sheet.fault(format!("the column {} is not used", quote(name)))),
            }
        }
        let timed = [Column::Time, Column::Stay, Column::Patience, Column::Late];
        let cells = sheet
            .body()
            .flat_map(|row| timed.map(|column| layout.cell(row, column)));
        layout.mark = column_mark(cells.filter(|cell| !cell.contains(':')));

        let lengths = timed[1..]
            .iter()
            .filter_map(|&column| layout.positions[column as usize]);
        for position in lengths
            .filter(|&position| sheet.format == Format::Workbook && holds_days(sheet, position))
        {
            let doubt = format!(
                "the numbers under {} were taken for fractions of a day",
                quote(header.cell(position))
            );
            account.warnings.push(sheet.fault(doubt));
            layout.in_days.push(position);
        }
        Ok(layout)
    }

    fn has(&self, column: Column) -> bool {
        self.positions[column as usize].is_some()
    }

    fn cell<'a>(&self, row: Row<'a>, column: Column) -> &'a str {
        self.positions[column as usize].map_or("", |position| row.cell(position))
    }

    /// A word for nothing, such as `None`, is a name if the floor has it.
    fn name<'a>(&self, row: Row<'a>, column: Column, names: &Names) -> &'a str {
        match self.positions[column as usize].map(|position| row.as_written(position)) {
            Some(written) if names.find(written).is_some() => written,
            _ => self.cell(row, column),
        }
    }

    /// `None` for an empty cell.
    fn minutes(&self, row: Row<'_>, column: Column, what: &str) -> Result<Option<Millis>, String> {
        let text = self.cell(row, column);
        if text.is_empty() {
            return Ok(None);
        }
        if text.contains(':') {
            return length(text, Unit::Minutes)
                .map(Some)
                .ok_or_else(|| expected(what, text));
        }
        let is_in_days = self.positions[column as usize]
            .is_some_and(|position| self.in_days.contains(&position));
        match text.parse::<f64>() {
            Ok(days) if is_in_days => Ok(Some(Millis::from_minutes(days * Unit::Days.minutes()))),
            _ => minutes(text, self.mark, what).map(Some),
        }
    }

    fn length(&self, row: Row<'_>, column: Column, what: &str) -> Result<Option<Millis>, String> {
        match self.minutes(row, column, what)? {
            Some(length) if length < Millis::ZERO => Err(expected(what, self.cell(row, column))),
            length => Ok(length),
        }
    }

    fn guest(
        &self,
        reader: &RequestReader<'_>,
        row: Row<'_>,
        unless_said: Source,
    ) -> Result<Listed, String> {
        if self
            .positions
            .iter()
            .flatten()
            .any(|&position| row.kind(position) == Some(CellKind::Uncomputed))
        {
            return Err(
                "a formula has no saved result; open the workbook in a spreadsheet and save it again".to_owned()
            );
        }
        let cell = |column| self.cell(row, column);
        let time = reader.time(cell(Column::Time), self.mark)?;
        let size = party_size(cell(Column::Size))?;
        let source = match cell(Column::Source) {
            "" => unless_said,
            text if is_walk_in(text) => Source::WalkIn,
            text if is_booked(text) => Source::Request,
            text => return Err(expected("a source of walk-in or booked", text)),
        };
        let order = match cell(Column::Order) {
            "" => None,
            text => {
                let order = whole(text).and_then(|order| order.try_into().ok());
                Some(order.ok_or_else(|| expected("a whole number for order", text))?)
            }
        };
        let no_show = cell(Column::NoShow);
        let no_show =
            yes_or_no(no_show).ok_or_else(|| expected("true or false for no_show", no_show))?;
        let patience = self.length(row, Column::Patience, "a patience in minutes, 0 or more")?;
        let given = Given {
            stay: self.length(row, Column::Stay, "a stay in minutes, 0 or more")?,
            patience: patience.or(self.has(Column::Patience).then_some(Millis::NEVER)),
            late: self
                .minutes(row, Column::Late, "minutes late")?
                .or(self.has(Column::Late).then_some(Millis::ZERO)),
            no_show: self.has(Column::NoShow).then_some(no_show),
            order,
            draws_section: !self.has(Column::Section),
            draws_kind: !self.has(Column::Kind),
            ..Given::default()
        };
        let floor = &reader.service.floor;
        let section = self.name(row, Column::Section, &floor.sections);
        let kind = self.name(row, Column::Kind, &floor.kinds);
        let party = reader.party(size, section, kind)?;
        Ok(Listed {
            source,
            given,
            ..Listed::asking(row.line, time, party)
        })
    }
}

/// No one stays or waits for just some seconds, all night long.
fn holds_days(sheet: &Sheet, position: usize) -> bool {
    const LONGEST_IN_DAYS: f64 = 0.25;
    let numbers = || {
        sheet
            .body()
            .map(|row| row.cell(position))
            .filter(|cell| !cell.is_empty())
            .map(str::parse::<f64>)
    };
    numbers().all(|number| number.is_ok_and(|number| number.abs() < LONGEST_IN_DAYS))
        && numbers().any(|number| number != Ok(0.0))
}
