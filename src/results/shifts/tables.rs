//! The tables of a week's shifts. Their counts and money are those of one service.

use super::ShiftFigures;
use crate::measure::{Metric, Metrics};
use crate::results::selection;
use crate::show::page::TextTable;
use crate::show::words::{change, figure, trimmed, verdict};

/// Such as `3` or `0.6`.
pub(crate) fn weight(weight: f64) -> String {
    trimmed(weight, 3)
}

/// A row for each shift, and a last one for the week. A single service has none.
pub(crate) fn table(week: &Metrics, shifts: &[ShiftFigures]) -> TextTable {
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
    TextTable::new("Shift by shift", header, rows)
}

/// How each shift changes, with the verdict by one metric, and last how the week does.
pub(crate) fn changes(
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
    TextTable::new(caption, header, rows).with_words_under(&[""])
}
