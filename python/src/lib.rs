//! The native half of the Python package: it takes a request as a dict, and runs it with the GIL released.

mod cluster;
mod errors;
mod outcome;
mod policy;
mod question;
mod request;
mod running;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::cluster::{merge_tallies, parties_a_run, run_job, split_job};
    #[pymodule_export]
    use crate::errors::MaitreError;
    #[pymodule_export]
    use crate::outcome::Outcome;
    #[pymodule_export]
    use crate::request::{run, signatures};

    #[pymodule_export]
    const VERSION: &str = maitre::VERSION;
    #[pymodule_export]
    const DEFAULT_RUNS: u64 = maitre::Options::DEFAULT_RUNS;
}
