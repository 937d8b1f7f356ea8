//! The one reading of a time that a person types, whether in a flag, an argument or a field of the app.

use super::{Hours, Millis, parse_clock};

/// What to ask for in place of a text that is no time.
pub(crate) const A_TYPED_TIME: &str = "a clock time such as 19:30, 1930 or 7:30 pm";

/// A clock time whose half of the day may be left to the service.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TypedTime {
    /// Since midnight, as it is written.
    clock: Millis,
    style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    /// `19:30`, `0:30` or `7 pm`.
    Certain,
    /// `07:30`, which only a 24-hour clock shows.
    LeadingZero,
    /// `10:30`, which both kinds of clock show.
    FourDigits,
    /// `7:30` or `10`.
    Short,
}

impl TypedTime {
    /// Reads any [clock time](parse_clock), and also `8`, `22`, `22.30`, `2230`, `730pm`, `noon` and `midnight`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = match text.trim().to_ascii_lowercase().as_str() {
            "noon" | "midday" => "12 pm".to_owned(),
            "midnight" => "12 am".to_owned(),
            text => text.to_owned(),
        };
        let figures = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        let suffix = &text[figures.len()..];
        let with_colon = match figures.len() {
            _ if !figures.bytes().all(|byte| byte.is_ascii_digit()) => {
                figures.replacen('.', ":", 1)
            }
            length @ 3.. => format!("{}:{}", &figures[..length - 2], &figures[length - 2..]),
            _ => format!("{figures}:00"),
        };
        let clock = parse_clock(&text).or_else(|| parse_clock(&(with_colon + suffix)))?;
        let style = if !is_on_a_dial(clock) || suffix.contains(['a', 'p']) {
            Style::Certain
        } else if text.starts_with('0') {
            Style::LeadingZero
        } else if figures.bytes().filter(u8::is_ascii_digit).count() >= 4 {
            Style::FourDigits
        } else {
            Style::Short
        };
        Some(Self { clock, style })
    }

    fn twelve_hours_on(self) -> Millis {
        self.clock + Millis::HALF_DAY
    }

    /// The time since opening of the reading that is nearer to a service. It may be before opening.
    pub(crate) fn in_service(self, hours: Hours) -> Millis {
        /// So long after the last arrival, `01:00` is still that night and not lunchtime.
        const LINGERING: Millis = Millis::minutes(3 * 60);
        let as_written = hours.since_opening(self.clock);
        let other = hours.since_opening(self.twelve_hours_on());
        // Guests are there after the last arrival, and none before opening.
        let remoteness = |time: Millis| (hours.distance(time), time < Millis::ZERO);
        let is_lingering = as_written >= Millis::ZERO && hours.distance(as_written) <= LINGERING;
        match self.style {
            Style::Certain => as_written,
            Style::LeadingZero if is_lingering => as_written,
            Style::LeadingZero => hours.twelve_hours_on(self.clock).unwrap_or(as_written),
            _ if remoteness(other) < remoteness(as_written) => other,
            _ => as_written,
        }
    }

    /// The time since midnight at which a service opens, given its `end` and its `usual` hours if they are known.
    pub(crate) fn as_opening(self, end: Option<Self>, usual: Option<Hours>) -> Millis {
        /// More restaurants open at 18:30 than at 06:30, and more at 07:00 than at 19:00.
        const EARLIEST_MORNING: Millis = Millis::minutes(7 * 60);
        let afternoon = self.twelve_hours_on();
        let is_usual = |clock: Millis| {
            usual.is_some_and(|hours| {
                (Millis::ZERO..hours.last_arrival).contains(&hours.since_opening(clock))
            })
        };
        let ends_before_then = end.is_some_and(|end| {
            matches!(end.style, Style::Certain | Style::LeadingZero)
                && self.clock < end.clock
                && end.clock <= afternoon
        });
        let is_afternoon = self.style == Style::Short
            && !ends_before_then
            && !is_usual(self.clock)
            && (is_usual(afternoon) || self.clock < EARLIEST_MORNING);
        if is_afternoon { afternoon } else { self.clock }
    }

    /// The time since midnight at which a service ends: the first reading after it `opens`, if that is known.
    pub(crate) fn as_end(self, opens: Option<Millis>) -> Millis {
        let opens = match (self.style, opens) {
            (Style::Certain | Style::LeadingZero, _) | (Style::FourDigits, None) => {
                return self.clock;
            }
            (_, opens) => opens.unwrap_or(Millis::HALF_DAY),
        };
        let as_written = length_from(opens, self.clock);
        // "From 8 to 9" is a whole day.
        let is_too_brief = self.style == Style::Short && as_written <= Millis::HOUR;
        if as_written > Millis::HALF_DAY || is_too_brief {
            self.twelve_hours_on()
        } else {
            self.clock
        }
    }
}

impl Hours {
    /// The service from one typed time to another.
    pub(crate) fn typed(opens: TypedTime, last_arrival: TypedTime) -> Self {
        let opens = opens.as_opening(Some(last_arrival), None);
        Self {
            opens,
            last_arrival: length_from(opens, last_arrival.as_end(Some(opens))),
        }
    }
}

/// Until the clock next shows `end`, which is a day at most.
fn length_from(start: Millis, end: Millis) -> Millis {
    Millis::DAY - Millis((start - end).0.rem_euclid(Millis::DAY.0))
}

/// Whether it is from 1:00 to 12:59, as a 12-hour clock shows.
pub(crate) fn is_on_a_dial(clock: Millis) -> bool {
    (Millis::HOUR..Millis::HALF_DAY + Millis::HOUR).contains(&clock)
}
