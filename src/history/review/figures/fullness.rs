//! When the dining room was full, and when a party of some size would have found no table in it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::share_of;
use super::week_hour::{WeekHour, hour_span, hours_in};
use crate::history::evidence::day_part::DayPart;
use crate::history::review::site::{PastService, Site, TableKind};
use crate::stats::at_share;
use crate::time::{Millis, Span};

/// The share of the open tables that are taken in a full room.
const FULL: f64 = 0.9;
/// The sizes of party for which a table is looked for.
pub(crate) const SIZES: [u16; 4] = [2, 4, 6, 8];

/// How often something held.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Frequency {
    /// Of the services in which it held at some time.
    pub(crate) share: f64,
    /// The mean time for which it held in those.
    pub(crate) minutes: Option<f64>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct NoTable {
    pub(crate) size: u16,
    #[serde(flatten)]
    pub(crate) frequency: Frequency,
}

/// The like services of one site.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct MealFullness {
    #[serde(skip)]
    pub(crate) site: usize,
    pub(crate) meal: DayPart,
    pub(crate) services: usize,
    #[serde(flatten)]
    pub(crate) full: Frequency,
    /// The share of the tables that was not exceeded in 9 services of 10.
    pub(crate) busy_peak: f64,
    /// For each size that some table seats.
    pub(crate) no_table: Vec<NoTable>,
    /// The share of services that were full in each hour of the service day.
    #[serde(skip)]
    pub(crate) by_hour: BTreeMap<usize, f64>,
    /// The same for each weekday, from 0 for Monday, that had enough services to tell.
    #[serde(skip)]
    pub(crate) by_day: BTreeMap<i8, f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Fullness {
    /// Of all services.
    pub(crate) share: f64,
    pub(crate) by_site: BTreeMap<usize, f64>,
    pub(crate) by_meal: Vec<MealFullness>,
    /// The share of services that were full at some time in the hour.
    pub(crate) by_hour: BTreeMap<WeekHour, f64>,
}

/// One service, from table to table.
struct Pressure {
    site: usize,
    meal: DayPart,
    /// Those of its shift's arrivals, and whether the room was full in each.
    hours: Vec<(WeekHour, bool)>,
    day: i8,
    full: Vec<Span>,
    /// For each of [`SIZES`].
    no_table: [Vec<Span>; SIZES.len()],
    peak: f64,
}

impl Fullness {
    pub(super) fn of(sites: &[Site]) -> Option<Self> {
        let mut all = Vec::new();
        for (position, site) in sites
            .iter()
            .enumerate()
            .filter(|(_, site)| site.room.names_tables)
        {
            all.extend(
                site.services
                    .past
                    .iter()
                    .filter_map(|service| Pressure::of(position, site, service)),
            );
        }
        all.sort_by_key(|service| (service.site, service.meal));
        let mut by_meal = Vec::new();
        for alike in all.chunk_by(|one, next| (one.site, one.meal) == (next.site, next.meal)) {
            by_meal.push(MealFullness::of(alike, &sites[alike[0].site]));
        }
        Some(Self {
            share: share_of(&all, Pressure::was_full)?,
            by_site: shares(
                all.iter().map(|service| (service.site, service.was_full())),
                1,
            ),
            by_meal,
            by_hour: shares(
                all.iter().flat_map(|service| service.hours.iter().copied()),
                1,
            ),
        })
    }
}

impl MealFullness {
    pub(crate) fn full_services(&self) -> f64 {
        self.full.share * self.services as f64
    }

    fn of(services: &[Pressure], site: &Site) -> Self {
        const FEWEST_OF_A_WEEKDAY: usize = 8;
        let for_dining = site
            .room
            .tables
            .iter()
            .filter(|table| table.kind == TableKind::Dining);
        let largest = for_dining.map(|table| table.seats).max().unwrap_or(0);
        let mut no_table = Vec::new();
        for (position, size) in SIZES
            .into_iter()
            .enumerate()
            .filter(|&(_, size)| size <= largest)
        {
            let frequency =
                Frequency::of(services.iter().map(|service| &service.no_table[position]));
            no_table.push(NoTable { size, frequency });
        }
        let hours = services.iter().flat_map(|service| &service.hours);
        Self {
            site: services[0].site,
            meal: services[0].meal,
            services: services.len(),
            full: Frequency::of(services.iter().map(|service| &service.full)),
            busy_peak: at_share(
                &mut Vec::from_iter(services.iter().map(|service| service.peak)),
                0.9,
            )
            .unwrap_or(0.0),
            no_table,
            by_hour: shares(hours.map(|&(when, was_full)| (when.hour, was_full)), 1),
            by_day: shares(
                services
                    .iter()
                    .map(|service| (service.day, service.was_full())),
                FEWEST_OF_A_WEEKDAY,
            ),
        }
    }
}

impl Frequency {
    /// Of the stretches of time in each service.
    fn of<'a>(services: impl Iterator<Item = &'a Vec<Span>>) -> Self {
        let (mut all, mut held, mut minutes) = (0.0, 0.0, 0.0);
        for spans in services {
            all += 1.0;
            held += f64::from(!spans.is_empty());
            minutes += spans
                .iter()
                .map(|span| span.length().as_minutes())
                .sum::<f64>();
        }
        Self {
            share: held / all,
            minutes: super::ratio(minutes, held),
        }
    }
}

/// The share of yes for each key that has the `fewest` answers.
fn shares<K: Ord>(answers: impl Iterator<Item = (K, bool)>, fewest: usize) -> BTreeMap<K, f64> {
    let mut by_key: BTreeMap<K, Vec<bool>> = BTreeMap::new();
    for (key, answer) in answers {
        by_key.entry(key).or_default().push(answer);
    }
    by_key.retain(|_, answers| answers.len() >= fewest);
    let share = |answers: Vec<bool>| share_of(&answers, |&answer| answer).unwrap_or(0.0);
    by_key
        .into_iter()
        .map(|(key, answers)| (key, share(answers)))
        .collect()
}

/// A party sits down at a table, or the table is ready again.
struct TableEvent {
    time: Millis,
    table: usize,
    parties: i32,
}

impl Pressure {
    /// `None` if the site has no stays, or the dining room had no open table.
    fn of(position: usize, site: &Site, service: &PastService) -> Option<Self> {
        let tables = &site.room.tables;
        let counts =
            |table: usize| service.is_open[table] && tables[table].kind == TableKind::Dining;
        let open = Vec::from_iter((0..tables.len()).filter(|&table| counts(table)));
        let stays = site.stays.as_ref().filter(|_| !open.is_empty())?;
        let mut events = Vec::new();
        for visit in site.parties_of(service) {
            let span = stays.span(visit);
            for &table in site
                .room
                .tables_of(visit)
                .iter()
                .filter(|&&table| counts(table))
            {
                events.push(TableEvent {
                    time: span.start,
                    table,
                    parties: 1,
                });
                events.push(TableEvent {
                    time: span.end + site.room.quick_turn,
                    table,
                    parties: -1,
                });
            }
        }
        events.sort_by_key(|event| event.time);

        let shift = site.shift_of(service);
        let mut pressure = Self {
            site: position,
            meal: shift.part,
            hours: Vec::new(),
            day: shift.day.to_monday_zero_offset(),
            full: Vec::new(),
            no_table: Default::default(),
            peak: 0.0,
        };
        let mut parties_at = vec![0; tables.len()];
        let mut taken = 0;
        let mut free = SIZES.map(|size| {
            open.iter()
                .filter(|&&table| tables[table].seats >= size)
                .count() as i32
        });
        for [event, next] in events.array_windows() {
            let was_taken = parties_at[event.table] > 0;
            parties_at[event.table] += event.parties;
            let step = i32::from(parties_at[event.table] > 0) - i32::from(was_taken);
            taken += step;
            for (size, free) in SIZES.iter().zip(&mut free) {
                *free -= step * i32::from(tables[event.table].seats >= *size);
            }
            if event.time < next.time {
                pressure.note(
                    Span::new(event.time, next.time),
                    f64::from(taken) / open.len() as f64,
                    free,
                );
            }
        }
        for (hour, _) in hours_in(shift.span) {
            let was_full = pressure
                .full
                .iter()
                .any(|span| span.overlaps(hour_span(hour)));
            pressure
                .hours
                .push((WeekHour::new(shift.day, hour), was_full));
        }
        Some(pressure)
    }

    fn note(&mut self, span: Span, taken: f64, free: [i32; SIZES.len()]) {
        self.peak = self.peak.max(taken);
        if taken >= FULL {
            self.full.push(span);
        }
        for (spans, free) in self.no_table.iter_mut().zip(free) {
            if free == 0 {
                spans.push(span);
            }
        }
    }

    fn was_full(&self) -> bool {
        !self.full.is_empty()
    }
}
