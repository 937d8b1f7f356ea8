//! The result of `fit`.

use std::io::{self, Write};

use serde::Serialize;

use super::account::SetAsideJson;
use super::page::{Page, TextTable};
use super::words::{amount, counted, figure, number};
use super::{Report, csv, json};
use crate::error::Fault;
use crate::measure::{Metric, Unit};
use crate::study::{Fit, SideBySide, Trust, minutes};
use crate::time::Span;

#[derive(Serialize)]
struct FitJson<'a> {
    seed: u64,
    runs: u64,
    rows: usize,
    used: usize,
    services: usize,
    covers: u64,
    stay_mean: Option<f64>,
    covers_a_service: SideBySide,
    guests_by_time: Vec<PeriodJson>,
    set_aside: SetAsideJson<'a>,
}

#[derive(Serialize)]
struct PeriodJson {
    #[serde(serialize_with = "minutes::serialize")]
    from: f64,
    #[serde(flatten)]
    guests: SideBySide,
}

impl Fit {
    /// For the chart: each period, and its mean guests at tables in history and in the model.
    pub(super) fn occupancy(&self) -> impl Iterator<Item = (Span, f64, f64)> + Clone {
        let periods = self.guests_by_time.iter();
        periods.map(|period| (period.span, period.guests.history, period.guests.model))
    }

    fn finding(&self) -> String {
        let covers = self.covers_a_service();
        let advice = match self.trust() {
            Trust::Agrees => "so the two agree",
            Trust::Doubtful => {
                "so do not trust it yet: check the table list, the joins and the assumed values"
            }
        };
        format!(
            "History has {} covers a service and the model seats {}, {advice}.",
            number(covers.history, 0),
            number(covers.model, 0)
        )
    }

    fn table(&self) -> TextTable {
        let row =
            |label: &str, history: String, model: String| vec![label.to_owned(), history, model];
        let both = |label: &str, sides: SideBySide| {
            row(label, number(sides.history, 1), number(sides.model, 1))
        };
        let modelled = |metric: Metric| figure(self.model.metrics(), metric);
        let seated = self.account.used() as f64 / self.services as f64;
        let rows = [
            both("Covers", self.covers_a_service()),
            row(
                "Parties seated",
                number(seated, 1),
                modelled(Metric::Seated),
            ),
            both("Guests at the peak", self.peak_guests()),
            row(
                "Mean stay",
                amount(Unit::Minutes, self.stay_mean),
                String::new(),
            ),
            row("Mean wait", String::new(), modelled(Metric::WaitMean)),
            row(
                "Share of parties lost",
                String::new(),
                modelled(Metric::LostShare),
            ),
        ];
        TextTable::new(
            "History beside the model",
            ["A service", "History", "Model"],
            rows,
        )
    }

    pub(super) fn page(&self) -> Page {
        let services = counted(self.services, "service");
        let title = format!("{}: fitted to {services}", self.scenario().name);
        Page::new(title, self.finding())
            .table(self.table())
            .overview(&self.overview)
            .account(&self.account)
    }
}

impl Report for Fit {
    fn text(&self) -> String {
        self.page().text()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let periods = self.guests_by_time.iter().map(|period| PeriodJson {
            from: period.span.start.as_minutes(),
            guests: period.guests,
        });
        let document = FitJson {
            seed: self.model.seed,
            runs: self.model.runs,
            rows: self.account.rows,
            used: self.account.used(),
            services: self.services,
            covers: self.covers,
            stay_mean: self.stay_mean,
            covers_a_service: self.covers_a_service(),
            guests_by_time: periods.collect(),
            set_aside: SetAsideJson(&self.account),
        };
        json::write(out, &document)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows = self.guests_by_time.iter().map(|period| {
            vec![
                period.span.start.to_string(),
                period.span.end.to_string(),
                period.guests.history.to_string(),
                period.guests.model.to_string(),
            ]
        });
        csv::write_table(out, ["from", "to", "guests_history", "guests_model"], rows)
    }

    fn cautions(&self) -> Vec<Fault> {
        self.account.warnings_and_faults()
    }
}
