//! The charts of `review`. One that the files cannot show is left out.

mod bars;
mod floor;
mod heat;
mod lines;

use crate::error::Result;
use crate::history::review::Review;
use crate::numerals::number;
use crate::show::chart::{Arrangement, Figure, Panel, SHADES};

pub(super) fn all(review: &Review) -> Result<Vec<Figure>> {
    let figures = [
        lines::change(review),
        lines::trend(review),
        bars::sales(review),
        heat::revpash(review),
        heat::occupancy(review),
        heat::full(review),
        bars::sizes(review),
        lines::stays(review),
        floor::earnings(review)?,
        bars::lead(review),
        heat::servers(review),
    ];
    Ok(figures.into_iter().flatten().collect())
}

/// `None` if there are no panels.
fn figure(
    name: &'static str,
    title: &str,
    subtitle: String,
    panels: impl IntoIterator<Item = Panel>,
) -> Option<Figure> {
    let panels = Vec::from_iter(panels);
    (!panels.is_empty()).then(|| Figure {
        name,
        title: title.to_owned(),
        subtitle,
        arrangement: Arrangement::Stacked,
        panels,
    })
}

/// Equal steps from zero, one for each shade.
struct Bands {
    step: f64,
    decimals: usize,
}

impl Bands {
    /// With a step of two figures at most.
    fn up_to(most: f64) -> Self {
        let least = most.max(0.05) / SHADES.len() as f64;
        let unit = 10_f64.powf(least.log10().floor()) / 2.0;
        let step = (least / unit).ceil() * unit;
        let decimals = match step {
            ..0.1 => 2,
            _ if step.fract() != 0.0 || most < 5.0 => 1,
            _ => 0,
        };
        Self { step, decimals }
    }

    fn shade_of(&self, value: f64) -> usize {
        ((value / self.step) as usize).min(SHADES.len() - 1)
    }

    fn names(&self) -> Vec<String> {
        let edge = |shade: usize| number(shade as f64 * self.step, self.decimals);
        (0..SHADES.len())
            .map(|shade| format!("{}-{}", edge(shade), edge(shade + 1)))
            .collect()
    }
}
