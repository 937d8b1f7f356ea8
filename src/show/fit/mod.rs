//! The result of `fit`.

mod data;
mod found;
mod tables;
mod verdict;

use std::io::{self, Write};

use super::Report;
use super::page::{KeyFigure, Page};
use super::words::{counted, number, percent};
use crate::error::Fault;
use crate::study::Fit;
use crate::study::fit::FittedShift;

impl FittedShift {
    /// Empty for the one service of a scenario that has no shifts.
    pub(super) fn name(&self) -> &str {
        self.shift.as_ref().map_or("", |shift| &shift.name)
    }
}

impl Fit {
    fn key_figures(&self) -> [KeyFigure; 4] {
        let covers = self.covers_a_service();
        let peak = self.fullest_shift().fitted.peak.sides;
        [
            KeyFigure::new("Covers a service in history", number(covers.history, 0)),
            KeyFigure::new("Covers a service in the model", number(covers.model, 0)),
            KeyFigure::new("Peak guests in history", number(peak.history, 0)),
            KeyFigure::new("Peak guests in the model", number(peak.model, 0)),
        ]
    }

    pub(super) fn page(&self) -> Page {
        let services = counted(self.services(), "service");
        let title = format!("{}: fitted to {services}", self.scenario().name);
        let page = Page::new(title, self.headline())
            .with_key_figures(self.key_figures())
            .with_worth_knowing(self.doubts())
            .with_worth_knowing(self.findings());
        self.with_details(page)
    }

    /// For the end of another result's page, which has told of the roughness and the hidden demand.
    pub(super) fn with_evidence(&self, page: Page) -> Page {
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

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        data::write_json(self, out)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        data::write_csv(self, out)
    }

    fn model_doubts(&self) -> Vec<String> {
        self.scenario().doubts()
    }

    fn cautions(&self) -> Vec<Fault> {
        self.account.warnings_and_faults()
    }
}
