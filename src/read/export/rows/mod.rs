//! The third step: each row is read into an entry, or set aside with its reason.

mod dates;
mod entry;
mod fate;
mod filter;
mod measures;
mod roles;
mod times;

pub(super) use entry::Entry;
pub(super) use filter::{Filter, check_values, choose_site};
pub(super) use measures::decimal_mark;

use super::columns::Columns;
use super::hints::Hints;
use super::oddities::{Oddities, Oddity};
use super::start::Start;
use super::tables::looks_like_date;
use crate::error::Result;
use crate::guests::Place;
use crate::read::container::Row;
use crate::read::model::{Account, Field, Reason};
use crate::read::values::DateOrder;
use dates::Dates;
use entry::EntryReader;
use fate::Fates;
use measures::Measures;
use times::Times;

/// What the steps before have settled for one sheet.
pub(super) struct Settled<'a> {
    pub(super) origin: usize,
    pub(super) columns: &'a Columns<'a>,
    pub(super) filter: Filter,
    pub(super) date_order: DateOrder,
    pub(super) decimal_mark: Option<char>,
    pub(super) files_name_zones: bool,
}

/// Appends the entries of one sheet.
pub(super) fn read_rows<'a>(
    sheet: &Settled<'a>,
    hints: &'a Hints,
    entries: &mut Vec<Entry<'a>>,
    account: &mut Account,
    oddities: &mut Oddities,
) -> Result<()> {
    let columns = sheet.columns;
    let widths = columns.sheet.widths();
    let rejection = |row: Row<'a>| {
        roles::decoration(columns, row)
            .or_else(|| {
                roles::check_width(columns, widths, row)
                    .err()
                    .map(Reason::Unreadable)
            })
            .or_else(|| sheet.filter.rejects(columns, row))
            .or_else(|| roles::no_meal(columns, row))
    };
    let rejections: Vec<Option<Reason>> = columns.sheet.body().map(rejection).collect();
    let kept = columns
        .sheet
        .body()
        .zip(&rejections)
        .filter(|(_, rejection)| rejection.is_none());
    let mut dates = Dates::new(columns);
    let reader = EntryReader {
        columns,
        times: Times::new(
            columns,
            sheet.date_order,
            hints.time_zone.as_ref(),
            sheet.files_name_zones,
            dates.has_headings,
        ),
        fates: Fates::new(columns, kept.map(|(row, _)| row), hints)?,
        measures: Measures::new(columns, sheet.decimal_mark, &mut account.warnings),
        unseated: hints.unseated(),
        has_datelike_tables: has_datelike_tables(columns),
    };
    dates.begin(&reader.times);
    let last_read = (0..columns.all.len())
        .rfind(|&position| columns.field_at(position).is_some())
        .unwrap_or(0);

    for (row, rejection) in columns.sheet.body().zip(rejections) {
        let place = Place {
            origin: sheet.origin,
            line: row.line,
        };
        account.rows += 1;
        let date = dates.next(row, rejection.as_ref(), &reader.times);
        let is_an_order = matches!(
            rejection,
            None | Some(Reason::EatenElsewhere | Reason::Refund)
        );
        let start = |entries: &[Entry<'a>]| reader.start(row, &date, entries.last());
        let entry = match rejection {
            Some(reason) => Err(reason),
            None => match start(entries).and_then(|start| reader.read(row, place, start, oddities))
            {
                Ok(entry) => Ok(entry),
                Err(_) if widths.is_narrow(row) => Err(Reason::Unreadable(widths.complaint(row))),
                Err(problem) => Err(Reason::Unreadable(problem)),
            },
        };
        match entry {
            Ok(entry) => {
                dates.note(row, &date, entry.start, place, oddities)?;
                if widths.is_narrow(row) && row.width <= last_read {
                    oddities.note(Oddity::FewerCells, place);
                }
                entries.push(entry);
            }
            Err(reason) if hints.keeps_all_orders && is_an_order && columns.has(Field::Spend) => {
                // A row with neither a time nor a date of its own may be a total.
                let has_own_date = !columns.cell(row, Field::Date).is_empty();
                let own_date = date
                    .as_ref()
                    .ok()
                    .copied()
                    .flatten()
                    .filter(|_| has_own_date);
                match start(entries)
                    .ok()
                    .or(own_date.map(|own| Start::on(own.date)))
                {
                    Some(start) => {
                        entries.push(reader.read_aside(row, place, start, reason, oddities))
                    }
                    None => account.put_aside(place, reason),
                }
            }
            Err(reason) => account.put_aside(place, reason),
        }
    }
    Ok(())
}

/// Whether most tables, and more than two, have names such as "Mar 1".
fn has_datelike_tables(columns: &Columns<'_>) -> bool {
    let Some(tables) = columns.get(Field::Tables) else {
        return false;
    };
    let cells = tables.sample.cells();
    let datelike = cells.clone().filter(|cell| looks_like_date(cell)).count();
    datelike > 2 && 2 * datelike > cells.count()
}
