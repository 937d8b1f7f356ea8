//! A function for each study that says what to do.

use pyo3::prelude::*;

use crate::arguments::{DataFile, Reading, Reseating, Services, Tuning, as_strs};
use crate::outcome::{Outcome, Study};
use crate::running::{Runner, Runs};
use crate::scenario::Scenario;
use crate::studies::fitted;

#[pyfunction]
pub(crate) fn reseat(
    py: Python<'_>,
    scenario: &Scenario,
    book: DataFile,
    reading: Reading,
    reseating: Reseating,
) -> PyResult<Outcome> {
    let scenario = scenario.0.clone();
    Outcome::of(py, Runner::default(), move |options| {
        let result = maitre::reseat(
            &scenario,
            &book.read()?,
            &reading.into(),
            &reseating.into(),
            options,
        )?;
        Ok(Study::Reseat(result.into()))
    })
}

#[pyfunction]
pub(crate) fn quote(
    py: Python<'_>,
    scenario: &Scenario,
    room: DataFile,
    reading: Reading,
    now: String,
    tries: Vec<String>,
    runs: Runs,
) -> PyResult<Outcome> {
    let scenario = scenario.0.clone();
    Outcome::of(py, Runner::new(runs), move |options| {
        let result = maitre::quote(
            &scenario,
            &room.read()?,
            &reading.into(),
            &now,
            &as_strs(&tries),
            options,
        )?;
        Ok(Study::Quote(result.into()))
    })
}

#[pyfunction]
pub(crate) fn tune(
    py: Python<'_>,
    scenario: &Scenario,
    tuning: Tuning,
    runs: Runs,
) -> PyResult<Outcome> {
    let scenario = scenario.0.clone();
    Outcome::of(py, Runner::new(runs), move |options| {
        let result = maitre::tune(&scenario, &tuning.try_into()?, options)?;
        Ok(Study::Tuned(result.into()))
    })
}

#[pyfunction]
pub(crate) fn advise(py: Python<'_>, scenario: &Scenario, runs: Runs) -> PyResult<Outcome> {
    let scenario = scenario.0.clone();
    Outcome::of(py, Runner::new(runs), move |options| {
        Ok(Study::Advice(maitre::advise(&scenario, options)?.into()))
    })
}

#[pyfunction]
pub(crate) fn advise_on_exports(
    py: Python<'_>,
    floor: Option<&Scenario>,
    exports: Vec<DataFile>,
    reading: Reading,
    services: Services,
    runs: Runs,
) -> PyResult<Outcome> {
    let floor = floor.map(|floor| floor.0.clone());
    Outcome::of(py, Runner::new(runs), move |options| {
        let fit = fitted(floor.as_ref(), &exports, reading, services, options)?;
        Ok(Study::Advice(maitre::advise_on_fit(fit, options)?.into()))
    })
}
