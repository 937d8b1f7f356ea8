//! A figure for each date, and the step or the slope that follows it best.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::is_festive;
use crate::history::evidence::calendar::weekdays;
use crate::history::evidence::visits::{days_between, week_number};
use crate::stats::Moments;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) date: Date,
    /// A logarithm, less the mean of its weekday.
    pub(super) value: f64,
}

/// In date order, and without December.
pub(super) fn points(logarithms: &BTreeMap<Date, f64>) -> Vec<Point> {
    let mut points = Vec::new();
    for day in weekdays() {
        let own = logarithms
            .iter()
            .filter(|(date, _)| date.weekday() == day && !is_festive(**date));
        let all: Moments = own.clone().map(|(_, &value)| value).collect();
        // A weekday that came only once says nothing.
        if let Some(mean) = all.mean().filter(|_| all.count > 1) {
            points.extend(own.map(|(&date, value)| Point {
                date,
                value: value - mean,
            }));
        }
    }
    points.sort_by_key(|point| point.date);
    points
}

/// A step or a slope, as it was fitted to some points.
pub(super) struct Shape {
    /// At each point.
    pub(super) values: Vec<f64>,
    /// From the first point to the last.
    pub(super) rise: f64,
    /// The same in standard errors, with no sign.
    pub(super) clarity: f64,
    /// The sum of the squares that it leaves.
    pub(super) misfit: f64,
}

impl Shape {
    /// The least squares of the points on `along`, which rises.
    fn fit(points: &[Point], along: &[f64]) -> Option<Self> {
        let count = points.len() as f64;
        let middle = along.iter().sum::<f64>() / count;
        let mean = points.iter().map(|point| point.value).sum::<f64>() / count;
        let squares: f64 = along.iter().map(|at| (at - middle).powi(2)).sum();
        let products = along
            .iter()
            .zip(points)
            .map(|(at, point)| (at - middle) * point.value);
        let slope = products.sum::<f64>() / squares;
        let values = Vec::from_iter(along.iter().map(|at| mean + slope * (at - middle)));

        let mut misfit = 0.0;
        let mut weeks: BTreeMap<i64, Moments> = BTreeMap::new();
        for (point, value) in points.iter().zip(&values) {
            misfit += (point.value - value).powi(2);
            let week = weeks.entry(week_number(Some(point.date))).or_default();
            week.push(point.value - value);
        }
        // The days of a week share its weather, so they may say less than so many separate ones.
        let of_weeks = weeks
            .values()
            .map(|week| week.sum.powi(2) / week.count as f64);
        let free = weeks.len().checked_sub(2).filter(|&free| free > 1)? as f64;
        let variance = (of_weeks.sum::<f64>() / free).max(misfit / (count - 2.0));
        let error = (variance / squares).sqrt().max(f64::EPSILON);
        Some(Self {
            rise: values.last()? - values.first()?,
            // The variance is itself uncertain.
            clarity: slope.abs() / error / (1.0 + 1.0 / free),
            values,
            misfit,
        })
    }
}

pub(super) fn slope(points: &[Point]) -> Option<Shape> {
    let first = points.first()?.date;
    let days = points
        .iter()
        .map(|point| days_between(first, point.date) as f64);
    Shape::fit(points, &Vec::from_iter(days))
}

pub(super) struct Step {
    /// The position of the first point after it.
    pub(super) at: usize,
    pub(super) shape: Shape,
}

/// The best of those whose sides each span `fewest_days`.
pub(super) fn step(points: &[Point], fewest_days: i64) -> Option<Step> {
    let spans_enough =
        |side: &[Point]| days_between(side[0].date, side[side.len() - 1].date) >= fewest_days;
    let mut best: Option<Step> = None;
    for at in 1..points.len() {
        if !(spans_enough(&points[..at]) && spans_enough(&points[at..])) {
            continue;
        }
        let is_after = (0..points.len()).map(|position| f64::from(position >= at));
        let shape = Shape::fit(points, &Vec::from_iter(is_after))?;
        if best
            .as_ref()
            .is_none_or(|best| shape.misfit < best.shape.misfit)
        {
            best = Some(Step { at, shape });
        }
    }
    best
}
