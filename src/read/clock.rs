//! Clock times as people type them in a request.

use crate::time::{Hours, Millis, parse_clock};

/// The time since opening of a clock time. One with no am or pm is the one within the service.
pub(super) fn in_service(text: &str, hours: Hours) -> Option<Millis> {
    let clock = parse_clock(text)?;
    let lacks_meridiem = is_on_a_dial(clock) && !text.contains(['a', 'A', 'p', 'P']);
    let as_written = hours.since_opening(clock);
    if !lacks_meridiem {
        return Some(as_written);
    }
    // 11:45 on an evening is no time before opening, but one after closing.
    let other = hours.since_opening(clock + Millis::HALF_DAY);
    let is_late = as_written < Millis::ZERO && hours.distance(other) < hours.distance(as_written);
    let far_from_the_service = if is_late { other } else { as_written };
    Some(hours.twelve_hours_on(clock).unwrap_or(far_from_the_service))
}

/// Whether it is from 1:00 to 12:59, as a 12-hour clock shows.
pub(super) fn is_on_a_dial(clock: Millis) -> bool {
    (Millis::HOUR..Millis::HALF_DAY + Millis::HOUR).contains(&clock)
}

/// What a number may mean besides minutes after opening.
pub(super) enum BareNumber {
    /// Hardly anything else, as with `1930` or `19.30`.
    IsClock(Millis),
    /// Either, as with `8`.
    MayBeClock(Millis),
}

impl BareNumber {
    /// `minutes` is the number that `text` spells. `None` if it makes no sense as a clock time.
    pub(super) fn of(text: &str, minutes: Millis, hours: Hours) -> Option<Self> {
        let is_open = |time: Millis| hours.distance(time) == Millis::ZERO;
        let has_point = text.contains('.');
        let with_colon = match text.len() {
            _ if has_point => text.replacen('.', ":", 1),
            1 | 2 => format!("{text}:00"),
            3 | 4 => {
                let (hour, minute) = text.split_at_checked(text.len() - 2)?;
                format!("{hour}:{minute}")
            }
            _ => return None,
        };
        let time = in_service(&with_colon, hours).filter(|&time| time != minutes)?;
        let is_beyond_minutes = !is_open(minutes) && hours.distance(time) < hours.distance(minutes);
        let has_leading_zero = text.len() == "0030".len() && !has_point && text.starts_with('0');
        let is_written_as_clock = (has_point && minutes >= Millis::MINUTE) || has_leading_zero;
        if is_beyond_minutes || is_written_as_clock {
            Some(Self::IsClock(time))
        } else {
            (is_open(time) && minutes > Millis::ZERO).then_some(Self::MayBeClock(time))
        }
    }
}
