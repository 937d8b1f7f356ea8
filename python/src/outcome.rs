//! A result in each of its forms.

use std::io::{self, Write};

use maitre::{
    Advice, Check, Comparison, Error, Fit, Illustrated, Inspection, Optimization, Options, Quote,
    Replay, Report, Reseat, Result, Scenario, Simulation, Sweep, Tuned,
};
use pyo3::prelude::*;

use crate::errors::{raise, warning};
use crate::running::Runner;

pub(crate) enum Study {
    Simulation(Box<Simulation>),
    Replay(Box<Replay>),
    Comparison(Box<Comparison>),
    Sweep(Box<Sweep>),
    Optimization(Box<Optimization>),
    Fit(Box<Fit>),
    Advice(Box<Advice>),
    Quote(Box<Quote>),
    Reseat(Box<Reseat>),
    Tuned(Box<Tuned>),
    Check(Box<Check>),
    Inspection(Box<Inspection>),
}

impl Study {
    fn report(&self) -> &dyn Report {
        match self {
            Self::Simulation(result) => result.as_ref(),
            Self::Replay(result) => result.as_ref(),
            Self::Comparison(result) => result.as_ref(),
            Self::Sweep(result) => result.as_ref(),
            Self::Optimization(result) => result.as_ref(),
            Self::Fit(result) => result.as_ref(),
            Self::Advice(result) => result.as_ref(),
            Self::Quote(result) => result.as_ref(),
            Self::Reseat(result) => result.as_ref(),
            Self::Tuned(result) => result.as_ref(),
            Self::Check(result) => result.as_ref(),
            Self::Inspection(result) => result.as_ref(),
        }
    }

    pub(crate) fn illustrated(&self) -> Option<&dyn Illustrated> {
        match self {
            Self::Simulation(result) => Some(result.as_ref()),
            Self::Replay(result) => Some(result.as_ref()),
            Self::Comparison(result) => Some(result.as_ref()),
            Self::Sweep(result) => Some(result.as_ref()),
            Self::Optimization(result) => Some(result.as_ref()),
            Self::Fit(result) => Some(result.as_ref()),
            Self::Advice(result) => Some(result.as_ref()),
            Self::Quote(result) => Some(result.as_ref()),
            Self::Reseat(result) => Some(result.as_ref()),
            Self::Tuned(result) => Some(result.as_ref()),
            Self::Check(_) | Self::Inspection(_) => None,
        }
    }

    /// The scenario that the study made.
    pub(crate) fn scenario(&self) -> Option<&Scenario> {
        match self {
            Self::Optimization(result) => Some(result.winner()),
            Self::Fit(result) => Some(result.scenario()),
            Self::Tuned(result) => Some(result.winner()),
            Self::Advice(result) => Some(result.scenario()),
            _ => None,
        }
    }

    pub(crate) fn write_records(
        &self,
        out: &mut (dyn Write + Send),
        options: &Options,
    ) -> io::Result<()> {
        match self {
            Self::Simulation(result) => result.write_records(out, options),
            Self::Replay(result) => result.write_records(out),
            _ => Err(io::Error::other("only simulate and replay have records")),
        }
    }

    fn records(&self, options: &Options) -> Result<Vec<u8>> {
        let mut records = Vec::new();
        match self.write_records(&mut records, options) {
            Ok(()) => Ok(records),
            Err(error) => Err(error
                .downcast()
                .unwrap_or_else(|error| Error::new(error.to_string()))),
        }
    }
}

#[pyclass(frozen)]
pub(crate) struct Outcome {
    pub(crate) study: Study,
    /// Records and timelines come from playing runs again, as this one played them.
    runner: Runner,
}

impl Outcome {
    pub(crate) fn of(
        py: Python<'_>,
        runner: Runner,
        work: impl FnOnce(&Options) -> Result<Study> + Send + 'static,
    ) -> PyResult<Self> {
        let study = runner.run_study(py, work)?;
        Ok(Self { study, runner })
    }

    pub(crate) fn work_on<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Study, &Options) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.runner.run(py, |options| work(&self.study, options))
    }
}

#[pymethods]
impl Outcome {
    /// All that the command shows on a terminal, but for its warnings.
    fn text(&self) -> String {
        let mut text = self.study.report().text();
        if let Study::Replay(replay) = &self.study
            && !replay.is_export()
        {
            for answer in replay.added() {
                text += &format!("added: {answer}\n");
            }
        }
        text
    }

    fn json(&self) -> String {
        self.study.report().json()
    }

    fn csv(&self) -> String {
        self.study.report().csv()
    }

    fn warnings(&self) -> Vec<String> {
        self.study.report().warnings().iter().map(warning).collect()
    }

    fn html(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.work_on(py, |study, _| {
            study.illustrated().map(Illustrated::html).transpose()
        })
    }

    fn charts(&self, py: Python<'_>) -> PyResult<Vec<Chart>> {
        let charts = self.work_on(py, |study, _| match study.illustrated() {
            Some(result) => result.charts(),
            None => Ok(Vec::new()),
        })?;
        Ok(charts.into_iter().map(Chart).collect())
    }

    fn records(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.work_on(py, Study::records)
    }

    fn scenario_json(&self) -> Option<String> {
        self.study.scenario().map(Scenario::to_json)
    }

    fn passed(&self) -> Option<bool> {
        match &self.study {
            Study::Check(check) => Some(check.passed()),
            Study::Reseat(reseat) => Some(reseat.all_fit()),
            _ => None,
        }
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
