//! The result of `simulate`.

use serde_json::{Map, Value, json};

use super::page::{Page, TextTable};
use super::words::{amount, counted, figure};
use super::{Report, csv, json, summary};
use crate::book::Reservation;
use crate::guests::Listed;
use crate::measure::{Metric, QUOTE_GROUPS, Quote, Risk, Unit};
use crate::run::Roster;
use crate::study::Simulation;

/// A booking is called at risk if it waits on this share of nights.
const AT_RISK: f64 = 0.05;
/// The text lists this many of them.
pub(super) const RISKS_ON_SCREEN: usize = 8;

impl Simulation {
    pub(super) fn page(&self, most_risks: usize) -> Page {
        let title = format!(
            "{}: {}, seed {}",
            self.plan.scenario.name,
            counted(self.runs, "service"),
            self.seed
        );
        let page = Page::new(title, summary::finding(&self.summary.metrics))
            .table(summary::figures(&self.summary));
        let page = page
            .say(
                [summary::losses(&self.summary), self.worst_period()]
                    .join(" ")
                    .trim(),
            )
            .table(summary::by_source(&self.summary));
        if !matches!(self.plan.roster, Roster::Booked(_)) {
            return page;
        }
        let mut risky: Vec<_> = self
            .bookings()
            .filter(|(.., risk)| risk.waited_share >= Some(AT_RISK))
            .collect();
        risky.sort_by(|(.., a), (.., b)| {
            b.waited_share
                .unwrap_or(0.0)
                .total_cmp(&a.waited_share.unwrap_or(0.0))
        });
        let row = |(booking, reservation, risk): &(&Listed, &Reservation, &Risk)| {
            let shares =
                [risk.waited_share, risk.waited_long_share].map(|share| amount(Unit::Share, share));
            let scenario = &self.plan.scenario;
            let party = [
                booking.line.to_string(),
                scenario.service.hours.clock(booking.time),
                booking.party.size.to_string(),
                scenario.floor.label(reservation.setup),
            ];
            [
                &party[..],
                &shares,
                &[amount(Unit::Minutes, risk.wait_mean)],
            ]
            .concat()
        };
        let header = [
            "Line",
            "Time",
            "Size",
            "Tables",
            "Waits",
            "Over 10 min",
            "Mean wait",
        ];
        let aside = match self.account.set_aside.len() {
            0 => String::new(),
            count => format!(
                " {} of the file set aside; the JSON gives the reasons.",
                counted(count, "row")
            ),
        };
        page.say(format!(
            "At risk of waiting, on 1 night in 20 or more: {} of {}.{aside}",
            risky.len(),
            counted(self.plan.booked.len(), "booking")
        ))
        .table(TextTable::new(
            "Bookings at risk of waiting",
            header,
            risky.iter().take(most_risks).map(row),
        ))
    }

    fn bookings(&self) -> impl Iterator<Item = (&Listed, &Reservation, &Risk)> {
        self.plan
            .listed()
            .iter()
            .zip(&self.plan.booked)
            .zip(&self.summary.risks)
            .map(|((booking, reservation), risk)| (booking, reservation, risk))
    }

    fn worst_period(&self) -> String {
        let wait = |period: &&crate::measure::PeriodFigures| {
            period.metrics[Metric::WaitMean].value.unwrap_or(0.0)
        };
        let worst = self
            .summary
            .by_time
            .iter()
            .filter(|period| wait(period) > 0.0)
            .max_by(|a, b| wait(a).total_cmp(&wait(b)));
        worst.map_or(String::new(), |period| {
            format!(
                "Waits peak for arrivals at {} (mean {}).",
                self.plan.scenario.service.hours.clock(period.span.start),
                figure(&period.metrics, Metric::WaitMean)
            )
        })
    }

    /// Rows and columns with nothing to quote are left out.
    pub(super) fn quote_card(&self) -> TextTable {
        let quotes = &self.summary.quotes;
        let groups: Vec<usize> = (0..QUOTE_GROUPS.len())
            .filter(|&group| {
                quotes
                    .iter()
                    .any(|(_, quotes)| quotes[group] != Quote::TooFew)
            })
            .collect();
        let cell = |quote: Quote| match quote {
            Quote::Within(minutes) => minutes.to_string(),
            Quote::Over(minutes) => format!("over {minutes}"),
            Quote::TooFew => String::new(),
        };
        let rows = quotes
            .iter()
            .filter(|(_, quotes)| quotes.iter().any(|quote| *quote != Quote::TooFew));
        let rows = rows.map(|(from, quotes)| {
            [self.plan.scenario.service.hours.clock(*from)]
                .into_iter()
                .chain(groups.iter().map(|&group| cell(quotes[group])))
                .collect()
        });
        TextTable::new(
            "The host's quote card: minutes, by party size",
            ["From"]
                .into_iter()
                .chain(groups.iter().map(|&group| QUOTE_GROUPS[group])),
            rows,
        )
    }

    fn quotes_json(&self) -> Vec<Value> {
        let cell = |(group, quote): (&str, Quote)| match quote {
            Quote::Within(minutes) => (
                group.to_owned(),
                json!({ "minutes": minutes, "over": false }),
            ),
            Quote::Over(minutes) => (
                group.to_owned(),
                json!({ "minutes": minutes, "over": true }),
            ),
            Quote::TooFew => (group.to_owned(), Value::Null),
        };
        let by_size = |quotes: [Quote; QUOTE_GROUPS.len()]| {
            QUOTE_GROUPS
                .into_iter()
                .zip(quotes)
                .map(cell)
                .collect::<Map<_, _>>()
        };
        self.summary
            .quotes
            .iter()
            .map(|(from, quotes)| json!({ "from": json::number(from.as_minutes()), "by_size": by_size(*quotes) }))
            .collect()
    }
}

impl Report for Simulation {
    fn text(&self) -> String {
        self.page(RISKS_ON_SCREEN).text()
    }

    fn json(&self) -> String {
        let scenario = &self.plan.scenario;
        let booking = |(booking, reservation, risk): (&Listed, &Reservation, &Risk)| {
            json!({
                "line": booking.line,
                "time": json::number(booking.time.as_minutes()),
                "size": booking.party.size,
                "tables": scenario.floor.ids(scenario.floor.members(reservation.setup)),
                "waited_share": risk.waited_share,
                "waited_over_10_share": risk.waited_long_share,
                "lost_share": risk.lost_share,
                "wait_mean": risk.wait_mean,
            })
        };
        let tonight = matches!(self.plan.roster, Roster::Booked(_))
            .then(|| json!({ "bookings": self.bookings().map(booking).collect::<Vec<_>>(), "rows": self.account.rows, "set_aside": self.account.set_aside_json() }));
        let head = json!({ "seed": self.seed, "runs": self.runs, "name": scenario.name });
        json::document(
            [
                head,
                summary::json(&self.summary, scenario.service.hours),
                json!({ "quotes": self.quotes_json() }),
            ]
            .into_iter()
            .chain(tonight),
        )
    }

    fn csv(&self) -> String {
        let row = |metric: Metric| {
            [
                vec![metric.name().to_owned()],
                csv::estimate(self.summary.metrics[metric]),
            ]
            .concat()
        };
        csv::table(["metric", "value", "low", "high"], Metric::all().map(row))
    }

    fn cautions(&self) -> Vec<crate::Fault> {
        [
            self.plan.scenario.cautions(),
            self.account.warnings_and_faults(),
        ]
        .concat()
    }
}
