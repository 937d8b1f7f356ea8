//! The parties by size: how long they stay, what they spend, and how they fit the tables.

use std::collections::BTreeMap;

use serde::Serialize;

use super::money::spend_a_guest;
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::visits::{measured_stay, rough_stay};
use crate::history::review::site::{Site, TableKind};
use crate::read::{Visit, WHOLE_DAY};
use crate::stats::{at_share, median, ratio};

/// The largest party or table of each class but the last.
const CLASS_LIMITS: [u16; 4] = [2, 4, 6, 8];

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SizeFigures {
    pub(crate) size: u16,
    pub(crate) parties: usize,
    pub(crate) stay_median: Option<f64>,
    pub(crate) stay_p80: Option<f64>,
    /// For each guest.
    pub(crate) spend: Option<f64>,
}

/// The parties of the dining room that came at one time of day.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct MealSizes {
    pub(crate) meal: DayPart,
    pub(crate) by_size: Vec<SizeFigures>,
}

/// The parties and the tables of a range of sizes, in the dining room.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct SizeClass {
    pub(crate) from: u16,
    pub(crate) to: Option<u16>,
    pub(crate) share_of_parties: f64,
    pub(crate) tables: usize,
    pub(crate) share_of_tables: f64,
    /// Of its parties, those that had a table of a larger class.
    pub(crate) at_larger_tables: Option<f64>,
    /// Of the seats of its tables, while they were taken.
    pub(crate) empty_seats: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sizes {
    /// Of all sections.
    pub(crate) by_size: Vec<SizeFigures>,
    pub(crate) by_meal: Vec<MealSizes>,
    /// Empty if the seats are not known.
    pub(crate) classes: Vec<SizeClass>,
    /// Of the seats of all taken tables of the dining room.
    pub(crate) empty_seats: Option<f64>,
}

#[derive(Clone, Copy, Default)]
struct ClassTally {
    parties: f64,
    tables: usize,
    /// The parties whose tables are known, and those of them that had a larger one.
    placed: f64,
    at_larger: f64,
    /// In minutes.
    taken_seats: f64,
    empty_seats: f64,
}

fn class_of(size: u16) -> usize {
    CLASS_LIMITS.partition_point(|&limit| limit < size)
}

impl Sizes {
    pub(super) fn of(sites: &[Site]) -> Self {
        let mut at_meals: BTreeMap<DayPart, Vec<&Visit>> = BTreeMap::new();
        for visit in sites.iter().flat_map(Site::diners) {
            let meal = match DayPart::at(WHOLE_DAY.opens + visit.time) {
                DayPart::Late => DayPart::Dinner,
                meal => meal,
            };
            at_meals.entry(meal).or_default().push(visit);
        }
        let mut tallies = [ClassTally::default(); CLASS_LIMITS.len() + 1];
        for site in sites.iter().filter(|site| site.room.has_seats()) {
            count_classes(site, &mut tallies);
        }
        let sum = |part: fn(&ClassTally) -> f64| tallies.iter().map(part).sum::<f64>();
        Self {
            by_size: by_size(sites.iter().flat_map(|site| &site.parties)),
            by_meal: Vec::from_iter(at_meals.into_iter().map(|(meal, own)| MealSizes {
                meal,
                by_size: by_size(own),
            })),
            classes: classes(&tallies).unwrap_or_default(),
            empty_seats: ratio(
                sum(|class| class.empty_seats),
                sum(|class| class.taken_seats),
            ),
        }
    }
}

fn by_size<'a>(parties: impl IntoIterator<Item = &'a Visit>) -> Vec<SizeFigures> {
    let mut alike: BTreeMap<u16, Vec<&Visit>> = BTreeMap::new();
    for visit in parties {
        alike.entry(visit.size).or_default().push(visit);
    }
    let mut rows = Vec::new();
    for (size, parties) in alike {
        let mut stays = Vec::from_iter(parties.iter().filter_map(|visit| measured_stay(visit)));
        rows.push(SizeFigures {
            size,
            parties: parties.len(),
            stay_median: median(&mut stays),
            stay_p80: at_share(&mut stays, 0.8),
            spend: spend_a_guest(parties),
        });
    }
    rows
}

/// The tables are those that the room has at the end of its history.
fn count_classes(site: &Site, tallies: &mut [ClassTally]) {
    let tables = &site.room.tables;
    for table in tables
        .iter()
        .filter(|table| table.kind == TableKind::Dining && table.is_current())
    {
        tallies[class_of(table.seats)].tables += 1;
    }
    for visit in site.diners() {
        let own = &mut tallies[class_of(visit.size)];
        own.parties += 1.0;
        if !site.room.names_tables {
            continue;
        }
        let seats = site
            .room
            .tables_of(visit)
            .iter()
            .fold(0_u16, |sum, &table| sum.saturating_add(tables[table].seats));
        own.placed += 1.0;
        own.at_larger += f64::from(class_of(seats) > class_of(visit.size));
        let stay = rough_stay(visit);
        let minutes = stay.length().as_minutes();
        let of_table = &mut tallies[class_of(seats)];
        of_table.taken_seats += minutes * f64::from(seats);
        of_table.empty_seats += minutes * f64::from(seats.saturating_sub(visit.size));
    }
}

fn classes(tallies: &[ClassTally]) -> Option<Vec<SizeClass>> {
    let parties = tallies.iter().map(|class| class.parties).sum();
    let tables: usize = tallies.iter().map(|class| class.tables).sum();
    let mut classes = Vec::new();
    for (position, class) in tallies.iter().enumerate() {
        classes.push(SizeClass {
            from: position
                .checked_sub(1)
                .map_or(0, |smaller| CLASS_LIMITS[smaller])
                + 1,
            to: CLASS_LIMITS.get(position).copied(),
            share_of_parties: ratio(class.parties, parties)?,
            tables: class.tables,
            share_of_tables: ratio(class.tables as f64, tables as f64)?,
            at_larger_tables: ratio(class.at_larger, class.placed),
            empty_seats: ratio(class.empty_seats, class.taken_seats),
        });
    }
    classes.retain(|class| class.share_of_parties > 0.0 || class.tables > 0);
    Some(classes)
}
