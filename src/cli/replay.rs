//! `maitre replay`.

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use maitre::{Input, Reception, Result, Scenario};

use super::flags::{Changes, Export, inputs, strs};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Lines of TIME SIZE [SECTION [KIND]], or booking exports [default: standard input]
    #[arg(value_name = "LIST")]
    lists: Vec<PathBuf>,
    /// The floor, stays and table choice [default: the classic 70-table floor]
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Ask for one more table after the list, such as "19:30 6"
    #[arg(long, value_name = "REQUEST")]
    add: Vec<String>,
    /// Write a row for every party
    #[arg(long, value_name = "FILE.csv")]
    records: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    export: Export,
}

pub(super) fn run(args: &Args) -> Result<()> {
    files::spare_inputs(
        args.records.iter().chain(&args.showing.report),
        args.lists.iter().chain(&args.scenario),
    )?;
    let (scenario, is_text) = (
        args.changes.load_or_classic(args.scenario.as_ref())?,
        args.showing.printing.is_text(),
    );
    let is_typed =
        args.lists.iter().all(|path| path.as_os_str() == "-") && io::stdin().is_terminal();
    let lists = if is_typed {
        vec![take_requests(&scenario, is_text)?]
    } else {
        inputs(&args.lists)?
    };
    let result = maitre::replay_files(&scenario, &lists, &args.export.reading(), &strs(&args.add))?;
    if let Some(path) = &args.records {
        files::stream(path, |out| result.write_records(out))?;
    }
    if is_typed && is_text {
        args.showing.write_files(&result)
    } else {
        args.showing.show(&result)
    }?;
    if is_text && !result.is_export() {
        result
            .added()
            .iter()
            .for_each(|answer| terminal::tell("added", answer));
    }
    Ok(())
}

/// Answers each line as it is typed, and returns the good ones. A typo costs only its line.
fn take_requests(scenario: &Scenario, prints_answers: bool) -> Result<Input> {
    terminal::tell(
        "maitre",
        &"type a request a line, as TIME SIZE [SECTION [KIND]]; Ctrl-D ends",
    );
    let (mut reception, mut booked) = (Reception::new(scenario), String::new());
    for (line, number) in io::stdin()
        .lock()
        .split(b'\n')
        .map_while(io::Result::ok)
        .zip(1..)
    {
        let line = String::from_utf8_lossy(&line);
        match reception.book(&line) {
            Ok(answer) => {
                booked += &line;
                answer
                    .filter(|_| prints_answers)
                    .map_or(Ok(()), |answer| terminal::print(&(answer + "\n")))?;
            }
            Err(error) => terminal::tell("error", &format!("line {number}: {error}")),
        }
        booked.push('\n');
    }
    Input::read("typed requests", booked.as_bytes())
}
