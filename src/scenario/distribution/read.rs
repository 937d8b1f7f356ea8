//! Distributions as a file writes them.

use rand_distr::{Gamma, Triangular};

use super::{Distribution, Shape};
use crate::scenario::file::Cursor;
use crate::time::Millis;

type Reader = fn(Cursor<'_>, Sign) -> Option<Distribution>;

/// What `dist` may say.
const FAMILIES: [(&str, Reader); 7] = [
    ("lognormal", |field, _| skewed(field, lognormal_shape)),
    ("gamma", |field, _| skewed(field, gamma_shape)),
    ("normal", normal),
    ("exponential", |field, _| exponential(field)),
    ("uniform", |field, _| uniform(field)),
    ("triangular", |field, _| triangular(field)),
    ("empirical", empirical),
];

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

impl Distribution {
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
        match field.get("dist") {
            Some(dist) => dist.one_of(&FAMILIES)?(field, sign),
            None => skewed(field, lognormal_shape),
        }
    }
}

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
