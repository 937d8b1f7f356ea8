//! `maitre simulate`.

use std::path::PathBuf;

use maitre::Result;

use super::flags::{ChangesAndDemand, Export, Runs, input};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// Run exactly the parties of this guest file, once
    #[arg(long, value_name = "FILE", conflicts_with_all = ["book", "demand"])]
    guests: Option<PathBuf>,
    /// Fix tonight's bookings: a request list, a guest file or an export
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    /// Write a row for every party
    #[arg(long, value_name = "FILE.csv")]
    records: Option<PathBuf>,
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
    files::spare_inputs(
        args.records.iter().chain(&args.showing.report),
        args.guests.iter().chain(&args.book).chain([&args.scenario]),
    )?;
    let (scenario, options) = (args.changes.load(&args.scenario)?, args.runs.options());
    let result = terminal::with_progress(&options, |options| match (&args.guests, &args.book) {
        (Some(guests), _) => maitre::simulate_guests(&scenario, &input(Some(guests))?, options),
        (_, Some(book)) => maitre::simulate_book(
            &scenario,
            &input(Some(book))?,
            &args.export.reading(),
            options,
        ),
        _ => maitre::simulate(&scenario, options),
    })?;
    if let Some(path) = &args.records {
        files::stream(path, |out| {
            terminal::with_progress(&options, |options| result.write_records(out, options))
        })?;
    }
    args.showing.show(&result)
}
