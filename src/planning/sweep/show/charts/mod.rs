//! The charts of `sweep`: curves or bars for one key, and maps for two.

mod bars;
mod curves;
mod maps;
mod varied;

use crate::measure::Metric;
use crate::numerals::counted;
use crate::planning::sweep::Sweep;
use crate::results::charts::plotted;
use crate::results::selection::{crew_use, headline_of, with_also};
use crate::show::chart::{Arrangement, Figure};
use varied::Varied;

/// More values than this, as bars, would make a chart too long to take in.
const MOST_BARS: usize = 60;

/// A sweep of more than two keys has no chart.
pub(super) fn figures(sweep: &Sweep) -> Vec<Figure> {
    let services = counted(sweep.runs, sweep.run());
    let source = format!("{}, {services} at each point.", sweep.scenario.full_name());
    match sweep.axes.len() {
        1 => vec![of_one_key(sweep, &source)],
        2 => vec![maps::figure(sweep, &source)],
        _ => Vec::new(),
    }
}

/// A line between two words would stand for nothing, so only numbers and times get curves.
fn of_one_key(sweep: &Sweep, source: &str) -> Figure {
    let varied = Varied::new(sweep, 0);
    let mut subtitle = source.to_owned();
    let has_intervals = sweep.runs > 1;
    let panels = if varied.is_to_scale || varied.values.len() > MOST_BARS {
        if has_intervals {
            subtitle += " Bands are 95% intervals.";
        }
        curves::panels(sweep, &varied)
    } else {
        if has_intervals {
            subtitle += " Dark lines are 95% intervals.";
        }
        bars::panels(sweep, &varied)
    };
    Figure {
        name: "capacity",
        title: format!("{}: what it changes", varied.name),
        subtitle,
        arrangement: Arrangement::InPairs,
        panels,
    }
}

/// The figures that any study leads with, how busy the crew is, and then those that have a target.
fn shown(sweep: &Sweep) -> Vec<Metric> {
    let mut shown = headline_of(sweep.metrics());
    shown.extend(crew_use(sweep.metrics()));
    with_also(shown, sweep.targets.iter().map(|target| target.metric))
}

/// The bounds of a metric's targets, as charts show them.
fn bounds(sweep: &Sweep, metric: Metric) -> Vec<f64> {
    let own = sweep
        .targets
        .iter()
        .filter(|target| target.metric == metric);
    own.map(|target| plotted(metric, target.bound)).collect()
}
