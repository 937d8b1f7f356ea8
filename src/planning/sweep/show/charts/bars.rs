//! A sweep of one key whose values are words: a bar for each.

use super::varied::Varied;
use super::{bounds, shown};
use crate::planning::sweep::Sweep;
use crate::results::charts::bars::Rows;
use crate::show::chart::Panel;

const ROW_HEIGHT: u32 = 32;

pub(super) fn panels(sweep: &Sweep, varied: &Varied) -> Vec<Panel> {
    let ranks = varied.ranks();
    let mut points: Vec<_> = sweep.points.iter().collect();
    points.sort_by_key(|point| ranks[point.at[0]]);
    let rows = Rows {
        names: varied.texts().rev().collect(),
        results: points.iter().rev().map(|point| &point.metrics).collect(),
        height: ROW_HEIGHT,
    };
    let panel = |metric| rows.panel(metric, &bounds(sweep, metric));
    shown(sweep).into_iter().map(panel).collect()
}
