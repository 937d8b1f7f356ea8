//! The rows that are no party on their face: totals, headings, shifted rows and orders that are no meal.

use crate::read::container::{Row, Widths};
use crate::read::export::columns::{Columns, Concept, is_header_again};
use crate::read::export::order_types::{is_eaten_elsewhere, is_refund};
use crate::read::model::{Field, Reason};
use crate::read::values::{Stamp, yes_or_no};

const STARTS: [Field; 3] = [Field::Time, Field::Seated, Field::Date];

/// Why a row is only part of the page's layout, if it is.
pub(super) fn decoration(columns: &Columns<'_>, row: Row<'_>) -> Option<Reason> {
    let cell = |field| columns.cell(row, field);
    if row.opens_with_total()
        && STARTS
            .iter()
            .all(|&field| Stamp::parse(cell(field)).is_none())
    {
        return Some(Reason::Totals);
    }
    if columns
        .sheet
        .header()
        .is_some_and(|header| is_header_again(row, header))
    {
        return Some(Reason::HeaderAgain);
    }
    let has_one_cell = row.texts().nth(1).is_none();
    let is_bare_time = Stamp::parse(cell(Field::Time)).is_some_and(|stamp| stamp.day.is_none());
    let is_note = has_one_cell && !is_bare_time && cell(Field::Size).parse::<u16>().is_err();
    let is_blank = [Field::Size, Field::Id]
        .iter()
        .chain(&STARTS)
        .all(|&field| cell(field).is_empty());
    (is_note || is_blank).then_some(Reason::Heading)
}

/// Why a row is no meal in the restaurant, if one of its order types says so, or the name of its table.
pub(super) fn no_meal(columns: &Columns<'_>, row: Row<'_>) -> Option<Reason> {
    let table = columns.cell(row, Field::Tables);
    if table.len() >= "togo".len() && is_eaten_elsewhere(table) {
        return Some(Reason::EatenElsewhere);
    }
    for &position in columns.positions(Field::OrderType) {
        let header = &columns.all[position].header;
        let cell = row.cell(position);
        if cell.is_empty() {
            continue;
        }
        let is_taken_away = match yes_or_no(cell) {
            Some(is_ticked) if header.has(Concept::EatenIn) => !is_ticked,
            Some(is_ticked) => is_ticked && header.has(Concept::EatenElsewhere),
            None => is_eaten_elsewhere(cell),
        };
        if is_taken_away {
            return Some(Reason::EatenElsewhere);
        }
        if is_refund(cell) {
            return Some(Reason::Refund);
        }
    }
    None
}

/// The date that a heading gives to the rows below it, as in a book kept by hand.
pub(super) fn heading_date(row: Row<'_>) -> Option<&str> {
    let mut cells = row.texts();
    let text = cells.next().filter(|_| cells.next().is_none())?;
    let is_bare_date =
        |stamp: Stamp| stamp.day.is_some() && stamp.clock.is_none_or(|clock| clock.0 == 0);
    Stamp::parse(text).is_some_and(is_bare_date).then_some(text)
}

/// Refuses a row whose cells are not under their headers.
pub(super) fn check_width(
    columns: &Columns<'_>,
    widths: Widths,
    row: Row<'_>,
) -> Result<(), String> {
    widths.refuse_wide(row)?;
    // Some programs leave off the empty cells at the end of a row. A cell missing before that shifts the rest.
    if widths.is_narrow(row)
        && row
            .filled()
            .any(|(position, cell)| is_out_of_place(columns, position, cell))
    {
        return Err(widths.complaint(row));
    }
    Ok(())
}

/// Whether a cell has letters where no row of full width has, or the other way round.
fn is_out_of_place(columns: &Columns<'_>, position: usize, cell: &str) -> bool {
    const ROWS_COMPARED: usize = 50;
    let has_letters = |cell: &str| cell.contains(char::is_alphabetic);
    let full_rows = columns
        .sheet
        .body()
        .take(ROWS_COMPARED)
        .filter(|row| row.width >= columns.all.len());
    let mut others = full_rows
        .map(|row| row.cell(position))
        .filter(|other| !other.is_empty())
        .peekable();
    // These may have a word beside their number.
    let is_free_form = matches!(
        columns.field_at(position),
        Some(Field::Tables | Field::Size | Field::Stay | Field::Time)
    ) && cell.contains(|c: char| c.is_ascii_digit());
    !is_free_form
        && others.peek().is_some()
        && others.all(|other| has_letters(other) != has_letters(cell))
}
