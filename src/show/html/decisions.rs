//! The reports that tell someone what to do.

use super::document::Document;
use super::{Illustrated, charts};
use crate::error::Result;
use crate::show::assumptions::{self, not_modelled};
use crate::show::chart::{Chart, Figure};
use crate::show::{Outline, Report, figures};
use crate::study::{Advice, Quote, Reseat, Tuned};

impl Reseat {
    fn document(&self) -> Result<Document> {
        Ok(Document {
            page: self.page().table(self.bookings_table()),
            warnings: self.warnings(),
            figures: figures::reseat(self)?,
            assumptions: Vec::new(),
            not_modelled: String::new(),
        })
    }
}

impl Illustrated for Reseat {
    fn charts(&self) -> Result<Vec<Chart>> {
        charts(&figures::reseat(self)?)
    }

    fn html(&self) -> Result<String> {
        self.document()?.sheet()
    }

    fn outline(&self) -> Result<Outline> {
        self.document()?.outline()
    }
}

impl Quote {
    fn document(&self) -> Result<Document> {
        let scenario = &self.scene.scenario;
        Ok(Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::quote(self),
            assumptions: assumptions::of_a_room(scenario, &self.scene.attendees),
            not_modelled: assumptions::not_modelled_in(scenario),
        })
    }
}

illustrated!(Quote, figures::quote);

impl Tuned {
    fn document(&self) -> Result<Document> {
        Ok(Document {
            page: self.page(),
            warnings: self.warnings(),
            figures: figures::tuned(self),
            assumptions: assumptions::of_scenario(self.today()),
            not_modelled: not_modelled(self.outcome.all_metrics()),
        })
    }
}

illustrated!(Tuned, figures::tuned);

impl Advice {
    /// The worth of each change, and then the model beside history.
    fn figures(&self) -> Vec<Figure> {
        let mut all = figures::advice(self);
        all.extend(self.fit().into_iter().flat_map(figures::fit));
        all
    }

    fn document(&self) -> Result<Document> {
        Ok(Document {
            page: self.with_evidence(self.page()),
            warnings: self.warnings(),
            figures: self.figures(),
            assumptions: assumptions::of_plan(&self.today.plan),
            not_modelled: not_modelled([self.today.metrics()]),
        })
    }
}

illustrated!(Advice, Advice::figures);
