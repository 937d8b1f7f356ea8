//! Errors and warnings in Python's words: a remedy is an argument, not a flag.

use std::sync::{Arc, OnceLock};

use maitre::{Diagnostic, Error, Setting};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    maitre,
    MaitreError,
    PyValueError,
    "Bad input. The message names its place, its cause and any remedy."
);

pub(crate) fn raise(error: Error) -> PyErr {
    MaitreError::new_err(error.worded(&as_argument))
}

pub(crate) fn warning(fault: &Diagnostic) -> String {
    fault.worded(&as_argument)
}

fn as_argument(setting: Setting, value: Option<&str>) -> String {
    let name = match setting {
        Setting::From => "from_",
        Setting::Try => "try_",
        _ => setting.name(),
    };
    if setting == Setting::Force {
        return format!("{name}=True");
    }
    let Some(value) = value else {
        return format!("{name}=");
    };
    let is_mapping = matches!(setting, Setting::Column | Setting::Status | Setting::Where);
    let is_number = matches!(
        setting,
        Setting::Threads
            | Setting::Seats
            | Setting::Area
            | Setting::Join
            | Setting::Budget
            | Setting::MaxChanges
            | Setting::TimeLimit
            | Setting::Ahead
            | Setting::Stint
            | Setting::PartiesEach
    );
    match value.split_once('=') {
        Some((key, value)) if is_mapping => {
            format!("{name}={{{}: {}}}", literal(key), literal(value))
        }
        _ if is_number => format!("{name}={value}"),
        _ if setting == Setting::Sizes => format!("{name}=[{value}]"),
        _ => format!("{name}={}", literal(value)),
    }
}

fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

/// The first Python exception during a study, which is raised in place of the error that it causes.
#[derive(Clone, Default)]
pub(crate) struct Interruption(Arc<OnceLock<PyErr>>);

impl Interruption {
    /// Keeps `exception`, and returns an error with which to end the study.
    pub(crate) fn keep(&self, exception: PyErr) -> Error {
        // A later exception only follows from the first.
        _ = self.0.set(exception);
        Error::new("the study was ended by a Python exception")
    }

    pub(crate) fn check(&self, py: Python<'_>) -> PyResult<()> {
        match self.0.get() {
            Some(exception) => Err(exception.clone_ref(py)),
            None => Ok(()),
        }
    }
}
