//! CSV in which users' text stays text.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use crate::error::is_unprintable;
use crate::measure::{Metric, Metrics};
use crate::stats::Estimate;
use crate::time::minutes::to_millis;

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
pub(crate) struct Writer<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> Writer<'a> {
    pub(crate) fn new(out: &'a mut dyn Write) -> Self {
        Self(csv::WriterBuilder::new().flexible(true).from_writer(out))
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        for cell in cells {
            self.0
                .write_field(inert(cell.as_ref()).as_bytes())
                .map_err(io_error)?;
        }
        // An empty record ends the row.
        self.0.write_record(None::<&[u8]>).map_err(io_error)
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A header, and rows that are made as they are written.
pub struct CsvTable<'a> {
    header: Vec<String>,
    rows: Box<dyn Iterator<Item = Vec<String>> + 'a>,
}

impl<'a> CsvTable<'a> {
    pub(crate) fn new(
        header: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item = Vec<String>> + 'a,
    ) -> Self {
        Self {
            header: header.into_iter().map(|name| name.to_string()).collect(),
            rows: Box::new(rows.into_iter()),
        }
    }

    /// A row for each item, with a column for each of these `keys` of its JSON.
    pub(crate) fn of_keys(
        keys: Vec<&'static str>,
        items: impl IntoIterator<Item: Serialize> + 'a,
    ) -> Self {
        let header = keys.clone();
        let rows = items.into_iter().map(move |item| {
            let item = json!(item);
            keys.iter().map(|&key| json_cell(&item[key])).collect()
        });
        Self::new(header, rows)
    }

    pub(crate) fn text(self) -> String {
        super::in_memory(|out| self.write(out))
    }

    pub(crate) fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = Writer::new(out);
        writer.row(self.header)?;
        for row in self.rows {
            writer.row(row)?;
        }
        writer.finish()
    }
}

/// A list, such as some tables, is joined by `+`.
fn json_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) => cell(number.as_f64()),
        Value::Array(items) => items.iter().map(json_cell).collect::<Vec<_>>().join("+"),
        other => other.to_string(),
    }
}

/// Empty for what is undefined.
pub(crate) fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// With six decimals at most.
pub(crate) fn minutes(minutes: Option<f64>) -> String {
    cell(minutes.map(to_millis))
}

pub(crate) fn estimate(estimate: Estimate) -> [String; 3] {
    [estimate.value, estimate.low, estimate.high].map(cell)
}

/// The names of the columns that [`metrics`] fills.
pub(crate) fn metric_columns() -> impl Iterator<Item = String> {
    Metric::all()
        .flat_map(|metric| ["", "_low", "_high"].map(|end| format!("{}{end}", metric.name())))
}

pub(crate) fn metrics(metrics: &Metrics) -> impl Iterator<Item = String> {
    Metric::all().flat_map(|metric| estimate(metrics[metric]))
}
