//! Who comes and when: `[[parties]]`, `[preferences]`, `[walk_ins]` and `[bookings]`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::cursor::Cursor;
use super::distribution::Distribution;
use super::document::Node;
use super::schedule::Schedule;
use super::weighted::Weighted;
use crate::floor::{Floor, LARGEST_PARTY, MOST_TABLES, Names};
use crate::stats::grown_to;
use crate::time::{Hours, Millis};

const PARTY_KEYS: [&str; 6] = [
    "size",
    "share",
    "stay",
    "stay_per_guest",
    "planned_stay",
    "spend",
];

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
    pub(super) fn read(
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
    pub(super) fn first_arrival_of_no_size(&self, last_arrival: Millis) -> Option<Millis> {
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

/// The `[[parties]]` rows, size by size.
#[derive(Default)]
struct Parties {
    profiles: Vec<Option<Profile>>,
    /// In order of size.
    shares: Vec<Share>,
}

/// The weight of the sizes of one row, which they share evenly.
struct Share {
    sizes: RangeInclusive<u16>,
    weight: Schedule,
}

impl Parties {
    fn read(field: Cursor<'_>, hours: Hours) -> Self {
        let rows = field.list("rows of [[parties]]");
        if rows.is_empty() {
            field.complain("the scenario needs at least one [[parties]] row");
        }
        let mut parties = Self::default();
        for row in rows {
            if let Some(row) = row.table(&PARTY_KEYS) {
                parties.add_row(row, hours);
            }
        }
        parties.shares.sort_by_key(|share| *share.sizes.start());
        parties
    }

    fn sizes_at(&self, time: Millis) -> Weighted<u16> {
        let mut weights = Vec::new();
        for Share { sizes, weight } in &self.shares {
            let of_each = weight.at(time) / sizes.len() as f64;
            weights.extend(sizes.clone().map(|size| (size, of_each)));
        }
        Weighted::new(weights)
    }

    fn later_sizes(&self) -> Vec<SizesFrom> {
        let starts = self.shares.iter().flat_map(|share| share.weight.starts());
        let later: BTreeSet<Millis> = starts.filter(|&start| start > Millis::ZERO).collect();
        let from = |start| SizesFrom {
            start,
            sizes: self.sizes_at(start),
        };
        later.into_iter().map(from).collect()
    }

    fn add_row(&mut self, row: Cursor<'_>, hours: Hours) {
        let sizes = row.need("size").and_then(read_sizes);
        let stay = row.need("stay").and_then(Distribution::read);
        let share = row.read("share", |share| {
            Schedule::read_throughout(share, hours, |weight| weight.amount())
        });
        let per_guest = row.read("stay_per_guest", Cursor::minutes).unwrap_or(0.0);
        let planned_stay = row.read("planned_stay", Cursor::duration);
        let spend = row.read("spend", Cursor::amount).unwrap_or(0.0);
        let (Some(sizes), Some(stay)) = (sizes, stay) else {
            return;
        };
        self.shares.push(Share {
            sizes: sizes.clone(),
            weight: share.unwrap_or_default(),
        });
        for size in sizes {
            let place = grown_to(&mut self.profiles, size.into());
            if place.is_some() {
                return row.complain(format!("parties of {size} are in two [[parties]] rows"));
            }
            let guests = f64::from(size);
            let mut profile = Profile {
                stay: stay.clone(),
                extra_stay: Millis::from_minutes(per_guest * guests),
                planned_stay: Millis::ZERO,
                spend: (spend * guests * Profile::SPEND_UNITS).round() as u64,
            };
            profile.planned_stay = planned_stay.unwrap_or(profile.mean_stay());
            *place = Some(profile);
        }
    }
}

fn read_sizes(field: Cursor<'_>) -> Option<RangeInclusive<u16>> {
    sizes_in(field.node)
        .or_else(|| field.expected("a size from 1 to 1,000, or a range such as \"5-10\","))
}

/// The sizes of party that `4` or `"5-10"` stands for.
pub(super) fn sizes_in(node: &Node) -> Option<RangeInclusive<u16>> {
    let word = node.as_word()?;
    let (least, most) = word.split_once(['-', '–']).unwrap_or((&word, &word));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least @ 1..), Ok(most @ ..=LARGEST_PARTY)) if least <= most => Some(least..=most),
        _ => None,
    }
}

/// Weights of sections or of kinds. They go in name order, so that the draws do not depend on the floor.
fn read_preference(field: Cursor<'_>, names: &mut Names) -> Option<Weighted<Option<u16>>> {
    if !field.is_table() || field.node.entries().len() > MOST_TABLES {
        return field.expected("weights such as { main = 70, any = 30 }");
    }
    let mut entries: Vec<Cursor<'_>> = field.entries().collect();
    entries.sort_by_key(|entry| entry.key.to_lowercase());
    let mut weights = Vec::new();
    for entry in entries {
        let wish = if entry.key.trim().eq_ignore_ascii_case("any") {
            None
        } else {
            Some(names.intern(entry.key))
        };
        if let Some(weight) = entry.called(field.key).amount() {
            weights.push((wish, weight));
        }
    }
    Some(Weighted::new(weights))
}
