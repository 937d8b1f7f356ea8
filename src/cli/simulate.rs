//! `maitre simulate`.

use std::path::PathBuf;

use maitre::{ChartSet, FileKind, Options, Result, Scenario, Simulation};

use super::flags::{ChangesAndDemand, Export, Runs};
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
    let lists = args.guests.iter().chain(&args.book);
    let mut outputs = args
        .showing
        .replacing
        .sparing(lists.chain([&args.scenario]));
    let records = files::claim(&mut outputs, FileKind::Records, args.records.as_deref())?;
    let destinations = args.showing.claim(&mut outputs, ChartSet::Simulate)?;

    let scenario = args.changes.load(&args.scenario)?;
    let options = args.runs.options();
    let result = terminal::with_progress(&options, |options| simulate(args, &scenario, options))?;
    if args.guests.is_some() && args.runs.repeats_the_default() {
        terminal::tell(
            "warning",
            "a guest file is one service, so it was run once, whatever --runs says",
        );
    }
    if let Some(file) = records {
        terminal::with_progress(&options, |options| {
            file.stream(|out| result.write_records(out, options))
        })?;
    }
    destinations.show(&result)
}

fn simulate(args: &Args, scenario: &Scenario, options: &Options) -> Result<Simulation> {
    if let Some(path) = &args.guests {
        maitre::simulate_guests(scenario, &files::read(path)?, options)
    } else if let Some(path) = &args.book {
        maitre::simulate_book(
            scenario,
            &files::read(path)?,
            &args.export.reading(),
            options,
        )
    } else {
        maitre::simulate(scenario, options)
    }
}
