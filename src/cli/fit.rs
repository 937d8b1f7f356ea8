//! `maitre fit`.

use std::path::PathBuf;

use maitre::{Result, Services};

use super::flags::{Changes, Export, Runs};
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

impl Args {
    fn services(&self) -> Services {
        let mut services = Services::default();
        services.days.clone_from(&self.days);
        services.from.clone_from(&self.from);
        services.to.clone_from(&self.to);
        services
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut outputs = files::sparing(args.exports.iter().chain([&args.scenario]));
    let out = outputs.file(&args.out)?;
    let destinations = args.showing.claim(&mut outputs)?;

    let floor = args.changes.load(&args.scenario)?;
    let history = files::read_all(&args.exports)?;
    let reading = args.export.reading();
    let result = terminal::with_progress(&args.runs.options(), |options| {
        maitre::fit_files(&floor, &history, &reading, &args.services(), options)
    })?;
    out.write(result.scenario().to_toml())?;
    destinations.show(&result)
}
