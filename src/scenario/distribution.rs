//! Distributions of minutes: how they are written, and how they are drawn.

use rand::{Rng, RngExt};
use rand_distr::{Distribution as Sampler, Exp1, Gamma, StandardNormal, Triangular};

use super::file::Cursor;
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

/// Whether the minutes of a distribution may be negative.
#[derive(Clone, Copy)]
enum Sign {
    NotNegative,
    Any,
}

impl Sign {
    fn minutes(self, field: Cursor<'_>) -> Option<f64> {
        match self {
            Self::NotNegative => field.minutes(),
            Self::Any => field.signed_minutes(),
        }
    }
}

/// What `dist` may say.
#[derive(Clone, Copy)]
enum Family {
    Lognormal,
    Gamma,
    Normal,
    Exponential,
    Uniform,
    Triangular,
    Empirical,
}

const FAMILIES: [(&str, Family); 7] = [
    ("lognormal", Family::Lognormal),
    ("gamma", Family::Gamma),
    ("normal", Family::Normal),
    ("exponential", Family::Exponential),
    ("uniform", Family::Uniform),
    ("triangular", Family::Triangular),
    ("empirical", Family::Empirical),
];

fn lognormal_shape(mean: f64, sd: f64) -> Option<Shape> {
    let variance = (sd / mean).powi(2).ln_1p();
    Some(Shape::Lognormal {
        mu: mean.ln() - variance / 2.0,
        sigma: variance.sqrt(),
    })
}

fn gamma_shape(mean: f64, sd: f64) -> Option<Shape> {
    let gamma = Gamma::new((mean / sd).powi(2), sd * sd / mean);
    gamma.ok().map(Shape::Gamma)
}

/// A shape that lives above zero, so that it has no spread without a mean.
fn skewed(field: Cursor<'_>, shape_of: fn(f64, f64) -> Option<Shape>) -> Option<Distribution> {
    let (mean, sd) = mean_and_sd(field, Sign::NotNegative)?;
    let tick = Millis::TICK.as_minutes();
    if sd < tick {
        return Some(Distribution::fixed(mean));
    }
    if mean >= tick
        && let Some(shape) = shape_of(mean, sd)
    {
        return Some(Distribution { shape, mean });
    }
    field.fault(format!("{} needs a mean above 0 to have an sd", field.key))
}

fn normal(field: Cursor<'_>, sign: Sign) -> Option<Distribution> {
    let (mean, sd) = mean_and_sd(field, sign)?;
    let shape = Shape::Normal { sd };
    Some(Distribution { shape, mean })
}

fn exponential(field: Cursor<'_>) -> Option<Distribution> {
    field.table(&["dist", "mean"])?;
    Some(Distribution {
        shape: Shape::Exponential,
        mean: field.need("mean")?.minutes()?,
    })
}

fn uniform(field: Cursor<'_>) -> Option<Distribution> {
    field.table(&["dist", "min", "max"])?;
    let (min, max) = min_and_max(field)?;
    Some(Distribution {
        shape: Shape::Uniform { min, max },
        mean: (min + max) / 2.0,
    })
}

fn triangular(field: Cursor<'_>) -> Option<Distribution> {
    field.table(&["dist", "min", "mode", "max"])?;
    let (min, max) = min_and_max(field)?;
    let mode = field.need("mode")?;
    let mode = mode.number_in(min..=max, "minutes from min to max")?;
    Some(Distribution {
        shape: Triangular::new(min, max, mode).map_or(Shape::Fixed, Shape::Triangular),
        mean: (min + mode + max) / 3.0,
    })
}

fn empirical(field: Cursor<'_>, sign: Sign) -> Option<Distribution> {
    field.table(&["dist", "values"])?;
    let list = field.need("values")?;
    let mut values = Vec::new();
    for value in list.list("a list of minutes") {
        values.push(sign.minutes(value)?);
    }
    if values.is_empty() {
        return list.expected("at least one value");
    }
    Some(Distribution {
        mean: values.iter().sum::<f64>() / values.len() as f64,
        shape: Shape::Empirical(values),
    })
}

fn mean_and_sd(field: Cursor<'_>, sign: Sign) -> Option<(f64, f64)> {
    field.table(&["dist", "mean", "sd"])?;
    let mean = field.need("mean").and_then(|mean| sign.minutes(mean));
    let sd = field.need("sd").and_then(Cursor::minutes);
    mean.zip(sd)
}

fn min_and_max(field: Cursor<'_>) -> Option<(f64, f64)> {
    let min = field.need("min")?.signed_minutes()?;
    let allowed = min..=Millis::LONGEST.as_minutes();
    let max = field.need("max")?;
    let max = max.number_in(allowed, "minutes, from min up to 100 years")?;
    Some((min, max))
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

    /// A distribution of lengths of time.
    pub(crate) fn read(field: Cursor<'_>) -> Option<Self> {
        Self::read_with(field, Sign::NotNegative)
    }

    /// A distribution that may be negative.
    pub(crate) fn read_signed(field: Cursor<'_>) -> Option<Self> {
        Self::read_with(field, Sign::Any)
    }

    fn read_with(field: Cursor<'_>, sign: Sign) -> Option<Self> {
        if !field.is_table() {
            return sign.minutes(field).map(Self::fixed);
        }
        let family = match field.get("dist") {
            Some(dist) => dist.one_of(&FAMILIES)?,
            None => Family::Lognormal,
        };
        match family {
            Family::Lognormal => skewed(field, lognormal_shape),
            Family::Gamma => skewed(field, gamma_shape),
            Family::Normal => normal(field, sign),
            Family::Exponential => exponential(field),
            Family::Uniform => uniform(field),
            Family::Triangular => triangular(field),
            Family::Empirical => empirical(field, sign),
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
