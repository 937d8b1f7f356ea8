//! `maitre team` and `maitre olympiad`.

use std::path::PathBuf;

use maitre::{Input, Report, Result};

use super::flags::input;
use super::output::Printing;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The problem's input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
}

pub(super) fn run<R: Report>(args: &Args, select: fn(&Input) -> Result<R>) -> Result<()> {
    args.printing.print(&select(&input(args.file.as_deref())?)?)
}
