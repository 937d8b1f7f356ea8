//! `maitre quote`.

use std::path::PathBuf;

use maitre::{ChartSet, Result};

use super::flags::{ChangesAndDemand, Export, Runs, as_strs};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// Who is seated, waiting and booked: a CSV of time,size,status,tables, or an export of tonight
    #[arg(long, value_name = "FILE")]
    room: PathBuf,
    /// The time now, such as 19:40
    #[arg(long, value_name = "TIME")]
    now: String,
    /// Set seating a party there now beside leaving those tables to others, such as 7=11+12
    #[arg(long = "try", value_name = "LINE=TABLES")]
    tries: Vec<String>,
    #[command(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    export: Export,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut outputs = args.showing.replacing.sparing([&args.scenario, &args.room]);
    let destinations = args.showing.claim(&mut outputs, ChartSet::Quote)?;

    let scenario = args.changes.load(&args.scenario)?;
    let room = files::read(&args.room)?;
    let result = terminal::with_progress(&args.runs.options(), |options| {
        maitre::quote(
            &scenario,
            &room,
            &args.export.reading(),
            &args.now,
            &as_strs(&args.tries),
            options,
        )
    })?;
    destinations.show(&result)
}
