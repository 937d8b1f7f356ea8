//! `maitre optimize`.

use std::path::PathBuf;

use maitre::{ChartSet, FileKind, Result, Search};

use super::flags::{Aim, ChangesAndDemand, SeedAndThreads};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The scenario file; for a new site it needs no tables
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
    #[arg(long, value_name = "SIZE=AREA", value_delimiter = ',', value_parser = TableSpace::parse)]
    space: Vec<TableSpace>,
    /// Tables that cannot change, such as B1-B4,20
    #[arg(long, value_name = "IDS")]
    keep: Vec<String>,
    /// Let up to this many tables of a row be joined, but for booths and kept tables [default: as today]
    #[arg(long, value_name = "MAX")]
    join: Option<u16>,
    /// Take out at most this many of today's tables [default: any number]
    #[arg(long, value_name = "N")]
    max_changes: Option<u32>,
    #[command(flatten)]
    aim: Aim,
    /// Write the winner as a scenario
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    #[command(flatten)]
    changes: ChangesAndDemand,
    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
    #[command(flatten)]
    showing: Showing,
}

/// The floor space that a table of one size takes.
#[derive(Clone, Copy)]
struct TableSpace {
    seats: u16,
    area: f64,
}

impl TableSpace {
    fn parse(text: &str) -> Result<Self, &'static str> {
        const EXPECTED: &str = "expected SIZE=AREA, such as 4=3.5";
        let (seats, area) = text.split_once('=').ok_or(EXPECTED)?;
        Ok(Self {
            seats: seats.trim().parse().or(Err(EXPECTED))?,
            area: area.trim().parse().or(Err(EXPECTED))?,
        })
    }
}

impl Args {
    fn search(&self) -> Search {
        let mut search = Search::default();
        search.seats = self.seats;
        search.sizes.clone_from(&self.sizes);
        search.area = self.area;
        for table in &self.space {
            search.space.push((table.seats, table.area));
        }
        search.keep.clone_from(&self.keep);
        search.join = self.join;
        search.max_changes = self.max_changes;
        search.by = self.aim.by;
        search.targets.clone_from(&self.aim.target);
        search.budget = self.aim.budget;
        search
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut outputs = args.showing.replacing.sparing([&args.scenario]);
    let out = files::claim(&mut outputs, FileKind::Scenario, args.out.as_deref())?;
    let destinations = args.showing.claim(&mut outputs, ChartSet::Optimize)?;

    let scenario = args.changes.load_site(&args.scenario)?;
    let result = terminal::with_progress(&args.seed_and_threads.options(), |options| {
        maitre::optimize(&scenario, &args.search(), options)
    })?;
    if let Some(file) = out {
        file.write(result.winner().to_toml())?;
        terminal::warn(result.winner_cautions());
    }
    destinations.show(&result)
}
