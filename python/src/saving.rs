//! The files that a call writes, claimed before its work and saved after it.

use std::path::PathBuf;

use maitre::{ChartFolder, ChartSet, Diagnostic, FileKind, Options, OutputFile, Result};
use pyo3::prelude::*;

use crate::errors::{MaitreError, raise, warning};
use crate::outcome::{Outcome, Study};

#[pyclass(frozen)]
pub(crate) struct Outputs {
    out: Option<OutputFile>,
    kind_of_out: FileKind,
    records: Option<OutputFile>,
    report: Option<OutputFile>,
    plots: Option<ChartFolder>,
}

#[pymethods]
impl Outputs {
    /// `work` is the name of a study, or the form in which `generate` lists guests.
    #[new]
    #[pyo3(signature = (work, inputs, force, *, out=None, records=None, report=None, plots=None))]
    fn claim(
        work: &str,
        inputs: Vec<PathBuf>,
        force: bool,
        out: Option<PathBuf>,
        records: Option<PathBuf>,
        report: Option<PathBuf>,
        plots: Option<PathBuf>,
    ) -> PyResult<Self> {
        // Signals belong to the Python program, which may be ended with no chance to remove a draft.
        let mut outputs = maitre::Outputs::sparing(inputs)
            .with_nameless_drafts()
            .force(force);
        let kind_of_out = match work {
            "reseat" => FileKind::Book,
            "guests" => FileKind::Guests,
            "requests" => FileKind::Requests,
            _ => FileKind::Scenario,
        };
        let mut claim = |kind: FileKind, path: Option<PathBuf>| {
            let file = path.map(|path| outputs.file_of(kind, path));
            file.transpose().map_err(raise)
        };
        let out = claim(kind_of_out, out)?;
        let records = claim(FileKind::Records, records)?;
        let report = claim(FileKind::Report, report)?;
        let plots = plots.map(|folder| outputs.charts_of(charts_of(work)?, folder).map_err(raise));
        Ok(Self {
            out,
            kind_of_out,
            records,
            report,
            plots: plots.transpose()?,
        })
    }

    /// Writes each file that was asked for, and returns any warnings.
    fn save(&self, py: Python<'_>, outcome: &Outcome) -> PyResult<Vec<String>> {
        let warning = outcome.work_on(py, |study, options| self.save_study(study, options))?;
        let mut warnings = Vec::from_iter(warning);
        match (&self.out, &outcome.study) {
            (Some(_), Study::Optimization(result)) => warnings.extend(result.winner_warnings()),
            (Some(_), Study::Tuned(result)) => warnings.extend(result.winner_warnings()),
            (Some(_), Study::Advice(result)) => warnings.extend(result.scenario_warnings()),
            (Some(_), Study::Reseat(result)) => warnings.extend(result.book_warning()),
            _ => {}
        }
        Ok(warnings.iter().map(warning).collect())
    }

    /// Writes `text` to the file of `out`, if there is one, and returns it as it was written.
    fn save_text(&self, py: Python<'_>, text: String) -> PyResult<String> {
        let Some(file) = &self.out else {
            return Ok(text);
        };
        py.detach(|| file.write(&text)).map_err(raise)?;
        Ok(self.kind_of_out.marked(&text))
    }
}

fn charts_of(study: &str) -> PyResult<ChartSet> {
    Ok(match study {
        "simulate" => ChartSet::Simulate,
        "replay" => ChartSet::Replay,
        "compare" => ChartSet::Compare,
        "sweep" => ChartSet::Sweep,
        "optimize" => ChartSet::Optimize,
        "fit" => ChartSet::Fit,
        "advise" => ChartSet::Advise,
        "tune" => ChartSet::Tune,
        "quote" => ChartSet::Quote,
        "reseat" => ChartSet::Reseat,
        _ => return Err(MaitreError::new_err(format!("{study} has no charts"))),
    })
}

impl Outputs {
    fn save_study(&self, study: &Study, options: &Options) -> Result<Option<Diagnostic>> {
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
