//! The tables of a week's shifts. Their counts and money are those of one service.

use super::page::{Page, TextTable};
use super::selection;
use super::words::{change, figure, mix_label, per_run, trimmed, verdict};
use crate::measure::{Metric, Metrics};
use crate::study::{Optimization, Point, ShiftFigures, Sweep};

/// A sweep with more points than this has no room for a column each.
const MOST_COLUMNS: usize = 7;

/// Such as `3` or `0.6`.
pub(super) fn weight(weight: f64) -> String {
    trimmed(weight, 3)
}

/// A row for each shift, and a last one for the week. A single service has none.
pub(super) fn table(week: &Metrics, shifts: &[ShiftFigures]) -> TextTable {
    if shifts.is_empty() {
        return TextTable::default();
    }
    let shown = selection::telling(week);
    let mut header = vec!["One service of", "A week"];
    header.extend(shown.iter().map(|metric| metric.short_label()));
    let row = |name: &str, services: f64, metrics: &Metrics| {
        let mut row = vec![name.to_owned(), weight(services) + "x"];
        row.extend(shown.iter().map(|&metric| figure(metrics, metric)));
        row
    };
    let mut rows: Vec<_> = shifts
        .iter()
        .map(|shift| row(&shift.name, shift.weight, &shift.metrics))
        .collect();
    let mut whole = row("The whole week", 0.0, week);
    whole[1].clear();
    rows.push(whole);
    TextTable::new("Shift by shift", header, rows).in_currency(week.currency())
}

/// How each shift changes, with the verdict by one metric, and last how the week does.
pub(super) fn changes(
    caption: &str,
    by: Metric,
    week: &Metrics,
    shifts: &[ShiftFigures],
) -> TextTable {
    let mut shown = selection::beside(by);
    shown.push(by);
    let row = |name: &str, difference: &Metrics| {
        let mut row = vec![name.to_owned()];
        row.extend(shown.iter().map(|&metric| change(difference, metric)));
        row.push(verdict(by, difference).to_owned());
        row
    };
    let mut rows = Vec::new();
    for shift in shifts {
        rows.extend(shift.difference.iter().map(|own| row(&shift.name, own)));
    }
    if !rows.is_empty() {
        rows.push(row("The whole week", week));
    }
    let mut header = vec!["Change a service"];
    header.extend(shown.iter().map(|metric| metric.short_label()));
    header.push("");
    TextTable::new(caption, header, rows).in_currency(week.currency())
}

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
        TextTable::new("Shift by shift", header, rows).in_currency(self.currency())
    }
}

impl Optimization {
    /// How the best mix changes each shift, and the mix that each would have alone.
    pub(super) fn with_shifts(&self, page: Page) -> Page {
        let best = &self.best[0];
        let against_today = if self.today_wins() {
            table(&best.metrics, &best.shifts)
        } else {
            changes(
                "The best mix, shift by shift",
                self.by,
                &best.difference,
                &best.shifts,
            )
        };
        page.table(against_today).table(self.own_mixes_table())
    }

    fn own_mixes_table(&self) -> TextTable {
        let mut rows = Vec::new();
        for own in self.by_shift() {
            let remark = if !own.meets_target {
                "falls short"
            } else if own.mix == self.best[0].mix {
                "the week's mix"
            } else {
                verdict(self.by, &own.difference)
            };
            rows.push(vec![
                own.name.clone(),
                mix_label(&own.mix),
                figure(&own.metrics, self.by),
                change(&own.difference, self.by),
                remark.to_owned(),
            ]);
        }
        let header = [
            "One service of",
            "Its own best mix",
            self.by.short_label(),
            "Against the week's",
            "",
        ];
        TextTable::new("A mix for each shift", header, rows)
            .in_currency(self.current.metrics.currency())
    }
}
