//! `maitre team` and `maitre olympiad`.

use std::path::{Path, PathBuf};

use maitre::{Input, Report, Result};

use super::files;
use super::output::Printing;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The problem's input [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
}

pub(super) fn run<R: Report>(args: &Args, select: fn(&Input) -> Result<R>) -> Result<()> {
    let input = files::read(args.file.as_deref().unwrap_or(Path::new("-")))?;
    args.printing.print(&select(&input)?)
}
