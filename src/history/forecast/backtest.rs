//! The method tried on past weeks, each time knowing only what came before. Its errors give the ranges.

use std::collections::{BTreeMap, BTreeSet};

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Serialize;

use super::Covers;
use super::book::BookUse;
use super::past::PastService;
use super::pattern::{Guess, LATEST_ALIKE, Method, Pattern, mean};
use super::told::Told;
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::history::evidence::day_part::DayPart;
use crate::history::evidence::visits::days_between;
use crate::numerals::counted;
use crate::read::Account;
use crate::stats::Moments;

const HELD_SHARE: f64 = 0.8;
const MOST_WEEKS: i64 = 52;
/// Two weeks, less the days at their start on which the restaurant may always be shut.
const DAYS_TO_LEARN: i64 = 12;
/// Fewer errors than this give too rough a range.
const FEWEST_MISSES: usize = 9;

/// How far off one forecast was.
#[derive(Clone, Copy)]
struct Miss {
    date: Date,
    /// `None` for a whole day.
    meal: Option<DayPart>,
    /// From 0 for the first seven days.
    weeks_ahead: i64,
    guess: Guess,
    covers: f64,
}

impl Miss {
    /// On a scale that is alike for large services and small.
    fn size(&self) -> f64 {
        (self.covers - self.guess.likely).abs() / self.guess.uncertainty()
    }
}

/// Errors are the mean over days of how far off each was, as a share of its covers.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Summary {
    pub(super) weeks: usize,
    pub(super) error: f64,
    pub(super) four_week_error: f64,
    /// Each day's range came from the errors before it, so the first weeks have none.
    pub(super) range_held: Option<f64>,
}

#[derive(Clone)]
pub(super) struct Backtest {
    today: Date,
    book_use: BookUse,
    misses: Vec<Miss>,
    pub(super) summary: Summary,
}

fn weeks_ahead(today: Date, date: Date) -> i64 {
    (days_between(today, date) - 1) / 7
}

impl Backtest {
    pub(super) fn run(method: Method<'_>, told: &Told, account: &Account) -> Result<Self> {
        let past = method.past;
        let by_date = past.covers_by_date();
        let wanted = weeks_ahead(told.today, told.start)..=weeks_ahead(told.today, told.end);
        let mut test = Self {
            today: told.today,
            book_use: method.book.usage(),
            misses: Vec::new(),
            summary: Summary::default(),
        };
        let [mut errors, mut errors_of_rule, mut held] = [Moments::default(); 3];
        for weeks_back in (1..=MOST_WEEKS).rev() {
            let today = told.today.saturating_sub(weeks_back.weeks());
            if days_between(past.first_date(), today) + 1 < DAYS_TO_LEARN {
                continue;
            }
            let pattern = Pattern::on(today, method);
            let days_tested = errors.count;
            for weeks_ahead in wanted.clone() {
                let margin = test.margin(weeks_ahead, None, today);
                let week = past.up_to(today.saturating_add((weeks_ahead + 1).weeks()), 7);
                for services in week.chunk_by(|one, next| one.date == next.date) {
                    let Some(day) = test.try_day(&pattern, method, services, weeks_ahead) else {
                        continue;
                    };
                    let off = |likely: f64| (likely - day.covers).abs() / day.covers;
                    errors.push(off(day.guess.likely));
                    errors_of_rule.push(off(by_the_rule(&by_date, today, day.date)));
                    if let Some(margin) = margin {
                        held.push(f64::from(day.size() <= margin));
                    }
                }
            }
            test.summary.weeks += usize::from(errors.count > days_tested);
        }
        if wanted
            .clone()
            .any(|weeks| test.margin(weeks, None, told.today).is_none())
        {
            return Err(too_short(&by_date, *wanted.end(), account).into());
        }
        test.summary.error = errors.mean().unwrap_or_default();
        test.summary.four_week_error = errors_of_rule.mean().unwrap_or_default();
        test.summary.range_held = held.mean();
        Ok(test)
    }

    /// Notes the misses of one date's `services`, and gives the whole day's. A shift that was expected and did not open
    /// counts against the day.
    fn try_day(
        &mut self,
        pattern: &Pattern<'_>,
        method: Method<'_>,
        services: &[PastService],
        weeks_ahead: i64,
    ) -> Option<Miss> {
        let date = services[0].date;
        let covers = services.iter().map(|service| service.covers).sum();
        let mut day = Miss {
            date,
            meal: None,
            weeks_ahead,
            guess: Guess::default(),
            covers,
        };
        for (shift, &meal) in method.past.meals.iter().enumerate() {
            let service = services.iter().find(|service| service.shift == shift);
            let Some(guess) = pattern.guess(
                date,
                shift,
                service.map_or(&[], |service| &service.taken),
                1.0,
            ) else {
                continue;
            };
            day.guess = day.guess.plus(guess);
            if let Some(service) = service {
                self.misses.push(Miss {
                    meal: Some(meal),
                    guess,
                    covers: service.covers,
                    ..day
                });
            }
        }
        (day.guess.likely > 0.0).then(|| {
            self.misses.push(day);
            day
        })
    }

    /// The size of miss that the next stays within 8 times in 10, by those that were known `today`.
    fn margin(&self, weeks_ahead: i64, meal: Option<DayPart>, today: Date) -> Option<f64> {
        let is_alike = |miss: &&Miss| {
            miss.weeks_ahead == weeks_ahead && miss.meal == meal && miss.date <= today
        };
        let mut sizes = Vec::from_iter(self.misses.iter().filter(is_alike).map(Miss::size));
        if sizes.len() < FEWEST_MISSES {
            return None;
        }
        sizes.sort_by(f64::total_cmp);
        // The next miss is as likely to fall into any of the gaps between them, or beyond either end.
        let rank = (HELD_SHARE * (sizes.len() + 1) as f64).ceil() as usize;
        Some(sizes[rank - 1])
    }

    /// Of a whole day, or of one `meal`.
    pub(super) fn range(&self, date: Date, meal: Option<DayPart>, guess: Guess) -> Covers {
        let margin = |meal| self.margin(weeks_ahead(self.today, date), meal, self.today);
        let margin =
            margin(meal).or_else(|| margin(None)).unwrap_or_default() * guess.uncertainty();
        let least = if self.book_use == BookUse::LowerBound {
            guess.booked
        } else {
            0.0
        };
        Covers {
            low: (guess.likely - margin).max(least).floor(),
            likely: guess.likely.round(),
            high: (guess.likely + margin).ceil(),
        }
    }
}

/// The manager's rule: the mean of the last four such weekdays. There has been one by `today`.
fn by_the_rule(by_date: &BTreeMap<Date, f64>, today: Date, date: Date) -> f64 {
    let alike = by_date
        .range(..=today)
        .rev()
        .filter(|(other, _)| other.weekday() == date.weekday());
    mean(&Vec::from_iter(
        alike.take(LATEST_ALIKE).map(|(_, &covers)| covers),
    ))
}

fn too_short(by_date: &BTreeMap<Date, f64>, weeks_ahead: i64, account: &Account) -> Diagnostic {
    let weekdays = BTreeSet::from_iter(
        by_date
            .keys()
            .map(|date| date.weekday().to_monday_zero_offset()),
    );
    let weeks_to_test = FEWEST_MISSES.div_ceil(weekdays.len()) as i64;
    // A few days a week span the days to learn only in their third week.
    let weeks_to_learn = if weekdays.len() < 5 { 3 } else { 2 };
    let fault = account.fault(format!(
        "with {} of trade it is too short to forecast from; that takes {} weeks or more, of which the first {weeks_to_learn} are \
         learnt from and at least {FEWEST_MISSES} days test the forecast",
        counted(by_date.len(), "day"),
        weeks_to_learn + weeks_to_test + weeks_ahead
    ));
    if weeks_ahead == 0 {
        return fault;
    }
    fault.remedy(Remedy::new("or look less far", Setting::Ahead).value("7"))
}
