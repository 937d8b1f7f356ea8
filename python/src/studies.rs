//! A function for each study of the library.

use maitre::{Error, Fit, Options, Result};
use pyo3::prelude::*;

use crate::arguments::{DataFile, Reading, Search, Services, as_strs, read_all};
use crate::errors::{MaitreError, raise};
use crate::outcome::{Outcome, Study};
use crate::running::{Runner, Runs};
use crate::scenario::Scenario;

#[pyfunction]
pub(crate) fn simulate(
    py: Python<'_>,
    scenario: &Scenario,
    guests: Option<DataFile>,
    book: Option<DataFile>,
    reading: Reading,
    runs: Runs,
) -> PyResult<Outcome> {
    let runner = Runner::new(runs);
    let scenario = runner.governed(scenario);
    Outcome::of(py, runner, move |options| {
        let result = match (guests, book) {
            (None, None) => maitre::simulate(&scenario, options),
            (Some(guests), None) => maitre::simulate_guests(&scenario, &guests.read()?, options),
            (None, Some(book)) => {
                maitre::simulate_book(&scenario, &book.read()?, &reading.into(), options)
            }
            (Some(_), Some(_)) => Err(Error::new("give guests or book, not both")),
        };
        Ok(Study::Simulation(result?.into()))
    })
}

#[pyfunction]
pub(crate) fn compare(
    py: Python<'_>,
    base: &Scenario,
    others: Vec<PyRef<'_, Scenario>>,
    runs: Runs,
) -> PyResult<Outcome> {
    let runner = Runner::new(runs);
    let base = runner.governed(base);
    let others: Vec<_> = others
        .iter()
        .map(|scenario| runner.governed(scenario))
        .collect();
    Outcome::of(py, runner, move |options| {
        let result = maitre::compare(&base, &others, options)?;
        Ok(Study::Comparison(result.into()))
    })
}

#[pyfunction]
pub(crate) fn sweep(
    py: Python<'_>,
    scenario: &Scenario,
    vary: Vec<String>,
    targets: Vec<String>,
    runs: Runs,
) -> PyResult<Outcome> {
    let runner = Runner::new(runs);
    let scenario = runner.governed(scenario);
    Outcome::of(py, runner, move |options| {
        let result = maitre::sweep(&scenario, &as_strs(&vary), &as_strs(&targets), options)?;
        Ok(Study::Sweep(result.into()))
    })
}

#[pyfunction]
pub(crate) fn optimize(
    py: Python<'_>,
    scenario: &Scenario,
    search: Search,
    runs: Runs,
) -> PyResult<Outcome> {
    let runner = Runner::new(runs);
    let scenario = runner.governed(scenario);
    Outcome::of(py, runner, move |options| {
        let result = maitre::optimize(&scenario, &search.try_into()?, options)?;
        Ok(Study::Optimization(result.into()))
    })
}

#[pyfunction]
pub(crate) fn fit(
    py: Python<'_>,
    floor: Option<&Scenario>,
    exports: Vec<DataFile>,
    reading: Reading,
    services: Services,
    runs: Runs,
) -> PyResult<Outcome> {
    let floor = floor.map(|floor| floor.0.clone());
    Outcome::of(py, Runner::new(runs), move |options| {
        let result = fitted(floor.as_ref(), &exports, reading, services, options)?;
        Ok(Study::Fit(result.into()))
    })
}

pub(crate) fn fitted(
    floor: Option<&maitre::Scenario>,
    exports: &[DataFile],
    reading: Reading,
    services: Services,
    options: &Options,
) -> Result<Fit> {
    let exports = read_all(exports)?;
    let reading = reading.into();
    let services = services.into();
    match floor {
        Some(floor) => maitre::fit_files(floor, &exports, &reading, &services, options),
        None => maitre::fit_restaurant(&exports, &reading, &services, options),
    }
}

#[pyfunction]
pub(crate) fn replay(
    py: Python<'_>,
    scenario: &Scenario,
    lists: Vec<DataFile>,
    reading: Reading,
    add: Vec<String>,
) -> PyResult<Outcome> {
    let scenario = scenario.0.clone();
    Outcome::of(py, Runner::default(), move |_| {
        let lists = read_all(&lists)?;
        let result = maitre::replay_files(&scenario, &lists, &reading.into(), &as_strs(&add))?;
        Ok(Study::Replay(result.into()))
    })
}

#[pyfunction]
pub(crate) fn need_request_list(lists: Vec<DataFile>, reading: Reading) -> PyResult<()> {
    read_all(&lists)
        .and_then(|lists| maitre::need_request_list(&lists, &reading.into()))
        .map_err(raise)
}

#[pyfunction]
pub(crate) fn check(
    py: Python<'_>,
    scenario: &Scenario,
    lists: Vec<DataFile>,
    answers: Option<DataFile>,
    reading: Reading,
) -> PyResult<Outcome> {
    let scenario = scenario.0.clone();
    Outcome::of(py, Runner::default(), move |_| {
        let lists = read_all(&lists)?;
        let answers = answers.as_ref().map(DataFile::read).transpose()?;
        let result = maitre::check_files(&scenario, &lists, answers.as_ref(), &reading.into())?;
        Ok(Study::Check(result.into()))
    })
}

#[pyfunction]
pub(crate) fn inspect(
    py: Python<'_>,
    scenario: Option<&Scenario>,
    exports: Vec<DataFile>,
    reading: Reading,
) -> PyResult<Outcome> {
    let scenario = scenario.map(|scenario| scenario.0.clone());
    Outcome::of(py, Runner::default(), move |_| {
        let result = maitre::inspect(&read_all(&exports)?, &reading.into(), scenario.as_ref())?;
        Ok(Study::Inspection(result.into()))
    })
}

#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    scenario: &Scenario,
    kind: &str,
    seed: u64,
    run: u64,
) -> PyResult<String> {
    let service = scenario.0.one_service().map_err(raise)?;
    match kind {
        "guests" => Ok(py.detach(|| maitre::generate_guests(service, seed, run))),
        "requests" => Ok(py.detach(|| maitre::generate_requests(service, seed, run))),
        _ => Err(MaitreError::new_err(format!(
            "as_=: expected \"guests\" or \"requests\", found {kind:?}"
        ))),
    }
}
