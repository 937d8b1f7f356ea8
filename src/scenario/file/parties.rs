//! Who comes, as written: `[[parties]]` and `[preferences]`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::cursor::Cursor;
use super::node::Node;
use crate::floor::{Floor, LARGEST_PARTY, MOST_TABLES, Names};
use crate::scenario::demand::{Demand, Profile, SizesFrom};
use crate::scenario::distribution::Distribution;
use crate::scenario::keys;
use crate::scenario::schedule::Schedule;
use crate::scenario::weighted::Weighted;
use crate::stats::grown_to;
use crate::time::Millis;

/// Sections and kinds that only guests name are added to the floor's words.
pub(super) fn read_demand(root: Cursor<'_>, floor: &mut Floor) -> Demand {
    let parties = root.need("parties").map(Parties::read).unwrap_or_default();
    let preferences = root.read("preferences", |wishes| wishes.table(keys::PREFERENCES));
    let preference = |key, names| read_preference(preferences?.get(key)?, names);
    Demand {
        sizes: parties.sizes_at(Millis::ZERO),
        later_sizes: parties.later_sizes(),
        profiles: parties.profiles,
        sections: preference("section", &mut floor.sections).unwrap_or_default(),
        kinds: preference("kind", &mut floor.kinds).unwrap_or_default(),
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
    fn read(field: Cursor<'_>) -> Self {
        let rows = field.list("rows of [[parties]]");
        if rows.is_empty() {
            field.complain("the scenario needs at least one [[parties]] row");
        }
        let mut parties = Self::default();
        for row in rows {
            if let Some(row) = row.table(keys::PARTY_ROW) {
                parties.add_row(row);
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

    fn add_row(&mut self, row: Cursor<'_>) {
        let sizes = row.need("size").and_then(read_sizes);
        let stay = row.need("stay").and_then(Distribution::read);
        let share = row.read("share", |share| {
            Schedule::read_throughout(share, |weight| weight.amount())
        });
        let per_guest = row.or("stay_per_guest", 0.0, Cursor::minutes);
        let planned_stay = row.read("planned_stay", Cursor::duration);
        let spend = row.or("spend", 0.0, Cursor::amount);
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
pub(crate) fn sizes_in(node: &Node) -> Option<RangeInclusive<u16>> {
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
