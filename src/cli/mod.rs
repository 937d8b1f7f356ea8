//! The command line. The library declares every study's flags, so this only parses, runs and prints.

mod printing;
mod terminal;
mod typing;

use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, FromArgMatches, value_parser};
use clap_complete::Shell;
use maitre::Result;
use maitre::front::{self, Context, Outputs, Request, Saving, Source};

use self::printing::Format;

const ABOUT: &str =
    "Simulates restaurant seating: who waits, who leaves, and which tables would serve them best";
const FIRST_STEPS: &str = "\
First steps:
  maitre init --tables 10x2,8x4 --covers 180 --out mine.toml
  maitre simulate mine.toml --report mine.html

From your till's exports:
  maitre advise orders-*.csv --report plan.html

`maitre COMMAND --help` lists the flags of a command, and `maitre completions SHELL`
writes shell completions.

Exit status: 0 success, 1 check or stress found a problem, or reseat could not
seat everyone, 2 bad input or usage.";

const FOUND_A_PROBLEM: u8 = 1;
/// As clap gives for bad usage.
const BAD_INPUT: u8 = 2;
/// The status with which a shell reports Ctrl-C.
const INTERRUPTED: i32 = 130;

pub(crate) fn main() -> ExitCode {
    let matches = command().get_matches();
    let status = match matches.subcommand() {
        Some(("completions", flags)) => print_completions(flags),
        Some((_, flags)) => {
            let request = Request::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
            run(request, flags)
        }
        None => unreachable!("clap requires a subcommand"),
    };
    status.unwrap_or_else(|error| {
        terminal::tell("error", error);
        ExitCode::from(BAD_INPUT)
    })
}

fn command() -> Command {
    let mut command = Command::new("maitre")
        .version(maitre::VERSION)
        .about(ABOUT)
        .after_help(FIRST_STEPS)
        .subcommand_required(true)
        .arg_required_else_help(true);
    for (study, abilities) in front::subcommands() {
        command = command.subcommand(study.args(abilities.has_formats.then(Format::flag)));
    }
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .help("The shell to complete for")
        .required(true);
    let completions = Command::new("completions").about("Write shell completions");
    let template = help_template(&command);
    command
        .subcommand(completions.arg(shell.value_parser(value_parser!(Shell))))
        .help_template(template)
}

/// clap has no groups of subcommands.
fn help_template(command: &Command) -> String {
    let heading = command.get_styles().get_header();
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (job, names) in Request::JOBS {
        template += &format!("\n{heading}{job}:{heading:#}\n");
        for study in names
            .iter()
            .filter_map(|name| command.find_subcommand(name.to_lowercase()))
        {
            template += &format!(
                "  {:<10}{}\n",
                study.get_name(),
                study.get_about().cloned().unwrap_or_default()
            );
        }
    }
    template + &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}")
}

fn run(mut request: Request, flags: &ArgMatches) -> Result<ExitCode> {
    let destinations = Saving::from_flags(flags).claim(&request, sparing_inputs(flags))?;
    let format = Format::of(flags);
    let mut context = Context::default();
    let was_typed = typing::take_requests(&mut request, &mut context, format)?;

    let bar = terminal::ProgressBar::new();
    let threads = flags.try_get_one("threads").ok().flatten().copied();
    context.options = bar.following(context.options.threads(threads));
    let answer = request.run(&context)?;
    // Files come first, so that nothing is printed if one cannot be written.
    let warnings = destinations.save(&*answer, &context.options)?;
    drop(bar);

    terminal::warn(warnings);
    let is_answered_already = was_typed && format == Format::Text;
    if !is_answered_already {
        format.print(&*answer, &destinations)?;
    }
    terminal::print_asides(&answer.asides());
    Ok(match answer.is_a_pass() {
        Some(false) => ExitCode::from(FOUND_A_PROBLEM),
        Some(true) | None => ExitCode::SUCCESS,
    })
}

/// The guard for a command's outputs.
fn sparing_inputs(flags: &ArgMatches) -> Outputs {
    let sources = flags
        .ids()
        .filter_map(|id| flags.try_get_many::<Source>(id.as_str()).ok().flatten());
    let outputs = Outputs::sparing(sources.flatten().filter_map(Source::path));
    // This takes all the signals that end a process, or none if one is ignored, as SIGHUP is under nohup.
    match ctrlc::try_set_handler(|| Outputs::abandon(|| std::process::exit(INTERRUPTED))) {
        Ok(()) => outputs,
        Err(_) => outputs.with_nameless_drafts(),
    }
}

fn print_completions(flags: &ArgMatches) -> Result<ExitCode> {
    let shell: Shell = *flags.get_one("shell").expect("clap requires a shell");
    // The generator panics if it cannot write, so it is not given standard output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "maitre", &mut script);
    terminal::stream(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}
