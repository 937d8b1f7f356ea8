//! `maitre advise`.

use std::path::{Path, PathBuf};

use maitre::{Advice, ChartSet, Error, FileKind, Result};

use super::fit::fitted;
use super::flags::{Changes, Export, Period, SeedAndThreads};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Bookings or orders, as CSV, TSV, xlsx or JSON, or else one scenario ending in .toml
    #[arg(value_name = "EXPORT", required = true)]
    files: Vec<PathBuf>,
    /// A scenario with the tables, hours and rules to keep [default: all come from the exports]
    #[arg(long, value_name = "FLOOR")]
    scenario: Option<PathBuf>,
    /// Write the scenario with the whole plan carried out
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,
    #[command(flatten)]
    period: Period,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    export: Export,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut outputs = args
        .showing
        .replacing
        .sparing(args.files.iter().chain(&args.scenario));
    let out = files::claim(&mut outputs, FileKind::Scenario, args.out.as_deref())?;
    let destinations = args.showing.claim(&mut outputs, ChartSet::Advise)?;

    let result = match &args.files[..] {
        [only] if is_a_scenario(only) => of_scenario(only, args)?,
        all if all.iter().any(|path| is_a_scenario(path)) => {
            return Err(Error::new(
                "give exports or one scenario; a floor to go with exports is given with --scenario",
            ));
        }
        _ => of_exports(args)?,
    };
    if let Some(file) = out {
        file.write(result.scenario().to_toml())?;
        terminal::warn(result.scenario_cautions());
    }
    destinations.show(&result)
}

fn is_a_scenario(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

fn of_scenario(path: &Path, args: &Args) -> Result<Advice> {
    if args.scenario.is_some() || args.period.is_given() {
        return Err(Error::new(
            "--scenario, and the flags that choose days and times, are for exports; of a scenario, pick a --shift",
        ));
    }
    let scenario = args.changes.load(path)?;
    terminal::with_progress(&args.seed_and_threads.options(), |options| {
        maitre::advise(&scenario, options)
    })
}

fn of_exports(args: &Args) -> Result<Advice> {
    let options = args.seed_and_threads.options();
    let floor = args.changes.load_if_given(args.scenario.as_deref())?;
    let fit = fitted(
        floor.as_ref(),
        &args.files,
        &args.export,
        &args.period,
        &options,
    )?;
    terminal::with_progress(&options, |options| maitre::advise_on_fit(fit, options))
}
