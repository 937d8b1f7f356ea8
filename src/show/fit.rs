//! The result of `fit`.

use serde_json::json;

use super::page::{Page, TextTable};
use super::words::{amount, counted, figure, number};
use super::{Report, csv, json};
use crate::measure::{Metric, Unit};
use crate::study::Fit;

/// Covers that differ by more than this share call the model into doubt.
const CLOSE: f64 = 0.1;

impl Fit {
    /// In history, and in the model.
    fn covers_a_service(&self) -> (f64, f64) {
        (
            self.covers as f64 / self.services as f64,
            self.model.metrics()[Metric::Covers].value.unwrap_or(0.0),
        )
    }

    /// The mean guests at tables in each period: its start, history, and the model.
    pub(super) fn occupancy(
        &self,
    ) -> impl Iterator<Item = (crate::time::Span, f64, f64)> + Clone + '_ {
        let periods = self
            .model
            .summary
            .by_time
            .iter()
            .chain(&self.model.summary.emptying);
        periods
            .zip(&self.guests_by_time)
            .map(|(period, &history)| (period.span, history, period.guests))
    }

    pub(super) fn page(&self) -> Page {
        let ((history, model), metrics) = (self.covers_a_service(), self.model.metrics());
        let trust = if (model - history).abs() <= CLOSE * history {
            "so the two agree"
        } else {
            "so do not trust it yet: check the table list, the joins and the assumed values"
        };
        let finding = format!(
            "History has {} covers a service and the model seats {}, {trust}.",
            number(history, 0),
            number(model, 0)
        );
        let peak = |side: fn((crate::time::Span, f64, f64)) -> f64| {
            number(self.occupancy().map(side).fold(0.0, f64::max), 1)
        };
        let rows = [
            ["Covers".to_owned(), number(history, 1), number(model, 1)],
            [
                "Parties seated".to_owned(),
                number(self.account.used() as f64 / self.services as f64, 1),
                figure(metrics, Metric::Seated),
            ],
            [
                "Guests at the peak".to_owned(),
                peak(|period| period.1),
                peak(|period| period.2),
            ],
            [
                "Mean stay".to_owned(),
                amount(Unit::Minutes, self.stay_mean),
                String::new(),
            ],
            [
                "Mean wait".to_owned(),
                String::new(),
                figure(metrics, Metric::WaitMean),
            ],
            [
                "Share of parties lost".to_owned(),
                String::new(),
                figure(metrics, Metric::LostShare),
            ],
        ];
        Page::new(
            format!(
                "{}: fitted to {}",
                self.scenario().name,
                counted(self.services, "service")
            ),
            finding,
        )
        .table(TextTable::new(
            "History beside the model",
            ["A service", "History", "Model"],
            rows.map(Vec::from),
        ))
        .overview(&self.overview)
        .account(&self.account)
    }
}

impl Report for Fit {
    fn text(&self) -> String {
        self.page().text()
    }

    fn json(&self) -> String {
        let (history, model) = self.covers_a_service();
        let occupancy = self.occupancy().map(|(span, history, model)| json!({ "from": json::number(span.start.as_minutes()), "history": history, "model": model }));
        json::document([json!({
            "seed": self.model.seed,
            "runs": self.model.runs,
            "rows": self.account.rows,
            "used": self.account.used(),
            "services": self.services,
            "covers": self.covers,
            "stay_mean": self.stay_mean,
            "covers_a_service": { "history": history, "model": model },
            "guests_by_time": occupancy.collect::<Vec<_>>(),
            "set_aside": self.account.set_aside_json(),
        })])
    }

    fn csv(&self) -> String {
        let rows = self.occupancy().map(|(span, history, model)| {
            vec![
                span.start.to_string(),
                span.end.to_string(),
                history.to_string(),
                model.to_string(),
            ]
        });
        csv::table(["from", "to", "guests_history", "guests_model"], rows)
    }

    fn cautions(&self) -> Vec<crate::Fault> {
        self.account.warnings_and_faults()
    }
}
