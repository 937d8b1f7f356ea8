//! A change of the hours: a time of day, or a day of the week, that came into use or went out of it.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::{Date, Weekday};

use super::is_festive;
use super::presence::{Share, Turn, turns};
use crate::history::evidence::calendar::Calendar;
use crate::history::evidence::visits::{days_between, shows_demand};
use crate::read::Visit;
use crate::time::Millis;

#[derive(Clone, Debug)]
pub(crate) struct HoursChange {
    /// The first date of the new hours.
    pub(crate) date: Date,
    /// Whether parties come at times at which none did, and whether none come at times at which they did.
    pub(crate) opened: bool,
    pub(crate) closed: bool,
    /// The days that it is about, or none for all.
    pub(crate) days: Vec<Weekday>,
}

/// One way to cut the week into slots. A small room needs wide ones to have parties enough in each.
#[derive(Clone, Copy)]
struct Grid {
    by_weekday: bool,
    width: Millis,
}

const GRIDS: [Grid; 4] = [
    Grid {
        by_weekday: false,
        width: Millis::minutes(30),
    },
    Grid {
        by_weekday: true,
        width: Millis::HOUR,
    },
    Grid {
        by_weekday: true,
        width: Millis::minutes(6 * 60),
    },
    Grid {
        by_weekday: true,
        width: Millis::DAY,
    },
];

/// A slot that came or went on some date.
#[derive(Clone, Copy)]
struct Sign {
    day: Option<Weekday>,
    turn: Turn,
}

/// The clearest one. A later one shows once the dates before this are gone.
pub(super) fn clearest_change(visits: &[Visit]) -> Option<HoursChange> {
    /// Of all parties, the share that came in the slots that changed.
    const LEAST_SHARE: f64 = 0.025;
    const SETTLED: i64 = 13;
    let mut dates = Calendar::of(visits).dates().to_vec();
    dates.retain(|&date| !is_festive(date));
    dates.sort_unstable();
    let (&first, &last) = dates.first().zip(dates.last())?;
    let a_day = visits.len() as f64 / dates.len() as f64;

    let mut best: Option<(f64, Date, Vec<Sign>)> = None;
    for grid in GRIDS {
        for (&date, signs) in dates.iter().zip(signs_by_date(visits, &dates, grid)) {
            let days = if grid.by_weekday { 7.0 } else { 1.0 };
            let moved: f64 = signs
                .iter()
                .map(|sign| sign.turn.active.rate() / days)
                .sum();
            let evidence: f64 = signs.iter().map(|sign| evidence_of(sign.turn)).sum();
            if moved >= LEAST_SHARE * a_day
                && days_between(first, date).min(days_between(date, last)) >= SETTLED
                && best.as_ref().is_none_or(|(most, ..)| evidence > *most)
            {
                best = Some((evidence, date, signs));
            }
        }
    }
    let (_, date, signs) = best?;
    let mut days = Vec::from_iter(signs.iter().filter_map(|sign| sign.day));
    days.dedup();
    Some(HoursChange {
        date,
        opened: signs.iter().any(|sign| sign.turn.is_new),
        closed: signs.iter().any(|sign| !sign.turn.is_new),
        days,
    })
}

fn signs_by_date(visits: &[Visit], dates: &[Date], grid: Grid) -> Vec<Vec<Sign>> {
    let day_of = |date: Date| grid.by_weekday.then(|| date.weekday());
    let mut slots = BTreeMap::new();
    for visit in visits.iter().filter(|visit| shows_demand(visit)) {
        let Some(Ok(position)) = visit.date.map(|date| dates.binary_search(&date)) else {
            continue;
        };
        let day = day_of(dates[position]);
        let slot = (
            day.map(Weekday::to_monday_zero_offset),
            visit.time.0.div_euclid(grid.width.0),
        );
        let (_, parties) = slots
            .entry(slot)
            .or_insert_with(|| (day, vec![0; dates.len()]));
        parties[position] += 1;
    }
    let open_days = BTreeSet::from_iter(visits.iter().filter_map(|visit| visit.date));
    let mut signs = vec![Vec::new(); dates.len()];
    for (day, parties) in slots.into_values() {
        // A closed day tells of its weekday, and not of a time of day.
        let is_an_occasion = |date: Date| match day {
            Some(day) => date.weekday() == day,
            None => open_days.contains(&date),
        };
        let on_one = |(&date, count): (&Date, u32)| is_an_occasion(date).then_some(count);
        let parties = Vec::from_iter(dates.iter().zip(parties).map(on_one));
        for (turn, signs) in turns(&parties).into_iter().zip(&mut signs) {
            signs.extend(turn.filter(is_clear).map(|turn| Sign { day, turn }));
        }
    }
    signs
}

/// Two holidays in a row are no new hours, and nor is a time that was never in regular use.
fn is_clear(turn: &Turn) -> bool {
    const FEWEST_OCCASIONS: f64 = 3.0;
    const REGULAR: f64 = 0.75;
    const CLEAR: f64 = 12.0;
    turn.quiet.occasions >= FEWEST_OCCASIONS
        && turn.active.used >= FEWEST_OCCASIONS.max(REGULAR * turn.active.occasions)
        && evidence_of(*turn) >= CLEAR
}

/// The logarithm of how much likelier two rates of parties are than one.
fn evidence_of(Turn { active, quiet, .. }: Turn) -> f64 {
    /// Among so many trials in each occasion, parties are rare events.
    const TRIALS: f64 = 1e4;
    let [active, quiet] = [active, quiet].map(|side| Share {
        hits: side.parties,
        trials: TRIALS * side.occasions + side.parties,
    });
    active.evidence_against(quiet)
}
