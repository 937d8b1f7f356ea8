//! The one reader for tables of bookings and orders. It never guesses between two readings, and every row is either
//! a visit or set aside with its reason. Only the columns that it knows are read, so names and phone numbers go nowhere.

mod cells;
mod hints;
mod stamp;
mod survey;
mod visit;
mod words;

pub(super) use hints::Hints;
pub use hints::Reading;
pub(crate) use hints::read_days;
use visit::VisitReader;
use words::Field;
pub(super) use words::{is_walk_in, plain, yes_or_no};

use super::grid::{Grid, Row, is_totals};
use super::input::Input;
use crate::error::{Error, Faults, Result};
use crate::history::{Account, History};
use crate::scenario::Scenario;

pub(crate) fn read_history(scenario: &Scenario, input: &Input, reading: &Reading) -> Result<History> {
    let hints = reading.hints()?;
    history_in(scenario, &input.name, &Grid::read(input, &|row| hints.header_score(row))?, &hints, true)
}

pub(super) fn history_in(
    scenario: &Scenario,
    file: &str,
    grid: &Grid,
    hints: &Hints,
    reads_spend: bool,
) -> Result<History> {
    let (position, score) = grid.header(&|row| hints.header_score(row));
    let mut rows = grid.rows_from(position);
    let header = rows.next().filter(|_| score >= 2).ok_or_else(|| {
        Error::in_file(file, "found no header row with a time and a party size; name them with --column time=HEADER --column size=HEADER")
    })?;
    let columns = hints.columns(header).map_err(|problem| Error::at(file, header.line, problem))?;
    let unshifted = grid.shift_test(header, rows.clone());
    let is_blank = |row: Row<'_>, fields: &[Field]| fields.iter().all(|&field| columns.cell(row, field).is_empty());
    let decoration = |row: Row<'_>| {
        if is_totals(row)
            && [Field::Time, Field::Seated, Field::Date]
                .iter()
                .all(|&field| stamp::Stamp::parse(columns.cell(row, field)).is_none())
        {
            Some("totals row")
        } else if columns.cell(row, Field::Size) == columns.cell(header, Field::Size) {
            Some("the header again")
        } else {
            let is_note = row.cells().filter(|cell| !cell.is_empty()).count() == 1
                && !columns.cell(row, Field::Time).contains(':');
            (is_blank(row, &[Field::Size]) && (is_note || is_blank(row, &[Field::Time, Field::Seated, Field::Date])))
                .then_some("a heading or note")
        }
    };
    let survey = survey::survey(
        file,
        rows.clone().filter(|row| decoration(*row).is_none() && unshifted(*row).is_ok()),
        &columns,
        hints,
    )?;

    let mut account = Account { file: file.to_owned(), warnings: grid.warnings.clone(), ..Account::default() };
    if survey.all_in_utc {
        account.warnings.push(format!(
            "{file}: its times are in UTC and were read as the restaurant's clock; export local times if they differ"
        ));
    }
    let mut reader = VisitReader {
        scenario,
        columns: &columns,
        survey: &survey,
        reads_spend,
        date_above: None,
        known_tables: Default::default(),
    };
    let mut visits = Vec::new();
    for row in rows {
        account.rows += 1;
        let decoration = decoration(row);
        if decoration.is_none() || columns.cell(row, Field::Date).contains(|c: char| c.is_ascii_digit()) {
            reader.pass_date_down(row);
        }
        let reason =
            decoration.map(String::from).or_else(|| unshifted(row).ok().and_then(|()| reader.irrelevance(row)));
        match reason.map_or_else(|| unshifted(row).and_then(|()| reader.visit(row)).map(Ok), |reason| Ok(Err(reason))) {
            Ok(Ok(visit)) => visits.push(visit),
            Ok(Err(reason)) => account.put_aside(row.line, reason, None),
            Err(problem) => account.put_aside(row.line, problem, Some("unreadable")),
        }
    }
    if visits.is_empty() {
        let mut faults = Faults::new(file);
        account.set_aside.iter().filter(|row| row.fault.is_some()).for_each(|row| faults.at(row.line, &row.reason));
        faults.finish()?;
    }
    let mut history = History { account, visits, is_till: columns.is_till, has_status: columns.has(Field::Status) };
    history.keep_date(hints.date);
    Ok(history)
}
