//! `maitre init`.

use std::path::PathBuf;

use maitre::{FileKind, Result, Starter};

use super::files::Replacing;
use super::terminal;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Counts and seats: 10x2,8x4 is ten tables of two and eight of four
    #[arg(long, value_name = "COUNTxSEATS", default_value_t = Starter::default().tables)]
    tables: String,
    /// The guests who come to a service [default: twice the seats]
    #[arg(long, value_name = "N")]
    covers: Option<f64>,
    /// The share of them who book, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    booked: f64,
    /// When the doors open
    #[arg(long, value_name = "TIME", default_value_t = Starter::default().opens)]
    opens: String,
    /// When the last party may come
    #[arg(long, value_name = "TIME", default_value_t = Starter::default().last_arrival)]
    last_arrival: String,
    /// The restaurant's name
    #[arg(long, default_value_t = Starter::default().name)]
    name: String,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    #[command(flatten)]
    replacing: Replacing,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut starter = Starter::default();
    starter.name = args.name;
    starter.tables = args.tables;
    starter.opens = args.opens;
    starter.last_arrival = args.last_arrival;
    starter.covers = args.covers;
    starter.booked = args.booked;
    let scenario = starter.scenario()?.to_toml();

    let Some(path) = args.out else {
        return terminal::print(&scenario);
    };
    let mut outputs = args.replacing.sparing([]);
    outputs.file_of(FileKind::Scenario, path)?.write(scenario)
}
