//! `maitre stress`.

use std::path::PathBuf;

use maitre::Result;

use super::flags::{Chance, Changes};
use super::output::Printing;
use super::{files, terminal};

#[derive(clap::Args)]
#[command(mut_arg("set", |set| set.requires("scenario")))]
pub(super) struct Args {
    /// The floor and rules to test [default: a random floor for each case]
    scenario: Option<PathBuf>,
    /// How many arrival streams to audit
    #[arg(long, value_name = "N", default_value_t = 1000)]
    cases: u64,
    /// Where to save the scenario and guests of a violation
    #[arg(long, value_name = "DIR", default_value = "stress-failure")]
    out: PathBuf,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    chance: Chance,
    #[command(flatten)]
    printing: Printing,
}

pub(super) fn run(args: &Args) -> Result<bool> {
    let scenario = args
        .scenario
        .as_ref()
        .map(|path| args.changes.load(path))
        .transpose()?;
    let result = terminal::with_progress(&args.chance.options().runs(args.cases), |options| {
        maitre::stress(scenario.as_ref(), options)
    })?;
    if let Some((scenario, guests)) = result.reproduction() {
        let (scenario_path, guests_path) =
            (args.out.join("scenario.toml"), args.out.join("guests.csv"));
        files::write(&scenario_path, scenario)?;
        files::write(&guests_path, guests)?;
        terminal::tell(
            "saved",
            &format!(
                "maitre simulate {} --guests {} --records records.csv",
                scenario_path.display(),
                guests_path.display()
            ),
        );
    }
    args.printing.print(&result).map(|()| result.passed())
}
