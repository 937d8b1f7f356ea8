//! CSV in which users' text stays text.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::error::is_unprintable;
use crate::measure::{Metric, Metrics};
use crate::stats::Estimate;
use crate::study::minutes::to_millis;

const FORMULA_STARTS: [char; 5] = ['=', '+', '-', '@', '\t'];

/// A spreadsheet would run a cell that starts like a formula, so such text gets a leading apostrophe. A terminal would
/// run an escape code, which becomes a space.
fn inert(cell: &str) -> Cow<'_, str> {
    let is_code = |c: char| is_unprintable(c) && !matches!(c, '\n' | '\t');
    let cell: Cow<'_, str> = if cell.contains(is_code) {
        cell.replace(is_code, " ").into()
    } else {
        cell.into()
    };
    let starts_like_formula = cell.trim_start_matches(' ').starts_with(FORMULA_STARTS);
    if starts_like_formula && !cell.parse().is_ok_and(f64::is_finite) {
        format!("'{cell}").into()
    } else {
        cell
    }
}

/// Keeps the kind of a failure to write, by which a caller tells a closed pipe from a full disk.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}

/// Writes rows as they come.
pub(super) struct Writer<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Writer<'a> {
    pub(super) fn new(out: &'a mut dyn Write) -> Self {
        Self(csv::WriterBuilder::new().flexible(true).from_writer(out))
    }

    pub(super) fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        for cell in cells {
            self.0
                .write_field(inert(cell.as_ref()).as_bytes())
                .map_err(io_error)?;
        }
        // An empty record ends the row.
        self.0.write_record(None::<&[u8]>).map_err(io_error)
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(super) fn write_table(
    out: &mut dyn Write,
    header: impl IntoIterator<Item: AsRef<str>>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut writer = Writer::new(out);
    writer.row(header)?;
    for row in rows {
        writer.row(row)?;
    }
    writer.finish()
}

/// Empty for what is undefined.
pub(super) fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// With six decimals at most.
pub(super) fn minutes(minutes: Option<f64>) -> String {
    cell(minutes.map(to_millis))
}

pub(super) fn estimate(estimate: Estimate) -> [String; 3] {
    [estimate.value, estimate.low, estimate.high].map(cell)
}

/// The names of the columns that [`metrics`] fills.
pub(super) fn metric_columns(shown: impl Iterator<Item = Metric>) -> impl Iterator<Item = String> {
    shown.flat_map(|metric| {
        let name = metric.name();
        [
            name.to_owned(),
            format!("{name}_low"),
            format!("{name}_high"),
        ]
    })
}

pub(super) fn metrics(
    metrics: &Metrics,
    shown: impl Iterator<Item = Metric>,
) -> impl Iterator<Item = String> {
    shown.flat_map(|metric| estimate(metrics[metric]))
}
