//! The harm that a spreadsheet does to dates of another country. It makes 9 June of 06/09, which was 6 September, and
//! leaves 13/09 as text, since there is no such month.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::columns::Columns;
use crate::error::{Result, quote};
use crate::read::model::Field;
use crate::read::values::{DateOrder, Day, Stamp};

/// The first and the last of some dates.
#[derive(Clone, Copy, Default)]
struct Reach(Option<(Date, Date)>);

impl Reach {
    fn add(&mut self, date: Date) {
        let (first, last) = self.0.unwrap_or((date, date));
        self.0 = Some((first.min(date), last.max(date)));
    }

    fn length(self) -> Option<SignedDuration> {
        self.0.map(|(first, last)| last.duration_since(first))
    }
}

pub(super) fn refuse_swapped_dates(columns: &Columns<'_>) -> Result<()> {
    for field in [Field::Date, Field::Time, Field::Seated] {
        if let Some(column) = columns.get(field)
            && let Some((line, text)) = find_swap(columns, field)
        {
            let problem = format!(
                "a spreadsheet seems to have swapped day and month under {}, since it made dates only of the days \
                 up to the 12th, as here, and left {} as text; use the export as it came, or open it again with \
                 that column as text",
                column.quoted(),
                quote(text)
            );
            return Err(columns.sheet.fault_at(line, problem).into());
        }
    }
    Ok(())
}

/// Every date that the spreadsheet made could be swapped and no text could, and swapping spreads them no wider.
/// It returns the line of the first date that would read otherwise, and the first date that was left as text.
fn find_swap<'a>(columns: &Columns<'a>, field: Field) -> Option<(usize, &'a str)> {
    let mut as_saved = Reach::default();
    let mut swapped_back = Reach::default();
    let mut line = None;
    let mut text = None;
    for row in columns.sheet.body() {
        let cell = columns.cell(row, field);
        let Some(day) = Stamp::day_in(cell) else {
            continue;
        };
        let (date, unswapped) = if let Day::Known(date) = day {
            (date, Date::new(date.year(), date.day(), date.month()).ok()?)
        } else {
            let month_first = day.read(DateOrder::MonthFirst);
            let only_reading = day.read(DateOrder::DayFirst).xor(month_first)?;
            text.get_or_insert(cell);
            (only_reading, only_reading)
        };
        if unswapped != date {
            line.get_or_insert(row.line);
        }
        as_saved.add(date);
        swapped_back.add(unswapped);
    }
    (swapped_back.length() <= as_saved.length()).then_some((line?, text?))
}
