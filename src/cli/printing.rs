//! An answer on standard output, in the format that was asked for.

use clap::{Arg, ArgMatches, ValueEnum, value_parser};
use maitre::Result;
use maitre::front::{Destinations, Form, StudyResult, in_brief};

use super::terminal;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    pub(super) fn flag() -> Arg {
        Arg::new("format")
            .long("format")
            .value_name("FORMAT")
            .help("The form of standard output")
            .value_parser(value_parser!(Self))
            .default_value("text")
            .ignore_case(true)
    }

    pub(super) fn of(flags: &ArgMatches) -> Self {
        let given = flags.try_get_one("format").ok().flatten();
        given.copied().unwrap_or(Self::Text)
    }

    pub(super) fn print(self, answer: &dyn StudyResult, destinations: &Destinations) -> Result<()> {
        let result = match answer.form() {
            Form::Text(_) if destinations.has_out() => return Ok(()),
            Form::Text(text) => return terminal::print(text),
            Form::Report(result) => result,
            Form::Illustrated(result) => result,
        };
        terminal::warn(in_brief(result.warnings()));
        match self {
            Self::Text => terminal::print(&result.text()),
            Self::Json => terminal::stream(|out| result.write_json(out)),
            Self::Csv => {
                // A table has no place for them.
                terminal::warn(result.doubts());
                terminal::stream(|out| result.write_csv(out))
            }
        }
    }
}
