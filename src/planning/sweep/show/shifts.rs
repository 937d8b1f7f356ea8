//! The shifts of a week, across a sweep.

use crate::measure::Metric;
use crate::planning::sweep::{Point, Sweep};
use crate::results::shifts::tables::table;
use crate::show::page::{Page, TextTable};
use crate::show::words::{figure, per_run};

/// A sweep with more points than this has no room for a column each.
const MOST_COLUMNS: usize = 7;

impl Sweep {
    /// Each shift at every point if there is room, and otherwise at one.
    pub(super) fn with_shifts(&self, page: Page) -> Page {
        let first = &self.points[0];
        if first.shifts.is_empty() {
            return page;
        }
        let is_alike = |point: &Point| point.shifts.len() == first.shifts.len();
        if self.varying_axes().len() == 1
            && self.points.len() <= MOST_COLUMNS
            && self.points.iter().all(is_alike)
        {
            let by = self
                .targets
                .first()
                .map_or(self.yardstick(), |target| target.metric);
            return page.table(self.shifts_at_every_point(by));
        }
        let point = self.chosen().unwrap_or(first);
        page.say(format!(
            "These are the shifts with {}. The JSON has them at every point.",
            self.place(point)
        ))
        .table(table(&point.metrics, &point.shifts))
    }

    fn shifts_at_every_point(&self, by: Metric) -> TextTable {
        let shifts = &self.points[0].shifts;
        let mut header = vec![format!(
            "{}{}, with",
            by.label(),
            per_run(&shifts[0].metrics, by)
        )];
        header.extend(self.points.iter().map(|point| self.value(point)));
        let mut rows = Vec::new();
        for (position, shift) in shifts.iter().enumerate() {
            let mut row = vec![shift.name.clone()];
            row.extend(
                self.points
                    .iter()
                    .map(|point| figure(&point.shifts[position].metrics, by)),
            );
            rows.push(row);
        }
        TextTable::new("Shift by shift", header, rows)
    }
}
