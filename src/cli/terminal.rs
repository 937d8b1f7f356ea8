//! Results go to standard output; progress, warnings and errors go to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::ProgressStyle;
use maitre::{Error, Options, Result};

/// Work that is done sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(200);
const BAR: &str = "{wide_bar} {human_pos} of {human_len} runs, {eta} left";

pub(super) fn print(text: &str) -> Result<()> {
    stream(|out| out.write_all(text.as_bytes()))
}

/// A closed pipe is no error: its reader has all that it wanted.
pub(super) fn stream(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match fill(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn tell(label: &str, message: impl Display) {
    for line in message.to_string().lines() {
        // With standard error closed there is nobody left to tell.
        _ = writeln!(io::stderr(), "{label}: {line}");
    }
}

pub(super) fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    for warning in warnings {
        tell("warning", warning);
    }
}

pub(super) fn print_asides(lines: &[String]) {
    for line in lines {
        _ = writeln!(io::stderr(), "{line}");
    }
}

/// It shows if work takes a while and someone is watching, and is cleared when it is dropped.
pub(super) struct ProgressBar(indicatif::ProgressBar);

impl ProgressBar {
    pub(super) fn new() -> Self {
        let style =
            ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(indicatif::ProgressBar::no_length().with_style(style))
    }

    pub(super) fn following(&self, options: Options) -> Options {
        if !io::stderr().is_terminal() {
            return options;
        }
        let bar = self.0.clone();
        let began = Instant::now();
        options.on_progress(move |runs| {
            if began.elapsed() >= BAR_DELAY {
                bar.set_length(runs.total);
                bar.set_position(runs.done);
            }
            ControlFlow::Continue(())
        })
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
