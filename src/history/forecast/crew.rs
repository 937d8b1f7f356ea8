//! The servers who really worked, from a column that names them.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::nights::FEWEST_SERVICES;
use crate::history::evidence::visits::{at_once, days_between, rough_stay};
use crate::history::fit::ShiftHistory;
use crate::read::Visit;
use crate::stats::{Moments, at_share};
use crate::time::{Millis, Span};

const DAYS_REMEMBERED: i64 = 364;

/// Of one past service.
struct Staffing {
    covers: f64,
    /// For each server, from the first party that sat to the last.
    stints: Vec<Span>,
    most_parties: usize,
}

impl Staffing {
    /// `None` unless most parties name a server.
    fn of(night: &[&Visit]) -> Option<Self> {
        let mut stints: BTreeMap<u32, Span> = BTreeMap::new();
        let named = night
            .iter()
            .filter_map(|visit| Some((visit.server?, rough_stay(visit).start)));
        for (server, sat) in named.clone() {
            let stint = stints.entry(server).or_insert(Span::new(sat, sat));
            *stint = Span::new(stint.start.min(sat), stint.end.max(sat));
        }
        (2 * named.count() > night.len()).then_some(Self {
            covers: night.iter().map(|visit| f64::from(visit.size)).sum(),
            stints: stints.into_values().collect(),
            most_parties: at_once(night.iter().map(|visit| rough_stay(visit)))
                .into_iter()
                .max()?,
        })
    }
}

/// The past services of each meal that name their servers.
pub(super) struct Crews(BTreeMap<DayPart, Vec<Staffing>>);

/// What was rostered for some like services.
#[derive(Clone, Copy, Debug)]
pub(super) struct UsualCrew {
    pub(super) servers: f64,
    pub(super) hours: f64,
}

impl Crews {
    pub(super) fn of(shifts: &[ShiftHistory], today: Date) -> Self {
        let mut by_meal: BTreeMap<DayPart, Vec<Staffing>> = BTreeMap::new();
        for shift in shifts {
            for night in shift.nights() {
                if night[0]
                    .date
                    .is_some_and(|date| days_between(date, today) < DAYS_REMEMBERED)
                {
                    by_meal
                        .entry(shift.meal())
                        .or_default()
                        .extend(Staffing::of(&night));
                }
            }
        }
        // One name may be a login that all share.
        let has_several = |night: &&Staffing| night.stints.len() > 1;
        let all = || by_meal.values().flatten();
        if 4 * all().filter(has_several).count() < all().count() {
            by_meal.clear();
        }
        by_meal.retain(|_, nights| nights.len() >= FEWEST_SERVICES);
        Self(by_meal)
    }

    /// The parties for each server at the peak of a hard service, which one in four is. It is rounded up, or the
    /// very crew that worked that service could not have served it.
    pub(super) fn parties_each(&self, meal: DayPart) -> Option<u32> {
        let load = |night: &Staffing| night.most_parties as f64 / night.stints.len() as f64;
        let hard = at_share(
            &mut Vec::from_iter(self.0.get(&meal)?.iter().map(load)),
            0.75,
        )?;
        Some(hard.ceil().max(1.0) as u32)
    }

    /// The mean of the services that were nearest in `covers`. Each server counts for at least a `stint`.
    pub(super) fn usual(&self, meal: DayPart, covers: f64, stint: Millis) -> Option<UsualCrew> {
        const NEAREST: usize = 10;
        let mut nights = Vec::from_iter(self.0.get(&meal)?);
        nights.sort_by(|one, other| {
            (one.covers - covers)
                .abs()
                .total_cmp(&(other.covers - covers).abs())
        });
        let [mut servers, mut hours] = [Moments::default(); 2];
        for night in nights.into_iter().take(NEAREST) {
            let minutes = |own: &Span| own.length().max(stint).as_minutes();
            servers.push(night.stints.len() as f64);
            hours.push(night.stints.iter().map(minutes).sum::<f64>() / 60.0);
        }
        Some(UsualCrew {
            servers: servers.mean()?,
            hours: hours.mean()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_load_lets_the_crew_serve_what_it_did_serve() {
        let load = |most_parties: usize| {
            let night = Staffing {
                covers: 300.0,
                stints: vec![Span::new(Millis::ZERO, Millis::HOUR); 8],
                most_parties,
            };
            Crews([(DayPart::Dinner, vec![night])].into()).parties_each(DayPart::Dinner)
        };
        assert_eq!([load(40), load(42)], [Some(5), Some(6)]);
    }
}
