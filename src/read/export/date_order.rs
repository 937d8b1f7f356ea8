//! Whether 03/04/2026 is in March or in April, which only other dates can tell.

use super::columns::Columns;
use super::hints::Hints;
use super::vendors::Vendor;
use crate::error::{Remedy, Result, Setting, quote};
use crate::read::model::Field;
use crate::read::values::{DateOrder, Stamp, unanimous};

const DATED: [Field; 6] = [
    Field::Date,
    Field::Time,
    Field::Seated,
    Field::Left,
    Field::Cancelled,
    Field::QueueEnd,
];

#[derive(Clone, Copy)]
struct Example<'a> {
    line: usize,
    cell: &'a str,
}

/// The first date of each sort.
#[derive(Default)]
struct Evidence<'a> {
    day_first: Option<Example<'a>>,
    month_first: Option<Example<'a>>,
    either: Option<Example<'a>>,
}

impl<'a> Evidence<'a> {
    fn add(&mut self, line: usize, cell: &'a str) {
        let Some(day) = Stamp::day_in(cell) else {
            return;
        };
        let sort = match (
            day.read(DateOrder::DayFirst),
            day.read(DateOrder::MonthFirst),
        ) {
            (Some(_), None) => &mut self.day_first,
            (None, Some(_)) => &mut self.month_first,
            (one, other) if one != other => &mut self.either,
            _ => return,
        };
        sort.get_or_insert(Example { line, cell });
    }

    fn of_read_columns(columns: &Columns<'a>) -> Self {
        let mut evidence = Self::default();
        for &position in DATED.iter().flat_map(|&field| columns.positions(field)) {
            let mut previous = "";
            for row in columns.sheet.body() {
                let cell = row.cell(position);
                let opens_with_year = cell.bytes().take_while(u8::is_ascii_digit).count() == 4;
                if cell != previous && !opens_with_year {
                    evidence.add(row.line, cell);
                }
                previous = cell;
            }
        }
        evidence
    }

    /// One program wrote all the dates of a sheet, so those that are not read tell its habit too.
    fn of_unread_columns(columns: &Columns<'a>) -> Self {
        let mut evidence = Self::default();
        for (_, column) in columns
            .unread()
            .filter(|(_, column)| column.sample.has_dates())
        {
            for cell in column.sample.cells() {
                evidence.add(0, cell);
            }
        }
        evidence
    }

    fn order(&self) -> Option<DateOrder> {
        match (self.day_first, self.month_first) {
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }
}

/// The order of each sheet: as the user said, or by its own dates, or by those of the other sheets, or by its vendor.
pub(super) fn date_orders(sheets: &[Columns<'_>], hints: &Hints) -> Result<Vec<DateOrder>> {
    if let Some(order) = hints.date_order {
        return Ok(vec![order; sheets.len()]);
    }
    let evidence: Vec<Evidence<'_>> = sheets.iter().map(Evidence::of_read_columns).collect();
    let common = unanimous(evidence.iter().filter_map(Evidence::order));
    let remedy = Remedy::new("say which", Setting::DateOrder)
        .value("dmy")
        .value("mdy");

    let mut orders = Vec::new();
    for (columns, own) in sheets.iter().zip(&evidence) {
        if let (Some(day_first), Some(month_first)) = (own.day_first, own.month_first) {
            let one = quote(month_first.cell);
            let other = quote(day_first.cell);
            let problem = format!(
                "{one} is month first, but {other} on line {} is day first",
                day_first.line
            );
            return Err(columns
                .sheet
                .fault_at(month_first.line, problem)
                .remedy(remedy)
                .into());
        }
        let of_vendor =
            || (Vendor::of(columns) == Some(Vendor::Toast)).then_some(DateOrder::MonthFirst);
        let order = own
            .order()
            .or_else(|| Evidence::of_unread_columns(columns).order())
            .or(common)
            .or_else(of_vendor);
        if let (None, Some(either)) = (order, own.either) {
            let problem = format!(
                "the date {} could be day first or month first",
                quote(either.cell)
            );
            return Err(columns
                .sheet
                .fault_at(either.line, problem)
                .remedy(remedy)
                .into());
        }
        orders.push(order.unwrap_or(DateOrder::DayFirst));
    }
    Ok(orders)
}
