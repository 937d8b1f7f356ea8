//! `forecast` on invented histories, whose coming days are known.

mod covers;
mod services;

use jiff::ToSpan;
use jiff::civil::{Date, date};
use maitre::{Forecast, Forecasting, Input, Reading, Result, Services, forecast};

use crate::support::{input, runs};

const FIRST_MONDAY: Date = date(2025, 1, 6);

fn day(number: i64) -> Date {
    FIRST_MONDAY + number.days()
}

/// A list of pairs at dinner, with no tables.
fn pairs(days: i64, mut parties_on: impl FnMut(i64) -> u32) -> String {
    let mut text = "date,time,size\n".to_owned();
    for number in 0..days {
        for party in 0..parties_on(number) {
            text += &format!("{},{}:{:02},2\n", day(number), 18 + party % 3, party % 60);
        }
    }
    text
}

#[derive(Default)]
struct Asking {
    forecasting: Forecasting,
    services: Services,
    book: Option<String>,
}

impl Asking {
    fn of(&self, exports: &[Input]) -> Result<Forecast> {
        let book = self.book.as_ref().map(input);
        forecast(
            None,
            exports,
            book.as_ref(),
            &Reading::default(),
            &self.services,
            &self.forecasting,
            &runs(200),
        )
    }
}

fn ask(exports: &[Input], set: impl FnOnce(&mut Asking)) -> Result<Forecast> {
    let mut asking = Asking::default();
    set(&mut asking);
    asking.of(exports)
}

fn likely(forecast: &Forecast) -> Vec<f64> {
    forecast
        .days()
        .iter()
        .map(|day| day.covers.likely)
        .collect()
}
