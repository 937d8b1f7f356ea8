//! Integer time, and the clock on the wall.

pub(crate) mod minutes;
mod typed;

pub(crate) use typed::{A_TYPED_TIME, TypedTime, is_on_a_dial};

use std::fmt;
use std::ops::{Add, Sub};

use jiff::civil::Weekday;
use serde::{Deserialize, Serialize};

/// A length of time, or an instant counted from opening, in milliseconds.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct Millis(pub(crate) i64);

impl Millis {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const TICK: Self = Self(1);
    pub(crate) const MINUTE: Self = Self(60_000);
    pub(crate) const HOUR: Self = Self::minutes(60);
    pub(crate) const HALF_DAY: Self = Self::minutes(12 * 60);
    pub(crate) const DAY: Self = Self::minutes(24 * 60);
    /// The limit on any time that is read or drawn: 100 years.
    pub(crate) const LONGEST: Self = Self(36_525 * Self::DAY.0);
    /// The clock stops here, some 35,000 years in, so that an instant packs into 51 bits.
    pub(crate) const HORIZON: Self = Self(1 << 50);
    /// Later than any event, yet safe to add to.
    pub(crate) const NEVER: Self = Self(1 << 60);

    pub(crate) const fn minutes(minutes: i64) -> Self {
        Self(minutes * Self::MINUTE.0)
    }

    /// The nearest millisecond, within the 100-year limit.
    pub(crate) fn from_minutes(minutes: f64) -> Self {
        let limit = Self::LONGEST.0 as f64;
        let millis = minutes * Self::MINUTE.0 as f64;
        Self(millis.clamp(-limit, limit).round() as i64)
    }

    /// Rounds a number of milliseconds from 0 to the limit. Adding 2^52 leaves just the whole number in the low bits,
    /// which is several times cheaper than `round` and a saturating cast.
    #[inline]
    pub(crate) fn nearest(millis: f64) -> Self {
        const SHIFT: f64 = (1_u64 << 52) as f64;
        Self(((millis + SHIFT).to_bits() - SHIFT.to_bits()) as i64)
    }

    /// `None` beyond the 100-year limit.
    pub(crate) fn checked_minutes(minutes: f64) -> Option<Self> {
        (minutes.abs() <= Self::LONGEST.as_minutes()).then(|| Self::from_minutes(minutes))
    }

    pub(crate) fn as_minutes(self) -> f64 {
        self.0 as f64 / Self::MINUTE.0 as f64
    }

    pub(crate) fn round_down(self, step: Self) -> Self {
        Self(self.0 - self.0.rem_euclid(step.0))
    }

    pub(crate) fn round_up(self, step: Self) -> Self {
        (self + step - Self::TICK).round_down(step)
    }

    /// The longest time of which both are multiples.
    pub(crate) fn common_step(self, other: Self) -> Self {
        match other {
            Self::ZERO => Self(self.0.abs()),
            _ => other.common_step(Self(self.0 % other.0)),
        }
    }
}

impl Add for Millis {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Millis {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// Minutes, to six decimals at most: enough to read back the same millisecond.
impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DECIMALS: u32 = 6;
        let sign = if self.0 < 0 { "-" } else { "" };
        let whole = self.0.abs() / Self::MINUTE.0;
        let rest = self.0.abs() % Self::MINUTE.0;
        if rest == 0 {
            return write!(f, "{sign}{whole}");
        }
        // The nearest millionth of a minute, without its trailing zeros.
        let mut width = DECIMALS as usize;
        let mut fraction = (rest * 10_i64.pow(DECIMALS) + Self::MINUTE.0 / 2) / Self::MINUTE.0;
        while fraction % 10 == 0 {
            fraction /= 10;
            width -= 1;
        }
        write!(f, "{sign}{whole}.{fraction:0width$}")
    }
}

/// The half-open stretch `[start, end)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: Millis,
    pub(crate) end: Millis,
}

impl Span {
    pub(crate) fn new(start: Millis, end: Millis) -> Self {
        Self { start, end }
    }

    /// What a party needs to find clear. Even a stay of no length needs its first instant.
    pub(crate) fn needed(start: Millis, length: Millis) -> Self {
        Self::new(start, start + length.max(Millis::TICK))
    }

    pub(crate) fn length(self) -> Millis {
        self.end - self.start
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.common(other).is_some()
    }

    pub(crate) fn common(self, other: Self) -> Option<Self> {
        let common = Self::new(self.start.max(other.start), self.end.min(other.end));
        (common.start < common.end).then_some(common)
    }
}

/// Reads `19:30`, `7:30 pm`, `7pm`, `19:30:15`, `19h30` or `19.30 Uhr` as time since midnight.
/// Hours run to 24, as in `24:30`. A bare number is not a clock time.
pub(crate) fn parse_clock(text: &str) -> Option<Millis> {
    let text = text.trim().to_ascii_lowercase();
    let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let suffix: String = text[digits.len()..]
        .chars()
        .filter(|c| !c.is_whitespace() && *c != '.')
        .collect();
    let separator = [':', 'h', '.'].into_iter().find(|c| digits.contains(*c));
    let is_bare_number = suffix.is_empty() && !matches!(separator, Some(':' | 'h'));
    if is_bare_number {
        return None;
    }
    let mut parts = digits.splitn(3, separator.unwrap_or(':')).map(str::trim);
    let hour = hour_of_day(parse_two_digits(parts.next()?)?, &suffix)?;
    let minute = match parts.next() {
        Some(part) => parse_minute(part)?,
        None => 0,
    };
    let second = match parts.next() {
        Some(part) => parse_second(part)?,
        None => 0.0,
    };
    Some(Millis::minutes(hour * 60 + minute) + Millis::from_minutes(second / 60.0))
}

/// Whether a clock time could be of the morning or of the evening, as `9:30` could and `09:30` or `9:30 am` could not.
pub(crate) fn is_of_either_half_day(text: &str) -> bool {
    let text = text.trim();
    parse_clock(text).is_some()
        && !text.starts_with('0')
        && text.ends_with(|c: char| c.is_ascii_digit())
}

/// One or two digits, with no sign.
fn parse_two_digits(text: &str) -> Option<i64> {
    if text.len() > 2 || text.starts_with('+') {
        return None;
    }
    text.parse::<u8>().ok().map(i64::from)
}

/// `00` to `59`.
fn parse_minute(text: &str) -> Option<i64> {
    let minute = parse_two_digits(text)?;
    (text.len() == 2 && minute < 60).then_some(minute)
}

/// It may have a fraction.
fn parse_second(text: &str) -> Option<f64> {
    let second = text.parse().ok()?;
    (0.0..60.0).contains(&second).then_some(second)
}

/// The hour on a 24-hour clock, given the word that follows the time.
fn hour_of_day(hour: i64, suffix: &str) -> Option<i64> {
    match suffix {
        "am" | "a" if hour <= 12 => Some(hour % 12),
        "pm" | "p" if (1..=12).contains(&hour) => Some(hour % 12 + 12),
        "" | "h" | "uhr" | "hrs" if hour <= 24 => Some(hour),
        _ => None,
    }
}

/// `19:30`, of a time since any midnight.
pub(crate) fn time_of_day(clock: Millis) -> String {
    let minutes = clock.0.rem_euclid(Millis::DAY.0) / Millis::MINUTE.0;
    format!("{:02}:{:02}", minutes / 60, minutes % 60)
}

/// Where a service lies on the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hours {
    /// Time since midnight.
    pub(crate) opens: Millis,
    /// Time since opening.
    pub(crate) last_arrival: Millis,
}

impl Hours {
    /// Time since opening of a clock time. Outside the service it is the nearer reading, which may be negative.
    pub(crate) fn since_opening(self, clock: Millis) -> Millis {
        let later = Millis((clock - self.opens).0.rem_euclid(Millis::DAY.0));
        let before_opening = Millis::DAY - later;
        let after_last_arrival = later - self.last_arrival;
        if before_opening < after_last_arrival {
            later - Millis::DAY
        } else {
            later
        }
    }

    /// How far a time lies outside the hours of arrivals.
    pub(crate) fn distance(self, time: Millis) -> Millis {
        let before_opening = Millis::ZERO - time;
        let after_last_arrival = time - self.last_arrival;
        before_opening.max(after_last_arrival).max(Millis::ZERO)
    }

    /// The time since opening of a clock time with no am or pm, if it is better read twelve hours on.
    pub(crate) fn twelve_hours_on(self, clock: Millis) -> Option<Millis> {
        /// A time is moved only if that brings it this near to the hours of arrivals.
        const NEAR_THE_SERVICE: Millis = Millis::minutes(2 * 60);
        let as_written = self.distance(self.since_opening(clock));
        let moved = self.since_opening(clock + Millis::HALF_DAY);
        (self.distance(moved) < as_written.min(NEAR_THE_SERVICE)).then_some(moved)
    }

    /// The last arrival twelve hours sooner, if arrivals go on for longer than that and until the next forenoon. Then
    /// `9:30` was most likely written for 21:30.
    pub(crate) fn likelier_last_arrival(self) -> Option<Millis> {
        const DAWN: Millis = Millis::minutes(5 * 60);
        let next_day_clock = self.opens + self.last_arrival - Millis::DAY;
        let is_long = Millis::HALF_DAY < self.last_arrival && self.last_arrival < Millis::DAY;
        let ends_in_the_forenoon = (DAWN..Millis::HALF_DAY).contains(&next_day_clock);
        (is_long && ends_in_the_forenoon).then(|| self.last_arrival - Millis::HALF_DAY)
    }

    /// From opening to the last arrival.
    pub(crate) fn arrivals(self) -> Span {
        Span::new(Millis::ZERO, self.last_arrival)
    }

    /// Halfway from opening to the last arrival.
    pub(crate) fn middle(self) -> Millis {
        Millis(self.last_arrival.0 / 2)
    }

    /// `19:30`, or `day 3 19:30` from a full day after opening.
    pub(crate) fn clock(self, time: Millis) -> String {
        let since_midnight = self.opens + time;
        let clock = time_of_day(since_midnight);
        if time < Millis::DAY {
            clock
        } else {
            format!("day {} {clock}", since_midnight.0 / Millis::DAY.0 + 1)
        }
    }

    /// By the clock where that reads back the same, and otherwise in minutes after opening.
    pub(crate) fn exact_clock(self, time: Millis) -> String {
        let clock = self.clock(time);
        if parse_clock(&clock).is_some_and(|clock| self.since_opening(clock) == time) {
            clock
        } else {
            time.to_string()
        }
    }

    /// `19:00-20:30`.
    pub(crate) fn range(self, span: Span) -> String {
        format!("{}-{}", self.clock(span.start), self.clock(span.end))
    }
}

const DAY_NAMES: [&str; 7] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
];

/// The day whose name begins with `start`, which is in lower case. One letter could mean two days.
pub(crate) fn day_named(start: &str) -> Option<Weekday> {
    let mut week = DAY_NAMES.iter().zip(Weekday::Monday.cycle_forward());
    let (_, day) = week.find(|(name, _)| start.len() >= 2 && name.starts_with(start))?;
    Some(day)
}

/// Such as `friday`.
pub(crate) fn day_name(day: Weekday) -> &'static str {
    DAY_NAMES[day.to_monday_zero_offset() as usize]
}

/// Such as `fri`.
pub(crate) fn short_day_name(day: Weekday) -> &'static str {
    const LETTERS: usize = 3;
    &day_name(day)[..LETTERS]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clock_spellings() {
        for text in [
            "19:30",
            "7:30 pm",
            "7:30PM",
            "07:30 p.m.",
            "19:30:00",
            "19h30",
            "19.30 Uhr",
            "7.30pm",
        ] {
            assert_eq!(
                parse_clock(text),
                Some(Millis::minutes(19 * 60 + 30)),
                "{text}"
            );
        }
        assert_eq!(parse_clock("12:15 AM"), Some(Millis::minutes(15)));
        for text in [
            "19", "19.30", "25:00", "19:60", "13:00 pm", "7:3", "-1:00", "", "pm",
        ] {
            assert_eq!(parse_clock(text), None, "{text}");
        }
    }

    #[test]
    fn a_clock_time_is_the_one_nearest_the_service() {
        let hours = Hours {
            opens: Millis::minutes(17 * 60),
            last_arrival: Millis::minutes(300),
        };
        assert_eq!(
            hours.since_opening(Millis::minutes(30)),
            Millis::minutes(450)
        );
        assert_eq!(
            hours.since_opening(Millis::minutes(16 * 60 + 45)),
            Millis::minutes(-15)
        );
    }

    #[test]
    fn printed_minutes_read_back_exactly() {
        for millis in (-61_000..61_000).chain([Millis::LONGEST.0 - 1]).map(Millis) {
            assert_eq!(
                Millis::from_minutes(millis.to_string().parse().unwrap()),
                millis
            );
        }
    }
}
