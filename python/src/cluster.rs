//! Jobs and tallies as bytes, for Python to carry to a cluster and back.

use maitre::{Cluster, Error, Job, JobTally, Options, Progress, Result};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{Interruption, raise};

pub(crate) struct Remote {
    /// Called with the jobs and an [`IsCancelled`], it returns a tally for each job.
    pub(crate) spread: Py<PyAny>,
    pub(crate) progress: Progress,
    pub(crate) interruption: Interruption,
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
    fn run(&self, jobs: &[Job]) -> Result<Vec<JobTally>> {
        let jobs: Vec<Vec<u8>> = jobs.iter().map(Job::to_bytes).collect();
        let is_cancelled = IsCancelled(self.progress.clone());
        let answer: PyResult<Vec<PyBackedBytes>> =
            Python::attach(|py| self.spread.call1(py, (jobs, is_cancelled))?.extract(py));
        let tallies = answer.map_err(|exception| self.interruption.keep(exception))?;
        tallies
            .iter()
            .map(|tally| JobTally::from_bytes(tally))
            .collect()
    }
}

#[pyfunction]
pub(crate) fn split_job(job: &[u8], parts: usize) -> PyResult<Vec<Vec<u8>>> {
    let job = Job::from_bytes(job).map_err(raise)?;
    Ok(job.split(parts).iter().map(Job::to_bytes).collect())
}

#[pyfunction]
pub(crate) fn parties_a_run(job: &[u8]) -> PyResult<f64> {
    Ok(Job::from_bytes(job).map_err(raise)?.parties_a_run())
}

/// On one thread, since the cluster decides how many tasks share a machine.
#[pyfunction]
pub(crate) fn run_job(py: Python<'_>, job: &[u8]) -> PyResult<Vec<u8>> {
    let options = Options::default().threads(Some(1));
    let tally = py.detach(|| Job::from_bytes(job)?.run(&options));
    Ok(tally.map_err(raise)?.to_bytes())
}

#[pyfunction]
pub(crate) fn merge_tallies(py: Python<'_>, tallies: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
    py.detach(|| merge(&tallies)).map_err(raise)
}

fn merge(tallies: &[PyBackedBytes]) -> Result<Vec<u8>> {
    let Some((first, others)) = tallies.split_first() else {
        return Err(Error::new("there are no tallies to merge"));
    };
    let mut total = JobTally::from_bytes(first)?;
    for tally in others {
        total = total.merge(JobTally::from_bytes(tally)?)?;
    }
    Ok(total.to_bytes())
}
