//! Results to text, JSON, CSV, charts and HTML.

mod account;
mod added;
mod advice;
#[cfg(feature = "svg")]
mod assumptions;
#[cfg(feature = "svg")]
mod chart;
mod check;
mod comparison;
mod csv;
#[cfg(feature = "svg")]
mod figures;
mod findings;
mod fit;
mod guests;
#[cfg(feature = "svg")]
mod html;
mod inspection;
mod json;
mod optimization;
#[cfg(feature = "svg")]
mod outline;
mod page;
mod quote;
mod quote_card;
mod records;
mod replay;
mod reseat;
mod risks;
mod rules;
mod scope;
mod selection;
mod selectors;
mod settings;
mod shifts;
mod sides;
pub(crate) mod signature;
mod simulation;
mod stress;
mod summary;
mod sweep;
mod tune;
mod words;

pub use advice::Action;
#[cfg(feature = "svg")]
pub use chart::Chart;
pub use guests::{generate_guests, generate_requests};
#[cfg(feature = "svg")]
pub use html::Illustrated;
#[cfg(feature = "svg")]
pub use outline::Outline;
pub use page::Page;
pub(crate) use records::COLUMNS as RECORD_COLUMNS;
pub(crate) use replay::answer_line;
pub use tune::RuleChange;

use std::io::{self, Write};

use crate::error::Fault;

/// A result in the forms that the command line prints. Each ends with a line break, unless it is empty.
pub trait Report: sealed::Sealed {
    /// Short and aligned, in a manager's words.
    fn text(&self) -> String;

    /// One document, with the keys of `docs/results.md`.
    fn json(&self) -> String {
        in_memory(|out| self.write_json(out))
    }

    /// One table, in which no cell is a live formula.
    fn csv(&self) -> String {
        in_memory(|out| self.write_csv(out))
    }

    /// Writes the [`json`](Self::json) a row at a time. It does its own buffering.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Writes the [`csv`](Self::csv) a row at a time. It does its own buffering.
    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()>;

    /// What the user should know before trusting the result.
    fn cautions(&self) -> Vec<Fault> {
        Vec::new()
    }

    /// The [doubts](crate::Scenario::doubts) of the scenario that it was made from. Text, JSON and reports have them.
    fn model_doubts(&self) -> Vec<String> {
        Vec::new()
    }

    /// The [`cautions`](Self::cautions) in the command line's words.
    fn warnings(&self) -> Vec<String> {
        self.cautions().iter().map(Fault::to_string).collect()
    }
}

/// The text that `write` writes.
pub(crate) fn in_memory(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("only text is written")
}

mod sealed {
    use crate::{history, select, study};

    /// Only maitre's own results are reports, so that the trait can gain methods.
    pub trait Sealed {}

    impl Sealed for history::Inspection {}
    impl Sealed for select::LineUps {}
    impl Sealed for select::Teams {}
    impl Sealed for study::Advice {}
    impl Sealed for study::Check {}
    impl Sealed for study::Comparison {}
    impl Sealed for study::Fit {}
    impl Sealed for study::Optimization {}
    impl Sealed for study::Quote {}
    impl Sealed for study::Replay {}
    impl Sealed for study::Reseat {}
    impl Sealed for study::Simulation {}
    impl Sealed for study::Stress {}
    impl Sealed for study::Sweep {}
    impl Sealed for study::Tuned {}
}
