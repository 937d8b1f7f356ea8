//! The coming services and days, with their covers.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::backtest::Backtest;
use super::past::service_day;
use super::pattern::{Guess, Method, Pattern};
use super::told::Told;
use super::{Covers, ForecastDay};
use crate::error::{Error, Result, Setting};
use crate::floor::natural_order;
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::visits::days_between;
use crate::history::fit::{Groundwork, ShiftHistory};
use crate::read::WHOLE_DAY;
use crate::time::{Hours, Millis};

#[derive(Clone, Debug)]
pub(super) struct ComingService {
    pub(super) date: Date,
    /// Its position among the history's.
    pub(super) shift: usize,
    pub(super) name: String,
    pub(super) meal: DayPart,
    pub(super) hours: Hours,
    /// What the history, the book and the owner's event say.
    pub(super) guess: Guess,
    /// The covers if no function had any of its tables, which is what its demand goes by.
    pub(super) with_all_tables: f64,
    pub(super) range_of_the_guess: Covers,
    /// The share of that which is left by closings that the history has no like of.
    pub(super) kept_share: f64,
    /// The ids of the tables that functions have.
    pub(super) closed: Vec<String>,
    /// Those of them whose cost is in the guess.
    pub(super) closed_as_before: Vec<String>,
    /// The share of its guests who sit down in each hour, counted from the midnight before.
    pub(super) by_hour: BTreeMap<i64, f64>,
}

impl ComingService {
    pub(super) fn covers(&self) -> Covers {
        self.range_of_the_guess.times(self.kept_share)
    }
}

impl Covers {
    fn times(self, factor: f64) -> Self {
        let [low, likely, high] =
            [self.low, self.likely, self.high].map(|covers| (covers * factor).round());
        Self { low, likely, high }
    }
}

/// In time order. There is at least one.
pub(super) fn services(
    method: Method<'_>,
    backtest: &Backtest,
    told: &Told,
    work: &Groundwork,
) -> Result<Vec<ComingService>> {
    let pattern = Pattern::on(told.today, method);
    let mut services = Vec::new();
    for date in told.dates() {
        for (shift, history) in work.shifts.iter().enumerate() {
            let meal = history.meal();
            let closed = closed_at(date, meal, told);
            let mut taken = Vec::new();
            let mut closed_as_before = Vec::new();
            for (room, side_room) in work.side_rooms.iter().enumerate() {
                let own = Vec::from_iter(
                    closed
                        .iter()
                        .filter(|id| side_room.ids.contains(id))
                        .cloned(),
                );
                taken.push(own.len() as f64 / side_room.ids.len() as f64);
                if pattern.has_measured(room, shift) {
                    closed_as_before.extend(own);
                }
            }
            let times = told.event(date, meal);
            let guesses = pattern.guess(date, shift, &taken, times).zip(pattern.guess(
                date,
                shift,
                &vec![0.0; taken.len()],
                times,
            ));
            if let Some((guess, with_all_tables)) = guesses {
                services.push(ComingService {
                    date,
                    shift,
                    name: history
                        .shift
                        .as_ref()
                        .map_or(meal.name(), |shift| &shift.name)
                        .to_owned(),
                    meal,
                    hours: history.hours(),
                    guess,
                    with_all_tables: with_all_tables.likely,
                    range_of_the_guess: backtest.range(date, Some(meal), guess),
                    kept_share: 1.0,
                    closed,
                    closed_as_before,
                    by_hour: shares_by_hour(history, date, told.today),
                });
            }
        }
    }
    refuse_marks_when_shut(&services, told)?;
    services.retain(|service| told.event(service.date, service.meal) > 0.0);
    if services.is_empty() {
        return Err(Error::new(format!(
            "the restaurant is shut from {} to {}, so there is nothing to forecast",
            told.start, told.end
        )));
    }
    services.sort_by_key(|service| (service.date, service.hours.opens));
    for of_a_day in services.chunk_by_mut(|one, next| one.date == next.date) {
        if let [only] = of_a_day {
            only.range_of_the_guess = backtest.range(only.date, None, only.guess);
        }
    }
    Ok(services)
}

fn closed_at(date: Date, meal: DayPart, told: &Told) -> Vec<String> {
    let own = told
        .closings
        .iter()
        .filter(|(when, _)| when.has(date, meal));
    in_order(&Vec::from_iter(own.flat_map(|(_, ids)| ids).cloned()))
}

/// In the order of their numbers, and each once.
pub(super) fn in_order(ids: &[String]) -> Vec<String> {
    let mut ordered = Vec::from_iter(
        natural_order(ids)
            .into_iter()
            .map(|position| ids[position].clone()),
    );
    ordered.dedup();
    ordered
}

fn refuse_marks_when_shut(services: &[ComingService], told: &Told) -> Result<()> {
    let events = told
        .events
        .iter()
        .filter(|&(_, &times)| times > 0.0)
        .map(|(when, _)| (when, Setting::Event));
    for (when, setting) in
        events.chain(told.closings.iter().map(|(when, _)| (when, Setting::Close)))
    {
        if !services
            .iter()
            .any(|service| when.has(service.date, service.meal))
        {
            let problem = format!(
                "the history has no service like that of {}, so it is not forecast",
                when.date
            );
            return Err(Error::in_setting(setting, problem));
        }
    }
    Ok(())
}

/// By the like services of the last half year.
fn shares_by_hour(history: &ShiftHistory, date: Date, today: Date) -> BTreeMap<i64, f64> {
    const DAYS: i64 = 182;
    let hours = history.hours();
    let opens = WHOLE_DAY.opens + WHOLE_DAY.since_opening(hours.opens);
    let mut shares: BTreeMap<i64, f64> = BTreeMap::new();
    for visit in history.seated() {
        if visit.date.is_some_and(|own| {
            service_day(own, hours).weekday() == date.weekday() && days_between(own, today) < DAYS
        }) {
            let time = visit
                .time
                .min(hours.last_arrival - Millis::TICK)
                .max(Millis::ZERO);
            *shares.entry((opens + time).0 / Millis::HOUR.0).or_default() += f64::from(visit.size);
        }
    }
    let all: f64 = shares.values().sum();
    shares.values_mut().for_each(|covers| *covers /= all);
    shares
}

/// A day that the owner has shut has no covers, and one that is always shut is left out.
pub(super) fn days(
    services: &[ComingService],
    told: &Told,
    backtest: &Backtest,
    has_a_book: bool,
) -> Vec<ForecastDay> {
    let mut days = Vec::new();
    for date in told.dates() {
        let own = || services.iter().filter(|service| service.date == date);
        let guess = own().fold(Guess::default(), |sum, service| sum.plus(service.guess));
        let scaled: f64 = own()
            .map(|service| service.guess.likely * service.kept_share)
            .sum();
        let mut covers = Covers::default();
        if own().next().is_some() {
            let kept_share = if scaled > 0.0 {
                scaled / guess.likely
            } else {
                1.0
            };
            covers = backtest.range(date, None, guess).times(kept_share);
            covers.likely = own().map(|service| service.covers().likely).sum();
        } else if told.events.keys().all(|when| when.date != date) {
            continue;
        }
        days.push(ForecastDay {
            date,
            covers,
            booked: has_a_book.then_some(guess.booked),
        });
    }
    days
}
