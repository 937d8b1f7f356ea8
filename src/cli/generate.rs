//! `maitre generate`.

use std::path::PathBuf;

use maitre::Result;

use super::flags::ChangesAndDemand;
use super::terminal;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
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
    #[arg(long = "as", value_enum, default_value = "guests")]
    form: Form,
    /// The seed, as given to simulate
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    changes: ChangesAndDemand,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let generate = match args.form {
        Form::Guests => maitre::generate_guests,
        Form::Requests => maitre::generate_requests,
    };
    terminal::print(&generate(
        &args.changes.load(&args.scenario)?,
        args.seed,
        args.run,
    ))
}
