//! `maitre sweep`.

use std::path::PathBuf;

use maitre::{ChartSet, Result};

use super::flags::{ChangesAndDemand, Runs, as_strs};
use super::output::Showing;
use super::terminal;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// A key of --set, or demand, with a list (0,5,10) or a range (0.5:2:0.1); give two for a grid
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,
    /// A bound to hold each point to, such as "wait_p90<=20"
    #[arg(long, value_name = "RULE")]
    target: Vec<String>,
    #[command(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    showing: Showing,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut outputs = args.showing.replacing.sparing([&args.scenario]);
    let destinations = args.showing.claim(&mut outputs, ChartSet::Sweep)?;

    let scenario = args.changes.load(&args.scenario)?;
    let vary = as_strs(&args.vary);
    let targets = as_strs(&args.target);
    let result = terminal::with_progress(&args.runs.options(), |options| {
        maitre::sweep(&scenario, &vary, &targets, options)
    })?;
    destinations.show(&result)
}
