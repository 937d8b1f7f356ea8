//! Running a study without the GIL, until it ends or is interrupted.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use maitre::{Options, Progress};
use pyo3::prelude::*;

use crate::cluster::Remote;
use crate::errors::{Interruption, raise};

const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// Read from the attributes of the Python class of the same name.
#[derive(FromPyObject)]
pub(crate) struct Runs {
    count: u64,
    seed: u64,
    threads: Option<usize>,
    /// A function that does jobs on a cluster.
    spread: Option<Py<PyAny>>,
}

/// How work is done, and the means to stop it.
#[derive(Default)]
pub(crate) struct Runner {
    options: Options,
    progress: Progress,
    interruption: Interruption,
}

impl Runner {
    pub(crate) fn new(runs: Runs) -> Self {
        let progress = Progress::default();
        let interruption = Interruption::default();
        let mut options = Options::default()
            .runs(runs.count)
            .seed(runs.seed)
            .threads(runs.threads);
        if let Some(spread) = runs.spread {
            options = options.cluster(Remote {
                spread,
                progress: progress.clone(),
                interruption: interruption.clone(),
            });
        }
        Self {
            options,
            progress,
            interruption,
        }
    }

    /// The same settings, for more work on a result, whatever became of earlier work.
    pub(crate) fn afresh(&self) -> Self {
        Self {
            options: self.options.clone(),
            ..Self::default()
        }
    }

    /// Python sees signals only on the calling thread, so that one keeps watch while another does the work.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> maitre::Result<T> + Send,
    ) -> PyResult<T> {
        let options = self.options.clone().progress(&self.progress);
        let result = py.detach(|| {
            std::thread::scope(|scope| {
                let (working, finished) = channel::<()>();
                let worker = scope.spawn(|| {
                    // The watch ends when this is dropped, as it is even if the work panics.
                    let _working = working;
                    work(&options)
                });
                while finished.recv_timeout(SIGNAL_CHECK) == Err(RecvTimeoutError::Timeout) {
                    self.check_signals();
                }
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        self.interruption.check(py)?;
        result.map_err(raise)
    }

    fn check_signals(&self) {
        if let Err(exception) = Python::attach(|py| py.check_signals()) {
            self.interruption.keep(exception);
            self.progress.cancel();
        }
    }
}
