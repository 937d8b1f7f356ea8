//! A step or a slope in the number of parties.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::dates_of;
use super::series::{self, Point, Shape};
use crate::history::evidence::nights::parties_by_date;
use crate::history::evidence::visits::days_between;
use crate::read::Visit;
use crate::stats::Moments;

/// In standard errors.
const CLEAR: f64 = 4.0;
// As logarithms: 15% at once, or 20% from end to end.
const LEAST_STEP: f64 = 0.14;
const LEAST_SLOPE: f64 = 0.18;
/// A level has lasted if it was seen in three weeks.
const LASTING_DAYS: i64 = 14;
/// At least so many days are fitted, so that each shift has five services.
const FEWEST_DAYS: i64 = 35;

#[derive(Clone, Debug)]
pub(crate) struct LevelChange {
    /// The first date after a step. A slope has none.
    pub(crate) step: Option<Date>,
    /// The parties of a day at the end, as a multiple of those at the start.
    pub(crate) ratio: f64,
    /// The first date to fit.
    pub(crate) since: Date,
    /// What brings the demand of the fitted dates to the latest level, if they are not at it.
    pub(crate) factor: Option<f64>,
}

pub(super) fn change(visits: &[Visit]) -> Option<LevelChange> {
    let parties = parties_by_date(visits);
    let dates = dates_of(visits);
    let logarithm = |&date: &Date| (date, (parties[&Some(date)] as f64).ln());
    let logarithms = BTreeMap::from_iter(dates.iter().map(logarithm));
    let points = series::points(&logarithms);
    let (first, last) = (points.first()?.date, points.last()?.date);

    let is_clear = |shape: &Shape, least: f64| shape.clarity >= CLEAR && shape.rise.abs() >= least;
    let slope = series::slope(&points).filter(|slope| is_clear(slope, LEAST_SLOPE));
    let step = series::step(&points, LASTING_DAYS).filter(|step| is_clear(&step.shape, LEAST_STEP));
    // A step could choose its date, so it has to fit better by more than that is worth.
    let allowance = 1.0 + 3.0 / points.len() as f64;
    let step = step.filter(|step| {
        let is_worse = |slope: &Shape| slope.misfit > allowance * step.shape.misfit;
        slope.as_ref().is_none_or(is_worse)
    });
    let (step, shape) = match step {
        Some(step) => (Some(points[step.at].date), step.shape),
        None => (None, slope?),
    };
    let halfway = first.saturating_add((days_between(first, last) / 2).days());
    let latest_start = last.saturating_sub((FEWEST_DAYS - 1).days());
    let start = step.unwrap_or(halfway).min(latest_start);
    let since = points.iter().find(|point| point.date >= start)?.date;

    // The very end of a line is its least certain point, so its last two weeks stand for it.
    let lately = last.saturating_sub((LASTING_DAYS - 1).days());
    let factor = level_from(lately, &points, &shape)? / level_from(since, &points, &shape)?;
    Some(LevelChange {
        step,
        ratio: shape.rise.exp(),
        since,
        factor: ((factor - 1.0).abs() >= 0.005).then_some(factor),
    })
}

fn level_from(date: Date, points: &[Point], shape: &Shape) -> Option<f64> {
    let both = points.iter().zip(&shape.values);
    let later = both.filter(|(point, _)| point.date >= date);
    later
        .map(|(_, value)| value.exp())
        .collect::<Moments>()
        .mean()
}
