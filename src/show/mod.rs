//! The machinery of pages, charts and formats. What a result says is in the folder of its study.

#[cfg(feature = "svg")]
pub(crate) mod chart;
pub(crate) mod csv;
#[cfg(feature = "svg")]
mod document;
#[cfg(feature = "svg")]
mod html;
#[cfg(feature = "svg")]
mod illustrated;
pub(crate) mod json;
pub(crate) mod page;
pub(crate) mod signature;
pub(crate) mod words;

#[cfg(feature = "svg")]
pub use chart::Chart;
#[cfg(feature = "svg")]
pub(crate) use document::{Document, ShiftPart, Topic};
#[cfg(feature = "svg")]
pub use illustrated::{Illustrated, Outline};

use std::io::{self, Write};

use self::csv::CsvTable;
use self::json::AsDocument;
use crate::error::Diagnostic;

/// A result in the forms that the command line prints. Each ends with a line break, unless it is empty.
///
/// Every result also implements `Serialize`, with the keys of its JSON. Only maitre's own results can be reports.
pub trait Report: AsDocument {
    /// Short and aligned, in a manager's words.
    fn text(&self) -> String;

    /// What the user should know before trusting the result.
    fn warnings(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// The [doubts](crate::Scenario::doubts) of the scenario that it was made from. Text, JSON and reports have them.
    fn doubts(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// One document, with the keys of `docs/results.md`.
    fn json(&self) -> String {
        in_memory(|out| self.write_json(out))
    }

    /// One table, in which no cell is a live formula.
    fn csv(&self) -> String {
        in_memory(|out| self.write_csv(out))
    }

    /// Writes the [`json`](Self::json) a row at a time. It does its own buffering.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_document(out)
    }

    /// Writes the [`csv`](Self::csv) a row at a time. It does its own buffering.
    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        self.csv_table().write(out)
    }

    #[doc(hidden)]
    fn csv_table(&self) -> CsvTable<'_>;
}

/// The text that `write` writes.
pub(crate) fn in_memory(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("only text is written")
}
