//! Who comes and when: `[[parties]]`, `[preferences]`, `[walk_ins]` and `[bookings]`.

use rand::Rng;

use super::cursor::{A_TIME, Cursor, time_from};
use super::distribution::Distribution;
use crate::error::{expected, quote};
use crate::floor::{LARGEST_PARTY, MOST_TABLES, Names};
use crate::time::{Hours, Millis, Span};

/// Who comes and what they do, whatever the floor and the rules.
#[derive(Clone, Debug)]
pub(crate) struct Demand {
    /// By party size.
    pub(crate) profiles: Vec<Option<Profile>>,
    pub(crate) sizes: Weighted<u16>,
    pub(crate) sections: Weighted<Option<u16>>,
    pub(crate) kinds: Weighted<Option<u16>>,
    pub(crate) walk_ins: WalkIns,
    pub(crate) requests: Requests,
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

/// A weighted choice that uses no randomness when there is nothing to choose.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Weighted<T> {
    options: Vec<T>,

    /// The 32-bit draw at which each option after the first begins.
    thresholds: Vec<u32>,
    /// By the top byte of a draw: how many thresholds it is sure to pass.
    guide: Vec<u16>,
}

impl<T: Copy + Default> Weighted<T> {
    fn new(weights: impl IntoIterator<Item = (T, f64)>) -> Self {
        let (options, weights): (Vec<T>, Vec<f64>) = weights
            .into_iter()
            .filter(|(_, weight)| *weight > 0.0)
            .unzip();
        let (total, mut sum) = (weights.iter().sum::<f64>(), 0.0);
        let thresholds = weights
            .iter()
            .take(weights.len().saturating_sub(1))
            .map(|weight| {
                sum += weight;
                (sum / total * 2_f64.powi(32)).round() as u32
            });
        let thresholds: Vec<u32> = thresholds.collect();
        let passed =
            |byte: u32| thresholds.partition_point(|threshold| *threshold <= byte << 24) as u16;
        let guide = if thresholds.is_empty() {
            Vec::new()
        } else {
            (0..256).map(passed).collect()
        };
        Self {
            options,
            thresholds,
            guide,
        }
    }

    #[inline(always)]
    pub(crate) fn draw(&self, rng: &mut impl Rng) -> T {
        if self.thresholds.is_empty() {
            return self.options.first().copied().unwrap_or_default();
        }
        let draw = rng.next_u32();
        let mut position = usize::from(self.guide[(draw >> 24) as usize]);
        while self
            .thresholds
            .get(position)
            .is_some_and(|threshold| *threshold <= draw)
        {
            position += 1;
        }
        self.options[position]
    }

    pub(crate) fn options(&self) -> &[T] {
        &self.options
    }

    /// Something to compare by, with each option as `describe` gives it.
    pub(crate) fn described<U>(&self, describe: impl Fn(T) -> U) -> (Vec<U>, Vec<u32>) {
        (
            self.options.iter().copied().map(describe).collect(),
            self.thresholds.clone(),
        )
    }
}

/// A figure that changes through the service: each holds until the next, and it is 0 before the first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Schedule(Vec<(Millis, f64)>);

impl Schedule {
    pub(super) fn read(field: Cursor<'_>, hours: Hours) -> Option<Self> {
        if !field.is_table() {
            return Some(Self(vec![(Millis::ZERO, field.amount()?)]));
        }
        let mut steps = std::collections::BTreeMap::new();
        for entry in field.entries() {
            let problem = match time_from(entry.key, hours) {
                None => expected(&format!("{A_TIME} as a key of {}", field.key), entry.key),
                Some(time) if time < Millis::ZERO => {
                    format!("{} in {} is before opening", quote(entry.key), field.key)
                }
                Some(time) if steps.contains_key(&time) => {
                    format!("the time {} is given twice", quote(entry.key))
                }
                Some(time) => {
                    steps.extend(
                        Cursor {
                            key: field.key,
                            ..entry
                        }
                        .amount()
                        .map(|figure| (time, figure)),
                    );
                    continue;
                }
            };
            entry.fault::<()>(problem);
        }
        Some(Self(steps.into_iter().collect()))
    }

    pub(crate) fn at(&self, time: Millis) -> f64 {
        self.0[..self.0.partition_point(|(start, _)| *start <= time)]
            .last()
            .map_or(0.0, |(_, figure)| *figure)
    }

    /// The stretches before `end` in which the figure is above zero.
    pub(crate) fn stretches(&self, end: Millis) -> impl Iterator<Item = (Span, f64)> + '_ {
        let ends = self.0.iter().skip(1).map(|(start, _)| *start).chain([end]);
        let stretches = self
            .0
            .iter()
            .zip(ends)
            .map(move |(&(start, figure), until)| (Span::new(start, until.min(end)), figure));
        stretches.filter(|(span, figure)| span.start < span.end && *figure > 0.0)
    }

    /// The sum, up to `end`, of a rate an hour.
    pub(crate) fn total(&self, end: Millis) -> f64 {
        self.stretches(end).fold(0.0, |sum, (span, rate)| {
            sum + rate * (span.end - span.start).as_minutes() / 60.0
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct WalkIns {
    pub(crate) per_hour: Schedule,
    pub(crate) patience: Option<Distribution>,
    pub(crate) max_waiting: Option<u32>,
    pub(crate) night_cv: f64,
}

impl WalkIns {
    pub(super) fn read(field: Cursor<'_>, hours: Hours) -> Option<Self> {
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
    pub(super) fn read(field: Cursor<'_>, hours: Hours) -> Self {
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

/// The profile of each size, and the sizes' shares.
pub(super) fn read_parties(field: Cursor<'_>) -> (Vec<Option<Profile>>, Weighted<u16>) {
    let (mut profiles, mut shares) = (Vec::new(), Vec::new());
    let rows = field.list("rows of [[parties]]");
    if rows.is_empty() {
        field.fault::<()>("the scenario needs at least one [[parties]] row");
    }
    for row in rows.into_iter().filter_map(|row| {
        row.table(&[
            "size",
            "share",
            "stay",
            "stay_per_guest",
            "planned_stay",
            "spend",
        ])
    }) {
        let (sizes, stay) = (
            row.need("size").and_then(read_sizes),
            row.need("stay").and_then(Distribution::read),
        );
        let share = row.read("share", Cursor::amount).unwrap_or(0.0);
        let per_guest = row.read("stay_per_guest", Cursor::minutes).unwrap_or(0.0);
        let planned_stay = row.read("planned_stay", Cursor::duration);
        let spend = row.read("spend", Cursor::amount).unwrap_or(0.0);
        let (Some(sizes), Some(stay)) = (sizes, stay) else {
            continue;
        };
        for size in sizes.clone() {
            let extra_stay = Millis::from_minutes(per_guest * f64::from(size));
            let mut profile = Profile {
                planned_stay: Millis::ZERO,
                spend: (spend * f64::from(size) * Profile::SPEND_UNITS).round() as u64,
                stay: stay.clone(),
                extra_stay,
            };
            profile.planned_stay = planned_stay.unwrap_or(profile.mean_stay());
            if Option::replace(crate::stats::grown_to(&mut profiles, size.into()), profile)
                .is_some()
            {
                row.fault::<()>(format!("parties of {size} are in two [[parties]] rows"));
                break;
            }
            shares.push((size, share / sizes.len() as f64));
        }
    }
    shares.sort_by_key(|(size, _)| *size);
    (profiles, Weighted::new(shares))
}

fn read_sizes(field: Cursor<'_>) -> Option<std::ops::RangeInclusive<u16>> {
    let word = field.node.as_word().unwrap_or_default();
    let (least, most) = word.split_once(['-', '–']).unwrap_or((&word, &word));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least @ 1..), Ok(most @ ..=LARGEST_PARTY)) if least <= most => Some(least..=most),
        _ => field.expected("a size from 1 to 1,000, or a range such as \"5-10\","),
    }
}

/// Weights of sections or of kinds. They go in name order, so that the draws do not depend on the floor.
pub(super) fn read_preference(
    field: Cursor<'_>,
    names: &mut Names,
) -> Option<Weighted<Option<u16>>> {
    if !field.is_table() || field.node.entries().len() > MOST_TABLES {
        return field.expected("weights such as { main = 70, any = 30 }");
    }
    let mut entries: Vec<Cursor<'_>> = field.entries().collect();
    entries.sort_by_key(|entry| entry.key.to_lowercase());
    let weight_of = |entry: Cursor<'_>| {
        Some((
            (!entry.key.eq_ignore_ascii_case("any")).then(|| names.intern(entry.key)),
            Cursor {
                key: field.key,
                ..entry
            }
            .amount()?,
        ))
    };
    Some(Weighted::new(entries.into_iter().filter_map(weight_of)))
}
