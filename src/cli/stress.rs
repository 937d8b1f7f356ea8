//! `maitre stress`.

use std::path::PathBuf;
use std::process::ExitCode;

use maitre::{FileKind, Options, Result};

use super::files::Replacing;
use super::flags::{Changes, SeedAndThreads};
use super::output::Printing;
use super::{status, terminal};

const SCENARIO: &str = "scenario.toml";
const GUESTS: &str = "guests.csv";

#[derive(clap::Args)]
#[command(mut_arg("set", |set| set.requires("scenario")))]
#[command(mut_arg("shift", |shift| shift.requires("scenario")))]
#[command(mut_arg("close", |close| close.requires("scenario")))]
pub(super) struct Args {
    /// The floor and rules to test [default: a random floor for each case]
    scenario: Option<PathBuf>,
    /// How many arrival streams to audit
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_RUNS)]
    cases: u64,
    /// Where to save the scenario and guests of a violation
    #[arg(long, value_name = "DIR", default_value = "stress-failure")]
    out: PathBuf,
    #[command(flatten)]
    replacing: Replacing,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
    #[command(flatten)]
    printing: Printing,
}

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    refuse_files_in_the_way(args)?;
    let scenario = args.changes.load_if_given(args.scenario.as_deref())?;
    let options = args.seed_and_threads.options().runs(args.cases);
    let result = terminal::with_progress(&options, |options| {
        maitre::stress(scenario.as_ref(), options)
    })?;
    if let Some((scenario, guests)) = result.reproduction() {
        save_violation(args, &scenario, &guests)?;
    }
    args.printing.print(&result)?;
    Ok(status::of_audit(result.passed()))
}

/// The scenario is not spared yet, so that a saved case can be tried again where it lies.
fn refuse_files_in_the_way(args: &Args) -> Result<()> {
    let mut outputs = args.replacing.sparing([]);
    for (kind, name) in [(FileKind::Scenario, SCENARIO), (FileKind::Guests, GUESTS)] {
        let path = args.out.join(name);
        if path.exists() {
            outputs.file_of(kind, path)?;
        }
    }
    Ok(())
}

/// The files are claimed only now, since a run that passes writes nothing and so needs no folder to write in.
fn save_violation(args: &Args, scenario: &str, guests: &str) -> Result<()> {
    let scenario_path = args.out.join(SCENARIO);
    let guests_path = args.out.join(GUESTS);
    let mut outputs = args.replacing.sparing(&args.scenario);
    let scenario_file = outputs.file_of(FileKind::Scenario, &scenario_path)?;
    let guests_file = outputs.file_of(FileKind::Guests, &guests_path)?;
    scenario_file.write(scenario)?;
    guests_file.write(guests)?;

    let command = format!(
        "maitre simulate {} --guests {} --records records.csv",
        scenario_path.display(),
        guests_path.display()
    );
    terminal::tell("saved", command);
    Ok(())
}
