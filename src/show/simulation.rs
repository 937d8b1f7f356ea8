//! The result of `simulate`.

use std::io::{self, Write};

use serde::Serialize;

use super::account::AccountJson;
use super::page::Page;
use super::quote_card::{self, HalfHourJson};
use super::summary::{self, SummaryJson};
use super::words::{counted, full_name};
use super::{Report, csv, json, shifts};
use crate::error::Fault;
use crate::measure::Metric;
use crate::study::{BookingOutlook, Simulation};

/// The text lists this many of the bookings at risk.
const RISKS_ON_SCREEN: usize = 8;

#[derive(Serialize)]
struct SimulationJson<'a> {
    seed: u64,
    runs: u64,
    name: &'a str,
    #[serde(flatten)]
    summary: SummaryJson<'a>,
    quotes: Vec<HalfHourJson>,
    #[serde(flatten)]
    book: Option<BookJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shifts: Vec<ShiftJson<'a>>,
}

#[derive(Serialize)]
struct ShiftJson<'a> {
    name: &'a str,
    weight: f64,
    #[serde(flatten)]
    summary: SummaryJson<'a>,
    quotes: Vec<HalfHourJson>,
}

/// The keys that only a simulation around a book has.
#[derive(Serialize)]
struct BookJson<'a> {
    bookings: Vec<BookingOutlook>,
    #[serde(flatten)]
    account: AccountJson<'a>,
}

/// The keys with which an owner treats sections differently, or asks what they earn.
const KEYS_OF_SECTIONS: [&str; 6] = [
    "shifts",
    "closed",
    "seating.fill",
    "servers",
    "kitchen",
    "money",
];

impl Simulation {
    /// Whether the text has the table by section. Otherwise only the report does.
    pub(super) fn leads_with_sections(&self) -> bool {
        let scenario = &self.plan.scenario;
        let is_given = |key: &&str| scenario.get(key).is_some();
        KEYS_OF_SECTIONS.iter().any(is_given) || !scenario.floor.shared.is_empty()
    }

    pub(super) fn page(&self, most_risks: usize) -> Page {
        let services = counted(self.runs, self.run());
        let title = format!(
            "{}: {services}, seed {}",
            full_name(&self.plan.scenario),
            self.seed
        );
        let mut page = self
            .lead(title)
            .with_doubts(self.model_doubts())
            .table(shifts::table(self.metrics(), &self.shifts()))
            .table(summary::figures(&self.summary))
            .say(self.losses())
            .table(summary::by_source(&self.summary));
        if self.leads_with_sections() {
            page = page.table(summary::by_section(&self.summary));
        }
        if !self.is_around_a_book() {
            return page;
        }
        let at_risk = self.bookings_at_risk();
        let shown = &at_risk[..at_risk.len().min(most_risks)];
        page.say(self.risk_sentence(at_risk.len()))
            .table(super::risks::table(self.plan.scenario.service.hours, shown))
    }
}

impl Report for Simulation {
    fn text(&self) -> String {
        self.page(RISKS_ON_SCREEN).text()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let scenario = &self.plan.scenario;
        let book = self.is_around_a_book().then(|| BookJson {
            bookings: self.bookings(),
            account: self.account.json(),
        });
        let shifts = scenario.shifts().zip(&self.shifts);
        let shifts = shifts.map(|(shift, alone)| ShiftJson {
            name: &shift.name,
            weight: shift.weight,
            summary: summary::json(&alone.summary, alone.plan.scenario.service.hours),
            quotes: quote_card::json(&alone.summary),
        });
        let document = SimulationJson {
            seed: self.seed,
            runs: self.runs,
            name: &scenario.name,
            summary: summary::json(&self.summary, scenario.service.hours),
            quotes: quote_card::json(&self.summary),
            book,
            shifts: shifts.collect(),
        };
        json::write_with_doubts(out, &document, self.model_doubts())
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows = Metric::all().map(|metric| {
            let mut row = vec![metric.name().to_owned()];
            row.extend(csv::estimate(self.summary.metrics[metric]));
            row
        });
        csv::write_table(out, ["metric", "value", "low", "high"], rows)
    }

    fn model_doubts(&self) -> Vec<String> {
        self.plan.scenario.doubts()
    }

    fn cautions(&self) -> Vec<Fault> {
        let mut cautions = self.plan.scenario.cautions();
        cautions.extend(self.account.warnings_and_faults());
        cautions
    }
}
