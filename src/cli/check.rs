//! `maitre check`.

use std::path::PathBuf;
use std::process::ExitCode;

use maitre::Result;

use super::flags::{Changes, Export};
use super::output::Printing;
use super::{files, status};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Booking exports, or one request list
    #[arg(value_name = "LIST", required = true)]
    lists: Vec<PathBuf>,
    /// Someone's answers to the request list, as replay prints them
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// The floor, stays and table choice [default for a request list: the classic 70-table floor]
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    export: Export,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let scenario = args.changes.load_or_classic(args.scenario.as_deref())?;
    let lists = files::read_all(&args.lists)?;
    if args.scenario.is_none() {
        maitre::need_request_list(&lists, &args.export.reading())?;
    }
    let answers = args.answers.as_deref().map(files::read).transpose()?;
    let result = maitre::check_files(&scenario, &lists, answers.as_ref(), &args.export.reading())?;
    args.printing.print(&result)?;
    Ok(status::of_audit(result.passed()))
}
