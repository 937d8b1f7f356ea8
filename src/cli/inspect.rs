//! `maitre inspect`.

use std::path::PathBuf;

use maitre::{Result, Scenario};

use super::files;
use super::flags::Export;
use super::output::Printing;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Bookings, orders or a queue's log, as CSV, TSV, xlsx or JSON
    #[arg(value_name = "EXPORT", required = true)]
    exports: Vec<PathBuf>,
    /// A scenario whose hours settle on which service a time falls [default: a day begins at 04:00]
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    export: Export,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let scenario = match &args.scenario {
        Some(path) => Some(Scenario::read(&files::read(path)?)?),
        None => None,
    };
    let exports = files::read_all(&args.exports)?;
    let result = maitre::inspect(&exports, &args.export.reading(), scenario.as_ref())?;
    args.printing.print(&result)
}
