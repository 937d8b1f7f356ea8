//! The report of `fit`.

use super::charts;
use crate::error::Result;
use crate::history::fit::Fit;
use crate::results::assumptions;
use crate::show::{Document, Illustrated};

impl Illustrated for Fit {
    fn document(&self) -> Result<Document> {
        let assumptions = assumptions::of_scenario(self.scenario());
        let gaps = assumptions::not_modelled_in(self.scenario().first_service());
        Ok(Document::new(self.page(), charts::history_and_model(self))
            .with_small_print(assumptions, gaps))
    }
}
