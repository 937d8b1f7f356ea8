//! The guest file: a row for each party, as `generate` writes it.

use super::export::{is_walk_in, plain, yes_or_no};
use super::grid::{Grid, Row, is_totals};
use super::input::Input;
use super::numbers::{column_mark, party_size, whole};
use super::requests::{RequestReader, minutes};
use crate::error::{Error, Faults, Result, expected, quote, unknown};
use crate::guests::{Given, Listed, Source};
use crate::history::Account;
use crate::scenario::Scenario;
use crate::time::{Millis, parse_clock};

pub(crate) const GUEST_COLUMNS: [&str; 10] =
    ["time", "size", "stay", "patience", "section", "kind", "source", "late", "no_show", "order"];
const BOOKED_WORDS: [&str; 8] = ["booked", "booking", "book", "request", "reservation", "reserved", "online", "phone"];

fn column_of(header: &str) -> Option<usize> {
    let header = plain(header);
    GUEST_COLUMNS.iter().position(|name| plain(name) == header)
}

pub(super) fn header_score(row: Row<'_>) -> usize {
    row.cells().filter_map(column_of).count()
}

/// Whether the header has the two columns that a guest file must have, under their own names.
pub(super) fn has_guest_header(header: Row<'_>) -> bool {
    [0, 1].iter().all(|required| header.cells().any(|cell| column_of(cell) == Some(*required)))
}

pub(crate) fn read_guests(scenario: &Scenario, input: &Input) -> Result<(Vec<Listed>, Account)> {
    guests_in(scenario, &input.name, &Grid::read(input, &header_score)?, Source::WalkIn)
}

/// `unless_said` is the source of a row that gives none.
pub(super) fn guests_in(
    scenario: &Scenario,
    file: &str,
    grid: &Grid,
    unless_said: Source,
) -> Result<(Vec<Listed>, Account)> {
    let mut rows = grid.rows_from(grid.header(&header_score).0);
    let header = rows.next().filter(|header| has_guest_header(*header));
    let header = header.ok_or_else(|| {
        Error::at(
            file,
            1,
            format!("expected a header row with at least time and size, out of {}", GUEST_COLUMNS.join(",")),
        )
    })?;
    let mut account = Account { file: file.to_owned(), warnings: grid.warnings.clone(), ..Account::default() };
    let (mut faults, mut columns) = (Faults::new(file), [None; GUEST_COLUMNS.len()]);
    for (position, name) in header.cells().enumerate().filter(|(_, name)| !name.is_empty()) {
        match column_of(name) {
            Some(column) if columns[column].replace(position).is_some() => {
                faults.at(header.line, format!("the column {} is there twice", quote(name)))
            }
            Some(_) => {}
            None if GUEST_COLUMNS
                .iter()
                .any(|known| strsim::osa_distance(known, &plain(name)) <= 1 + known.len() / 8) =>
            {
                faults.at(header.line, unknown("column", name, GUEST_COLUMNS));
            }
            None => account.warnings.push(format!("{file}: the column {} is not used", quote(name))),
        }
    }
    let timed = [0, 2, 3, 7].map(|column| columns[column]);
    let mark = column_mark(
        rows.clone().flat_map(|row| timed.map(|column| row.cell(column))).filter(|cell| !cell.contains(':')),
    );
    let (mut reader, unshifted, mut guests) =
        (RequestReader::new(scenario), grid.shift_test(header, rows.clone()), Vec::new());
    for row in rows {
        account.rows += 1;
        if is_totals(row) && reader.time(row.cell(columns[0]), mark).is_err() {
            account.put_aside(row.line, "totals row", None);
        } else {
            guests.extend(
                faults
                    .check(row.line, unshifted(row).and_then(|()| guest(&mut reader, row, columns, mark, unless_said))),
            );
        }
    }
    faults.finish().map(|()| (guests, account))
}

fn guest(
    reader: &mut RequestReader<'_>,
    row: Row<'_>,
    columns: [Option<usize>; 10],
    mark: Option<char>,
    unless_said: Source,
) -> Result<Listed, String> {
    let [time, size, stay, patience, section, kind, source, late, no_show, order] =
        columns.map(|column| row.cell(column));
    let [_, _, _, has_patience, has_section, has_kind, _, has_late, has_no_show, _] =
        columns.map(|column| column.is_some());
    let length = |text: &str, what: &str| match text {
        "" => Ok(None),
        _ => match parse_clock(text).filter(|_| text.contains(':')).map_or_else(|| minutes(text, mark, what), Ok)? {
            length if length < Millis::ZERO => Err(expected(what, text)),
            length => Ok(Some(length)),
        },
    };
    let (time, size) = (reader.time(time, mark)?, party_size(size)?);
    let source = match source {
        "" => unless_said,
        _ if is_walk_in(source) => Source::WalkIn,
        _ if BOOKED_WORDS.contains(&plain(source).as_str()) => Source::Request,
        _ => return Err(expected("a source of walk-in or booked", source)),
    };
    let place = whole(order).and_then(|order| order.try_into().ok());
    let given = Given {
        stay: length(stay, "a stay in minutes, 0 or more")?,
        patience: length(patience, "a patience in minutes, 0 or more")?.or(has_patience.then_some(Millis::NEVER)),
        late: if late.is_empty() {
            has_late.then_some(Millis::ZERO)
        } else {
            Some(minutes(late, mark, "minutes late")?)
        },
        no_show: Some(yes_or_no(no_show).ok_or_else(|| expected("true or false for no_show", no_show))?)
            .filter(|_| has_no_show),
        order: if order.is_empty() {
            None
        } else {
            Some(place.ok_or_else(|| expected("a whole number for order", order))?)
        },
        draws_section: !has_section,
        draws_kind: !has_kind,
        ..Given::default()
    };
    Ok(Listed { line: row.line, time, party: reader.party(size, section, kind)?, source, given })
}
