//! Steps in what a guest spends.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::series::{self, Point};
use crate::history::evidence::visits::{is_seated, spend_a_guest};
use crate::read::Visit;
use crate::stats::{Moments, median};
use crate::time::Millis;

#[derive(Clone, Debug)]
pub(crate) struct PriceChange {
    /// The first date of the new prices.
    pub(crate) date: Date,
    /// As a multiple of the old.
    pub(crate) ratio: f64,
}

/// Rescales the bills before each change, and gives the changes in order.
pub(super) fn bring_up_to_date(visits: &mut [Visit]) -> Vec<PriceChange> {
    let points = series::points(&spend_by_date(visits));
    let mut stretches = Vec::new();
    split_at_steps(&points, &mut stretches);
    let level = |points: &[Point]| {
        points.iter().map(|point| point.value).sum::<f64>() / points.len() as f64
    };
    let mut changes = Vec::new();
    for pair in stretches.windows(2) {
        let date = pair[1][0].date;
        let ratio = (level(pair[1]) - level(pair[0])).exp();
        if ratio.ln().abs() >= LEAST_STEP && has_like_parties_around(date, visits) {
            changes.push(PriceChange { date, ratio });
        }
    }
    for change in &changes {
        for visit in visits
            .iter_mut()
            .filter(|visit| visit.date < Some(change.date))
        {
            visit.spend = visit.spend.map(|bill| bill * change.ratio);
        }
    }
    changes
}

/// As a logarithm. What guests order moves their spend by up to 6% with the seasons.
const LEAST_STEP: f64 = 0.07;

fn split_at_steps<'a>(points: &'a [Point], stretches: &mut Vec<&'a [Point]>) {
    /// In standard errors.
    const CLEAR: f64 = 4.5;
    const LASTING_DAYS: i64 = 7;
    match series::step(points, LASTING_DAYS) {
        Some(step) if step.shape.clarity >= CLEAR && step.shape.rise.abs() >= LEAST_STEP => {
            split_at_steps(&points[..step.at], stretches);
            split_at_steps(&points[step.at..], stretches);
        }
        _ => stretches.push(points),
    }
}

/// The logarithm of a guest's usual spend, against that of like parties at that time of day.
fn spend_by_date(visits: &[Visit]) -> BTreeMap<Date, f64> {
    const PART_OF_THE_DAY: Millis = Millis::minutes(3 * 60);
    let kind = |visit: &Visit| {
        (
            visit.time.0.div_euclid(PART_OF_THE_DAY.0),
            visit.size.min(3),
        )
    };
    let mut bills = Vec::new();
    let mut usual: BTreeMap<_, Moments> = BTreeMap::new();
    for visit in visits.iter().filter(|visit| is_seated(visit)) {
        let spend = spend_a_guest(visit).filter(|&spend| spend > 0.0);
        if let Some((date, spend)) = visit.date.zip(spend) {
            usual.entry(kind(visit)).or_default().push(spend.ln());
            bills.push((date, kind(visit), spend.ln()));
        }
    }
    let mut by_date: BTreeMap<Date, Vec<f64>> = BTreeMap::new();
    for (date, kind, spend) in bills {
        let gap = usual[&kind].mean().map(|usual| spend - usual);
        by_date.entry(date).or_default().extend(gap);
    }
    let typical = |(date, mut gaps): (Date, Vec<f64>)| Some((date, median(&mut gaps)?));
    by_date.into_iter().filter_map(typical).collect()
}

/// If the staff stop counting guests, each seems to spend more.
fn has_like_parties_around(date: Date, visits: &[Visit]) -> bool {
    const UNLIKE: f64 = 1.25;
    let [before, after] = [true, false].map(|is_before| {
        let side = visits
            .iter()
            .filter(|visit| (visit.date < Some(date)) == is_before);
        let sizes: Moments = side.map(|visit| f64::from(visit.size)).collect();
        sizes.mean().unwrap_or(0.0)
    });
    before.max(after) < UNLIKE * before.min(after)
}
