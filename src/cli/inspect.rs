//! `maitre inspect`.

use std::path::PathBuf;

use maitre::Result;

use super::files;
use super::flags::{Changes, Export};
use super::output::Printing;

#[derive(clap::Args)]
#[command(mut_arg("set", |set| set.requires("scenario")))]
#[command(mut_arg("shift", |shift| shift.requires("scenario")))]
#[command(mut_arg("close", |close| close.requires("scenario")))]
pub(super) struct Args {
    /// Bookings, orders or a queue's log, as CSV, TSV, xlsx or JSON
    #[arg(value_name = "EXPORT", required = true)]
    exports: Vec<PathBuf>,
    /// A scenario whose hours settle on which service a time falls [default: a day begins at 04:00]
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    export: Export,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let scenario = args.changes.load_if_given(args.scenario.as_deref())?;
    let exports = files::read_all(&args.exports)?;
    let result = maitre::inspect(&exports, &args.export.reading(), scenario.as_ref())?;
    args.printing.print(&result)
}
