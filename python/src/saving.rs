//! The files that a call writes, claimed before its work and saved after it.

use std::path::PathBuf;

use maitre::{ChartFolder, Fault, Options, OutputFile, Result};
use pyo3::prelude::*;

use crate::errors::{raise, warning};
use crate::outcome::{Outcome, Study};

#[pyclass(frozen)]
pub(crate) struct Outputs {
    out: Option<OutputFile>,
    records: Option<OutputFile>,
    report: Option<OutputFile>,
    plots: Option<ChartFolder>,
}

#[pymethods]
impl Outputs {
    #[new]
    #[pyo3(signature = (inputs, *, out=None, records=None, report=None, plots=None))]
    fn claim(
        inputs: Vec<PathBuf>,
        out: Option<PathBuf>,
        records: Option<PathBuf>,
        report: Option<PathBuf>,
        plots: Option<PathBuf>,
    ) -> PyResult<Self> {
        // Signals belong to the Python program, which may be ended with no chance to remove a draft.
        let mut outputs = maitre::Outputs::sparing(inputs).with_nameless_drafts();
        let mut claim = |path: Option<PathBuf>| {
            let file = path.map(|path| outputs.file(path));
            file.transpose().map_err(raise)
        };
        let out = claim(out)?;
        let records = claim(records)?;
        let report = claim(report)?;
        let plots = plots.map(|folder| outputs.charts(folder));
        Ok(Self {
            out,
            records,
            report,
            plots: plots.transpose().map_err(raise)?,
        })
    }

    /// Writes each file that was asked for, and returns any warnings.
    fn save(&self, py: Python<'_>, outcome: &Outcome) -> PyResult<Vec<String>> {
        let caution = outcome.work_on(py, |study, options| self.save_study(study, options))?;
        let mut cautions = Vec::from_iter(caution);
        match (&self.out, &outcome.study) {
            (Some(_), Study::Optimization(result)) => cautions.extend(result.winner_cautions()),
            (Some(_), Study::Tuned(result)) => cautions.extend(result.winner_cautions()),
            (Some(_), Study::Advice(result)) => cautions.extend(result.scenario_cautions()),
            (Some(_), Study::Reseat(result)) => cautions.extend(result.book_caution()),
            _ => {}
        }
        Ok(cautions.iter().map(warning).collect())
    }

    /// Writes `text` to the file of `out`, if there is one.
    fn save_text(&self, py: Python<'_>, text: &str) -> PyResult<()> {
        match &self.out {
            Some(file) => py.detach(|| file.write(text)).map_err(raise),
            None => Ok(()),
        }
    }
}

impl Outputs {
    fn save_study(&self, study: &Study, options: &Options) -> Result<Option<Fault>> {
        if let Some(file) = &self.out
            && let Some(scenario) = study.scenario()
        {
            file.write(scenario.to_toml())?;
        }
        if let (Some(file), Study::Reseat(result)) = (&self.out, study) {
            file.write(result.book_csv())?;
        }
        if let Some(file) = &self.records {
            file.stream(|out| study.write_records(out, options))?;
        }
        let Some(result) = study.illustrated() else {
            return Ok(None);
        };
        if let Some(file) = &self.report {
            file.write(result.html()?)?;
        }
        match &self.plots {
            Some(folder) => folder.save(result),
            None => Ok(None),
        }
    }
}
