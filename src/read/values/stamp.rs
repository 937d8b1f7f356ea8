//! Dates and times in the spellings that exports and spreadsheets use.

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use super::words::{among, month};
use crate::time::{Millis, parse_clock};

/// Day 0 of Excel's serial dates.
const EXCEL_EPOCH: Date = date(1899, 12, 30);
/// The serial dates from 1954 to 2119. Other numbers are taken for no dates.
const SERIAL_DAYS: std::ops::Range<f64> = 20_000.0..80_000.0;
/// The Unix times from 2001 to 2064.
const UNIX_SECONDS: std::ops::Range<i64> = 1_000_000_000..3_000_000_000;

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

fn calendar(year: i16, month: i16, day: i16) -> Option<Date> {
    let year = if year < 100 { 2000 + year } else { year };
    // The last years leave no room to add a day.
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?)
        .ok()
        .filter(|_| year < 9000)
}

impl Day {
    pub(crate) fn read(self, order: DateOrder) -> Option<Date> {
        match (self, order) {
            (Self::Known(date), _) => Some(date),
            (
                Self::Numbered {
                    first,
                    second,
                    year,
                },
                DateOrder::DayFirst,
            ) => calendar(year, second, first),
            (
                Self::Numbered {
                    first,
                    second,
                    year,
                },
                DateOrder::MonthFirst,
            ) => calendar(year, first, second),
        }
    }
}

/// What a time says of the clock that it was read from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Zone {
    #[default]
    Unsaid,
    /// Such as `EDT`, which is taken to be the restaurant's.
    Named,
    /// From UTC.
    Offset(Millis),
}

/// A date, a time of day, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stamp {
    pub(crate) day: Option<Day>,
    /// Since midnight. It passes 24 hours in `24:30`.
    pub(crate) clock: Option<Millis>,
    pub(crate) zone: Zone,
    /// Whether it says am or pm.
    pub(crate) has_meridiem: bool,
    /// Whether it had a date such as 1899-12-30, which programs write where they have none.
    pub(crate) had_placeholder: bool,
}

impl Stamp {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if !text.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        match text.find(':') {
            Some(colon) => Self::with_colon(text, colon),
            None => Self::without_colon(text),
        }
    }

    /// Whether it only stands for no time at all, as `0001-01-01T00:00:00` does.
    pub(crate) fn is_void(self) -> bool {
        self.had_placeholder && self.clock.is_none_or(|clock| clock.0 % Millis::DAY.0 == 0)
    }

    fn at(clock: Millis) -> Self {
        Self {
            clock: Some(clock),
            ..Self::default()
        }
    }

    /// The date may stand before the time, after it, or around it.
    fn with_colon(text: &str, colon: usize) -> Option<Self> {
        let before = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
        let (mut stamp, after) = take_clock(&text[before.len()..])?;
        let has_date = before.contains(|c: char| c.is_ascii_digit());
        let after = stamp.take_zone(after, has_date)?;
        if after.contains(':') {
            None
        } else if after.contains(|c: char| c.is_ascii_digit()) {
            stamp.on(&format!("{before} {after}"))
        } else if after.contains(char::is_alphabetic) {
            None
        } else if has_date {
            stamp.on(before)
        } else {
            before
                .split_whitespace()
                .all(|word| among("at um à a alle om às as", word))
                .then_some(stamp)
        }
    }

    /// Takes `Z`, `-05:00`, `GMT+1`, `EDT` or `(Europe/Paris)` off the start of `text`, and returns the rest.
    /// Without a date, a large negative offset is the end of a range instead.
    fn take_zone<'a>(&mut self, text: &'a str, has_date: bool) -> Option<&'a str> {
        let mut rest = text.trim_start();
        for _ in 0..3 {
            let (word, after_word) =
                split_while(rest, |c| c.is_ascii_alphabetic() || c == '/' || c == '_');
            if ["Z", "UTC", "GMT"]
                .iter()
                .any(|utc| utc.eq_ignore_ascii_case(word))
            {
                self.zone = Zone::Offset(Millis::ZERO);
                rest = after_word;
            } else if is_zone_name(word) || rest.starts_with(['(', '[']) {
                if self.zone == Zone::Unsaid {
                    self.zone = if rest.contains("UTC") {
                        Zone::Offset(Millis::ZERO)
                    } else {
                        Zone::Named
                    };
                }
                rest = if word.is_empty() {
                    rest.split_once([')', ']'])?.1
                } else {
                    after_word
                };
            } else if rest.starts_with(['+', '-'])
                && rest[1..].starts_with(|c: char| c.is_ascii_digit())
            {
                let (digits, after) = split_while(&rest[1..], |c| c.is_ascii_digit() || c == ':');
                let offset = offset_minutes(digits)? * if rest.starts_with('-') { -1 } else { 1 };
                let furthest_west = if has_date { -12 * 60 } else { -10 * 60 };
                if !(furthest_west..=14 * 60).contains(&offset) {
                    return None;
                }
                self.zone = Zone::Offset(Millis::minutes(offset));
                rest = after;
            }
            rest = rest.trim_start();
        }
        Some(rest)
    }

    /// Adds the date in `text`.
    fn on(self, text: &str) -> Option<Self> {
        let is_placeholder_year = |run: &str| {
            matches!(
                run,
                "0000" | "0001" | "1753" | "1899" | "1900" | "1904" | "9999"
            )
        };
        let day = parse_day(text);
        let first_of =
            |year| day.and_then(|day| day.read(DateOrder::DayFirst)) == Some(date(year, 1, 1));
        if !text
            .split(|c: char| !c.is_ascii_digit())
            .any(is_placeholder_year)
            && !first_of(1970)
        {
            return Some(Self {
                day: Some(day?),
                ..self
            });
        }
        // Excel shows 24:30 as half past midnight on its day 1.
        let days_passed = if first_of(1900) {
            Millis::DAY
        } else {
            Millis::ZERO
        };
        Some(Self {
            clock: self.clock.map(|clock| clock + days_passed),
            had_placeholder: true,
            ..self
        })
    }

    fn without_colon(text: &str) -> Option<Self> {
        if let Some(stamp) = Self::worded_clock(text)
            .or_else(|| Self::serial(text))
            .or_else(|| Self::compact(text))
        {
            return Some(stamp);
        }
        // A spreadsheet makes the number 18.3 of 18.30, but 18.5 could be half past.
        if text.contains(['.', ','])
            && !text.ends_with('5')
            && let Some(stamp) = Self::worded_clock(&format!("{text}0"))
        {
            return Some(stamp);
        }
        for (space, _) in text.rmatch_indices(' ').take(2) {
            let timed =
                Self::worded_clock(&text[space + 1..]).and_then(|stamp| stamp.on(&text[..space]));
            if timed.is_some() {
                return timed;
            }
        }
        if text.contains(|c: char| !c.is_ascii_digit()) {
            Self::default().on(text)
        } else {
            None
        }
    }

    /// `7pm`, `19h30`, `19u30`, `19.30 Uhr` or `19.30`.
    fn worded_clock(text: &str) -> Option<Self> {
        let is_short = text.len() <= 5;
        let clock = parse_clock(text.trim_end_matches("uur"))
            .or_else(|| {
                is_short
                    .then(|| parse_clock(&text.replace(['.', ',', 'u'], ":")))
                    .flatten()
            })
            .or_else(|| parse_clock(&text.strip_suffix("uur")?.replace('.', ":")))?;
        Some(Self {
            has_meridiem: text.contains(['a', 'A', 'p', 'P']),
            ..Self::at(clock)
        })
    }

    /// A spreadsheet's number of days, or its fraction of one.
    fn serial(text: &str) -> Option<Self> {
        let serial: f64 = text.replace(',', ".").parse().ok()?;
        let clock = Millis((serial.fract() * 86_400.0).round() as i64 * 1000);
        if SERIAL_DAYS.contains(&serial) {
            let day = Day::Known(EXCEL_EPOCH.saturating_add((serial as i32).days()));
            return Some(Self {
                day: Some(day),
                ..Self::at(clock)
            });
        }
        (serial > 0.0 && serial < 1.0).then(|| Self::at(clock))
    }

    /// `20260313`, `20260313T1807`, `20260313180700`, or Unix seconds or milliseconds, also as `/Date(...)/`.
    fn compact(text: &str) -> Option<Self> {
        let text = text
            .strip_prefix("/Date(")
            .and_then(|text| text.strip_suffix(")/"))
            .unwrap_or(text);
        let text = text.strip_suffix(".0").unwrap_or(text);
        let digits = text.trim_end_matches('Z').replacen(['T', ' '], "", 1);
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        if let 10 | 13 = digits.len() {
            let seconds = digits[..10]
                .parse()
                .ok()
                .filter(|seconds| UNIX_SECONDS.contains(seconds))?;
            let moment = TimeZone::UTC.to_datetime(Timestamp::from_second(seconds).ok()?);
            let stamp = Self::at(Millis(seconds % 86_400 * 1000));
            return Some(Self {
                day: Some(Day::Known(moment.date())),
                zone: Zone::Offset(Millis::ZERO),
                ..stamp
            });
        }
        let clock = match digits.len() {
            8 => None,
            12 => Some(parse_clock(&format!(
                "{}:{}",
                &digits[8..10],
                &digits[10..]
            ))?),
            14 => Some(parse_clock(&format!(
                "{}:{}:{}",
                &digits[8..10],
                &digits[10..12],
                &digits[12..]
            ))?),
            _ => return None,
        };
        let year = digits[..4]
            .parse()
            .ok()
            .filter(|year| (1950..2120).contains(year))?;
        let day = calendar(year, digits[4..6].parse().ok()?, digits[6..8].parse().ok()?)?;
        let zone = if text.ends_with('Z') {
            Zone::Offset(Millis::ZERO)
        } else {
            Zone::Unsaid
        };
        Some(Self {
            day: Some(Day::Known(day)),
            clock,
            zone,
            ..Self::default()
        })
    }
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}

/// The time at the start of `text`, with its am, pm or other word, and the rest. Hours run to 47.
fn take_clock(text: &str) -> Option<(Stamp, &str)> {
    let (digits, after) = split_while(text, |c| c.is_ascii_digit() || c == ':' || c == '.');
    let (hour, minutes) = digits.split_once(':')?;
    let hour = i64::from(hour.parse::<u8>().ok().filter(|hour| *hour < 48)?);
    let past_the_hour = parse_clock(&format!("0:{minutes}"))?;

    let after = after.trim_start();
    let strip = |word: &str| {
        let rest = after
            .get(..word.len())
            .filter(|start| start.eq_ignore_ascii_case(word))
            .map(|_| &after[word.len()..]);
        rest.filter(|rest| !rest.starts_with(char::is_alphabetic))
            .map(|rest| rest.trim_start_matches('.'))
    };
    let (hour, has_meridiem, rest) =
        if let Some(rest) = ["a. m", "a.m", "am", "a"].into_iter().find_map(strip) {
            ((hour <= 12).then_some(hour % 12)?, true, rest)
        } else if let Some(rest) = ["p. m", "p.m", "pm", "p"].into_iter().find_map(strip) {
            (
                (1..=12).contains(&hour).then_some(hour % 12 + 12)?,
                true,
                rest,
            )
        } else {
            (
                hour,
                false,
                ["uhr", "uur", "hrs", "hs", "h", "u"]
                    .into_iter()
                    .find_map(strip)
                    .unwrap_or(after),
            )
        };
    Some((
        Stamp {
            has_meridiem,
            ..Stamp::at(Millis::minutes(hour * 60) + past_the_hour)
        },
        rest,
    ))
}

/// `EDT`, `CEST`, `MEZ` or `Europe/Paris`, but no month and no `SAT`.
fn is_zone_name(word: &str) -> bool {
    let is_abbreviation = (2..=5).contains(&word.len()) && word.ends_with(['T', 'Z', 't', 'z']);
    let is_place = word.len() > 5 && word.contains('/');
    is_place
        || (is_abbreviation
            && month(word).is_none()
            && !among("sat at", &word.to_ascii_lowercase()))
}

/// `5`, `0530` or `05:30`.
fn offset_minutes(text: &str) -> Option<i64> {
    let digits = text.replace(':', "");
    let number = i64::from(digits.parse::<u16>().ok()?);
    Some(if digits.len() <= 2 {
        number * 60
    } else {
        number / 100 * 60 + number % 100
    })
}

/// Words other than a month, such as a weekday, are passed over.
fn parse_day(text: &str) -> Option<Day> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_in_many_spellings() {
        let spellings = [
            "2026-06-20 21:54",
            "2026-06-20T21:54:00.000+02:00",
            "2026-06-20T21:54:00+02:00[Europe/Paris]",
            "2026-06-20 21:54:00 +0000 UTC",
            "Jun 20, 2026 9:54 pm",
            "Saturday, June 20th, 2026 at 9:54 PM EDT",
            "Sat Jun 20 2026 21:54:00 GMT+0200 (Central European Summer Time)",
            "Sat Jun 20 21:54:00 CEST 2026",
            "21:54 20/06/2026",
            "9:54 p. m., 20/06/2026",
            "21:54 - 20/06/2026",
            "20-Jun-26 21:54",
            "20.06.2026 21.54",
            "20/6/26 21:54:00",
            "sam. 20 juin 2026 21h54",
            "20 de junio de 2026 21:54",
            "sabato 20 giugno 2026 alle 21:54",
            "za 20 juni 2026 21u54",
            "Sa, 20. Juni 2026 21.54 Uhr",
            "46193.9125",
            "202606202154",
            "20260620T215400",
            "1781992440",
            "/Date(1781992440000)/",
        ];
        for text in spellings {
            let stamp = Stamp::parse(text).unwrap_or_default();
            let day = stamp.day.and_then(|day| day.read(DateOrder::DayFirst));
            assert_eq!(
                (day, stamp.clock),
                (Some(date(2026, 6, 20)), Some(Millis::minutes(21 * 60 + 54))),
                "{text}"
            );
        }
        for text in [
            "19:00-21:00",
            "7:00 - 9:00",
            "evening",
            "2026-13-01",
            "11. Dez",
            "19",
            "1900",
            "7:30 or so",
        ] {
            assert_eq!(Stamp::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_placeholder_is_no_date() {
        for text in [
            "1899-12-30 18:00:00",
            "12/31/1899 6:00 PM",
            "1970-01-01T18:00:00",
            "00/01/1900 18:00",
        ] {
            let stamp = Stamp::parse(text).unwrap();
            assert_eq!(
                (stamp.day, stamp.clock),
                (None, Some(Millis::minutes(18 * 60))),
                "{text}"
            );
        }
        for text in ["0001-01-01T00:00:00", "0000-00-00", "1900-01-01 00:00:00"] {
            assert!(Stamp::parse(text).unwrap().is_void(), "{text}");
        }
    }
}
