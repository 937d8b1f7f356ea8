//! `forecast`: the covers of the coming days, their waits and their servers.
//!
//! The [`past`] services give a [`pattern`], to which the [`book`] and what the owner has [`told`] are added. The
//! [`backtest`] does the same for past weeks, and its errors give the ranges. Where there are tables, each service is
//! then [`planned`] on the fitted model, with a [`rota`].

mod backtest;
mod book;
mod coming;
mod crew;
mod nights;
mod past;
mod pattern;
mod planned;
#[cfg(feature = "front")]
pub(crate) mod request;
mod rota;
mod show;
mod told;
mod week;
mod year_ago;

#[cfg(feature = "front")]
pub use show::Markable;
pub use told::Forecasting;

use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;

use super::fit::{Groundwork, Services};
use crate::error::{Diagnostic, Result};
use crate::read::{Account, Input, Overview, Reading};
use crate::run::Options;
use crate::scenario::Scenario;
use crate::show::json::as_text;
use backtest::{Backtest, Summary};
use book::{Book, BookUse};
use coming::ComingService;
use past::Past;
use pattern::Method;
use told::Told;
use week::{NoWaits, Week};
use year_ago::YearAgo;

/// The likeliest number of guests, and the range that holds 8 times in 10.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Covers {
    /// One day in ten has fewer.
    pub low: f64,
    /// The forecast.
    pub likely: f64,
    /// One day in ten has more.
    pub high: f64,
}

/// One date of a [`Forecast`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ForecastDay {
    #[serde(serialize_with = "as_text")]
    date: Date,
    /// Of all its services.
    pub covers: Covers,
    /// The guests who have booked, if there is a book.
    pub booked: Option<f64>,
}

impl ForecastDay {
    /// Such as `2026-03-13`.
    pub fn date(&self) -> String {
        self.date.to_string()
    }
}

/// The result of [`forecast`]. Its [JSON](crate::Report::json) has each service, with its waits and servers.
#[derive(Clone, Debug)]
pub struct Forecast {
    name: String,
    seed: u64,
    runs: u64,
    told: Told,
    days: Vec<ForecastDay>,
    /// In time order, without those that the owner has shut.
    services: Vec<ComingService>,
    week: Result<Week, NoWaits>,
    backtest: Summary,
    book_use: BookUse,
    year_ago: YearAgo,
    /// The covers of the last days of the history.
    lately: Vec<(Date, f64)>,
    /// The ids of each set of tables that has been shut together.
    side_rooms: Vec<Vec<String>>,
    /// Those of all tables, in the order of their numbers.
    table_ids: Vec<String>,
    left_out: Vec<String>,
    account: Account,
    overview: Overview,
    book_warnings: Vec<Diagnostic>,
}

/// Forecasts the days after some exports end, and tests the same method on their past weeks.
///
/// The `floor`, the `reading` and the `services` are as for [`fit`](crate::fit), but with no floor and no tables in the
/// exports there are still covers. A `book` has the bookings that are already made.
pub fn forecast<'a>(
    floor: impl Into<Option<&'a Scenario>>,
    exports: impl IntoIterator<Item = &'a Input>,
    book: Option<&Input>,
    reading: &Reading,
    services: &Services,
    forecasting: &Forecasting,
    options: &Options,
) -> Result<Forecast> {
    const DAYS_SHOWN: usize = 28;
    let (floor, exports) = (floor.into(), Vec::from_iter(exports));
    let work =
        options.once(|| Groundwork::read(floor, &exports, reading, services).map(Arc::new))?;
    let past = Past::of(&work)?;
    let told = Told::read(forecasting, services, &past, &work)?;
    let book = options.once(|| Book::read(book, reading, &work, &told))?;
    let method = Method {
        past: &past,
        book: &book,
        knows_functions: told.names_functions(),
    };
    let backtest = options.once(|| Backtest::run(method, &told, &work.account))?;
    let mut coming = coming::services(method, &backtest, &told, &work)?;
    let week = Week::plan(&work, &coming, &told, options)?;
    if let Ok(week) = &week {
        for (service, plan) in coming.iter_mut().zip(&week.services) {
            service.kept_share = plan.planned.kept_share;
        }
    }
    let mut lately = Vec::from_iter(past.covers_by_date());
    lately.drain(..lately.len().saturating_sub(DAYS_SHOWN));
    let days = coming::days(&coming, &told, &backtest, book.usage() != BookUse::None);
    let mut book_warnings = book.warnings.clone();
    for (&date, &booked) in &book.by_day {
        let counted = days
            .iter()
            .find(|day| day.date == date)
            .and_then(|day| day.booked);
        let others = booked - counted.unwrap_or(0.0);
        if others > 0.0 {
            book_warnings.push(Diagnostic::new(format!(
                "{others} of the guests who are booked for {date} are not in the forecast, since they are a function or have no service"
            )));
        }
    }
    Ok(Forecast {
        name: work.floor().name().to_owned(),
        seed: options.seed,
        runs: options.runs,
        days,
        services: coming,
        week,
        backtest: backtest.summary,
        book_use: book.usage(),
        year_ago: YearAgo::of(&past, &told),
        lately,
        side_rooms: work
            .side_rooms
            .iter()
            .map(|room| room.ids.clone())
            .collect(),
        table_ids: coming::in_order(&Vec::from_iter(
            work.floor().floor.pieces().map(|piece| piece.id.to_owned()),
        )),
        left_out: work.left_out(),
        account: work.account.clone(),
        overview: work.history().overview.clone(),
        book_warnings,
        told,
    })
}

impl Forecast {
    /// Those on which the restaurant usually opens.
    pub fn days(&self) -> &[ForecastDay] {
        &self.days
    }

    /// The coming services as the shifts of one scenario, each with its demand and its rota. `None` if there are no
    /// tables to simulate.
    pub fn scenario(&self) -> Option<&Scenario> {
        self.week.as_ref().ok().map(|week| &week.scenario)
    }
}
