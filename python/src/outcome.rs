//! A result in each of its forms.

use maitre::front::{Form, StudyResult, in_brief};
use maitre::{Diagnostic, Error, Illustrated, Report, Scenario};
use pyo3::prelude::*;

use crate::errors::{MaitreError, raise, warning};
use crate::running::Runner;

#[pyclass(frozen)]
pub(crate) struct Outcome {
    answer: Box<dyn StudyResult>,
    /// The answer's own, and then those of saving it.
    warnings: Vec<Diagnostic>,
    /// Records and timelines come from playing runs again, as this one played them.
    runner: Runner,
}

impl Outcome {
    pub(crate) fn new(
        answer: Box<dyn StudyResult>,
        of_saving: Vec<Diagnostic>,
        runner: Runner,
    ) -> Self {
        let mut warnings = in_brief(answer.report().map(Report::warnings).unwrap_or_default());
        warnings.extend(of_saving);
        Self {
            answer,
            warnings,
            runner,
        }
    }

    fn report(&self) -> PyResult<&dyn Report> {
        self.answer
            .report()
            .ok_or_else(|| MaitreError::new_err("this result is only text"))
    }
}

#[pymethods]
impl Outcome {
    /// All that the command shows on a terminal, but for its warnings.
    fn text(&self) -> PyResult<String> {
        let mut text = match self.answer.form() {
            Form::Text(text) => text.to_owned(),
            _ => self.report()?.text(),
        };
        for line in self.answer.asides() {
            text += &format!("{line}\n");
        }
        Ok(text)
    }

    fn json(&self) -> PyResult<String> {
        Ok(self.report()?.json())
    }

    fn csv(&self) -> PyResult<String> {
        Ok(self.report()?.csv())
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(warning).collect()
    }

    fn html(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.runner.run(py, |_| {
            self.answer.illustrated().map(Illustrated::html).transpose()
        })
    }

    fn charts(&self, py: Python<'_>) -> PyResult<Vec<Chart>> {
        let charts = self.runner.run(py, |_| {
            self.answer
                .illustrated()
                .map(Illustrated::charts)
                .transpose()
        })?;
        Ok(charts.into_iter().flatten().map(Chart).collect())
    }

    fn records(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.runner.run(py, |options| {
            let mut records = Vec::new();
            match self.answer.stream_records(&mut records, options) {
                Ok(()) => Ok(records),
                Err(error) => Err(error
                    .downcast()
                    .unwrap_or_else(|error| Error::new(error.to_string()))),
            }
        })
    }

    fn scenario_json(&self) -> Option<String> {
        self.answer.proposal().map(Scenario::to_json)
    }

    fn passed(&self) -> Option<bool> {
        self.answer.is_a_pass()
    }
}

#[pyclass(frozen)]
struct Chart(maitre::Chart);

#[pymethods]
impl Chart {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn svg(&self) -> &str {
        self.0.svg()
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.png()).map_err(raise)
    }
}
