//! One service as it happens: typed times, statuses, and the room that `quote` and `reseat` share. All data is invented.

mod books;
mod properties;
mod statuses;
mod tills;
mod typed_times;
mod underway;

use maitre::{Options, Quote, Reading, Reseat, Reseating, Result, Scenario};

use crate::support::{input, runs};

fn quote(scenario: &Scenario, room: &str, now: &str, statuses: &[&str]) -> Result<Quote> {
    maitre::quote(
        scenario,
        &input(room),
        &reading(statuses),
        now,
        &[],
        &runs(5),
    )
}

fn reseat_at(scenario: &Scenario, book: &str, now: &str, add: &[&str]) -> Result<Reseat> {
    let mut reseating = Reseating::default();
    reseating.now = Some(now.to_owned());
    reseating.add = add.iter().map(|&request| request.to_owned()).collect();
    let options = Options::default();
    maitre::reseat(
        scenario,
        &input(book),
        &Reading::default(),
        &reseating,
        &options,
    )
}

fn reading(statuses: &[&str]) -> Reading {
    let mut reading = Reading::default();
    reading.statuses = statuses.iter().map(|&status| status.to_owned()).collect();
    reading
}

/// The tables of the request that was added last, such as `1+2`.
fn added_tables(scenario: &Scenario, book: &str, now: &str, request: &str) -> String {
    let answer = reseat_at(scenario, book, now, &[request]).unwrap();
    answer.assignments().last().unwrap().tables.join("+")
}

fn wait_of(quote: &Quote, size: u16) -> Option<f64> {
    let quoted = quote.quotes().iter().find(|party| party.size == size);
    quoted.unwrap().wait.p80
}
