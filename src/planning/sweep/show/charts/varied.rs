//! One key of a sweep, with its values in the order in which charts show them.

use crate::planning::sweep::axis::nearest_hours;
use crate::planning::sweep::show::settings;
use crate::planning::sweep::{Point, Sweep};
use crate::show::chart::{Axis, Tick};
use crate::time::{Hours, parse_clock};

pub(super) struct Varied {
    pub(super) name: String,
    /// Numbers and times rise, and words are as they were typed.
    pub(super) values: Vec<Tick>,
    /// Whether they are all numbers or times, and not all the same.
    pub(super) is_to_scale: bool,
    /// The position of its axis in the sweep.
    key: usize,
    /// For each position on that axis, the place of its value in `values`.
    ranks: Vec<usize>,
}

impl Varied {
    pub(super) fn new(sweep: &Sweep, key: usize) -> Self {
        let axis = &sweep.axes[key];
        let texts = axis.values.iter().map(|typed| settings::value(typed));
        let clocks: Vec<_> = texts.clone().filter_map(parse_clock).collect();
        let hours =
            nearest_hours(&sweep.scenario, &clocks).unwrap_or(sweep.scenario.first_service().hours);
        let amounts: Option<Vec<f64>> = texts.clone().map(|text| amount(text, hours)).collect();
        let scale = amounts.filter(|amounts| amounts.iter().any(|other| *other != amounts[0]));

        let mut values = Vec::new();
        for (position, text) in texts.enumerate() {
            let at = scale
                .as_ref()
                .map_or(position as f64, |scale| scale[position]);
            let text = text.to_owned();
            values.push((position, Tick { at, text }));
        }
        values.sort_by(|(_, a), (_, b)| a.at.total_cmp(&b.at));
        let mut ranks = vec![0; values.len()];
        for (rank, (position, _)) in values.iter().enumerate() {
            ranks[*position] = rank;
        }
        Self {
            name: settings::name(&sweep.scenario, &axis.key),
            values: values.into_iter().map(|(_, value)| value).collect(),
            is_to_scale: scale.is_some(),
            key,
            ranks,
        }
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|value| value.text.clone())
    }

    pub(super) fn axis(&self) -> Axis {
        Axis::ticked(&self.name, self.values.clone())
    }

    /// The place of a point's value in [`values`](Self::values).
    pub(super) fn rank_of(&self, point: &Point) -> usize {
        self.ranks[point.at[self.key]]
    }
}

/// A number, or a clock time in minutes after opening.
fn amount(text: &str, hours: Hours) -> Option<f64> {
    match text.parse::<f64>() {
        Ok(number) => number.is_finite().then_some(number),
        Err(_) => parse_clock(text).map(|clock| hours.since_opening(clock).as_minutes()),
    }
}
