//! Dates, which may leave open whether the day or the month comes first.

use jiff::civil::Date;

use super::words::month;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Day {
    Known(Date),
    /// Two numbers that the file's date order makes a day and a month.
    Numbered {
        first: i16,
        second: i16,
        year: i16,
    },
}

impl Day {
    pub(crate) fn read(self, order: DateOrder) -> Option<Date> {
        match self {
            Self::Known(date) => Some(date),
            Self::Numbered {
                first,
                second,
                year,
            } => match order {
                DateOrder::DayFirst => calendar(year, second, first),
                DateOrder::MonthFirst => calendar(year, first, second),
            },
        }
    }
}

pub(super) fn calendar(year: i16, month: i16, day: i16) -> Option<Date> {
    let year = if year < 100 { 2000 + year } else { year };
    // The last years leave no room to add a day.
    if year >= 9000 {
        return None;
    }
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// Words other than a month, such as a weekday, are passed over.
pub(super) fn parse_day(text: &str) -> Option<Day> {
    let mut runs = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|run| !run.is_empty());
    let first = runs.next()?;
    let second = runs.next();
    let third = runs.next();
    if runs.next().is_some() {
        return None;
    }
    let value = |run: &str| run.parse::<i16>().ok();
    let is_year = |run: &str| matches!(run.len(), 2 | 4);
    // The last, since a weekday such as "mar." comes first.
    let named_month = || text.rsplit(|c: char| !c.is_alphabetic()).find_map(month);
    let known = match (second, third) {
        (None, _) if first.len() == 8 => calendar(
            value(&first[..4])?,
            value(&first[4..6])?,
            value(&first[6..])?,
        ),
        (Some(month), Some(day)) if first.len() == 4 => {
            calendar(value(first)?, value(month)?, value(day)?)
        }
        (Some(second), Some(year)) if first.len() <= 2 && second.len() <= 2 && is_year(year) => {
            let numbered = Day::Numbered {
                first: value(first)?,
                second: value(second)?,
                year: value(year)?,
            };
            let is_joined = text.contains('/') || text.matches(['.', '-']).count() >= 2;
            return (is_joined || named_month().is_none()).then_some(numbered);
        }
        (Some(day), None) if first.len() == 4 && day.len() <= 2 => {
            calendar(value(first)?, named_month()?, value(day)?)
        }
        (Some(year), None) if first.len() <= 2 && is_year(year) => {
            calendar(value(year)?, named_month()?, value(first)?)
        }
        _ => None,
    };
    known.map(Day::Known)
}
