//! A sweep of one key whose values are words: a bar for each.

use super::varied::Varied;
use super::{bounds, shown};
use crate::planning::sweep::Sweep;
use crate::results::charts::bars;
use crate::show::chart::Panel;

const ROW_HEIGHT: u32 = 32;

pub(super) fn panels(sweep: &Sweep, varied: &Varied) -> Vec<Panel> {
    let mut points: Vec<_> = sweep.points.iter().collect();
    points.sort_by_key(|point| varied.rank_of(point));
    let results = points.iter().map(|point| &point.metrics);
    let rows: Vec<_> = varied.texts().zip(results).collect();
    let panel = |metric| bars::panel(metric, &rows, ROW_HEIGHT, &bounds(sweep, metric));
    shown(sweep).into_iter().map(panel).collect()
}
