//! One key of a sweep, with its values in the order in which charts show them.

use crate::planning::sweep::Sweep;
use crate::planning::sweep::axis::nearest_hours;
use crate::planning::sweep::show::settings;
use crate::show::chart::{Axis, Tick};
use crate::time::{Hours, parse_clock};

pub(super) struct Value {
    /// Its position among the values of the sweep's axis.
    pub(super) position: usize,
    /// Where it lies on a chart.
    pub(super) at: f64,
    pub(super) text: String,
}

pub(super) struct Varied {
    pub(super) name: String,
    /// Numbers and times rise, and words are as they were typed.
    pub(super) values: Vec<Value>,
    /// Whether they are all numbers or times, and not all the same.
    pub(super) is_to_scale: bool,
}

impl Varied {
    pub(super) fn new(sweep: &Sweep, axis: usize) -> Self {
        let axis = &sweep.axes[axis];
        let texts = axis.values.iter().map(|typed| settings::value(typed));
        let clocks: Vec<_> = texts.clone().filter_map(parse_clock).collect();
        let hours =
            nearest_hours(&sweep.scenario, &clocks).unwrap_or(sweep.scenario.first_service().hours);
        let amounts: Option<Vec<f64>> = texts.clone().map(|text| amount(text, hours)).collect();
        let scale = amounts.filter(|amounts| amounts.iter().any(|other| *other != amounts[0]));

        let mut values = Vec::new();
        for (position, text) in texts.enumerate() {
            values.push(Value {
                position,
                at: scale
                    .as_ref()
                    .map_or(position as f64, |scale| scale[position]),
                text: text.to_owned(),
            });
        }
        values.sort_by(|a, b| a.at.total_cmp(&b.at));
        Self {
            name: settings::name(&sweep.scenario, &axis.key),
            values,
            is_to_scale: scale.is_some(),
        }
    }

    pub(super) fn texts(&self) -> impl DoubleEndedIterator<Item = String> {
        self.values.iter().map(|value| value.text.clone())
    }

    /// An axis on which each value lies at its [`at`](Value::at).
    pub(super) fn axis(&self) -> Axis {
        let ticks = self.values.iter().map(|value| Tick {
            at: value.at,
            text: value.text.clone(),
        });
        Axis::ticked(&self.name, ticks.collect())
    }

    /// For each position on the sweep's axis, the place of its value in [`values`](Self::values).
    pub(super) fn ranks(&self) -> Vec<usize> {
        let mut ranks = vec![0; self.values.len()];
        for (rank, value) in self.values.iter().enumerate() {
            ranks[value.position] = rank;
        }
        ranks
    }
}

/// A number, or a clock time in minutes after opening.
fn amount(text: &str, hours: Hours) -> Option<f64> {
    match text.parse::<f64>() {
        Ok(number) => number.is_finite().then_some(number),
        Err(_) => parse_clock(text).map(|clock| hours.since_opening(clock).as_minutes()),
    }
}
