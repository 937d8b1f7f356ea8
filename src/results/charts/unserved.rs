//! Parties not served, as the lost with the declined beside them.

use std::ops::Range;

use plotters::style::RGBColor;

use super::value;
use crate::measure::{Metric, Metrics};
use crate::show::chart::{Mark, PINK, Point, RED, Tile};

pub(crate) const LOST: &str = "Came and were lost";
pub(crate) const DECLINED: &str = "Booking declined";
pub(crate) const LOST_COLOUR: RGBColor = RED;
pub(crate) const DECLINED_COLOUR: RGBColor = PINK;

/// The two parts of the share not served, in percent of the parties that came or were declined.
pub(crate) struct UnservedParts {
    pub(crate) lost: f64,
    pub(crate) declined: f64,
}

impl UnservedParts {
    pub(crate) fn of(metrics: &Metrics) -> Option<Self> {
        let whole = value(metrics, Metric::UnservedShare)?;
        let declined = metrics.or_zero(Metric::Declined);
        let asked = declined + metrics.or_zero(Metric::Arrived);
        let declined = (100.0 * declined / asked).min(whole);
        Some(Self {
            lost: whole - declined,
            declined,
        })
    }
}

/// Bars of the lost, with the declined on top. `tile` is given two corners, each a place and a share.
pub(crate) fn stacked<'a>(
    bars: impl Iterator<Item = (Range<f64>, &'a Metrics)>,
    tile: fn(Point, Point) -> Tile,
) -> Vec<Mark> {
    let mut lost = Vec::new();
    let mut declined = Vec::new();
    for (place, metrics) in bars {
        let Some(parts) = UnservedParts::of(metrics) else {
            continue;
        };
        if metrics.or_zero(Metric::Lost) > 0.0 {
            lost.push(tile((place.start, 0.0), (place.end, parts.lost)));
        }
        if parts.declined > 0.0 {
            let top = parts.lost + parts.declined;
            declined.push(tile((place.start, parts.lost), (place.end, top)));
        }
    }
    let lost_name = if declined.is_empty() { "" } else { LOST };
    vec![
        Mark::tiles(lost_name, LOST_COLOUR, lost),
        Mark::tiles(DECLINED, DECLINED_COLOUR, declined),
    ]
}
