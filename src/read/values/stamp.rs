//! Dates and times in the spellings that exports and spreadsheets use.

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

use super::day::{DateOrder, Day, calendar, parse_day};
use super::words::{among, split_while};
use super::zone::{Zone, take_zone};
use crate::time::{Millis, parse_clock};

/// Day 0 of Excel's serial dates.
const EXCEL_EPOCH: Date = date(1899, 12, 30);
/// The serial dates from 1954 to 2119. Other numbers are taken for no dates.
const SERIAL_DAYS: std::ops::Range<f64> = 20_000.0..80_000.0;
/// The Unix times from 2001 to 2064.
const UNIX_SECONDS: std::ops::Range<i64> = 1_000_000_000..3_000_000_000;
/// The years of the dates that programs write where they have none.
const PLACEHOLDER_YEARS: [&str; 7] = ["0000", "0001", "1753", "1899", "1900", "1904", "9999"];
const AM: &[&str] = &["a. m", "a.m", "am", "a"];
const PM: &[&str] = &["p. m", "p.m", "pm", "p"];
const O_CLOCK: &[&str] = &["uhr", "uur", "hrs", "hs", "h", "u"];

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

    /// The date in `text`, with or without a time.
    pub(crate) fn day_in(text: &str) -> Option<Day> {
        Self::parse(text)?.day
    }

    /// Whether `text` is a date or a time with marks that no plain number has.
    pub(crate) fn is_spelled_out(text: &str) -> bool {
        text.contains([':', '/', '-']) && Self::parse(text).is_some()
    }

    /// Whether it only stands for no time at all, as `0001-01-01T00:00:00` does.
    pub(crate) fn is_void(self) -> bool {
        self.had_placeholder && self.clock.is_none_or(|clock| clock.0 % Millis::DAY.0 == 0)
    }

    pub(crate) fn at(clock: Millis) -> Self {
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
        let (zone, after) = take_zone(after, has_date)?;
        stamp.zone = zone;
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

    /// Adds the date in `text`.
    fn on(self, text: &str) -> Option<Self> {
        let day = parse_day(text);
        let first_of =
            |year| day.and_then(|day| day.read(DateOrder::DayFirst)) == Some(date(year, 1, 1));
        let mut numbers = text.split(|c: char| !c.is_ascii_digit());
        let is_placeholder =
            numbers.any(|number| PLACEHOLDER_YEARS.contains(&number)) || first_of(1970);
        if !is_placeholder {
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
            return Self::unix(digits[..10].parse().ok()?);
        }
        let clock = match digits.len() {
            8 => None,
            12 | 14 => {
                let pairs = (8..digits.len()).step_by(2).map(|at| &digits[at..at + 2]);
                Some(parse_clock(&pairs.collect::<Vec<_>>().join(":"))?)
            }
            _ => return None,
        };
        let year = digits[..4]
            .parse()
            .ok()
            .filter(|year| (1950..2120).contains(year))?;
        let day = calendar(year, digits[4..6].parse().ok()?, digits[6..8].parse().ok()?)?;
        let zone = if text.ends_with('Z') {
            Zone::UTC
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

    fn unix(seconds: i64) -> Option<Self> {
        if !UNIX_SECONDS.contains(&seconds) {
            return None;
        }
        let moment = TimeZone::UTC.to_datetime(Timestamp::from_second(seconds).ok()?);
        Some(Self {
            day: Some(Day::Known(moment.date())),
            zone: Zone::UTC,
            ..Self::at(Millis(seconds % 86_400 * 1000))
        })
    }
}

/// The time at the start of `text`, with its am, pm or other word, and the rest. Hours run to 47.
fn take_clock(text: &str) -> Option<(Stamp, &str)> {
    let (digits, after) = split_while(text, |c| c.is_ascii_digit() || c == ':' || c == '.');
    let (hour, minutes) = digits.split_once(':')?;
    let mut hour = i64::from(hour.parse::<u8>().ok().filter(|hour| *hour < 48)?);
    let past_the_hour = parse_clock(&format!("0:{minutes}"))?;

    let mut rest = after.trim_start();
    let mut has_meridiem = true;
    if let Some(after_am) = strip_any(rest, AM) {
        if hour > 12 {
            return None;
        }
        hour %= 12;
        rest = after_am;
    } else if let Some(after_pm) = strip_any(rest, PM) {
        if !(1..=12).contains(&hour) {
            return None;
        }
        hour = hour % 12 + 12;
        rest = after_pm;
    } else {
        has_meridiem = false;
        rest = strip_any(rest, O_CLOCK).unwrap_or(rest);
    }
    let stamp = Stamp {
        has_meridiem,
        ..Stamp::at(Millis::minutes(hour * 60) + past_the_hour)
    };
    Some((stamp, rest))
}

/// The text after the first of `words` that opens it as a whole word, and after that word's full stop.
fn strip_any<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    for word in words {
        if let Some((start, rest)) = text.split_at_checked(word.len())
            && start.eq_ignore_ascii_case(word)
            && !rest.starts_with(char::is_alphabetic)
        {
            return Some(rest.trim_start_matches('.'));
        }
    }
    None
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
