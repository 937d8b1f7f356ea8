//! Results go to standard output; progress, warnings and errors go to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use maitre::{Error, Options, Progress, Result};

const REFRESH: Duration = Duration::from_millis(200);

/// A closed pipe is no error: its reader has all that it wanted.
pub(super) fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn tell(label: &str, message: &dyn Display) {
    for line in message.to_string().lines() {
        // With standard error closed there is nobody left to tell.
        _ = writeln!(io::stderr(), "{label}: {line}");
    }
}

/// Does `work`, with a progress bar if it takes a while and someone is watching.
pub(super) fn with_progress<T>(options: &Options, work: impl FnOnce(&Options) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(options);
    }
    let progress = Progress::default();
    let (options, (finished, finish)) = (options.clone().progress(&progress), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template(
                "{wide_bar} {human_pos} of {human_len} runs, {eta} left",
            );
            let bar = ProgressBar::no_length()
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            while finish.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                let (done, total) = progress.runs();
                bar.set_length(total);
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        let _ends_the_bar = finished;
        work(&options)
    })
}
