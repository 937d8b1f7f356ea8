//! Distributions of minutes, and how they are drawn.

mod read;

use rand::{Rng, RngExt};
use rand_distr::{Distribution as Sampler, Exp1, Gamma, StandardNormal, Triangular};

use crate::time::Millis;

/// Parameters are in minutes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Distribution {
    shape: Shape,
    mean: f64,
}

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Fixed,
    Lognormal { mu: f64, sigma: f64 },
    Gamma(Gamma<f64>),
    Normal { sd: f64 },
    Exponential,
    Uniform { min: f64, max: f64 },
    Triangular(Triangular<f64>),
    Empirical(Vec<f64>),
}

/// A standard normal draw, given that it is at least `edge`. In the tail it is by Robert's (1995) method, which rejects few.
fn normal_beyond(edge: f64, rng: &mut impl Rng) -> f64 {
    let rate = (edge + edge.hypot(2.0)) / 2.0;
    loop {
        if edge <= 0.0 {
            let draw: f64 = rng.sample(StandardNormal);
            if draw >= edge {
                return draw;
            }
        } else {
            let draw = edge + rng.sample::<f64, _>(Exp1) / rate;
            if rng.random::<f64>() <= (-(draw - rate).powi(2) / 2.0).exp() {
                return draw;
            }
        }
    }
}

impl Distribution {
    pub(crate) const ZERO: Self = Self::fixed(0.0);

    const fn fixed(minutes: f64) -> Self {
        Self {
            shape: Shape::Fixed,
            mean: minutes,
        }
    }

    pub(crate) fn mean(&self) -> f64 {
        self.mean
    }

    /// A draw in minutes. The common shapes are sampled directly, since `rng.sample` would not be inlined.
    #[inline(always)]
    pub(crate) fn draw(&self, rng: &mut impl Rng) -> f64 {
        match &self.shape {
            Shape::Fixed => self.mean,
            Shape::Lognormal { mu, sigma } => {
                (mu + sigma * Sampler::<f64>::sample(&StandardNormal, rng)).exp()
            }
            Shape::Exponential => self.mean * Sampler::<f64>::sample(&Exp1, rng),
            Shape::Normal { sd } => self.mean + sd * Sampler::<f64>::sample(&StandardNormal, rng),
            Shape::Gamma(gamma) => rng.sample(gamma),
            Shape::Uniform { min, max } => min + (max - min) * rng.random::<f64>(),
            Shape::Triangular(triangular) => rng.sample(triangular),
            Shape::Empirical(values) => values[rng.random_range(0..values.len())],
        }
    }

    /// A draw, given that it is at least so many minutes. `None` if none can be.
    pub(crate) fn draw_beyond(&self, least: f64, rng: &mut impl Rng) -> Option<f64> {
        const MOST_TRIES: usize = 1000;
        match &self.shape {
            Shape::Fixed | Shape::Normal { sd: 0.0 } => (self.mean >= least).then_some(self.mean),
            Shape::Exponential => Some(least.max(0.0) + self.draw(rng)),
            Shape::Normal { sd } => {
                Some(self.mean + sd * normal_beyond((least - self.mean) / sd, rng))
            }
            Shape::Lognormal { mu, sigma } => {
                let edge = (least.max(0.0).ln() - mu) / sigma;
                Some((mu + sigma * normal_beyond(edge, rng)).exp())
            }
            Shape::Uniform { min, max } => {
                let from = least.max(*min);
                (from <= *max).then(|| from + (max - from) * rng.random::<f64>())
            }
            Shape::Empirical(values) => {
                let long_enough = || values.iter().filter(|&&value| value >= least);
                let count = long_enough().count();
                long_enough()
                    .nth(rng.random_range(0..count.max(1)))
                    .copied()
            }
            Shape::Gamma(_) | Shape::Triangular(_) => (0..MOST_TRIES)
                .map(|_| self.draw(rng))
                .find(|&minutes| minutes >= least),
        }
    }

    /// A draw as a length of time: below zero it is zero.
    #[inline]
    pub(crate) fn draw_length(&self, rng: &mut impl Rng) -> Millis {
        let millis = self.draw(rng) * Millis::MINUTE.0 as f64;
        Millis::nearest(millis.clamp(0.0, Millis::LONGEST.0 as f64))
    }
}
