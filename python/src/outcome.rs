//! A result in each of its forms.

use maitre::{Illustrated, Optimization, Replay, Simulation};
use pyo3::prelude::*;

use crate::raise;
use crate::running::Run;

pub(crate) enum Study {
    Simulation(Box<Simulation>),
    Replay(Box<Replay>),
    Optimization(Box<Optimization>),
    Other(Box<dyn Illustrated + Send + Sync>),
}

#[pyclass(frozen)]
pub(crate) struct Outcome(pub(crate) Study);

impl Outcome {
    fn report(&self) -> &(dyn Illustrated + Sync) {
        match &self.0 {
            Study::Simulation(result) => &**result,
            Study::Replay(result) => &**result,
            Study::Optimization(result) => &**result,
            Study::Other(result) => &**result,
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

#[pymethods]
impl Outcome {
    fn text(&self) -> String {
        self.report().text()
    }

    fn json(&self) -> String {
        self.report().json()
    }

    fn csv(&self) -> String {
        self.report().csv()
    }

    fn warnings(&self) -> Vec<String> {
        self.report().warnings()
    }

    fn html(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| self.report().html()).map_err(raise)
    }

    fn charts(&self, py: Python<'_>) -> PyResult<Vec<Chart>> {
        Ok(py
            .detach(|| self.report().charts())
            .map_err(raise)?
            .into_iter()
            .map(Chart)
            .collect())
    }

    fn winner(&self) -> Option<String> {
        if let Study::Optimization(result) = &self.0 {
            Some(result.winner().to_toml())
        } else {
            None
        }
    }

    fn write_records(&self, py: Python<'_>, path: std::path::PathBuf) -> PyResult<()> {
        let mut file = std::io::BufWriter::new(std::fs::File::create(path)?);
        let written = Run::default().study(py, |options| match &self.0 {
            Study::Simulation(result) => Ok(result.write_records(&mut file, options)),
            Study::Replay(result) => Ok(result.write_records(&mut file)),
            _ => Err(maitre::Error::new("only simulate and replay have records")),
        })?;
        Ok(written.and_then(|()| std::io::Write::flush(&mut file))?)
    }
}
