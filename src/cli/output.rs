//! The flags that say how a result is shown, and showing it.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use maitre::{Illustrated, Report, Result};
use rayon::prelude::*;

use super::{files, terminal};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Args)]
pub(super) struct Printing {
    /// The form of standard output
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
}

impl Printing {
    pub(super) fn is_text(&self) -> bool {
        self.format == Format::Text
    }

    pub(super) fn print(&self, result: &impl Report) -> Result<()> {
        result
            .warnings()
            .iter()
            .for_each(|warning| terminal::tell("warning", warning));
        terminal::print(&match self.format {
            Format::Text => result.text(),
            Format::Json => result.json(),
            Format::Csv => result.csv(),
        })
    }
}

#[derive(Args)]
pub(super) struct Showing {
    #[command(flatten)]
    pub(super) printing: Printing,
    /// Draw the charts into this folder, each as SVG and PNG
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
    /// Write one self-contained page
    #[arg(long, value_name = "FILE.html")]
    pub(super) report: Option<PathBuf>,
}

impl Showing {
    /// Files come first, so that nothing is printed if one cannot be written.
    pub(super) fn show(&self, result: &impl Illustrated) -> Result<()> {
        self.write_files(result)?;
        self.printing.print(result)
    }

    pub(super) fn write_files(&self, result: &impl Illustrated) -> Result<()> {
        if let Some(folder) = &self.plots {
            let charts = result.charts()?;
            if charts.is_empty() {
                terminal::tell("warning", &"a sweep of more than two keys has no chart");
            }
            for (chart, png) in charts.iter().zip(
                charts
                    .par_iter()
                    .map(maitre::Chart::png)
                    .collect::<Result<Vec<_>>>()?,
            ) {
                files::write(
                    &folder.join(chart.name()).with_extension("svg"),
                    chart.svg(),
                )?;
                files::write(&folder.join(chart.name()).with_extension("png"), png)?;
            }
        }
        self.report
            .as_ref()
            .map_or(Ok(()), |path| files::write(path, result.html()?))
    }
}
