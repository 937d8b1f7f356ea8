//! Who comes and when: `[[parties]]`, `[preferences]`, `[walk_ins]` and `[bookings]`.

use super::distribution::Distribution;
use super::file::{Cursor, Parties, read_preference};
use super::schedule::Schedule;
use super::weighted::Weighted;
use crate::floor::Floor;
use crate::time::{Hours, Millis};

/// Who comes and what they do, whatever the floor and the rules.
#[derive(Clone, Debug)]
pub(crate) struct Demand {
    /// By party size.
    pub(crate) profiles: Vec<Option<Profile>>,
    /// From opening.
    pub(crate) sizes: Weighted<u16>,
    /// Each holds from its time until the next.
    pub(crate) later_sizes: Vec<SizesFrom>,
    /// What true stays are multiplied by, by the time that a party comes or wants.
    pub(crate) stay_factor: Option<Schedule>,
    pub(crate) sections: Weighted<Option<u16>>,
    pub(crate) kinds: Weighted<Option<u16>>,
    pub(crate) walk_ins: WalkIns,
    pub(crate) requests: Requests,
}

/// The mix of party sizes from some time on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SizesFrom {
    pub(crate) start: Millis,
    pub(crate) sizes: Weighted<u16>,
}

impl Demand {
    /// Sections and kinds that only guests name are added to the floor's words.
    pub(crate) fn read(
        root: Cursor<'_>,
        preferences: Option<Cursor<'_>>,
        bookings: Option<Cursor<'_>>,
        floor: &mut Floor,
        hours: Hours,
    ) -> Self {
        let parties = root
            .need("parties")
            .map(|rows| Parties::read(rows, hours))
            .unwrap_or_default();
        let factor =
            |factor: Cursor<'_>| factor.number_in(0.01..=100.0, "a factor from 0.01 to 100");
        let stay_factor = root
            .get("service")
            .and_then(|service| service.get("stay_factor"));
        let preference = |key, names| read_preference(preferences?.get(key)?, names);
        Self {
            sizes: parties.sizes_at(Millis::ZERO),
            later_sizes: parties.later_sizes(),
            stay_factor: stay_factor
                .and_then(|field| Schedule::read_throughout(field, hours, factor)),
            profiles: parties.profiles,
            sections: preference("section", &mut floor.sections).unwrap_or_default(),
            kinds: preference("kind", &mut floor.kinds).unwrap_or_default(),
            walk_ins: root
                .read("walk_ins", |walk_ins| WalkIns::read(walk_ins, hours))
                .unwrap_or_default(),
            requests: bookings
                .map(|bookings| Requests::read(bookings, hours))
                .unwrap_or_default(),
        }
    }

    pub(crate) fn sizes_at(&self, time: Millis) -> &Weighted<u16> {
        let begun = self.later_sizes.partition_point(|mix| mix.start <= time);
        self.later_sizes[..begun]
            .last()
            .map_or(&self.sizes, |mix| &mix.sizes)
    }

    /// The true stay of a party that comes or wants to at `time`, given the stay that was drawn for it.
    pub(crate) fn stay_at(&self, time: Millis, drawn: Millis) -> Millis {
        match &self.stay_factor {
            Some(factor) => Millis::nearest(drawn.0 as f64 * factor.at(time)).min(Millis::LONGEST),
            None => drawn,
        }
    }

    /// The first time at which parties come and no size has a share.
    pub(crate) fn first_arrival_of_no_size(&self, last_arrival: Millis) -> Option<Millis> {
        if self.profiles.is_empty() {
            return None;
        }
        let rates = [&self.walk_ins.per_hour, &self.requests.per_hour];
        let changes = self.later_sizes.iter().map(|mix| mix.start);
        let mut times: Vec<Millis> = rates
            .into_iter()
            .flat_map(Schedule::starts)
            .chain(changes)
            .collect();
        times.sort_unstable();
        times.into_iter().find(|&time| {
            let anyone_comes =
                time < last_arrival && rates.iter().any(|rates| rates.at(time) > 0.0);
            anyone_comes && self.sizes_at(time).options().is_empty()
        })
    }
}

/// What parties of one size do.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    pub(crate) stay: Distribution,
    /// Added to each drawn stay.
    pub(crate) extra_stay: Millis,
    pub(crate) planned_stay: Millis,
    /// By the whole party, in thousandths, so that money adds up exactly.
    pub(crate) spend: u64,
}

impl Profile {
    pub(crate) const SPEND_UNITS: f64 = 1000.0;

    pub(crate) fn mean_stay(&self) -> Millis {
        Millis::from_minutes(self.stay.mean().max(0.0)) + self.extra_stay
    }
}

/// Those who come with no booking.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WalkIns {
    pub(crate) per_hour: Schedule,
    pub(crate) patience: Option<Distribution>,
    pub(crate) max_waiting: Option<u32>,
    pub(crate) night_cv: f64,
}

impl WalkIns {
    fn read(field: Cursor<'_>, hours: Hours) -> Option<Self> {
        field.table(&["per_hour", "patience", "max_waiting", "night_cv"])?;
        Some(Self {
            per_hour: field
                .read("per_hour", |rates| Schedule::read(rates, hours))
                .unwrap_or_default(),
            patience: field.read("patience", Distribution::read),
            max_waiting: field.read("max_waiting", |most| most.whole(0..=u32::MAX)),
            night_cv: field
                .read("night_cv", |cv| {
                    cv.number_in(0.0..=10.0, "a number from 0 to 10")
                })
                .unwrap_or(0.0),
        })
    }
}

/// Those who ask to book, and how they keep their bookings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Requests {
    pub(crate) per_hour: Schedule,
    pub(crate) no_show: f64,
    pub(crate) late: Distribution,
    pub(crate) patience: Option<Distribution>,
}

impl Default for Requests {
    fn default() -> Self {
        Self {
            per_hour: Schedule::default(),
            no_show: 0.0,
            late: Distribution::ZERO,
            patience: None,
        }
    }
}

impl Requests {
    fn read(field: Cursor<'_>, hours: Hours) -> Self {
        Self {
            per_hour: field
                .read("per_hour", |rates| Schedule::read(rates, hours))
                .unwrap_or_default(),
            no_show: field
                .read("no_show", |share| {
                    share.number_in(0.0..=1.0, "a share from 0 to 1")
                })
                .unwrap_or(0.0),
            late: field
                .read("late", Distribution::read_signed)
                .unwrap_or(Distribution::ZERO),
            patience: field.read("patience", Distribution::read),
        }
    }
}
