//! Whether `optimize` finds the same answer from different seeds: `cargo bench --bench search`.

use std::time::Instant;

use maitre::{Metric, Optimization, Options, Report, Scenario, Search};

struct Found {
    result: Optimization,
    runs: u64,
    /// Its mix, and what it took to find.
    told: String,
}

fn search(scenario: &Scenario, seed: u64, choose: impl FnOnce(&mut Search)) -> Found {
    let mut search = Search::default();
    search.sizes = vec![2, 4, 6, 8];
    choose(&mut search);
    let start = Instant::now();
    let result = maitre::optimize(scenario, &search, &Options::default().seed(seed)).unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let json: serde_json::Value = serde_json::from_str(&result.json()).unwrap();
    let runs = json["runs_used"].as_u64().unwrap();
    let told = format!(
        "{}, of {} mixes tried in {runs} runs and {seconds:.1} s",
        json["best"][0]["mix"], json["mixes_tried"]
    );
    Found { result, runs, told }
}

/// All winners meet the same further guests, so that they differ by their tables alone.
fn revenue(found: &Found, runs: u64) -> f64 {
    let further = maitre::simulate(
        found.result.winner(),
        &Options::default().seed(0).runs(runs),
    )
    .unwrap();
    further.metrics()[Metric::Revenue].value.unwrap()
}

/// A budget of `ample` runs races every mix, which gives the best to hold the climbs against.
fn against_a_race_of_all(path: &str, ample: u64, seeds: u64) {
    const RUNS: u64 = 20_000;
    let scenario = Scenario::load(path).unwrap();
    let of_all = search(&scenario, 0, |search| search.budget = Some(ample));
    println!("{path}: the best is {}", of_all.told);
    let best = revenue(&of_all, RUNS);
    let mut worst_gap = 0.0_f64;
    let mut most_runs = 0;
    for seed in 1..=seeds {
        let found = search(&scenario, seed, |_| {});
        worst_gap = worst_gap.max(1.0 - revenue(&found, RUNS) / best);
        most_runs = most_runs.max(found.runs);
    }
    println!(
        "{path}: {seeds} seeds climb to within {:.3}% of it, in at most {most_runs} runs",
        100.0 * worst_gap
    );
}

fn main() {
    against_a_race_of_all("benches/simopt.toml", 316_000, 20);
    against_a_race_of_all("scenarios/chain.toml", 4_300_000, 5);

    let week = Scenario::load("benches/week40.toml")
        .unwrap()
        .with_demand(2.2)
        .unwrap();
    let week = week
        .with(["servers.count=30", "kitchen.covers_per_hour=400"])
        .unwrap();
    for seed in 1..=2 {
        let found = search(&week, seed, |search| {
            search.seats = Some(300);
            search.sizes = vec![2, 3, 4, 5, 6, 8, 10];
        });
        println!(
            "300 seats over 14 shifts: {}; revenue {:.0}",
            found.told,
            revenue(&found, 500)
        );
    }
}
