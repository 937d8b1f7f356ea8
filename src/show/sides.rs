//! The table of a result before and after a change.

use super::page::TextTable;
use super::selection;
use super::words::{change, figure, interval, verdict};
use crate::measure::{Metric, Metrics};

/// Two results on the same guests.
pub(super) struct Sides<'a> {
    pub(super) before: &'a Metrics,
    pub(super) after: &'a Metrics,
    pub(super) difference: &'a Metrics,
}

impl Sides<'_> {
    /// `heads` are those of the first three columns.
    pub(super) fn table(&self, caption: &str, heads: [&str; 3], shown: &[Metric]) -> TextTable {
        let difference = self.difference;
        let mut metrics = selection::with_parts(shown);
        metrics.extend(selection::crew_use([self.before, self.after]));
        let rows = metrics.into_iter().map(|metric| {
            // Declining a booking saves it from being lost, so only the two together are judged.
            let is_judged = shown.contains(&metric);
            let verdict = if is_judged {
                verdict(metric, difference)
            } else {
                ""
            };
            vec![
                metric.label().to_owned(),
                figure(self.before, metric),
                figure(self.after, metric),
                change(difference, metric),
                interval(difference, metric),
                verdict.to_owned(),
            ]
        });
        let header = heads.into_iter().chain(["Change", "95% interval", ""]);
        TextTable::new(caption, header, rows).in_currency(difference.currency())
    }
}
