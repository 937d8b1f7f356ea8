//! Results to text, JSON, CSV, charts and HTML.

mod account;
#[cfg(feature = "svg")]
mod assumptions;
mod audits;
#[cfg(feature = "svg")]
mod chart;
mod comparison;
mod csv;
#[cfg(feature = "svg")]
mod figures;
mod fit;
#[cfg(feature = "svg")]
mod html;
mod inspection;
mod json;
mod optimization;
mod page;
mod parties;
mod replay;
mod selectors;
mod simulation;
mod summary;
mod sweep;
mod words;

#[cfg(feature = "svg")]
pub use chart::Chart;
#[cfg(feature = "svg")]
pub use html::Illustrated;
pub use parties::{generate_guests, generate_requests};
pub(crate) use replay::answer_line;

use std::io::{self, Write};

use crate::error::Fault;

/// A result in the forms that the command line prints. Each ends with a line break, unless it is empty.
pub trait Report: sealed::Sealed {
    /// Short and aligned, in a manager's words.
    fn text(&self) -> String;

    /// One document, with the keys of `docs/results.md`.
    fn json(&self) -> String;

    /// One table, in which no cell is a live formula.
    fn csv(&self) -> String;

    /// Writes the [`json`](Self::json) to `out`.
    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.json().as_bytes())
    }

    /// Writes the [`csv`](Self::csv) to `out`.
    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.csv().as_bytes())
    }

    /// What the user should know before trusting the result.
    fn cautions(&self) -> Vec<Fault> {
        Vec::new()
    }

    /// The [`cautions`](Self::cautions) in the command line's words.
    fn warnings(&self) -> Vec<String> {
        self.cautions().iter().map(Fault::to_string).collect()
    }
}

mod sealed {
    use crate::select::{olympiad, team};
    use crate::study;

    /// Only maitre's own results are reports, so that the trait can gain methods.
    pub trait Sealed {}

    macro_rules! seal {
        ($($result:ty),*) => {$(impl Sealed for $result {})*};
    }
    seal!(
        study::Simulation,
        study::Replay,
        study::Comparison,
        study::Sweep,
        study::Optimization
    );
    seal!(
        crate::history::Inspection,
        study::Check,
        study::Stress,
        study::Fit,
        team::LineUps,
        olympiad::Teams
    );
}
