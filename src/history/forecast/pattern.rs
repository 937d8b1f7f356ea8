//! The method: half the mean of the last four like services, and half their median times the level of late.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::book::Book;
use super::past::{Kind, Past, PastService, kind_of};
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::nights::FEWEST_SERVICES;
use crate::history::evidence::visits::{day_number, days_between};
use crate::stats::{Moments, median};

const DAYS_REMEMBERED: i64 = 364;
pub(super) const LATEST_ALIKE: usize = 4;
/// A service so many days old counts half as much towards the level.
const HALF_LIFE: f64 = 5.0;
/// A service is judged against the level of so many days on either side.
const DAYS_AROUND: i64 = 7;

/// All that a forecast may go by.
#[derive(Clone, Copy)]
pub(super) struct Method<'a> {
    pub(super) past: &'a Past,
    pub(super) book: &'a Book,
    pub(super) knows_functions: bool,
}

/// The covers that are expected, with those of them that have booked.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guess {
    pub(super) likely: f64,
    pub(super) booked: f64,
    /// Errors are about in proportion to its square root.
    unsure: f64,
}

impl Guess {
    /// `sure` are the booked guests who are expected to come. They are much surer than the rest.
    pub(super) fn new(likely: f64, booked: f64, sure: f64) -> Self {
        const SURE_SHARE: f64 = 0.9;
        Self {
            likely,
            booked,
            unsure: (likely - SURE_SHARE * sure).max(0.0),
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            likely: self.likely + other.likely,
            booked: self.booked + other.booked,
            unsure: self.unsure + other.unsure,
        }
    }

    pub(super) fn uncertainty(self) -> f64 {
        (self.unsure + 1.0).sqrt()
    }
}

/// What was known at the end of one day.
pub(super) struct Pattern<'a> {
    method: Method<'a>,
    today: Date,
    /// Of the kinds that are still open, with side rooms taken as often as usual.
    covers: BTreeMap<Kind, f64>,
    /// By side room.
    effects: Vec<RoomEffect>,
}

/// What a function in one side room does to the covers.
struct RoomEffect {
    /// As a logarithm, for the meals that have had enough functions to tell.
    by_meal: BTreeMap<DayPart, f64>,
    /// How often it is taken.
    usual: BTreeMap<Kind, f64>,
}

impl<'a> Pattern<'a> {
    pub(super) fn on(today: Date, method: Method<'a>) -> Self {
        let meals = &method.past.meals;
        let mut services = method.past.up_to(today, DAYS_REMEMBERED).to_vec();
        let open = still_open(&services);
        let mut usual = Usual::of(&services).into_iter();
        services.retain(|_| usual.next().is_some_and(|usual| !usual.is_far_out));
        let mut effects = Vec::new();
        for room in 0..services.first().map_or(0, |service| service.taken.len()) {
            let effect = RoomEffect::of(room, &services, meals);
            for service in &mut services {
                service.covers /=
                    effect.factor(service.kind(), meals[service.shift], service.taken[room]);
            }
            effects.push(effect);
        }
        let mut covers = blend(&services);
        covers.retain(|kind, _| open.contains(kind));
        Self {
            method,
            today,
            covers,
            effects,
        }
    }

    /// `None` for a shift that is not open on such days. `taken` has the share of each side room that is closed, and
    /// the owner expects so many `times` the usual guests.
    pub(super) fn guess(
        &self,
        date: Date,
        shift: usize,
        taken: &[f64],
        times: f64,
    ) -> Option<Guess> {
        let Method {
            past,
            book,
            knows_functions,
        } = self.method;
        let kind = kind_of(date, shift);
        let mut covers = *self.covers.get(&kind)?;
        if knows_functions {
            for (effect, &taken) in self.effects.iter().zip(taken) {
                covers *= effect.factor(kind, past.meals[shift], taken);
            }
        }
        let mut guess = book.added_to(covers * times, date, shift, self.today, past);
        // Nobody knows how large an event will be, so its range grows in step with it.
        guess.unsure *= times.max(1.0);
        Some(guess)
    }

    /// Whether the history shows what a function in that side room does to that shift.
    pub(super) fn has_measured(&self, room: usize, shift: usize) -> bool {
        let meal = self.method.past.meals[shift];
        self.effects
            .get(room)
            .is_some_and(|effect| effect.by_meal.contains_key(&meal))
    }
}

/// The kinds that were open in two of the last four weeks of trade, or in the only one.
fn still_open(services: &[PastService]) -> BTreeSet<Kind> {
    let Some(last) = services.last() else {
        return BTreeSet::new();
    };
    let week_of = |service: &PastService| days_between(service.date, last.date) / 7;
    let weeks = Vec::from_iter(
        services
            .chunk_by(|one, next| week_of(one) == week_of(next))
            .rev()
            .take(4),
    );
    let mut counts: BTreeMap<Kind, usize> = BTreeMap::new();
    for service in weeks.iter().copied().flatten() {
        *counts.entry(service.kind()).or_default() += 1;
    }
    counts.retain(|_, count| 2 * *count >= weeks.len());
    counts.into_keys().collect()
}

fn by_kind(
    services: &[PastService],
    figure: impl Fn(&PastService) -> f64,
) -> BTreeMap<Kind, Vec<f64>> {
    let mut figures: BTreeMap<Kind, Vec<f64>> = BTreeMap::new();
    for service in services {
        figures
            .entry(service.kind())
            .or_default()
            .push(figure(service));
    }
    figures
}

fn medians(services: &[PastService]) -> BTreeMap<Kind, f64> {
    let mut medians = BTreeMap::new();
    for (kind, mut covers) in by_kind(services, |service| service.covers) {
        covers.sort_by(f64::total_cmp);
        medians.insert(
            kind,
            covers[(covers.len() - 1) / 2].midpoint(covers[covers.len() / 2]),
        );
    }
    medians
}

/// There is at least one figure.
pub(super) fn mean(figures: &[f64]) -> f64 {
    figures.iter().sum::<f64>() / figures.len() as f64
}

fn blend(services: &[PastService]) -> BTreeMap<Kind, f64> {
    let medians = medians(services);
    let (mut seen, mut usual) = (0.0, 0.0);
    for service in services {
        let age = days_between(service.date, services[services.len() - 1].date);
        let weight = 0.5_f64.powf(age as f64 / HALF_LIFE);
        seen += weight * service.covers;
        usual += weight * medians[&service.kind()];
    }
    let mut blended = BTreeMap::new();
    for (kind, covers) in by_kind(services, |service| service.covers) {
        let latest = mean(&covers[covers.len().saturating_sub(LATEST_ALIKE)..]);
        blended.insert(kind, latest.midpoint(medians[&kind] * seen / usual));
    }
    blended
}

/// What a service would have had, to judge by its kind and the days around it.
#[derive(Clone, Copy)]
pub(super) struct Usual {
    pub(super) covers: f64,
    pub(super) is_far_out: bool,
}

impl Usual {
    /// For each of some `services` in date order.
    pub(super) fn of(services: &[PastService]) -> Vec<Self> {
        /// In median deviations, which is about three and a half standard ones.
        const FAR: f64 = 5.0;
        const LEAST_FACTOR: f64 = 1.5;
        let medians = medians(services);
        let ratios = Vec::from_iter(
            services
                .iter()
                .map(|service| service.covers / medians[&service.kind()]),
        );
        let days = Vec::from_iter(
            services
                .iter()
                .map(|service| day_number(Some(service.date))),
        );
        let (mut usual, mut deviations) = (Vec::new(), Vec::new());
        for (service, day) in services.iter().zip(&days) {
            let first = days.partition_point(|other| *other < day - DAYS_AROUND);
            let end = days.partition_point(|other| *other <= day + DAYS_AROUND);
            let level = median(&mut ratios[first..end].to_vec()).unwrap_or(1.0);
            let covers = level * medians[&service.kind()];
            usual.push(Self {
                covers,
                is_far_out: false,
            });
            deviations.push((service.covers.sqrt() - covers.sqrt()).abs());
        }
        let typical = median(&mut deviations.clone()).unwrap_or(0.0);
        for ((usual, service), deviation) in usual.iter_mut().zip(services).zip(deviations) {
            let ratio = service.covers / usual.covers;
            usual.is_far_out = deviation > FAR * typical && ratio.max(1.0 / ratio) > LEAST_FACTOR;
        }
        usual
    }
}

impl RoomEffect {
    /// By least squares, and drawn towards no effect. A function never adds to the dining room's covers.
    fn of(room: usize, services: &[PastService], meals: &[DayPart]) -> Self {
        /// As if a dozen more services, half of them with a function, had shown no effect.
        const CAUTION: f64 = 3.0;
        let taken = by_kind(services, |service| service.taken[room]);
        let usual = BTreeMap::from_iter(taken.iter().map(|(&kind, taken)| (kind, mean(taken))));
        let mut sums: BTreeMap<DayPart, (Moments, f64, f64)> = BTreeMap::new();
        for (service, expected) in services.iter().zip(Usual::of(services)) {
            let (taken, products, squares) = sums.entry(meals[service.shift]).or_default();
            let unusual = service.taken[room] - usual[&service.kind()];
            taken.push(service.taken[room]);
            *products += unusual * (service.covers / expected.covers).ln();
            *squares += unusual * unusual;
        }
        let mut by_meal = BTreeMap::new();
        for (meal, (taken, products, squares)) in sums {
            if taken.sum >= FEWEST_SERVICES as f64 {
                by_meal.insert(meal, (products / (squares + CAUTION)).min(0.0));
            }
        }
        Self { by_meal, usual }
    }

    fn factor(&self, kind: Kind, meal: DayPart, taken: f64) -> f64 {
        let effect = self.by_meal.get(&meal).unwrap_or(&0.0);
        (effect * (taken - self.usual[&kind])).exp()
    }
}
