//! Distributions of minutes: how they are written, and how they are drawn.

use rand::{Rng, RngExt};
use rand_distr::{Distribution as Sampler, Exp1, Gamma, StandardNormal, Triangular};

use super::cursor::Cursor;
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

type Reader = fn(Cursor<'_>, Minutes) -> Option<Distribution>;
/// Reads one parameter that may or may not be negative.
type Minutes = fn(Cursor<'_>) -> Option<f64>;

const SHAPES: [(&str, Reader); 7] = [
    ("lognormal", lognormal),
    ("gamma", |field, _| {
        let (mean, sd) = mean_and_sd(field, |field| field.minutes())?;
        skewed(field, mean, sd, || {
            Gamma::new((mean / sd).powi(2), sd * sd / mean)
                .ok()
                .map(Shape::Gamma)
        })
    }),
    ("normal", |field, minutes| {
        mean_and_sd(field, minutes).map(|(mean, sd)| Distribution {
            shape: Shape::Normal { sd },
            mean,
        })
    }),
    ("exponential", |field, _| {
        Some(Distribution {
            shape: Shape::Exponential,
            mean: field.table(&["dist", "mean"])?.need("mean")?.minutes()?,
        })
    }),
    ("uniform", |field, _| {
        let (min, max) = bounds(field.table(&["dist", "min", "max"])?)?;
        Some(Distribution {
            shape: Shape::Uniform { min, max },
            mean: (min + max) / 2.0,
        })
    }),
    ("triangular", |field, _| {
        let (min, max) = bounds(field.table(&["dist", "min", "mode", "max"])?)?;
        let mode = field
            .need("mode")?
            .number_in(min..=max, "minutes from min to max")?;
        let shape = Triangular::new(min, max, mode).map_or(Shape::Fixed, Shape::Triangular);
        Some(Distribution {
            shape,
            mean: (min + mode + max) / 3.0,
        })
    }),
    ("empirical", |field, minutes| {
        let list = field.table(&["dist", "values"])?.need("values")?;
        let values: Vec<f64> = list
            .list("a list of minutes")
            .into_iter()
            .map(minutes)
            .collect::<Option<_>>()?;
        if values.is_empty() {
            return list.expected("at least one value");
        }
        Some(Distribution {
            mean: values.iter().sum::<f64>() / values.len() as f64,
            shape: Shape::Empirical(values),
        })
    }),
];

fn lognormal(field: Cursor<'_>, _: Minutes) -> Option<Distribution> {
    let (mean, sd) = mean_and_sd(field, |field| field.minutes())?;
    let variance = (sd / mean).powi(2).ln_1p();
    skewed(field, mean, sd, || {
        Some(Shape::Lognormal {
            mu: mean.ln() - variance / 2.0,
            sigma: variance.sqrt(),
        })
    })
}

fn mean_and_sd(field: Cursor<'_>, minutes: Minutes) -> Option<(f64, f64)> {
    field.table(&["dist", "mean", "sd"])?;
    let (mean, sd) = (
        field.need("mean").and_then(minutes),
        field.need("sd").and_then(Cursor::minutes),
    );
    mean.zip(sd)
}

/// A shape that lives above zero, so that it has no spread without a mean.
fn skewed(
    field: Cursor<'_>,
    mean: f64,
    sd: f64,
    shape: impl FnOnce() -> Option<Shape>,
) -> Option<Distribution> {
    let tick = Millis::TICK.as_minutes();
    let shape = if sd < tick {
        Some(Shape::Fixed)
    } else {
        (mean >= tick).then(shape).flatten()
    };
    shape
        .map(|shape| Distribution { shape, mean })
        .or_else(|| field.fault(format!("{} needs a mean above 0 to have an sd", field.key)))
}

fn bounds(field: Cursor<'_>) -> Option<(f64, f64)> {
    let min = field.need("min")?.signed_minutes()?;
    Some((
        min,
        field.need("max")?.number_in(
            min..=Millis::LONGEST.as_minutes(),
            "minutes, from min up to 100 years",
        )?,
    ))
}

impl Distribution {
    pub(crate) const ZERO: Self = Self {
        shape: Shape::Fixed,
        mean: 0.0,
    };

    /// A distribution of lengths of time.
    pub(super) fn read(field: Cursor<'_>) -> Option<Self> {
        Self::read_with(field, |field| field.minutes())
    }

    /// A distribution that may be negative.
    pub(super) fn read_signed(field: Cursor<'_>) -> Option<Self> {
        Self::read_with(field, |field| field.signed_minutes())
    }

    fn read_with(field: Cursor<'_>, minutes: Minutes) -> Option<Self> {
        if !field.is_table() {
            return minutes(field).map(|mean| Self {
                shape: Shape::Fixed,
                mean,
            });
        }
        field
            .get("dist")
            .map_or(Some(lognormal as Reader), |dist| dist.one_of(&SHAPES))?(field, minutes)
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

    /// A draw as a length of time: below zero it is zero.
    #[inline(always)]
    pub(crate) fn draw_length(&self, rng: &mut impl Rng) -> Millis {
        Millis::nearest(
            (self.draw(rng) * Millis::MINUTE.0 as f64).clamp(0.0, Millis::LONGEST.0 as f64),
        )
    }
}
