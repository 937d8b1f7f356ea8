//! The result of `simulate`.

use std::io::{self, Write};

use serde::Serialize;

use super::account::AccountJson;
use super::page::{Page, TextTable};
use super::quotes::{self, HalfHourJson};
use super::summary::{self, SummaryJson};
use super::words::{amount, counted, figure};
use super::{Report, csv, json};
use crate::error::Fault;
use crate::measure::{Metric, PeriodFigures, Unit};
use crate::study::{BookingOutlook, Simulation, minutes};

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
}

/// The keys that only a simulation around a book has.
#[derive(Serialize)]
struct BookJson<'a> {
    bookings: Vec<BookingOutlook<'a>>,
    #[serde(flatten)]
    account: AccountJson<'a>,
}

impl Simulation {
    pub(super) fn page(&self, most_risks: usize) -> Page {
        let services = counted(self.runs, "service");
        let title = format!(
            "{}: {services}, seed {}",
            self.plan.scenario.name, self.seed
        );
        let remarks = format!("{} {}", summary::losses(&self.summary), self.worst_period());
        let page = Page::new(title, summary::finding(&self.summary.metrics))
            .table(summary::figures(&self.summary))
            .say(remarks.trim())
            .table(summary::by_source(&self.summary));
        if !self.is_around_a_book() {
            return page;
        }
        let at_risk = self.bookings_at_risk();
        let shown = &at_risk[..at_risk.len().min(most_risks)];
        page.say(self.risk_sentence(at_risk.len()))
            .table(self.risk_table(shown))
    }

    fn worst_period(&self) -> String {
        let wait = |period: &PeriodFigures| period.metrics[Metric::WaitMean].value.unwrap_or(0.0);
        let worst = self
            .summary
            .by_time
            .iter()
            .max_by(|a, b| wait(a).total_cmp(&wait(b)));
        match worst {
            Some(period) if wait(period) > 0.0 => format!(
                "Waits peak for arrivals at {} (mean {}).",
                self.plan.scenario.service.hours.clock(period.span.start),
                figure(&period.metrics, Metric::WaitMean)
            ),
            _ => String::new(),
        }
    }

    fn risk_sentence(&self, at_risk: usize) -> String {
        let bookings = counted(self.plan.booked.len(), "booking");
        let mut sentence =
            format!("At risk of waiting, on 1 night in 20 or more: {at_risk} of {bookings}.");
        if !self.account.set_aside.is_empty() {
            let rows = counted(self.account.set_aside.len(), "row");
            sentence += &format!(" {rows} of the file set aside; the JSON gives the reasons.");
        }
        sentence
    }

    fn risk_table(&self, bookings: &[BookingOutlook<'_>]) -> TextTable {
        let hours = self.plan.scenario.service.hours;
        let header = [
            "Line",
            "Time",
            "Size",
            "Tables",
            "Waits",
            "Over 10 min",
            "Mean wait",
        ];
        let rows = bookings.iter().map(|booking| {
            vec![
                booking.line.to_string(),
                hours.clock(minutes::to_millis(booking.time)),
                booking.size.to_string(),
                booking.tables.join("+"),
                amount(Unit::Share, booking.waited_share),
                amount(Unit::Share, booking.waited_over_10_share),
                amount(Unit::Minutes, booking.wait_mean),
            ]
        });
        TextTable::new("Bookings at risk of waiting", header, rows)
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
        let document = SimulationJson {
            seed: self.seed,
            runs: self.runs,
            name: &scenario.name,
            summary: summary::json(&self.summary, scenario.service.hours),
            quotes: quotes::json(&self.summary),
            book,
        };
        json::write(out, &document)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows = Metric::all().map(|metric| {
            let mut row = vec![metric.name().to_owned()];
            row.extend(csv::estimate(self.summary.metrics[metric]));
            row
        });
        csv::write_table(out, ["metric", "value", "low", "high"], rows)
    }

    fn cautions(&self) -> Vec<Fault> {
        let mut cautions = self.plan.scenario.cautions();
        cautions.extend(self.account.warnings_and_faults());
        cautions
    }
}
