//! `maitre replay`.

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use maitre::{ChartSet, FileKind, Input, Reception, Result, Scenario};

use super::flags::{Changes, Export, as_strs};
use super::output::Showing;
use super::{files, terminal};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Lines of TIME SIZE [SECTION [KIND]], or booking exports [default: standard input]
    #[arg(value_name = "LIST")]
    lists: Vec<PathBuf>,
    /// The floor, stays and table choice [default for a request list: the classic 70-table floor]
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
    let paths = files::or_standard_input(&args.lists);
    let mut outputs = args
        .showing
        .replacing
        .sparing(paths.iter().chain(&args.scenario));
    let records = files::claim(&mut outputs, FileKind::Records, args.records.as_deref())?;
    let destinations = args.showing.claim(&mut outputs, ChartSet::Replay)?;

    let scenario = args.changes.load_or_classic(args.scenario.as_deref())?;
    let is_text = args.showing.printing.is_text();
    let is_typed =
        paths.iter().all(|path| files::is_standard_input(path)) && io::stdin().is_terminal();
    let lists = if is_typed {
        vec![take_requests(scenario.one_service()?, is_text)?]
    } else {
        files::read_all(&paths)?
    };
    if args.scenario.is_none() {
        maitre::need_request_list(&lists, &args.export.reading())?;
    }
    let result = maitre::replay_files(
        &scenario,
        &lists,
        &args.export.reading(),
        &as_strs(&args.add),
    )?;

    if let Some(file) = records {
        file.stream(|out| result.write_records(out))?;
    }
    let is_answered_already = is_typed && is_text;
    if is_answered_already {
        destinations.save(&result)?;
    } else {
        destinations.show(&result)?;
    }
    if is_text && !result.is_export() {
        for answer in result.added() {
            terminal::tell("added", answer);
        }
    }
    Ok(())
}

/// Answers each line as it is typed, and returns the good ones. A typo costs only its line.
fn take_requests(scenario: &Scenario, prints_answers: bool) -> Result<Input> {
    terminal::tell(
        "maitre",
        "type a request a line, as TIME SIZE [SECTION [KIND]]; Ctrl-D ends",
    );
    let mut reception = Reception::new(scenario);
    let mut booked = String::new();
    let lines = io::stdin().lock().split(b'\n').map_while(io::Result::ok);
    for (number, line) in (1..).zip(lines) {
        let line = String::from_utf8_lossy(&line);
        match reception.book(&line) {
            Ok(answer) => {
                booked += &line;
                if prints_answers && let Some(answer) = answer {
                    terminal::print(&format!("{answer}\n"))?;
                }
                for caution in reception.cautions() {
                    terminal::tell("warning", format!("line {number}: {caution}"));
                }
            }
            Err(error) => terminal::tell("error", format!("line {number}: {error}")),
        }
        // A bad line stays as a blank one, so that the others keep their numbers.
        booked.push('\n');
    }
    Input::read("typed requests", booked.as_bytes())
}
