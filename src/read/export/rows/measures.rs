//! A row's size, its length of stay and its amount, in the units that their columns turn out to have.

use crate::error::Diagnostic;
use crate::read::container::{LIST_SEPARATOR, Row};
use crate::read::export::columns::Columns;
use crate::read::export::oddities::{A_SIZE, Oddity, unreadable};
use crate::read::model::{Field, LONGEST_STAY};
use crate::read::values::{Unit, column_mark, guest_count, length, longest_length, money};
use crate::stats::median;
use crate::time::Millis;

/// The sum of the size's columns, or `None` if all are empty.
pub(super) fn size(columns: &Columns<'_>, row: Row<'_>) -> Result<Option<u16>, String> {
    let mut sum = None;
    for cell in columns
        .positions(Field::Size)
        .iter()
        .map(|&position| row.cell(position))
    {
        if !cell.is_empty() {
            let count = guest_count(cell).ok_or_else(|| unreadable(A_SIZE, cell))?;
            sum = Some(
                sum.unwrap_or(0_u16)
                    .saturating_add(count)
                    .min(crate::floor::LARGEST_PARTY),
            );
        }
    }
    Ok(sum)
}

/// The decimal mark that the amounts of a sheet show.
pub(crate) fn decimal_mark(columns: &Columns<'_>) -> Option<char> {
    columns.get(Field::Spend)?;
    column_mark(
        columns
            .sheet
            .body()
            .flat_map(|row| columns.cell(row, Field::Spend).split(LIST_SEPARATOR)),
    )
}

pub(super) struct Measures {
    stay_unit: Unit,
    quote_unit: Unit,
    decimal_mark: Option<char>,
    /// How many of the column's units make one of the currency.
    coins: f64,
}

impl Measures {
    /// It warns of a unit that had to be guessed.
    pub(super) fn new(
        columns: &Columns<'_>,
        decimal_mark: Option<char>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut stay_unit = Unit::Minutes;
        if let Some(stays) = columns
            .get(Field::Stay)
            .filter(|stays| stays.sample.has_numbers())
        {
            stay_unit = stays
                .header
                .unit
                .unwrap_or_else(|| likely_unit(stays.sample.cells()));
            if stays.header.unit.is_none() && !matches!(stay_unit, Unit::Minutes | Unit::Days) {
                let header = stays.quoted();
                let unit = stay_unit.plural();
                let advice =
                    "if they are not, add the unit to the header, as in \"Duration (minutes)\"";
                warnings.push(columns.fault(format!(
                    "the numbers under {header} were taken for {unit}; {advice}"
                )));
            }
        }
        let is_in_cents = columns.get(Field::Spend).is_some_and(|spend| {
            spend.header.is_in_cents && spend.sample.cells().all(|cell| !cell.contains(['.', ',']))
        });
        Self {
            stay_unit,
            quote_unit: quote_unit(columns),
            decimal_mark,
            coins: if is_in_cents { 100.0 } else { 1.0 },
        }
    }

    pub(super) fn stay(&self, cell: &str) -> Option<Millis> {
        length(cell, self.stay_unit)
    }

    pub(super) fn quote(&self, cell: &str) -> Option<Millis> {
        longest_length(cell, self.quote_unit).filter(|quote| *quote < LONGEST_STAY)
    }

    /// A cell of JSON may list the amounts of several checks.
    pub(super) fn amount(&self, cell: &str) -> Result<f64, Oddity> {
        let mut sum = 0.0;
        for part in cell.split(LIST_SEPARATOR) {
            let could_be_read = || money(part, Some('.')).is_some();
            let doubt = || {
                if could_be_read() {
                    Oddity::OpenDecimalMark
                } else {
                    Oddity::Unreadable(Field::Spend)
                }
            };
            sum += money(part, self.decimal_mark).ok_or_else(doubt)?;
        }
        Ok(sum / self.coins)
    }
}

/// The unit in which the middle of some bare numbers is the length of a meal.
fn likely_unit<'a>(cells: impl Iterator<Item = &'a str>) -> Unit {
    let numbers = cells.filter_map(|cell| cell.replace(',', ".").parse::<f64>().ok());
    let mut numbers: Vec<f64> = numbers.filter(|number| *number > 0.0).collect();
    match median(&mut numbers) {
        Some(..0.25) => Unit::Days,
        Some(..=4.0) => Unit::Hours,
        Some(100_000.0..) => Unit::Milliseconds,
        Some(600.0..) => Unit::Seconds,
        _ => Unit::Minutes,
    }
}

/// Nobody is usually quoted five hours, so such numbers are seconds.
fn quote_unit(columns: &Columns<'_>) -> Unit {
    let Some(quotes) = columns.get(Field::Quoted) else {
        return Unit::Minutes;
    };
    match quotes.header.unit {
        Some(unit) => unit,
        None if quotes.sample.has_numbers() && quotes.sample.median_length() >= Some(300.0) => {
            Unit::Seconds
        }
        None => Unit::Minutes,
    }
}
