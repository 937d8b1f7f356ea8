//! Results go to standard output; progress, warnings and errors go to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use maitre::{Error, Options, Progress, Result};

const REFRESH: Duration = Duration::from_millis(200);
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

/// Does `work`, with a progress bar if it takes a while and someone is watching.
pub(super) fn with_progress<T>(options: &Options, work: impl FnOnce(&Options) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(options);
    }
    let progress = Progress::default();
    let options = options.clone().progress(&progress);
    std::thread::scope(|scope| {
        // The bar ends when the sender is dropped, as it is even if the work panics.
        let (_working, finished) = channel();
        scope.spawn(move || draw_bar(&progress, &finished));
        work(&options)
    })
}

fn draw_bar(progress: &Progress, finished: &Receiver<()>) {
    let style = ProgressStyle::with_template(BAR).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style);
    while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
        let (done, total) = progress.runs();
        bar.set_length(total);
        bar.set_position(done);
    }
    bar.finish_and_clear();
}
