//! Lengths of time: `90`, `1:30`, `1h 30m`, `1,5 h`, `0 days 01:30:00`, `PT1H30M`.

use super::numbers::number;
use super::stamp::Stamp;
use super::words::{among, plain, split_while};
use crate::time::Millis;

/// What a bare number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Milliseconds,
    Seconds,
    Minutes,
    Hours,
    Days,
}

const UNIT_WORDS: [(Unit, &str); 5] = [
    (Unit::Milliseconds, "ms millis milliseconds"),
    (
        Unit::Seconds,
        "s sec secs second seconds sek sekunden secondes segundos seg secondi seconden",
    ),
    (
        Unit::Minutes,
        "m min mins minute minutes minuten minutos minuti mn",
    ),
    (
        Unit::Hours,
        "h hr hrs hour hours std stunde stunden heure heures hora horas ora ore u uur uren",
    ),
    (Unit::Days, "d day days"),
];

impl Unit {
    /// `word` is [`plain`].
    pub(crate) fn named(word: &str) -> Option<Self> {
        UNIT_WORDS
            .iter()
            .find(|(_, words)| among(words, word))
            .map(|(unit, _)| *unit)
    }

    pub(crate) fn plural(self) -> &'static str {
        match self {
            Self::Milliseconds => "milliseconds",
            Self::Seconds => "seconds",
            Self::Minutes => "minutes",
            Self::Hours => "hours",
            Self::Days => "fractions of a day",
        }
    }

    pub(crate) fn minutes(self) -> f64 {
        match self {
            Self::Milliseconds => 1.0 / 60_000.0,
            Self::Seconds => 1.0 / 60.0,
            Self::Minutes => 1.0,
            Self::Hours => 60.0,
            Self::Days => 24.0 * 60.0,
        }
    }
}

/// A length to the second. A number with no unit counts `bare`.
pub(crate) fn length(text: &str, bare: Unit) -> Option<Millis> {
    let minutes = match text.find(':') {
        None if bare.minutes() < 1.0 && is_in_thousands(text) => {
            text.replace(['.', ',', ' '], "").parse::<f64>().ok()? * bare.minutes()
        }
        Some(colon) => minutes_with_clock(text, colon)?,
        None => minutes_in_units(text.strip_prefix("PT").unwrap_or(text), bare)?,
    };
    Millis::checked_minutes((minutes * 60.0).round() / 60.0)
}

/// A length, or the upper end of a range such as `15-20 min`.
pub(crate) fn longest_length(text: &str, bare: Unit) -> Option<Millis> {
    let range = text.split_once(['-', '–']);
    match range.filter(|(least, _)| length(least.trim(), bare).is_some()) {
        Some((_, most)) => length(most.trim(), bare),
        None => length(text, bare),
    }
}

/// `5,400`, `5.400` or `5 400`. Only seconds and less run to thousands.
fn is_in_thousands(text: &str) -> bool {
    let mut groups = text.split(['.', ',', ' ']);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups
        .next()
        .is_some_and(|first| first.len() <= 3 && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// Hours and minutes written as on a clock, perhaps after a number of days.
fn minutes_with_clock(text: &str, colon: usize) -> Option<f64> {
    if let Some(stamp) = Stamp::parse(text).filter(|stamp| stamp.day.is_none()) {
        return stamp.clock.map(Millis::as_minutes);
    }
    let days = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let clock = Stamp::parse(&text[days.len()..])
        .filter(|stamp| stamp.day.is_none())?
        .clock?;
    Some(minutes_in_units(days.trim_end_matches([' ', ',', '.']), Unit::Days)? + clock.as_minutes())
}

/// Numbers that each have a unit after them. In `1h30` the last is minutes.
fn minutes_in_units(text: &str, bare: Unit) -> Option<f64> {
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.' || c == ',';
    let mut minutes = None;
    let mut rest = text;
    while !rest.is_empty() {
        let (digits, after) = split_while(rest, is_numeral);
        let (word, later) = split_while(after, |c| !c.is_ascii_digit());
        let mark = digits.chars().rfind(|c| !c.is_ascii_digit());
        let unit = match (after.trim(), minutes) {
            ("", None) => bare,
            ("", Some(_)) => Unit::Minutes,
            _ => Unit::named(&plain(word))?,
        };
        minutes = Some(minutes.unwrap_or(0.0) + number(digits, mark, "").ok()? * unit.minutes());
        rest = later;
    }
    minutes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ninety_minutes_in_many_spellings() {
        let spellings = [
            "90",
            "90 min",
            "1:30",
            "01:30:00",
            "1:30:00 AM",
            "1h30",
            "1h 30m",
            "1,5 h",
            "1.5 Std.",
            "1 uur 30 min",
            "0 days 01:30:00",
            "0.01:30:00",
            "PT1H30M",
            "5400s",
        ];
        for text in spellings {
            assert_eq!(
                length(text, Unit::Minutes),
                Some(Millis::minutes(90)),
                "{text}"
            );
        }
        for (text, unit) in [
            ("0.0625", Unit::Days),
            ("5.400", Unit::Seconds),
            ("5 400", Unit::Seconds),
            ("5400.000", Unit::Seconds),
            ("1,5", Unit::Hours),
        ] {
            assert_eq!(length(text, unit), Some(Millis::minutes(90)), "{text}");
        }
        for text in [
            "",
            "-5",
            "long",
            "60-90",
            "-1 days +23:30:00",
            "2026-03-13 19:00",
        ] {
            assert_eq!(length(text, Unit::Minutes), None, "{text}");
        }
    }
}
