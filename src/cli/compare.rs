//! `maitre compare`.

use std::path::PathBuf;

use maitre::{ChartSet, Result};

use super::flags::{ChangesAndDemand, Runs};
use super::output::Showing;
use super::terminal;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario to measure against
    base: PathBuf,
    /// The alternatives; --set, --shift, --close and --demand apply to every scenario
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
    let mut outputs = args
        .showing
        .replacing
        .sparing(args.other.iter().chain([&args.base]));
    let destinations = args.showing.claim(&mut outputs, ChartSet::Compare)?;

    let base = args.changes.load(&args.base)?;
    let mut others = Vec::new();
    for path in &args.other {
        others.push(args.changes.load(path)?);
    }
    let result = terminal::with_progress(&args.runs.options(), |options| {
        maitre::compare(&base, &others, options)
    })?;
    destinations.show(&result)
}
