//! `peers MODEL RUNS SEED` prints the parties, their mean wait, the share lost, and the seconds taken.

mod bare;
mod in_simcore;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The figures of `mmc20.toml`, in minutes.
const TABLES: usize = 20;
const MEAN_GAP: f64 = 60.0 / 18.0;
const MEAN_STAY: f64 = 60.0;
const LAST_ARRIVAL: f64 = 100_000.0;

#[derive(Default)]
struct Totals {
    parties: u64,
    lost: u64,
    wait: f64,
}

fn exponential(rng: &mut ChaCha8Rng, mean: f64) -> f64 {
    mean * rng.sample::<f64, _>(rand_distr::Exp1)
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let model: fn(ChaCha8Rng, &mut Totals) = match arguments[1].as_str() {
        "simcore" => in_simcore::mmc20,
        "bare-mmc20" => bare::mmc20,
        "no-calendar" => bare::mmc20_without_calendar,
        "bare-room40" => bare::room40,
        "draws" => bare::room40_draws,
        other => panic!("no model is called {other}"),
    };
    let (start, mut totals) = (std::time::Instant::now(), Totals::default());
    let [runs, seed]: [u64; 2] = [2, 3].map(|position| arguments[position].parse().unwrap());
    (seed..seed + runs).for_each(|run| model(ChaCha8Rng::seed_from_u64(run), &mut totals));
    let Totals {
        parties,
        lost,
        wait,
    } = totals;
    println!(
        "{parties} {} {} {}",
        wait / (parties - lost) as f64,
        lost as f64 / parties as f64,
        start.elapsed().as_secs_f64()
    );
}
