//! `maitre tune`.

use std::path::PathBuf;

use maitre::{ChartSet, FileKind, Result, Tuning};

use super::flags::{Aim, ChangesAndDemand, SeedAndThreads};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// Try only these: queue, choice, keep, holds, pacing, turn-times, walk-in-tables, overbook
    #[arg(long, value_name = "RULES")]
    only: Vec<String>,
    #[command(flatten)]
    aim: Aim,
    /// Write the scenario with the best rules
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    #[command(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
    #[command(flatten)]
    showing: Showing,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut outputs = args.showing.replacing.sparing([&args.scenario]);
    let out = files::claim(&mut outputs, FileKind::Scenario, args.out.as_deref())?;
    let destinations = args.showing.claim(&mut outputs, ChartSet::Tune)?;

    let scenario = args.changes.load(&args.scenario)?;
    let mut tuning = Tuning::default();
    tuning.only.clone_from(&args.only);
    tuning.by = args.aim.by;
    tuning.targets.clone_from(&args.aim.target);
    tuning.budget = args.aim.budget;
    let result = terminal::with_progress(&args.seed_and_threads.options(), |options| {
        maitre::tune(&scenario, &tuning, options)
    })?;
    if let Some(file) = out {
        file.write(result.winner().to_toml())?;
        terminal::warn(result.winner_cautions());
    }
    destinations.show(&result)
}
