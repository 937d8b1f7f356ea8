//! The result of `simulate`.

#[cfg(feature = "svg")]
mod charts;
mod findings;
mod quote_card;
#[cfg(feature = "svg")]
mod report;
mod risks;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Simulation;
use crate::error::Diagnostic;
use crate::measure::Metric;
use crate::numerals::counted;
use crate::results::shifts::tables as shifts;
use crate::results::{bookings, summary};
use crate::scenario::Shift;
use crate::show::csv::CsvTable;
use crate::show::page::Page;
use crate::show::{Report, csv, json};

/// The text lists this many of the bookings at risk.
const RISKS_ON_SCREEN: usize = 8;

impl Simulation {
    /// The keys that a week and each of its shifts have alike.
    fn figures_json(&self) -> Value {
        let figures = summary::json(&self.summary, self.hours());
        json::joined(
            figures,
            json!({ "quotes": quote_card::json(&self.summary) }),
        )
    }

    pub(super) fn page(&self, most_risks: usize) -> Page {
        let services = counted(self.runs, self.run());
        let title = format!(
            "{}: {services}, seed {}",
            self.plan.scenario.full_name(),
            self.seed
        );
        let page = self
            .lead(title)
            .with_doubts(self.doubts())
            .table(shifts::table(self.metrics(), &self.shifts()))
            .table(summary::figures(&self.summary))
            .say(self.losses())
            .table(summary::by_source(&self.summary))
            .table(summary::by_section(&self.summary));
        if !self.is_around_a_book() {
            return page;
        }
        let at_risk = bookings::at_risk(self.bookings());
        let shown = &at_risk[..at_risk.len().min(most_risks)];
        page.say(self.risk_sentence(at_risk.len()))
            .table(bookings::table(self.hours(), shown))
    }
}

impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shifts = self.plan.scenario.shifts().zip(&self.shifts);
        let shift = |(shift, alone): (&Shift, &Self)| {
            let keys = json!({ "name": shift.name, "weight": shift.weight });
            json::joined(keys, alone.figures_json())
        };
        let figures = json!({
            "doubts": json::sentences(&self.doubts()),
            "seed": self.seed,
            "runs": self.runs,
            "name": self.plan.scenario.name(),
            "bookings": self.bookings(),
            "shifts": Vec::from_iter(shifts.map(shift)),
        });
        let mut keys = serializer.serialize_map(None)?;
        json::add_keys(&mut keys, &figures)?;
        json::add_keys(&mut keys, &self.figures_json())?;
        self.account.add_keys(&mut keys)?;
        keys.end()
    }
}

impl Report for Simulation {
    fn text(&self) -> String {
        self.page(RISKS_ON_SCREEN).text()
    }

    fn csv_table(&self) -> CsvTable<'_> {
        let rows = Metric::all().map(|metric| {
            let mut row = vec![metric.name().to_owned()];
            row.extend(csv::estimate(self.summary.metrics[metric]));
            row
        });
        CsvTable::new(["metric", "value", "low", "high"], rows)
    }

    fn doubts(&self) -> Vec<Diagnostic> {
        self.plan.scenario.doubts()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.plan.scenario.warnings();
        warnings.extend(self.account.all_warnings());
        warnings
    }
}
