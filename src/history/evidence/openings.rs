//! The hours in which a room is open on each weekday, from the gaps in its orders.

use std::collections::BTreeMap;
use std::ops::Range;

use jiff::civil::{Date, Weekday};

use super::calendar::Calendar;
use super::nights::open_dates;
use super::visits::{rough_stay, shows_demand};
use crate::read::Visit;
use crate::time::{Millis, Span};

/// A party that comes within this time of a shift's hours still belongs to it.
pub(crate) const STRAY: Millis = Millis::minutes(40);
const QUARTER: Millis = Millis::minutes(15);
const QUARTERS_AN_HOUR: usize = 4;
const QUARTERS_A_DAY: usize = 96;
/// The hours of a shift leave out this share of its parties at either end.
const STRAGGLERS: f64 = 0.005;
/// An opening is regular if it has so many parties a service, in this share of the weeks.
const FEWEST_PARTIES: usize = 3;
const LEAST_REGULARITY: f64 = 0.25;

/// One part of one weekday.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    /// `None` in a history with no dates.
    pub(crate) day: Option<Weekday>,
    /// Of arrivals, within a whole day.
    pub(crate) span: Span,
    /// The share of weeks that have it.
    pub(crate) weight: f64,
    parties: usize,
    services: usize,
}

/// From Monday morning on. The times of `visits` count from the start of a whole day.
pub(crate) fn find(visits: &[Visit], calendar: &Calendar) -> Vec<Opening> {
    let mut by_day: BTreeMap<Option<i8>, Vec<&Visit>> = BTreeMap::new();
    for visit in visits.iter().filter(|visit| shows_demand(visit)) {
        let day = visit
            .date
            .map(|date| date.weekday().to_monday_zero_offset());
        by_day.entry(day).or_default().push(visit);
    }
    let mut openings = Vec::new();
    for visits in by_day.values() {
        let day = DayProfile::of(visits);
        for part in day.parts(0..QUARTERS_A_DAY) {
            let span = day.without_stragglers(part);
            let is_within = |visit: &&&Visit| (span.start..span.end).contains(&visit.time);
            let within: Vec<&Visit> = visits.iter().filter(is_within).copied().collect();
            let weekday = visits[0].date.map(Date::weekday);
            let services = open_dates(within.iter().copied()).len();
            openings.push(Opening {
                day: weekday,
                span,
                weight: calendar.weight(weekday, services),
                parties: within.len(),
                services,
            });
        }
    }
    let most_parties = openings.iter().map(|opening| opening.parties).max();
    openings.retain(|opening| {
        let is_busy = opening.parties >= FEWEST_PARTIES * opening.services.max(1);
        let is_regular = calendar.regularity(opening.day, opening.services) >= LEAST_REGULARITY;
        Some(opening.parties) == most_parties || (is_busy && is_regular)
    });
    openings
}

/// All dates of one weekday together, by quarters of an hour.
struct DayProfile {
    arrivals: [usize; QUARTERS_A_DAY],
    /// The parties at tables as each quarter ends.
    present: [usize; QUARTERS_A_DAY],
}

fn quarter_of(time: Millis) -> usize {
    (time.0.max(0) / QUARTER.0) as usize
}

impl DayProfile {
    fn of(visits: &[&Visit]) -> Self {
        let mut day = Self {
            arrivals: [0; QUARTERS_A_DAY],
            present: [0; QUARTERS_A_DAY],
        };
        for visit in visits {
            day.arrivals[quarter_of(visit.time).min(QUARTERS_A_DAY - 1)] += 1;
            let stay = rough_stay(visit);
            for quarter in quarter_of(stay.start)..quarter_of(stay.end).min(QUARTERS_A_DAY) {
                day.present[quarter] += 1;
            }
        }
        day
    }

    fn arrivals_in(&self, quarters: Range<usize>) -> usize {
        self.arrivals[quarters].iter().sum()
    }

    fn busiest_hour(&self, quarters: Range<usize>) -> usize {
        let from =
            |start: usize| self.arrivals_in(start..quarters.end.min(start + QUARTERS_AN_HOUR));
        quarters.clone().map(from).max().unwrap_or(0)
    }

    fn fullest(&self, quarters: Range<usize>) -> usize {
        self.present[quarters].iter().copied().max().unwrap_or(0)
    }

    /// Cuts `quarters` at the quietest gap, and then each side again.
    fn parts(&self, quarters: Range<usize>) -> Vec<Range<usize>> {
        let hours = (quarters.start..quarters.end.saturating_sub(QUARTERS_AN_HOUR))
            .map(|start| start..start + QUARTERS_AN_HOUR);
        let gaps = hours.filter(|hour| self.is_gap(hour, &quarters));
        let Some(gap) = gaps.min_by_key(|hour| self.arrivals_in(hour.clone())) else {
            return vec![quarters];
        };
        let cut = gap.start.midpoint(gap.end);
        [
            self.parts(quarters.start..cut),
            self.parts(cut..quarters.end),
        ]
        .concat()
    }

    /// Few come during a gap, and the room empties. A full room has few new orders too, but it stays full.
    fn is_gap(&self, hour: &Range<usize>, within: &Range<usize>) -> bool {
        const LULL: usize = 6;
        const EMPTYING: f64 = 0.4;
        let before = within.start..hour.start;
        let after = hour.end..within.end;
        let lesser_rush = self
            .busiest_hour(before.clone())
            .min(self.busiest_hour(after.clone()));
        let lesser_crowd = self.fullest(before).min(self.fullest(after));
        let is_lull = lesser_rush >= LULL * self.arrivals_in(hour.clone()).max(1);
        let two_hours = hour.start..within.end.min(hour.end + QUARTERS_AN_HOUR);
        let is_long_silence = lesser_rush > 0 && self.arrivals_in(two_hours) == 0;
        let empties = self.present[hour.end - 1] as f64 <= EMPTYING * lesser_crowd as f64;
        (is_lull || is_long_silence) && empties
    }

    fn without_stragglers(&self, mut part: Range<usize>) -> Span {
        let spared = (STRAGGLERS * self.arrivals_in(part.clone()) as f64) as usize;
        let whole = part.clone();
        while part.len() > 1 && self.arrivals_in(whole.start..part.start + 1) <= spared {
            part.start += 1;
        }
        while part.len() > 1 && self.arrivals_in(part.end - 1..whole.end) <= spared {
            part.end -= 1;
        }
        let time_of = |quarter: usize| Millis(QUARTER.0 * quarter as i64);
        Span::new(time_of(part.start), time_of(part.end))
    }
}
