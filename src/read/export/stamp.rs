//! Dates and times in the spellings that exports and spreadsheets use.

use jiff::ToSpan;
use jiff::civil::{Date, date};

use super::words::month;
use crate::time::{Millis, parse_clock};

/// Day 0 of Excel's serial dates.
const EXCEL_EPOCH: Date = date(1899, 12, 30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Day {
    Known(Date),
    /// Two numbers that the file's date order makes a day and a month.
    Numbered {
        first: i16,
        second: i16,
        year: i16,
    },
}

fn calendar(year: i16, month: i16, day: i16) -> Option<Date> {
    Date::new(if year < 100 { 2000 + year } else { year }, month.try_into().ok()?, day.try_into().ok()?).ok()
}

impl Day {
    pub(super) fn read(self, order: DateOrder) -> Option<Date> {
        match (self, order) {
            (Self::Known(date), _) => Some(date),
            (Self::Numbered { first, second, year }, DateOrder::DayFirst) => calendar(year, second, first),
            (Self::Numbered { first, second, year }, DateOrder::MonthFirst) => calendar(year, first, second),
        }
    }
}

/// A date, a time of day, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stamp {
    pub(super) day: Option<Day>,
    pub(super) clock: Option<Millis>,
    /// From UTC.
    pub(super) offset: Option<Millis>,
}

impl Stamp {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let Some(colon) = text.find(':') else { return Self::without_colon(text) };
        let (day, clock) = text.split_at(text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let (clock, offset) = split_offset(clock, !day.is_empty())?;
        let stamp = Self { day: None, clock: Some(parse_clock(clock)?), offset };
        // Excel gives a time of day a date of its own at the turn of 1900.
        if day.trim().is_empty() || day.contains("1899") || day.contains("1900") {
            let past_midnight = day.contains("1900") && parse_day(day).is_some();
            return Some(Self {
                clock: stamp.clock.map(|clock| if past_midnight { clock + Millis::DAY } else { clock }),
                ..stamp
            });
        }
        Some(Self { day: Some(parse_day(day)?), ..stamp })
    }

    fn without_colon(text: &str) -> Option<Self> {
        let clock = |text: &str| {
            parse_clock(text).or_else(|| parse_clock(&text.replace(['.', ','], ":")).filter(|_| text.len() <= 5))
        };
        let timed = |day, clock| Some(Self { day, clock: Some(clock), offset: None });
        if let Some(clock) = clock(text) {
            return timed(None, clock);
        }
        if let Some(serial) = text
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|serial| (20_000.0..80_000.0).contains(serial) || (0.0..1.0).contains(serial))
        {
            let day = (serial >= 1.0).then(|| Day::Known(EXCEL_EPOCH.saturating_add((serial as i32).days())));
            return timed(day, Millis((serial.fract() * 86_400.0).round() as i64 * 1000));
        }
        // A spreadsheet makes the number 18.3 of 18.30.
        if let Some(clock) = clock(&format!("{text}0")).filter(|_| text.contains(['.', ',']) && !text.ends_with('5')) {
            return timed(None, clock);
        }
        if let Some(day) = parse_day(text) {
            return Some(Self { day: Some(day), ..Self::default() });
        }
        text.rmatch_indices(' ')
            .take(2)
            .find_map(|(space, _)| timed(Some(parse_day(&text[..space])?), clock(&text[space + 1..])?))
    }
}

/// Takes `Z`, `UTC` or `-05:00` off a time. Without a date, a large negative one is the end of a range instead.
fn split_offset(text: &str, has_date: bool) -> Option<(&str, Option<Millis>)> {
    if let Some(clock) = ["Z", "z", "UTC", "utc"].iter().find_map(|zone| text.strip_suffix(zone)) {
        return Some((clock, Some(Millis::ZERO)));
    }
    let Some(sign) = text.rfind(['+', '-']) else { return Some((text, None)) };
    let digits = text[sign + 1..].replace(':', "");
    let number = i64::from(digits.parse::<u16>().ok()?);
    let minutes = if digits.len() <= 2 { number * 60 } else { number / 100 * 60 + number % 100 };
    let minutes = if text[sign..].starts_with('-') { -minutes } else { minutes };
    ((if has_date { -12 } else { -10 }) * 60..=14 * 60)
        .contains(&minutes)
        .then_some((&text[..sign], Some(Millis::minutes(minutes))))
}

/// Words other than a month, such as a weekday, are passed over.
fn parse_day(text: &str) -> Option<Day> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let (mut numbers, mut count) = ([(0, 0); 3], 0);
    for run in runs {
        if run.len() == 8 && run == text.trim() {
            return calendar(run[..4].parse().ok()?, run[4..6].parse().ok()?, run[6..].parse().ok()?).map(Day::Known);
        }
        *numbers.get_mut(count)? = (run.parse::<i16>().ok()?, run.len());
        count += 1;
    }
    // The last, since a weekday such as "mar." comes first.
    let named_month = || text.rsplit(|c: char| !c.is_alphabetic()).find_map(month);
    match numbers[..count] {
        [(year, 4), (month, _), (day, _)] => calendar(year, month, day).map(Day::Known),
        [(first, ..=2), (second, ..=2), (year, 2 | 4)] if named_month().is_none() || text.contains('/') => {
            Some(Day::Numbered { first, second, year })
        }
        [(year, 4), (day, ..=2)] | [(day, ..=2), (year, 2 | 4)] => calendar(year, named_month()?, day).map(Day::Known),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_in_many_spellings() {
        let spellings = [
            "2026-06-20 21:54",
            "2026-06-20T21:54:00.000+02:00",
            "Jun 20, 2026 9:54 pm",
            "Saturday, June 20th, 2026 at 9:54 PM",
            "20-Jun-26 21:54",
            "20.06.2026 21.54",
            "20/6/26 21:54:00",
            "sam. 20 juin 2026 21h54",
            "20 de junio de 2026 21:54",
            "Sa, 20. Juni 2026 21.54 Uhr",
            "46193.9125",
        ];
        for text in spellings {
            let stamp = Stamp::parse(text).unwrap_or_default();
            let day = stamp.day.and_then(|day| day.read(DateOrder::DayFirst));
            assert_eq!((day, stamp.clock), (Some(date(2026, 6, 20)), Some(Millis::minutes(21 * 60 + 54))), "{text}");
        }
        assert!(
            ["19:00-21:00", "evening", "2026-13-01", "11. Dez", "19"].iter().all(|text| Stamp::parse(text).is_none())
        );
    }
}
