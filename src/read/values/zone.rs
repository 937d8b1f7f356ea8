//! The zone that follows a time: `Z`, `-05:00`, `GMT+1`, `EDT` or `(Europe/Paris)`.

use super::words::{among, month, split_while};
use crate::time::Millis;

/// `GMT+0200 (Central European Summer Time)` has three.
const MOST_PARTS: usize = 3;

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

impl Zone {
    pub(crate) const UTC: Self = Self::Offset(Millis::ZERO);
}

/// The zone at the start of `text`, and the rest. Without a date, a large negative offset is the end of a range
/// instead.
pub(super) fn take_zone(text: &str, has_date: bool) -> Option<(Zone, &str)> {
    let mut zone = Zone::Unsaid;
    let mut rest = text.trim_start();
    for _ in 0..MOST_PARTS {
        let (word, after_word) =
            split_while(rest, |c| c.is_ascii_alphabetic() || c == '/' || c == '_');
        if is_utc(word) {
            zone = Zone::UTC;
            rest = after_word;
        } else if is_zone_name(word) || rest.starts_with(['(', '[']) {
            if zone == Zone::Unsaid {
                zone = if rest.contains("UTC") {
                    Zone::UTC
                } else {
                    Zone::Named
                };
            }
            rest = if word.is_empty() {
                rest.split_once([')', ']'])?.1
            } else {
                after_word
            };
        } else if let Some(unsigned) = rest.strip_prefix(['+', '-'])
            && unsigned.starts_with(|c: char| c.is_ascii_digit())
        {
            let (digits, after) = split_while(unsigned, |c| c.is_ascii_digit() || c == ':');
            let sign = if rest.starts_with('-') { -1 } else { 1 };
            let offset = sign * offset_minutes(digits)?;
            let furthest_west = if has_date { -12 * 60 } else { -10 * 60 };
            if !(furthest_west..=14 * 60).contains(&offset) {
                return None;
            }
            zone = Zone::Offset(Millis::minutes(offset));
            rest = after;
        }
        rest = rest.trim_start();
    }
    Some((zone, rest))
}

fn is_utc(word: &str) -> bool {
    ["Z", "UTC", "GMT"]
        .iter()
        .any(|utc| utc.eq_ignore_ascii_case(word))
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
