//! `maitre generate`.

use std::path::PathBuf;

use maitre::{Options, Result};

use super::flags::ChangesAndDemand;
use super::terminal;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ListKind {
    /// A CSV file for simulate --guests
    Guests,
    /// A request list for replay
    Requests,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// The run whose guests to write, counting from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    run: u64,
    /// What to write
    #[arg(long = "as", value_enum, value_name = "FORM", default_value = "guests")]
    kind: ListKind,
    /// The seed, as given to simulate
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    changes: ChangesAndDemand,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let scenario = args.changes.load(&args.scenario)?;
    let service = scenario.one_service()?;
    let list = match args.kind {
        ListKind::Guests => maitre::generate_guests(service, args.seed, args.run),
        ListKind::Requests => maitre::generate_requests(service, args.seed, args.run),
    };
    terminal::print(&list)
}
