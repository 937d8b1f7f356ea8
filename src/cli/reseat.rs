//! `maitre reseat`.

use std::path::PathBuf;
use std::process::ExitCode;

use maitre::{ChartSet, FileKind, Options, Reseating, Result};

use super::flags::{Changes, Export};
use super::output::Showing;
use super::{files, status, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The bookings of one service, as an export or a list
    #[arg(value_name = "BOOK")]
    book: PathBuf,
    /// The floor, the planned stays and the booking rules
    #[arg(long, value_name = "FILE")]
    scenario: PathBuf,
    /// Fit in one more party, such as "19:30 9"
    #[arg(long, value_name = "REQUEST")]
    add: Vec<String>,
    /// Leave the bookings on these lines where they are, such as 3,7-9
    #[arg(long, value_name = "LINES")]
    pin: Vec<String>,
    /// Leave all that have begun by this time where they are
    #[arg(long, value_name = "TIME")]
    now: Option<String>,
    /// Stop the search after so long [default: 10]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    time_limit: Option<f64>,
    /// Write the new book
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    export: Export,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let mut outputs = args.showing.replacing.sparing([&args.book, &args.scenario]);
    let out = files::claim(&mut outputs, FileKind::Book, args.out.as_deref())?;
    let destinations = args.showing.claim(&mut outputs, ChartSet::Reseat)?;

    let scenario = args.changes.load(&args.scenario)?;
    let mut reseating = Reseating::default();
    reseating.add.clone_from(&args.add);
    reseating.pin.clone_from(&args.pin);
    reseating.now.clone_from(&args.now);
    reseating.time_limit = args.time_limit;
    let book = files::read(&args.book)?;
    let result = maitre::reseat(
        &scenario,
        &book,
        &args.export.reading(),
        &reseating,
        &Options::default(),
    )?;
    if let Some(file) = out {
        file.write(result.book_csv())?;
        terminal::warn(result.book_caution());
    }
    destinations.show(&result)?;
    Ok(status::of_audit(result.all_fit()))
}
