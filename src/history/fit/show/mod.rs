//! The result of `fit`.

#[cfg(feature = "svg")]
pub(super) mod charts;
mod data;
mod found;
#[cfg(feature = "svg")]
mod report;
mod scope;
mod tables;
mod verdict;

use super::Fit;
use crate::error::Diagnostic;
use crate::numerals::{counted, number};
use crate::show::Report;
use crate::show::csv::CsvTable;
use crate::show::page::{KeyFigure, Page};

impl Fit {
    fn key_figures(&self) -> [KeyFigure; 4] {
        let covers = self.covers_a_service();
        let peak = self.fullest_shift().fitted.peak.sides;
        [
            KeyFigure::new(
                "Covers of an average service, in history",
                number(covers.history, 0),
            ),
            KeyFigure::new(
                "Covers of an average service, in the model",
                number(covers.model, 0),
            ),
            KeyFigure::new(
                "Most guests at once in the fullest shift, in history",
                number(peak.history, 0),
            ),
            KeyFigure::new(
                "Most guests at once in the fullest shift, in the model",
                number(peak.model, 0),
            ),
        ]
    }

    pub(super) fn page(&self) -> Page {
        let services = counted(self.services(), "service");
        let title = format!("{}: fitted to {services}", self.scenario().name());
        let page = Page::new(title, self.headline())
            .with_key_figures(self.key_figures())
            .with_worth_knowing(self.reasons_to_doubt())
            .with_worth_knowing(self.findings());
        self.with_details(page)
    }

    /// For the end of another result's page, which has told of the sections, the roughness and the hidden demand.
    pub(crate) fn with_evidence(&self, page: Page) -> Page {
        self.with_details(page.say(self.lesser_findings().join(" ")))
    }

    fn with_details(&self, page: Page) -> Page {
        self.with_tables(page)
            .say(self.far_out_nights())
            .overview(&self.overview)
            .account(&self.account)
    }
}

impl Report for Fit {
    fn text(&self) -> String {
        self.page().text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        data::csv_table(self)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.scenario().doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.account.all_warnings()
    }
}
