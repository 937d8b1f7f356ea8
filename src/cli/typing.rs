//! `replay` at a terminal, which answers each request as it is typed.

use std::io::{self, BufRead, IsTerminal};

use maitre::front::{Context, Request, Source};
use maitre::{Input, Reception, Result, Scenario};

use super::printing::Format;
use super::terminal;

/// If the request is to replay what someone types, takes their lines in place of its list, and returns true.
pub(super) fn take_requests(
    request: &mut Request,
    context: &mut Context,
    format: Format,
) -> Result<bool> {
    let Request::Replay(replay) = request else {
        return Ok(false);
    };
    if replay.requests != [Source::StandardInput] || !io::stdin().is_terminal() {
        return Ok(false);
    }
    let typed = answer_each_line(&replay.floor_for(&[], context)?, format == Format::Text)?;
    replay.requests = vec![Source::Attached(context.attached.len())];
    context.attached.push(typed);
    Ok(true)
}

/// Answers each line as it is typed, and returns the good ones. A typo costs only its line.
fn answer_each_line(scenario: &Scenario, prints_answers: bool) -> Result<Input> {
    terminal::tell(
        "maitre",
        "type a request a line, as TIME SIZE [SECTION [KIND]]; Ctrl-D ends",
    );
    let mut reception = Reception::new(scenario)?;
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
                for warning in reception.warnings() {
                    terminal::tell("warning", format!("line {number}: {warning}"));
                }
            }
            Err(error) => terminal::tell("error", format!("line {number}: {error}")),
        }
        // A bad line stays as a blank one, so that the others keep their numbers.
        booked.push('\n');
    }
    Input::read("typed requests", booked.as_bytes())
}
