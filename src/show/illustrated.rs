//! A result's charts and its report, as files or as values.

use serde::Serialize;

use super::chart::{Chart, Figure};
use super::document::{Document, Topic};
use super::page::Page;
use super::{Report, html};
use crate::error::Result;

/// A result that also has charts and a page to hand over.
pub trait Illustrated: Report {
    /// The charts that apply to it.
    fn charts(&self) -> Result<Vec<Chart>> {
        let document = self.document()?;
        let mut charts: Vec<Chart> = document
            .figures
            .iter()
            .map(Figure::chart)
            .collect::<Result<_>>()?;
        for part in &document.parts {
            for figure in &part.figures {
                charts.push(figure.chart()?.of_shift(&part.file_name));
            }
        }
        Ok(charts)
    }

    /// One self-contained page: the finding, charts, tables and assumptions.
    fn html(&self) -> Result<String> {
        html::report(&self.document()?, &self.warnings())
    }

    /// The same as values. That of a week leaves out each shift's [own](crate::Simulation::of_shift).
    fn outline(&self) -> Result<Outline> {
        let document = self.document()?;
        let shown = document.figures.iter().filter(|figure| !figure.is_blank());
        Ok(Outline {
            charts: shown.map(Figure::chart).collect::<Result<_>>()?,
            page: document.page,
            assumptions: document.assumptions,
            not_modelled: document.not_modelled,
        })
    }

    #[doc(hidden)]
    fn document(&self) -> Result<Document>;
}

/// All that a result's [HTML](Illustrated::html) says, but for its [warnings](Report::warnings).
///
/// It is there to be serialised for a front end. The texts are plain, and neither its keys nor its wording are promised.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Outline {
    /// The finding, the figures and the tables.
    page: Page,
    /// Those that have something to show.
    charts: Vec<Chart>,
    /// What the result rests on.
    assumptions: Vec<Topic>,
    /// What it leaves out, in sentences. It may be empty.
    not_modelled: String,
}
