//! The cost of a party in the engine and in the book, on one thread: `cargo bench --bench engine`.

use divan::Bencher;
use divan::counter::ItemsCount;
use maitre::{Input, Metric, Options, Reading, Scenario};

fn main() {
    divan::main();
}

fn load(name: &str) -> Scenario {
    Scenario::load(format!("benches/{name}.toml")).unwrap()
}

#[divan::bench(args = ["mmc20", "room40", "room40-booked", "week40"], sample_count = 10)]
fn simulate(bencher: Bencher<'_, '_>, name: &str) {
    let scenario = load(name);
    let runs = match name {
        "mmc20" => 128,
        "week40" => 1000,
        _ => 6400,
    };
    let simulate =
        || maitre::simulate(&scenario, &Options::default().runs(runs).threads(Some(1))).unwrap();
    let parties = simulate().metrics()[Metric::Arrived].value.unwrap() * runs as f64;
    bencher
        .counter(ItemsCount::new(parties as u64))
        .bench(simulate);
}

#[divan::bench(args = ["mmc20", "room40"], sample_count = 20)]
fn replay(bencher: Bencher<'_, '_>, name: &str) {
    let scenario = load(name);
    let requests = maitre::generate_requests(&scenario, 1, 0).unwrap();
    let list = Input::read(name, requests.as_bytes()).unwrap();
    bencher
        .counter(ItemsCount::new(requests.lines().count()))
        .bench(|| maitre::replay(&scenario, &list, &Reading::default(), &[]).unwrap());
}
