//! The table of a result before and after a change.

use super::selection;
use crate::measure::{Metric, Metrics};
use crate::show::page::TextTable;
use crate::show::words::{change, figure, interval, verdict};

/// Two results on the same guests.
pub(crate) struct Sides<'a> {
    pub(crate) before: &'a Metrics,
    pub(crate) after: &'a Metrics,
    pub(crate) difference: &'a Metrics,
}

impl Sides<'_> {
    /// `heads` are those of the first three columns.
    pub(crate) fn table(&self, caption: &str, heads: [&str; 3], shown: &[Metric]) -> TextTable {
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
        TextTable::new(caption, header, rows).with_words_under(&[""])
    }
}
