//! `maitre compare`.

use std::path::PathBuf;

use maitre::Result;

use super::flags::{ChangesAndDemand, Runs};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario to measure against
    base: PathBuf,
    /// The alternatives; --set and --demand apply to every scenario
    #[arg(required = true)]
    other: Vec<PathBuf>,
    #[command(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    showing: Showing,
}

pub(super) fn run(args: &Args) -> Result<()> {
    files::spare_inputs(&args.showing.report, args.other.iter().chain([&args.base]))?;
    let base = args.changes.load(&args.base)?;
    let others = args
        .other
        .iter()
        .map(|path| args.changes.load(path))
        .collect::<Result<Vec<_>>>()?;
    args.showing
        .show(&terminal::with_progress(&args.runs.options(), |options| {
            maitre::compare(&base, &others, options)
        })?)
}
