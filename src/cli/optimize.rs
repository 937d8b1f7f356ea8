//! `maitre optimize`.

use std::path::PathBuf;

use maitre::{Metric, Result, Search};

use super::flags::{Chance, ChangesAndDemand};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario file
    scenario: PathBuf,
    /// The seats in the room, kept tables included [default: as today]
    #[arg(long, value_name = "N", conflicts_with = "area")]
    seats: Option<u32>,
    /// The table sizes on offer, such as 2,4,6,8 [default: as today]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    sizes: Vec<u16>,
    /// The floor space to fill, in place of --seats
    #[arg(long, value_name = "N", requires = "space")]
    area: Option<f64>,
    /// The space that a table of each size takes, such as 2=2.5,4=4
    #[arg(long, value_name = "SIZE=AREA", value_delimiter = ',', value_parser = space)]
    space: Vec<(u16, f64)>,
    /// Tables that cannot change, such as B1-B4,20
    #[arg(long, value_name = "IDS")]
    keep: Vec<String>,
    /// Let up to this many new tables of a size be joined
    #[arg(long, value_name = "MAX")]
    join: Option<u16>,
    /// The metric to make best [default: revenue, or covers where there is no spend]
    #[arg(long, value_name = "METRIC")]
    by: Option<Metric>,
    /// A constraint, such as "wait_p90<=20"
    #[arg(long, value_name = "RULE")]
    target: Vec<String>,
    /// The most runs to use in all [default: 500 a mix, and at least 20,000]
    #[arg(long, value_name = "RUNS")]
    budget: Option<u64>,
    /// Write the winner as a scenario
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    #[command(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    showing: Showing,
}

fn space(text: &str) -> Result<(u16, f64), &'static str> {
    text.split_once('=')
        .and_then(|(size, area)| Some((size.trim().parse().ok()?, area.trim().parse().ok()?)))
        .ok_or("expected SIZE=AREA, such as 4=3.5")
}

pub(super) fn run(args: &Args) -> Result<()> {
    files::spare_inputs(
        args.out.iter().chain(&args.showing.report),
        [&args.scenario],
    )?;
    let (scenario, mut search) = (args.changes.load(&args.scenario)?, Search::default());
    (
        search.seats,
        search.area,
        search.join,
        search.by,
        search.budget,
    ) = (args.seats, args.area, args.join, args.by, args.budget);
    (search.sizes, search.space, search.keep, search.targets) = (
        args.sizes.clone(),
        args.space.clone(),
        args.keep.clone(),
        args.target.clone(),
    );
    let result = terminal::with_progress(&args.chance.options(), |options| {
        maitre::optimize(&scenario, &search, options)
    })?;
    if let Some(path) = &args.out {
        files::write(path, result.winner().to_toml())?;
    }
    args.showing.show(&result)
}
