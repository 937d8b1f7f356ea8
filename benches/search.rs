//! Whether `optimize` finds the same answer from different seeds: `cargo bench --bench search`.

use std::time::Instant;

use maitre::{Metric, Optimization, Options, Report, Scenario, Search};

fn search(path: &str, budget: u64, seed: u64) -> (Optimization, serde_json::Value) {
    let mut search = Search::default();
    (search.sizes, search.budget) = (vec![2, 4, 6, 8], Some(budget));
    let result = maitre::optimize(
        &Scenario::load(path).unwrap(),
        &search,
        &Options::default().seed(seed),
    )
    .unwrap();
    let json = serde_json::from_str(&result.json()).unwrap();
    (result, json)
}

fn main() {
    let best = serde_json::json!({ "2": 5, "4": 5, "6": 3, "8": 4 });
    let results: Vec<_> = (1..=20)
        .map(|seed| search("benches/simopt.toml", 316_000, seed).1)
        .collect();
    let found = results
        .iter()
        .filter(|json| json["best"][0]["mix"] == best)
        .count();
    let most_runs = results
        .iter()
        .filter_map(|json| json["runs_used"].as_u64())
        .max()
        .unwrap();
    println!("simopt: {found} of 20 seeds find 5, 5, 3, 4, in at most {most_runs} runs");

    let winner = |seed| {
        let start = Instant::now();
        let (result, json) = search("scenarios/chain.toml", 50 * 13_561, seed);
        let seconds = start.elapsed().as_secs_f64();
        // All winners meet the same further guests, so that they differ by their tables alone.
        let revenue = maitre::simulate(result.winner(), &Options::default().seed(0).runs(20_000))
            .unwrap()
            .metrics()[Metric::Revenue]
            .value
            .unwrap();
        println!(
            "chain, seed {seed}: {} of {} mixes, {} runs, {seconds:.1} s, revenue {revenue:.1}",
            json["best"][0]["mix"], json["candidates"], json["runs_used"]
        );
        revenue
    };
    let (least, most) = (1..=5)
        .map(winner)
        .fold((f64::MAX, 0.0_f64), |(least, most), revenue| {
            (least.min(revenue), most.max(revenue))
        });
    println!(
        "chain: the five winners lie within {:.3}% of each other",
        100.0 * (most / least - 1.0)
    );
}
