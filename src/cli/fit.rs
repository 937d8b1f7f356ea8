//! `maitre fit`.

use std::path::PathBuf;

use maitre::{Result, Services};

use super::flags::{Changes, Export, Runs, inputs};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Bookings or orders, as CSV, TSV, xlsx or JSON; the files may overlap
    #[arg(value_name = "EXPORT", required = true)]
    exports: Vec<PathBuf>,
    /// A scenario with the tables, hours and rules; init writes one
    #[arg(long, value_name = "FLOOR")]
    scenario: PathBuf,
    /// Where to write the fitted scenario
    #[arg(long, value_name = "FILE.toml")]
    out: PathBuf,
    /// Fit only these days, such as fri,sat
    #[arg(long, value_name = "DAYS")]
    days: Vec<String>,
    /// Start the service at this time [default: the floor's opening]
    #[arg(long, value_name = "TIME")]
    from: Option<String>,
    /// End arrivals at this time [default: the floor's last arrival]
    #[arg(long, value_name = "TIME")]
    to: Option<String>,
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
    files::spare_inputs(
        args.showing.report.iter().chain([&args.out]),
        args.exports.iter().chain([&args.scenario]),
    )?;
    let (floor, history, mut services) = (
        args.changes.load(&args.scenario)?,
        inputs(&args.exports)?,
        Services::default(),
    );
    (services.days, services.from, services.to) =
        (args.days.clone(), args.from.clone(), args.to.clone());
    let result = terminal::with_progress(&args.runs.options(), |options| {
        maitre::fit_files(&floor, &history, &args.export.reading(), &services, options)
    })?;
    files::write(&args.out, result.scenario().to_toml())?;
    args.showing.show(&result)
}
