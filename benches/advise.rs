//! The time that `advise` takes on a year of invented orders: `cargo bench --bench advise`.

#![allow(dead_code, reason = "the tests use the rest of their own helpers")]

#[path = "../tests/it/fitting/rooms.rs"]
mod rooms;
#[path = "../tests/it/support.rs"]
mod support;
#[path = "../tests/it/fitting/till.rs"]
mod till;

use std::time::Instant;

use maitre::{Options, Reading, Report, Services};
use till::{Mess, Till};

fn main() {
    let till = Till::of(&rooms::large(), 52, Mess::ALL, 1);
    let exports = till.inputs();
    let options = Options::default();
    let start = Instant::now();
    let fit = maitre::fit(
        None,
        &exports,
        &Reading::default(),
        &Services::default(),
        &options,
    )
    .unwrap();
    let fitting = start.elapsed().as_secs_f64();
    let advice = maitre::advise_on_fit(fit, &options).unwrap();
    std::hint::black_box(advice.text());
    let all = start.elapsed().as_secs_f64();
    println!(
        "{} orders give {} actions in {all:.1} s, which is {:.1} times as long as their fit",
        till.orders.values().flatten().count(),
        advice.actions().len(),
        all / fitting
    );
}
