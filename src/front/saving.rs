//! The files that a request writes: claimed before its work, and saved after it.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use serde::Deserialize;

use super::studies::Request;
use crate::error::{Diagnostic, Result};
use crate::run::Options;
use crate::save::{ChartFolder, FileKind, OutputFile, Outputs};
use crate::study::{Abilities, StudyResult};

/// Which files were asked for.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Saving {
    out: Option<PathBuf>,
    records: Option<PathBuf>,
    plots: Option<PathBuf>,
    report: Option<PathBuf>,
    force: bool,
}

/// Where an answer will go, once its files are known to be safe to write.
pub struct Destinations {
    out: Option<OutputFile>,
    records: Option<OutputFile>,
    plots: Option<ChartFolder>,
    report: Option<OutputFile>,
}

impl Saving {
    /// Those that a study can make use of.
    pub(super) fn flags(abilities: Abilities) -> Vec<Arg> {
        let path = |name: &'static str, value: &'static str, help: &'static str| {
            let flag = Arg::new(name).long(name).value_name(value).help(help);
            flag.value_parser(value_parser!(PathBuf))
        };
        let mut flags = Vec::new();
        if let Some(out) = abilities.out {
            flags.push(path("out", out.file, out.help).required(out.is_required));
        }
        if abilities.has_records {
            flags.push(path("records", "FILE.csv", "Write a row for every party"));
        }
        if !abilities.charts.is_empty() {
            flags.push(path(
                "plots",
                "DIR",
                "Draw the charts into this folder, each as SVG and PNG",
            ));
            flags.push(path("report", "FILE.html", "Write one self-contained page"));
        }
        if !flags.is_empty() {
            let help = "Replace files that maitre did not write, or that have changed since";
            flags.push(
                Arg::new("force")
                    .long("force")
                    .action(ArgAction::SetTrue)
                    .help(help),
            );
        }
        flags
    }

    /// From a command line that may have any of the flags.
    pub fn from_flags(matches: &ArgMatches) -> Self {
        let path = |name| matches.try_get_one(name).ok().flatten().cloned();
        Self {
            out: path("out"),
            records: path("records"),
            plots: path("plots"),
            report: path("report"),
            force: matches.try_get_one("force").ok().flatten() == Some(&true),
        }
    }

    /// Refuses any file that is in the way. `outputs` spares the request's inputs.
    pub fn claim(&self, request: &Request, outputs: Outputs) -> Result<Destinations> {
        let abilities = request.abilities();
        let mut outputs = outputs.force(self.force);
        let mut claim =
            |kind, path: Option<&PathBuf>| path.map(|path| outputs.file_of(kind, path)).transpose();
        // A study with no product may have an option of its own called `out`.
        let out = claim(request.kind_of_out(), abilities.out.and(self.out.as_ref()))?;
        let records = claim(FileKind::Records, self.records.as_ref())?;
        let report = claim(FileKind::Report, self.report.as_ref())?;
        let plots = self
            .plots
            .as_ref()
            .map(|folder| outputs.charts_of(abilities.charts, folder));
        Ok(Destinations {
            out,
            records,
            plots: plots.transpose()?,
            report,
        })
    }
}

impl Destinations {
    /// Whether the answer's product goes to a file.
    pub fn has_out(&self) -> bool {
        self.out.is_some()
    }

    /// Writes each file, and returns any warnings. Records come from playing the runs again, under `options`.
    pub fn save(&self, answer: &dyn StudyResult, options: &Options) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        if let Some(file) = &self.out {
            if let Some(product) = answer.product() {
                file.write(product)?;
            }
            warnings.extend(answer.product_warnings());
        }
        if let Some(file) = &self.records {
            file.stream(|out| answer.stream_records(out, options))?;
        }
        if let (Some(folder), Some(result)) = (&self.plots, answer.illustrated()) {
            warnings.extend(folder.save(result)?);
        }
        if let (Some(file), Some(result)) = (&self.report, answer.illustrated()) {
            file.write(result.html()?)?;
        }
        Ok(warnings)
    }
}
