//! Any study, from its arguments to its result and its files.

use std::path::PathBuf;

use maitre::front::{self, Context, Form, Outputs, Request, Saving};
use maitre::{Input, Result};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pythonize::{depythonize, pythonize};

use crate::errors::{MaitreError, raise};
use crate::outcome::Outcome;
use crate::running::{Runner, Runs};

/// Read from the attributes of the Python class of the same name.
#[derive(FromPyObject)]
pub(crate) struct DataFile {
    name: String,
    content: PyBackedBytes,
}

/// What each study takes, as a list of dicts.
#[pyfunction]
pub(crate) fn signatures(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    Ok(pythonize(py, &front::signatures())?)
}

/// `request` names some of `files` by their positions, and `saving` has the files to write. None of those may replace
/// one of the `spared`.
#[pyfunction]
pub(crate) fn run(
    py: Python<'_>,
    request: &Bound<'_, PyAny>,
    files: Vec<DataFile>,
    saving: &Bound<'_, PyAny>,
    spared: Vec<PathBuf>,
    runs: Runs,
) -> PyResult<Outcome> {
    let refused = |error: pythonize::PythonizeError| MaitreError::new_err(error.to_string());
    let request: Request = depythonize(request).map_err(refused)?;
    let saving: Saving = depythonize(saving).map_err(refused)?;
    // Signals belong to the Python program, which may be ended with no chance to remove a draft.
    let outputs = Outputs::sparing(spared.iter().map(PathBuf::as_path)).with_nameless_drafts();
    let destinations = saving.claim(&request, outputs).map_err(raise)?;

    let kind_of_out = request.kind_of_out();
    let runner = Runner::new(runs);
    let with_policy = runner.with_policy();
    let mut answer = runner.run_study(py, move |options| {
        let read = |file: &DataFile| Input::read(&file.name, &file.content[..]);
        request.run(&Context {
            options: options.clone(),
            attached: files.iter().map(read).collect::<Result<_>>()?,
            attached_paths: spared,
            with_policy,
        })
    })?;
    let of_saving = runner.run(py, |options| destinations.save(&*answer, options))?;
    // A text that was saved is returned as its file has it.
    if let (Form::Text(text), true) = (answer.form(), destinations.has_out()) {
        answer = Box::new(kind_of_out.marked(text));
    }
    Ok(Outcome::new(answer, of_saving, runner))
}
