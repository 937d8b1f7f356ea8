//! `maitre fit`.

use std::path::PathBuf;

use maitre::{ChartSet, FileKind, Fit, Options, Result, Scenario};

use super::flags::{Changes, Export, Period, Runs};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Bookings or orders, as CSV, TSV, xlsx or JSON; the files may overlap
    #[arg(value_name = "EXPORT", required = true)]
    exports: Vec<PathBuf>,
    /// A scenario with the tables, hours and rules to keep [default: all come from the exports]
    #[arg(long, value_name = "FLOOR")]
    scenario: Option<PathBuf>,
    /// Where to write the fitted scenario
    #[arg(long, value_name = "FILE.toml")]
    out: PathBuf,
    #[command(flatten)]
    period: Period,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    runs: Runs,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    export: Export,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut outputs = args
        .showing
        .replacing
        .sparing(args.exports.iter().chain(&args.scenario));
    let out = outputs.file_of(FileKind::Scenario, &args.out)?;
    let destinations = args.showing.claim(&mut outputs, ChartSet::Fit)?;

    let floor = args.changes.load_if_given(args.scenario.as_deref())?;
    let result = fitted(
        floor.as_ref(),
        &args.exports,
        &args.export,
        &args.period,
        &args.runs.options(),
    )?;
    out.write(result.scenario().to_toml())?;
    destinations.show(&result)
}

pub(super) fn fitted(
    floor: Option<&Scenario>,
    exports: &[PathBuf],
    export: &Export,
    period: &Period,
    options: &Options,
) -> Result<Fit> {
    let history = files::read_all(exports)?;
    let reading = export.reading();
    let services = period.services();
    terminal::with_progress(options, |options| match floor {
        Some(floor) => maitre::fit_files(floor, &history, &reading, &services, options),
        None => maitre::fit_restaurant(&history, &reading, &services, options),
    })
}
