//! The sheets that cannot be read once their columns are chosen, and what would mend them.

use super::vocabulary::Concept;
use super::{Column, Columns};
use crate::error::{Remedy, Result, Setting};
use crate::read::container::Sheet;
use crate::read::export::meanings;
use crate::read::model::Field;
use crate::read::values::{among, plain, whole};

/// A refusal offers this many columns for a missing field.
const MOST_OFFERED: usize = 4;

pub(super) fn refuse_unusable(columns: &Columns<'_>) -> Result<()> {
    refuse_uncomputed(columns)?;
    refuse_scattered_times(columns)?;
    refuse_bare_hours(columns)?;
    require_size_and_time(columns)
}

fn refuse_uncomputed(columns: &Columns<'_>) -> Result<()> {
    for &position in columns.read.iter().flatten() {
        let column = &columns.all[position];
        if let Some(line) = column.sample.uncomputed {
            let problem = format!(
                "{} holds a formula whose result was not saved; open the workbook in a spreadsheet, recalculate it and \
                 save it again",
                column.quoted()
            );
            return Err(columns.sheet.fault_at(line, problem).into());
        }
    }
    Ok(())
}

/// An "hour" beside a "minute" would be taken for a time and a stay, and a "month" beside a "day" would be missed.
fn refuse_scattered_times(columns: &Columns<'_>) -> Result<()> {
    let has = |names: &str| {
        columns
            .all
            .iter()
            .any(|column| among(names, &plain(&column.header.text)) && column.sample.has_counts())
    };
    let has_dates = columns.all.iter().any(|column| column.sample.has_dates());
    let has_clocks = columns.all.iter().any(|column| column.sample.has_clocks());
    let is_date_scattered =
        !has_dates && has("day tag jour dia giorno dag") && has("month monat mois mes mese maand");
    let is_time_scattered =
        !has_clocks && has("hour stunde heure hora ora uur") && has("minute minuto minuut");
    if (is_date_scattered && !columns.is_named(Field::Date))
        || (is_time_scattered && !columns.is_named(Field::Time))
    {
        let problem = "the date or the time is spread over several columns; \
                       join them into one, such as 2026-03-13 19:30";
        return Err(columns.fault(problem).into());
    }
    Ok(())
}

/// With no dates, 7 and 8 could be the hours of a book kept by hand, or minutes after opening.
fn refuse_bare_hours(columns: &Columns<'_>) -> Result<()> {
    let Some(times) = columns.get(Field::Time) else {
        return Ok(());
    };
    let is_hour = |cell: &str| whole(cell).is_some_and(|hour| (1..24).contains(&hour));
    let has_dates = columns.timed().any(|(_, column)| column.sample.has_dates());
    let counts_minutes = times.sample.has_numbers()
        && times
            .sample
            .cells()
            .any(|cell| !is_hour(cell) && !cell.contains(['.', ',', ':']));
    let first_hour = columns
        .sheet
        .body()
        .find(|&row| is_hour(columns.cell(row, Field::Time)));
    match first_hour {
        Some(row) if !has_dates && !counts_minutes && times.header.unit.is_none() => {
            let problem = format!(
                "the time {} could be an hour or minutes after opening; write a clock time such as 19:00, \
                 or head the column \"Time (minutes)\"",
                columns.cell(row, Field::Time)
            );
            Err(columns.sheet.fault_at(row.line, problem).into())
        }
        _ => Ok(()),
    }
}

fn require_size_and_time(columns: &Columns<'_>) -> Result<()> {
    let has_rows = columns.all.iter().any(|column| !column.sample.is_empty());
    let has_time = !columns.start_fields().is_empty() || (!has_rows && columns.has(Field::Date));
    let has_span = columns.has(Field::Left) || columns.has(Field::Stay);
    let is_midnights = |column: &Column<'_>| {
        column.is_of(&[Field::Time, Field::Seated]) && column.sample.has_clocks_or_midnights()
    };
    let problem = match (columns.has(Field::Size), has_time) {
        (true, true) => return Ok(()),
        (true, false) if columns.unread().any(|(_, column)| is_midnights(column)) => {
            "its times are all midnight, as bare dates are"
        }
        (true, false) => "no column gives the time of day",
        (false, false) => "no column gives the time or the guest count",
        (false, true) if has_span => "the file has no guest count, so it cannot say who sat",
        (false, true) => {
            "the file has one timestamp a row and no guest count, so it cannot say who sat or for how long"
        }
    };
    let mut fault = columns.refusal(problem);
    if !has_time {
        let is_time = |column: &Column<'_>| {
            (column.sample.has_clocks() && column.sample.has_plain_stamps()) || is_midnights(column)
        };
        fault = fault.remedy(offer(
            columns,
            Field::Time,
            "name the column of times",
            is_time,
        ));
    }
    if !columns.has(Field::Size) {
        let action = "export bookings or orders that have the number of guests, or name its column";
        fault = fault.remedy(offer(columns, Field::Size, action, could_be_sizes));
    }
    Err(fault.into())
}

/// Whole numbers that are mostly those of a table's party.
fn could_be_sizes(column: &Column<'_>) -> bool {
    let is_small = |cell: &str| whole(cell).is_some_and(|count| (1..=12).contains(&count));
    column.sample.mostly(is_small)
        && !column
            .header
            .has_any(&[Concept::Id, Concept::Item, Concept::Aside])
}

/// The advice to name a column, with those whose values would do.
fn offer(
    columns: &Columns<'_>,
    field: Field,
    action: &str,
    would_do: impl Fn(&Column<'_>) -> bool,
) -> Remedy {
    let mut remedy = Remedy::new(action, Setting::Column);
    let offers = columns
        .unread()
        .map(|(_, column)| column)
        .filter(|column| would_do(column));
    for column in offers.take(MOST_OFFERED) {
        remedy = remedy.value(column.naming(field));
    }
    if remedy.values.is_empty() {
        remedy.value(format!("{}=HEADER", field.name()))
    } else {
        remedy
    }
}

/// A sheet named "Cancelled" may have nothing else to say that its parties are.
pub(super) fn refuse_sheet_of_absences(columns: &Columns<'_>, sheets: &[Sheet]) -> Result<()> {
    let Some(name) = &columns.sheet.origin.sheet else {
        return Ok(());
    };
    let singular = name.trim_end_matches(['s', 'S']);
    if !meanings::is_absence(singular)
        || columns.has(Field::Status)
        || columns.has(Field::Cancelled)
    {
        return Ok(());
    }
    let other = sheets
        .iter()
        .filter_map(|sheet| sheet.origin.sheet.as_ref())
        .find(|other| *other != name);
    let remedy =
        Remedy::new("name each sheet to read, as", Setting::Sheet).value(other.unwrap_or(name));
    Err(columns
        .sheet
        .fault("its name says that its parties did not sit, and no column does")
        .remedy(remedy)
        .into())
}
