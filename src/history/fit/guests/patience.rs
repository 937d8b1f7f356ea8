//! How long walk-ins will wait. Most sit down before their patience ends, so each of those gives only a lower bound.

use std::collections::BTreeMap;

use crate::history::evidence::visits::delay;
use crate::history::fit::values::rounded;
use crate::read::Visit;
use crate::scenario::{Written, noted};
use crate::time::Millis;

const FEWEST_LEAVERS: usize = 5;
/// The log of the likelihood by which a shape with a spread of its own must beat the exponential.
const WORTH_OF_A_SPREAD: f64 = 2.0;
/// In minutes.
const LONGEST_MEAN: f64 = 240.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Exponential,
    Lognormal,
    /// It can be below zero, and so suits a door at which many leave at once.
    Normal,
}

#[derive(Clone, Copy, Debug)]
struct Patience {
    shape: Shape,
    mean: f64,
    sd: f64,
}

/// So many parties, by whole minutes.
#[derive(Default)]
struct Waits {
    left: BTreeMap<i64, f64>,
    sat: BTreeMap<i64, f64>,
    /// Those who left on hearing their quote, by that quote.
    put_off: BTreeMap<i64, f64>,
}

/// The likeliest patience, if enough parties left.
pub(super) fn measured(walk_ins: &[&Visit]) -> Option<Written> {
    let waits = Waits::of(walk_ins);
    let [left, put_off, sat] = [&waits.left, &waits.put_off, &waits.sat]
        .map(|counts| counts.values().sum::<f64>() as usize);
    let left = left + put_off;
    if left < FEWEST_LEAVERS {
        return None;
    }
    let likeliest = |shape| {
        waits.climb_from(Patience {
            shape,
            mean: 20.0,
            sd: 10.0,
        })
    };
    let mut best = likeliest(Shape::Exponential);
    let mut to_beat = waits.log_likelihood(best) + WORTH_OF_A_SPREAD;
    for found in [Shape::Lognormal, Shape::Normal].map(likeliest) {
        if found.is_settled() && waits.log_likelihood(found) > to_beat {
            (best, to_beat) = (found, waits.log_likelihood(found));
        }
    }
    if !best.is_settled() {
        return None;
    }
    Some(noted(
        best.written(),
        format!("measured: {left} who left, and {sat} who waited and sat"),
    ))
}

impl Waits {
    fn of(walk_ins: &[&Visit]) -> Self {
        let quote_of = |visit: &Visit| visit.quoted.map_or(0.0, Millis::as_minutes);
        let is_put_off =
            |visit: &Visit| visit.gave_up_after == Some(Millis::ZERO) && quote_of(visit) > 0.0;
        // Where guests go by their quotes, one who stays has at least that much patience.
        let go_by_quotes =
            walk_ins.iter().filter(|visit| is_put_off(visit)).count() >= FEWEST_LEAVERS;
        let mut waits = Self::default();
        for visit in walk_ins {
            let (counts, minutes) = match (visit.gave_up_after, delay(visit)) {
                _ if is_put_off(visit) => (&mut waits.put_off, quote_of(visit)),
                (Some(wait), _) => (&mut waits.left, wait.as_minutes()),
                (None, Some(wait)) if wait > 0.0 && go_by_quotes => {
                    (&mut waits.sat, wait.max(quote_of(visit)))
                }
                (None, Some(wait)) if wait > 0.0 => (&mut waits.sat, wait),
                _ => continue,
            };
            *counts.entry(minutes.round() as i64).or_default() += 1.0;
        }
        waits
    }

    fn log_likelihood(&self, patience: Patience) -> f64 {
        /// One mistyped time must not decide the fit.
        const LEAST_CHANCE: f64 = 1e-4;
        let mut sum = 0.0;
        for (&minutes, count) in &self.left {
            let chance = patience.share_beyond(minutes as f64 - 0.5)
                - patience.share_beyond(minutes as f64 + 0.5);
            sum += count * chance.max(LEAST_CHANCE).ln();
        }
        for (&quote, count) in &self.put_off {
            sum += count
                * (1.0 - patience.share_beyond(quote as f64))
                    .max(LEAST_CHANCE)
                    .ln();
        }
        for (&minutes, count) in &self.sat {
            sum += count * patience.share_beyond(minutes as f64).max(LEAST_CHANCE).ln();
        }
        sum
    }

    /// Takes ever smaller steps in the mean and the spread, for as long as one makes the waits likelier.
    fn climb_from(&self, mut best: Patience) -> Patience {
        let (mut height, mut step) = (self.log_likelihood(best), 1.5_f64);
        while step > 1.002 {
            let before = height;
            for (of_mean, of_sd) in [(1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)] {
                let next = Patience {
                    mean: best.mean * step.powi(of_mean),
                    sd: best.sd * step.powi(of_sd),
                    ..best
                };
                let is_sane = (0.5..=LONGEST_MEAN).contains(&next.mean)
                    && (next.shape == Shape::Exponential
                        || (0.1..=2.0 * next.mean).contains(&next.sd));
                if is_sane && self.log_likelihood(next) > height {
                    (best, height) = (next, self.log_likelihood(next));
                }
            }
            if height == before {
                step = step.sqrt();
            }
        }
        best
    }
}

impl Patience {
    /// A search that ends at its bound has measured nothing.
    fn is_settled(self) -> bool {
        self.mean < 0.95 * LONGEST_MEAN
    }

    /// The share of parties that would still be there after so long.
    fn share_beyond(self, minutes: f64) -> f64 {
        match self.shape {
            _ if minutes < 0.0 => 1.0,
            Shape::Exponential => (-minutes / self.mean).exp(),
            Shape::Normal => upper_tail((minutes - self.mean) / self.sd),
            Shape::Lognormal => {
                let variance = (self.sd / self.mean).powi(2).ln_1p();
                upper_tail(((minutes / self.mean).ln() + variance / 2.0) / variance.sqrt())
            }
        }
    }

    fn written(self) -> Written {
        let (mean, sd) = (rounded(self.mean, 1), rounded(self.sd, 1));
        match self.shape {
            Shape::Exponential => Written::table()
                .with("dist", "exponential")
                .with("mean", mean),
            Shape::Normal => Written::table()
                .with("dist", "normal")
                .with("mean", mean)
                .with("sd", sd),
            Shape::Lognormal => Written::lognormal(mean, sd),
        }
    }
}

/// Of the standard normal, within 0.0002, by Page's logistic approximation.
fn upper_tail(score: f64) -> f64 {
    1.0 / (1.0 + (1.5976 * score + 0.070566 * score.powi(3)).exp())
}
