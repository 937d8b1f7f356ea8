//! The native half of the Python package: it converts arguments, and calls the library with the GIL released.

mod arguments;
mod cluster;
mod decisions;
mod errors;
mod outcome;
mod policy;
mod running;
mod saving;
mod scenario;
mod studies;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::cluster::{merge_tallies, parties_a_run, run_job, split_job};
    #[pymodule_export]
    use crate::decisions::{advise, advise_on_exports, quote, reseat, tune};
    #[pymodule_export]
    use crate::errors::MaitreError;
    #[pymodule_export]
    use crate::outcome::Outcome;
    #[pymodule_export]
    use crate::saving::Outputs;
    #[pymodule_export]
    use crate::scenario::Scenario;
    #[pymodule_export]
    use crate::studies::{
        check, compare, fit, generate, inspect, need_request_list, optimize, replay, simulate,
        sweep,
    };

    #[pymodule_export]
    const VERSION: &str = maitre::VERSION;
    #[pymodule_export]
    const DEFAULT_RUNS: u64 = maitre::Options::DEFAULT_RUNS;
    #[pymodule_export]
    const DEFAULT_SEED: u64 = maitre::Options::DEFAULT_SEED;
}
