//! Running a study without the GIL, here or on a cluster, until it ends or is interrupted.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use maitre::{Cluster, Job, JobTally, Options, Progress};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::raise;

const SIGNAL_CHECK: Duration = Duration::from_millis(50);

/// Runs, seed, threads, and a function that does jobs elsewhere.
#[derive(FromPyObject)]
pub(crate) struct Run(u64, u64, Option<usize>, Option<Py<PyAny>>);

impl Default for Run {
    fn default() -> Self {
        Self(1, 1, None, None)
    }
}

/// The first Python exception, which is raised in place of the error that it causes.
type Interruption = Arc<OnceLock<PyErr>>;

impl Run {
    /// Python sees signals only on the calling thread, so that one keeps watch while another does the work.
    pub(crate) fn study<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Options) -> maitre::Result<T> + Send,
    ) -> PyResult<T> {
        let (Self(runs, seed, threads, spread), progress, interruption) =
            (self, Progress::default(), Interruption::default());
        let mut options = Options::default()
            .runs(runs)
            .seed(seed)
            .threads(threads)
            .progress(&progress);
        if let Some(spread) = spread {
            options = options.cluster(Remote {
                spread,
                progress: progress.clone(),
                interruption: interruption.clone(),
            });
        }
        let result = py.detach(|| {
            std::thread::scope(|scope| {
                let (finished, finish) = channel::<()>();
                let worker = scope.spawn(|| {
                    let _ends_the_watch = finished;
                    work(&options)
                });
                while finish.recv_timeout(SIGNAL_CHECK) == Err(RecvTimeoutError::Timeout) {
                    if let Err(signal) = Python::attach(|py| py.check_signals()) {
                        _ = interruption.set(signal);
                        progress.cancel();
                    }
                }
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        });
        interruption
            .get()
            .map_or_else(|| result.map_err(raise), |error| Err(error.clone_ref(py)))
    }
}

struct Remote {
    spread: Py<PyAny>,
    progress: Progress,
    interruption: Interruption,
}

/// Tells the Python side that it may stop waiting.
#[pyclass(frozen)]
struct IsCancelled(Progress);

#[pymethods]
impl IsCancelled {
    fn __call__(&self) -> bool {
        self.0.is_cancelled()
    }
}

impl Cluster for Remote {
    fn run(&self, jobs: &[Job]) -> maitre::Result<Vec<JobTally>> {
        let arguments = (
            jobs.iter().map(Job::to_bytes).collect::<Vec<_>>(),
            IsCancelled(self.progress.clone()),
        );
        let tallies: Vec<PyBackedBytes> =
            Python::attach(|py| self.spread.call1(py, arguments)?.extract(py)).map_err(
                |error| {
                    _ = self.interruption.set(error);
                    maitre::Error::new("the cluster failed")
                },
            )?;
        tallies
            .iter()
            .map(|tally| JobTally::from_bytes(tally))
            .collect()
    }
}

#[pyfunction]
pub(crate) fn split_job(job: &[u8], parts: usize) -> PyResult<Vec<Vec<u8>>> {
    Ok(Job::from_bytes(job)
        .map_err(raise)?
        .split(parts)
        .iter()
        .map(Job::to_bytes)
        .collect())
}

/// On one thread, since the cluster decides how many tasks share a machine.
#[pyfunction]
pub(crate) fn run_job(py: Python<'_>, job: &[u8]) -> PyResult<Vec<u8>> {
    py.detach(|| {
        Job::from_bytes(job)?
            .run(&Options::default().threads(Some(1)))
            .map(|tally| tally.to_bytes())
    })
    .map_err(raise)
}

#[pyfunction]
pub(crate) fn merge_tallies(py: Python<'_>, tallies: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
    let merged = py.detach(|| {
        tallies
            .iter()
            .map(|tally| JobTally::from_bytes(tally))
            .reduce(|total, next| total?.merge(next?))
    });
    merged
        .unwrap_or_else(|| Err(maitre::Error::new("there are no tallies to merge")))
        .map(|tally| tally.to_bytes())
        .map_err(raise)
}
