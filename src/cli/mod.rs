//! The command line: a short file for each command, which parses, calls the library and shows.

mod advise;
mod check;
mod compare;
mod files;
mod fit;
mod flags;
mod generate;
mod init;
mod inspect;
mod optimize;
mod output;
mod quote;
mod replay;
mod reseat;
mod select;
mod simulate;
mod status;
mod stress;
mod sweep;
mod terminal;
mod tune;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use maitre::Result;

const FIRST_STEPS: &str = "\
First steps:
  maitre init --tables 10x2,8x4 --covers 180 --out mine.toml
  maitre simulate mine.toml --report mine.html

From your till's exports:
  maitre advise orders-*.csv --report plan.html

Exit status: 0 success, 1 check or stress found a problem, or reseat could not
seat everyone, 2 bad input or usage.";

/// Simulates restaurant seating: who waits, who leaves, and which tables would serve them best.
#[derive(Parser)]
#[command(version, after_help = FIRST_STEPS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a commented starter scenario
    Init(init::Args),
    /// Show how booking or till exports are read
    Inspect(inspect::Args),
    /// Write a scenario from booking or till history, and test it
    Fit(fit::Args),
    /// Make a one-page plan from exports or a scenario
    Advise(advise::Args),
    /// Run many services, and report waits, lost parties and occupancy
    Simulate(simulate::Args),
    /// Measure how scenarios differ on the same guests
    Compare(compare::Args),
    /// Vary demand or any value, for capacity curves and grids
    Sweep(sweep::Args),
    /// Find the best mix of tables
    Optimize(optimize::Args),
    /// Find the best house rules, with the tables left alone
    Tune(tune::Args),
    /// Quote waits from the room as it is now
    Quote(quote::Args),
    /// Fit everyone into tonight's book with the fewest moves
    Reseat(reseat::Args),
    /// Book a list of requests in order
    Replay(replay::Args),
    /// Audit a booking export, or someone's answers to a request list
    Check(check::Args),
    /// Write the guests of one run
    Generate(generate::Args),
    /// Audit the engine and the book on awkward random arrivals
    Stress(stress::Args),
    /// Pick a football line-up
    Team(select::Args),
    /// Pick olympiad teams
    Olympiad(select::Args),
    /// Write shell completions
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Check(args) => return check::run(&args),
        Command::Stress(args) => return stress::run(&args),
        Command::Reseat(args) => return reseat::run(&args),
        Command::Advise(args) => advise::run(&args)?,
        Command::Tune(args) => tune::run(&args)?,
        Command::Quote(args) => quote::run(&args)?,
        Command::Init(args) => init::run(args)?,
        Command::Inspect(args) => inspect::run(&args)?,
        Command::Fit(args) => fit::run(&args)?,
        Command::Simulate(args) => simulate::run(&args)?,
        Command::Compare(args) => compare::run(&args)?,
        Command::Sweep(args) => sweep::run(&args)?,
        Command::Optimize(args) => optimize::run(&args)?,
        Command::Replay(args) => replay::run(&args)?,
        Command::Generate(args) => generate::run(&args)?,
        Command::Team(args) => select::run(&args, maitre::team)?,
        Command::Olympiad(args) => select::run(&args, maitre::olympiad)?,
        Command::Completions { shell } => print_completions(shell)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    // The generator panics if it cannot write, so it is not given standard output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "maitre", &mut script);
    terminal::stream(|out| out.write_all(&script))
}

pub(crate) fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(status) => status,
        Err(error) => {
            terminal::tell("error", error);
            status::bad_input()
        }
    }
}
