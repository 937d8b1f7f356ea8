//! The time that `forecast` takes on a year of invented orders: `cargo bench --bench forecast`.

#![allow(dead_code, reason = "the tests use the rest of their own helpers")]

#[path = "../tests/it/fitting/rooms.rs"]
mod rooms;
#[path = "../tests/it/support.rs"]
mod support;
#[path = "../tests/it/fitting/till.rs"]
mod till;

use std::time::Instant;

use maitre::{Forecasting, Options, Reading, Report, Services};
use till::{Mess, Till};

fn main() {
    let till = Till::of(&rooms::large(), 52, Mess::ALL, 1);
    let exports = till.inputs();
    let mut forecasting = Forecasting::default();
    forecasting.parties_each = Some(5);
    let seconds = |reading: &Reading| {
        let start = Instant::now();
        let forecast = maitre::forecast(
            None,
            &exports,
            None,
            reading,
            &Services::default(),
            &forecasting,
            &Options::default(),
        );
        std::hint::black_box(forecast.unwrap().text());
        start.elapsed().as_secs_f64()
    };
    let mut without_tables = Reading::default();
    without_tables.columns = vec!["tables=".to_owned()];
    let (whole, covers) = (seconds(&Reading::default()), seconds(&without_tables));
    println!(
        "from {} orders, a week with its waits and rota takes {whole:.1} s, which is {:.1} times the {covers:.1} s of its covers alone",
        till.orders.values().flatten().count(),
        whole / covers
    );
}
