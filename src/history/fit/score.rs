//! A model of one shift beside some of its history, and how much of each gap chance could explain.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::shifts::ShiftHistory;
use crate::history::evidence::visits::{measured_stay, spend_a_guest};
use crate::measure::Metric;
use crate::read::Visit;
use crate::scenario::{Profile, Service};
use crate::simulation::Simulation;
use crate::stats::Moments;
use crate::time::{Millis, Span};

/// So many standard errors are put down to chance. A week has some dozens of figures, and few may fail by luck.
const CHANCE: f64 = 2.7;
/// With fewer nights than this, they are taken to vary at least as much as the model's do.
const FEWEST_TO_TELL_SPREAD: usize = 12;
/// A model that was fitted to the very nights follows their luck, but for this share of it.
pub(super) const SMOOTHED_AWAY: f64 = 0.5;

/// One figure, as history has it and as the model does.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct SideBySide {
    pub(super) history: f64,
    pub(super) model: f64,
}

/// How far a model is from history in one respect. All are shares of the history's figure.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Miss {
    /// Below 0 where the model has too little. That of a curve has no sign.
    pub(super) error: f64,
    /// The same for the weeks that were fitted, as a forecast of those held out.
    pub(super) own_error: Option<f64>,
    pub(super) chance: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Compared {
    #[serde(flatten)]
    pub(super) sides: SideBySide,
    #[serde(flatten)]
    pub(super) miss: Miss,
}

/// The mean guests at tables during one period.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occupancy {
    pub(super) span: Span,
    pub(super) guests: SideBySide,
}

#[derive(Clone, Debug)]
pub(super) struct Score {
    pub(super) services: usize,
    pub(super) covers: Compared,
    /// `None` if the history has no bills.
    pub(super) revenue: Option<Compared>,
    /// The mean guests in the fullest period, which may not be the same one on both sides.
    pub(super) peak: Compared,
    /// Over each of the model's periods, until its room is empty.
    pub(super) curve: Vec<Occupancy>,
    pub(super) curve_miss: Miss,
}

struct Night {
    date: Option<Date>,
    covers: f64,
    revenue: f64,
    /// By period.
    guests: Vec<f64>,
}

/// The nights of one shift, and which of them a model is judged on.
struct Scorer<'a> {
    /// In date order.
    all: &'a [Night],
    judged: Vec<&'a Night>,
    /// Those that it was fitted to, if they are others.
    fitted: Option<Vec<&'a Night>>,
    /// How much the model's own covers vary from night to night, as a share of their mean.
    model_spread: f64,
    runs: f64,
}

impl Score {
    /// `is_held_out` picks the dates to judge on. With `None`, the model was fitted to all and is judged on all.
    pub(super) fn of(
        model: &Simulation,
        history: &ShiftHistory,
        is_held_out: Option<&dyn Fn(Option<Date>) -> bool>,
    ) -> Self {
        let periods: Vec<_> = model
            .summary
            .by_time
            .iter()
            .chain(&model.summary.emptying)
            .collect();
        let spans: Vec<Span> = periods.iter().map(|period| period.span).collect();
        let all = nights(history, &model.plan.first().service, &spans);
        let is_judged =
            |night: &&Night| is_held_out.is_none_or(|is_held_out| is_held_out(night.date));
        let (judged, fitted): (Vec<&Night>, Vec<&Night>) = all.iter().partition(is_judged);
        let scorer = Scorer {
            all: &all,
            judged,
            fitted: is_held_out.map(|_| fitted),
            model_spread: spread_of(model),
            runs: model.runs as f64,
        };

        let guests: Vec<f64> = periods.iter().map(|period| period.guests).collect();
        let seen = mean_curve(&scorer.judged);
        let mut curve = Vec::new();
        for (period, &span) in spans.iter().enumerate() {
            let guests = SideBySide {
                history: seen[period],
                model: guests[period],
            };
            curve.push(Occupancy { span, guests });
        }
        let covers = scorer.figure(model.metrics().or_zero(Metric::Covers), |night| {
            night.covers
        });
        let has_bills = history
            .seated()
            .any(|visit| spend_a_guest(visit) > Some(0.0));
        let revenue = scorer.figure(model.metrics().or_zero(Metric::Revenue), |night| {
            night.revenue
        });
        Self {
            services: scorer.judged.len(),
            covers,
            revenue: Some(revenue).filter(|revenue| has_bills && revenue.sides.history > 0.0),
            peak: scorer.peak(&guests),
            curve,
            curve_miss: scorer.curve_miss(&guests, covers.miss.chance),
        }
    }

    /// The tops of the two curves. With few nights that of the history is too high, so the verdict goes by `peak`.
    pub(super) fn highest_means(&self) -> SideBySide {
        let mut highest = SideBySide::default();
        for period in &self.curve {
            highest.history = highest.history.max(period.guests.history);
            highest.model = highest.model.max(period.guests.model);
        }
        highest
    }
}

impl Scorer<'_> {
    /// The noise in the gap between model and history in one period, as a share of that in one night.
    fn noise_in_shape(&self) -> f64 {
        let of = |nights: &[&Night]| 1.0 / nights.len() as f64;
        (of(&self.judged) + self.fitted.as_deref().map_or(0.0, of)).sqrt()
    }

    /// The same for a whole service. A model is smooth, so it follows the luck of the totals and not of the periods.
    fn noise_in_level(&self) -> f64 {
        match self.fitted {
            Some(_) => self.noise_in_shape(),
            None => SMOOTHED_AWAY * self.noise_in_shape(),
        }
    }

    /// From one night to the next, so that the seasons, which both halves of a history share, are not in it.
    fn spread(&self, figure: impl Fn(&Night) -> f64) -> f64 {
        let steps = self
            .all
            .array_windows()
            .map(|[night, next]| (figure(next) - figure(night)).powi(2));
        (steps.collect::<Moments>().mean().unwrap_or(0.0) / 2.0).sqrt()
    }

    /// `mean` is the figure's.
    fn chance(&self, mean: f64, figure: impl Fn(&Night) -> f64) -> f64 {
        let mut spread = self.spread(figure) / mean.max(f64::MIN_POSITIVE);
        if self.all.len() < FEWEST_TO_TELL_SPREAD {
            spread = spread.max(self.model_spread);
        }
        let of_the_runs = spread.max(self.model_spread) / self.runs.sqrt();
        // The spread is itself uncertain.
        let errors = CHANCE * (1.0 + 2.0 / (self.all.len() + 1) as f64);
        errors * (spread * self.noise_in_level()).hypot(of_the_runs)
    }

    fn figure(&self, model: f64, figure: impl Fn(&Night) -> f64) -> Compared {
        let mean = |nights: &[&Night]| mean_of(nights, &figure);
        let history = mean(&self.judged);
        Compared {
            sides: SideBySide { history, model },
            miss: Miss {
                error: error(model, history),
                own_error: self
                    .fitted
                    .as_ref()
                    .map(|fitted| error(mean(fitted), history)),
                chance: self.chance(history, &figure),
            },
        }
    }

    fn peak(&self, model: &[f64]) -> Compared {
        let highest = |curve: &[f64]| curve.iter().copied().fold(0.0, f64::max);
        let history = peak_of(&self.judged);
        let fullest = fullest_period(&self.judged);
        let chance = self.chance(history, |night| night.guests[fullest]);
        // Few nights may choose the wrong period, so the true peak may be as high as their highest mean.
        let unsure = error(
            highest(&mean_curve(&self.judged)).min(highest(model)),
            history,
        )
        .max(0.0);
        let own_error = |fitted: &Vec<&Night>| error(peak_of(fitted), history);
        Compared {
            sides: SideBySide {
                history,
                model: highest(model),
            },
            miss: Miss {
                error: error(highest(model), history),
                own_error: self.fitted.as_ref().map(own_error),
                chance: chance * self.noise_in_shape() / self.noise_in_level() + unsure,
            },
        }
    }

    /// Chance may move the whole curve, as it does the covers, and may also change its shape.
    fn curve_miss(&self, model: &[f64], chance_in_covers: f64) -> Miss {
        /// Guests come in parties, so their number varies about this many times as much as a count would.
        const CLUMPING: f64 = 3.0;
        /// The luck of the periods mostly cancels in their sum, so fewer standard errors will do.
        const CHANCE_IN_SHAPE: f64 = 1.3;

        let seen = mean_curve(&self.judged);
        let total: f64 = seen.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let error_of = |curve: &[f64]| {
            curve
                .iter()
                .zip(&seen)
                .map(|(a, b)| (a - b).abs())
                .sum::<f64>()
                / total
        };
        let covers = mean_of(&self.judged, |night| night.covers);
        let mut in_shape = 0.0;
        for (period, &mean) in seen.iter().enumerate() {
            let mut spread =
                self.spread(|night| night.guests[period] - mean * night.covers / covers);
            if self.all.len() < FEWEST_TO_TELL_SPREAD {
                spread = spread.max((CLUMPING * mean).sqrt());
            }
            in_shape += spread * self.noise_in_shape().hypot(self.runs.powf(-0.5));
        }
        Miss {
            error: error_of(model),
            own_error: self
                .fitted
                .as_ref()
                .map(|fitted| error_of(&mean_curve(fitted))),
            chance: chance_in_covers.hypot(CHANCE_IN_SHAPE * in_shape / total),
        }
    }
}

fn error(model: f64, history: f64) -> f64 {
    if history > 0.0 {
        model / history - 1.0
    } else {
        0.0
    }
}

/// Worked back from the interval of its covers. One run has none, so it is taken to be as unsure as can be.
fn spread_of(model: &Simulation) -> f64 {
    const ERRORS_IN_A_MARGIN: f64 = 2.0;
    let covers = model.metrics()[Metric::Covers];
    match (covers.value, covers.margin()) {
        (Some(mean), Some(margin)) if mean > 0.0 => {
            margin / ERRORS_IN_A_MARGIN * (model.runs as f64).sqrt() / mean
        }
        (_, Some(_)) => 0.0,
        _ => 1.0,
    }
}

fn mean_of(nights: &[&Night], figure: impl Fn(&Night) -> f64) -> f64 {
    nights.iter().map(|night| figure(night)).sum::<f64>() / nights.len() as f64
}

fn mean_curve(nights: &[&Night]) -> Vec<f64> {
    let periods = 0..nights.first().map_or(0, |night| night.guests.len());
    let mean = |period: usize| mean_of(nights, |night| night.guests[period]);
    periods.map(mean).collect()
}

fn fullest_period(nights: &[&Night]) -> usize {
    let curve = mean_curve(nights);
    let fullest = (0..curve.len()).max_by(|&one, &other| curve[one].total_cmp(&curve[other]));
    fullest.unwrap_or(0)
}

/// The highest of noisy means is too high. So each night is measured in the period that is fullest on other nights.
fn peak_of(nights: &[&Night]) -> f64 {
    const FOLDS: usize = 4;
    if let [only] = nights {
        return only.guests[fullest_period(nights)];
    }
    let mut guests = 0.0;
    for fold in 0..FOLDS {
        let others = nights
            .iter()
            .enumerate()
            .filter(|(position, _)| position % FOLDS != fold);
        let period = fullest_period(&Vec::from_iter(others.map(|(_, &night)| night)));
        let own = nights.iter().skip(fold).step_by(FOLDS);
        guests += own.map(|night| night.guests[period]).sum::<f64>();
    }
    guests / nights.len() as f64
}

/// A party whose stay or bill is unknown is given the model's mean for its size.
fn nights(history: &ShiftHistory, model: &Service, periods: &[Span]) -> Vec<Night> {
    let mut by_date = BTreeMap::new();
    for visit in &history.visits {
        by_date.entry(visit.date).or_insert_with(|| Night {
            date: visit.date,
            covers: 0.0,
            revenue: 0.0,
            guests: vec![0.0; periods.len()],
        });
    }
    for visit in history.seated() {
        let Some(night) = by_date.get_mut(&visit.date) else {
            continue;
        };
        let size = f64::from(visit.size);
        let usual_bill = model.profile(visit.size).map_or(0, |profile| profile.spend) as f64
            / Profile::SPEND_UNITS;
        night.covers += size;
        night.revenue += spend_a_guest(visit).map_or(usual_bill, |spend| spend * size);
        let stay = time_at_table(model, visit);
        let first = periods.partition_point(|period| period.end <= stay.start);
        for (period, guests) in periods.iter().zip(&mut night.guests).skip(first) {
            let Some(common) = period.common(stay) else {
                break;
            };
            *guests += size * common.length().as_minutes() / period.length().as_minutes();
        }
    }
    by_date.into_values().collect()
}

fn time_at_table(model: &Service, visit: &Visit) -> Span {
    let start = visit.seated.unwrap_or(visit.time);
    let usual = || {
        model
            .profile(visit.size)
            .map_or(Millis::ZERO, Profile::mean_stay)
    };
    let length = match measured_stay(visit) {
        Some(minutes) => Millis::from_minutes(minutes),
        None => model.stay_at(start.max(Millis::ZERO), usual()),
    };
    Span::new(start, start + length)
}
