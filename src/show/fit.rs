//! The result of `fit`.

use std::io::{self, Write};

use serde::Serialize;

use super::account::SetAsideJson;
use super::page::{KeyFigure, Page, TextTable};
use super::words::{amount, counted, figure, listed, number};
use super::{Report, csv, json};
use crate::error::Fault;
use crate::measure::{Metric, Unit};
use crate::study::{Fit, Measurable, Mismatch, SideBySide, Trust, minutes};
use crate::time::Span;

/// Below this, two figures that are far apart could round to the same whole number.
const FEW: f64 = 10.0;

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
    peak_guests: SideBySide,
    agrees: bool,
    replaced: &'a [Measurable],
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

    fn finding(&self) -> &'static str {
        match self.trust() {
            Trust::Agrees => {
                "The model agrees with your history, in covers and in how full the room gets."
            }
            Trust::Doubtful(_) => "Do not trust this model yet: it does not match your history.",
        }
    }

    fn key_figures(&self) -> [KeyFigure; 4] {
        let covers = self.covers_a_service();
        let peak = self.peak_guests();
        [
            KeyFigure::new("Covers in history", number(covers.history, 0)),
            KeyFigure::new("Covers in the model", number(covers.model, 0)),
            KeyFigure::new("Peak guests in history", number(peak.history, 0)),
            KeyFigure::new("Peak guests in the model", number(peak.model, 0)),
        ]
    }

    fn worth_knowing(&self) -> Vec<String> {
        let mut points = Vec::new();
        if let Trust::Doubtful(mismatches) = self.trust() {
            let sentences: Vec<String> = mismatches
                .into_iter()
                .map(|mismatch| self.mismatch(mismatch))
                .collect();
            points.push(sentences.join(" "));
            let advice = if self.has_unseen_bookings {
                "The model also has the floor file's bookings, which this history leaves out."
            } else {
                "Check the table list, the joins and the values marked as assumed."
            };
            points.push(advice.to_owned());
        }
        if !self.replaced.is_empty() {
            let values: Vec<String> = self
                .replaced
                .iter()
                .map(|&value| in_words(value).to_owned())
                .collect();
            points.push(format!(
                "The fitted file replaces the floor file's {}.",
                listed(&values)
            ));
        }
        points
    }

    fn mismatch(&self, mismatch: Mismatch) -> String {
        let against = |sides: SideBySide, what: &str| {
            let decimals = usize::from(sides.history < FEW);
            let model = number(sides.model, decimals);
            format!(
                "{model} {what}, against {} in your history",
                number(sides.history, decimals)
            )
        };
        match mismatch {
            Mismatch::Covers(covers) => {
                format!("The model serves {}.", against(covers, "covers a service"))
            }
            Mismatch::Peak(guests) => format!(
                "At its fullest the model has {}.",
                against(guests, "guests at tables")
            ),
            Mismatch::Curve(period) => format!(
                "The room fills differently: at {} the model has {}.",
                self.scenario().service.hours.clock(period.span.start),
                against(period.guests, "guests")
            ),
        }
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
                "Parties not served",
                String::new(),
                modelled(Metric::UnservedShare),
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
        Page::new(title, self.finding().to_owned())
            .with_key_figures(self.key_figures())
            .with_worth_knowing(self.worth_knowing())
            .table(self.table())
            .overview(&self.overview)
            .account(&self.account)
    }
}

fn in_words(value: Measurable) -> &'static str {
    match value {
        Measurable::Shares => "mix of party sizes",
        Measurable::Stays => "stays",
        Measurable::Spend => "spend",
        Measurable::WalkIns => "walk-in rates",
        Measurable::Patience => "walk-ins' patience",
        Measurable::NightlySpread => "variation between nights",
        Measurable::Requests => "booking rates",
        Measurable::NoShows => "no-shows",
        Measurable::Lateness => "lateness",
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
            peak_guests: self.peak_guests(),
            agrees: matches!(self.trust(), Trust::Agrees),
            replaced: &self.replaced,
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
