//! The native half of the Python package: it converts arguments, and calls the library with the GIL released.

mod outcome;
mod running;

use std::path::PathBuf;

use maitre::{Input, Reading, Search};
use outcome::{Outcome, Study};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use running::{Run, merge_tallies, run_job, split_job};

pyo3::create_exception!(
    maitre,
    MaitreError,
    PyValueError,
    "Bad input, with the command line's message."
);

fn raise(error: maitre::Error) -> PyErr {
    MaitreError::new_err(error.to_string())
}

#[pyclass(frozen)]
struct Scenario(maitre::Scenario);

#[pymethods]
impl Scenario {
    /// From a file, else from JSON, else the classic floor.
    #[new]
    fn new(
        path: Option<PathBuf>,
        json: Option<&str>,
        settings: Vec<String>,
        demand: f64,
    ) -> PyResult<Self> {
        let scenario = match (path, json) {
            (Some(path), _) => maitre::Scenario::load(path),
            (_, Some(json)) => maitre::Scenario::from_json("the scenario", json),
            _ => Ok(maitre::Scenario::classic()),
        };
        scenario
            .and_then(|scenario| scenario.with(settings)?.with_demand(demand))
            .map(Self)
            .map_err(raise)
    }
}

/// Lines, or the path of a file.
#[derive(FromPyObject)]
enum Source {
    Lines(Vec<String>),
    Path(PathBuf),
}

impl Source {
    fn read(&self) -> maitre::Result<Input> {
        match self {
            Self::Lines(lines) => Input::read("the lines given", lines.join("\n").as_bytes()),
            Self::Path(path) => Input::open(path),
        }
    }
}

#[derive(FromPyObject)]
struct Export(
    Vec<String>,
    Vec<String>,
    Option<String>,
    Option<String>,
    Option<String>,
);

impl From<Export> for Reading {
    fn from(Export(columns, statuses, date_order, site, date): Export) -> Self {
        let mut reading = Self::default();
        (
            reading.columns,
            reading.statuses,
            reading.date_order,
            reading.site,
            reading.date,
        ) = (columns, statuses, date_order, site, date);
        reading
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct SearchFlags {
    seats: Option<u32>,
    area: Option<f64>,
    space: Vec<(u16, f64)>,
    sizes: Vec<u16>,
    keep: Vec<String>,
    join: Option<u16>,
    by: Option<String>,
    targets: Vec<String>,
    budget: Option<u64>,
}

fn strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

#[pyfunction]
fn simulate(
    py: Python<'_>,
    scenario: &Scenario,
    guests: Option<Source>,
    book: Option<Source>,
    export: Export,
    run: Run,
) -> PyResult<Outcome> {
    let simulation = run.study(py, |options| match (guests, book) {
        (None, None) => maitre::simulate(&scenario.0, options),
        (Some(guests), None) => maitre::simulate_guests(&scenario.0, &guests.read()?, options),
        (None, Some(book)) => {
            maitre::simulate_book(&scenario.0, &book.read()?, &export.into(), options)
        }
        (Some(_), Some(_)) => Err(maitre::Error::new("give guests or book, not both")),
    });
    simulation.map(|simulation| Outcome(Study::Simulation(simulation.into())))
}

#[pyfunction]
fn replay(
    py: Python<'_>,
    scenario: &Scenario,
    list: Source,
    export: Export,
    add: Vec<String>,
) -> PyResult<Outcome> {
    let replay = Run::default().study(py, |_| {
        maitre::replay(&scenario.0, &list.read()?, &export.into(), &strs(&add))
    })?;
    Ok(Outcome(Study::Replay(replay.into())))
}

#[pyfunction]
fn compare(
    py: Python<'_>,
    base: &Scenario,
    others: Vec<Py<Scenario>>,
    run: Run,
) -> PyResult<Outcome> {
    let others: Vec<_> = others.iter().map(|other| other.get().0.clone()).collect();
    Ok(Outcome(Study::Other(Box::new(
        run.study(py, |options| maitre::compare(&base.0, &others, options))?,
    ))))
}

#[pyfunction]
fn sweep(
    py: Python<'_>,
    scenario: &Scenario,
    vary: Vec<String>,
    targets: Vec<String>,
    run: Run,
) -> PyResult<Outcome> {
    Ok(Outcome(Study::Other(Box::new(
        run.study(py, |options| {
            maitre::sweep(&scenario.0, &strs(&vary), &strs(&targets), options)
        })?,
    ))))
}

#[pyfunction]
fn optimize(
    py: Python<'_>,
    scenario: &Scenario,
    flags: SearchFlags,
    run: Run,
) -> PyResult<Outcome> {
    let mut search = Search::default();
    (search.seats, search.area, search.join, search.budget) =
        (flags.seats, flags.area, flags.join, flags.budget);
    (search.space, search.sizes, search.keep, search.targets) =
        (flags.space, flags.sizes, flags.keep, flags.targets);
    search.by = flags
        .by
        .map(|name| name.parse())
        .transpose()
        .map_err(raise)?;
    Ok(Outcome(Study::Optimization(
        run.study(py, |options| {
            maitre::optimize(&scenario.0, &search, options)
        })?
        .into(),
    )))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        MaitreError, Outcome, Scenario, compare, merge_tallies, optimize, replay, run_job,
        simulate, split_job, sweep,
    };
    #[pymodule_export]
    const VERSION: &str = maitre::VERSION;
}
