//! CSV in which users' text stays text.

use crate::measure::{Metric, Metrics};
use crate::stats::Estimate;

/// A spreadsheet would run a cell that starts like a formula, so such text gets a leading apostrophe.
fn inert(cell: &str) -> std::borrow::Cow<'_, str> {
    let is_formula = cell
        .trim_start_matches(' ')
        .starts_with(['=', '+', '-', '@', '\t', '\r'])
        && !cell.parse().is_ok_and(f64::is_finite);
    if is_formula {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

pub(super) fn lines<R: IntoIterator<Item: AsRef<str>>>(
    rows: impl IntoIterator<Item = R>,
) -> String {
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .from_writer(Vec::new());
    for row in rows {
        let written = row
            .into_iter()
            .try_for_each(|cell| writer.write_field(inert(cell.as_ref()).as_bytes()));
        written
            .and_then(|()| writer.write_record(None::<&[u8]>))
            .expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail"))
        .into_owned()
}

pub(super) fn table<S: AsRef<str>>(
    header: impl IntoIterator<Item = S>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    lines([header]) + &lines(rows)
}

/// Empty for what is undefined.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

pub(super) fn estimate(estimate: Estimate) -> Vec<String> {
    [estimate.value, estimate.low, estimate.high]
        .map(cell)
        .to_vec()
}

/// The names of the columns that [`metrics`] fills.
pub(super) fn metric_columns() -> impl Iterator<Item = String> {
    Metric::all()
        .flat_map(|metric| ["", "_low", "_high"].map(|end| format!("{}{end}", metric.name())))
}

pub(super) fn metrics(metrics: &Metrics) -> impl Iterator<Item = String> + '_ {
    Metric::all().flat_map(|metric| estimate(metrics[metric]))
}
