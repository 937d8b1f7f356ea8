//! Which visits of a history count, and what they measure.

use jiff::civil::{Date, date};

use crate::floor::{Classes, Floor, Party};
use crate::guests::SourceKind;
use crate::read::{Account, LONGEST_STAY, Reason, SHORTEST_STAY, Status, Visit};
use crate::time::{Millis, Span};

/// A party larger than this has booked the room for a function.
pub(crate) const LARGEST_AT_TABLES: u16 = 30;
/// A party larger than this may have.
pub(crate) const LARGEST_ORDINARY: u16 = 12;
/// Stands in for a stay that is not known, where only the rough use of the room matters.
const ROUGH_STAY: Millis = Millis::HOUR;
const A_MONDAY: Date = date(1970, 1, 5);

pub(crate) fn is_seated(visit: &Visit) -> bool {
    visit.status == Status::Live && visit.stay.is_none_or(|stay| stay >= SHORTEST_STAY)
}

/// Whether it came without a booking and left without a table.
pub(crate) fn is_leaver(visit: &Visit) -> bool {
    match visit.status {
        Status::GaveUp => true,
        Status::Cancelled => visit.source == Some(SourceKind::WalkIn),
        Status::Live | Status::NoShow => false,
    }
}

/// No-shows and walk-ins who left do, though they never sat.
pub(crate) fn shows_demand(visit: &Visit) -> bool {
    is_seated(visit) || is_leaver(visit) || visit.status == Status::NoShow
}

/// Sets aside all who did not sit, and keeps the visits that show demand.
pub(crate) fn settle(visits: &mut Vec<Visit>, account: &mut Account) {
    for visit in visits.iter().filter(|visit| !is_seated(visit)) {
        let brief_order = Reason::BriefOrder(visit.stay.unwrap_or_default());
        account.put_aside(visit.place, visit.absence().unwrap_or(brief_order));
    }
    visits.retain(shows_demand);
}

/// In minutes.
pub(crate) fn measured_stay(visit: &Visit) -> Option<f64> {
    let stay = visit.stay?;
    let is_believable = (SHORTEST_STAY..=LONGEST_STAY).contains(&stay);
    (visit.status == Status::Live && is_believable).then(|| stay.as_minutes())
}

pub(crate) fn spend_a_guest(visit: &Visit) -> Option<f64> {
    let bill = visit.spend?;
    (visit.status == Status::Live && bill >= 0.0).then(|| bill / f64::from(visit.size))
}

/// The minutes from a party's time until it sat down.
pub(crate) fn delay(visit: &Visit) -> Option<f64> {
    let delay = visit.seated? - visit.time;
    let is_believable = delay.0.abs() < LONGEST_STAY.0;
    (visit.status == Status::Live && is_believable).then(|| delay.as_minutes())
}

/// Its time at the table, counted from the opening of its service.
pub(crate) fn rough_stay(visit: &Visit) -> Span {
    let start = visit.seated.unwrap_or(visit.time);
    let length = measured_stay(visit).map_or(ROUGH_STAY, Millis::from_minutes);
    Span::new(start, start + length)
}

/// Days are counted from a Monday. All that is undated is on that one.
pub(crate) fn day_number(date: Option<Date>) -> i64 {
    date.map_or(0, |date| date.duration_since(A_MONDAY).as_hours() / 24)
}

pub(crate) fn days_between(first: Date, last: Date) -> i64 {
    day_number(Some(last)) - day_number(Some(first))
}

/// Weeks run from Monday to Sunday.
pub(crate) fn week_number(date: Option<Date>) -> i64 {
    day_number(date).div_euclid(7)
}

/// Whether any setup could seat a party of `size` that has no wish.
pub(crate) fn can_seat(classes: &mut Classes, floor: &Floor, size: u16) -> bool {
    classes.can_seat(floor, Party::of(size))
}

/// As each of some `stays` begins, how many are under way, with itself.
pub(crate) fn at_once(stays: impl Iterator<Item = Span>) -> Vec<usize> {
    let (mut starts, mut ends): (Vec<_>, Vec<_>) = stays.map(|stay| (stay.start, stay.end)).unzip();
    starts.sort_unstable();
    ends.sort_unstable();
    let mut counts = Vec::new();
    for (earlier, start) in starts.into_iter().enumerate() {
        counts.push(earlier + 1 - ends.partition_point(|&end| end <= start));
    }
    counts
}
