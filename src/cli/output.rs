//! The flags that say how a result is shown, and showing it.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use maitre::{ChartFolder, ChartSet, FileKind, Illustrated, OutputFile, Outputs, Report, Result};

use super::files::{self, Replacing};
use super::terminal;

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
        terminal::warn(result.cautions());
        match self.format {
            Format::Text => terminal::print(&result.text()),
            Format::Json => terminal::stream(|out| result.write_json(out)),
            Format::Csv => {
                // A table has no place for them.
                terminal::warn(result.model_doubts());
                terminal::stream(|out| result.write_csv(out))
            }
        }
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
    report: Option<PathBuf>,
    #[command(flatten)]
    pub(super) replacing: Replacing,
}

impl Showing {
    pub(super) fn claim(
        &self,
        outputs: &mut Outputs,
        charts: ChartSet,
    ) -> Result<Destinations<'_>> {
        let report = files::claim(outputs, FileKind::Report, self.report.as_deref())?;
        let plots = self
            .plots
            .as_ref()
            .map(|folder| outputs.charts_of(charts, folder));
        Ok(Destinations {
            printing: &self.printing,
            plots: plots.transpose()?,
            report,
        })
    }
}

/// Where a result will go, once its files are known to be safe to write.
pub(super) struct Destinations<'a> {
    printing: &'a Printing,
    plots: Option<ChartFolder>,
    report: Option<OutputFile>,
}

impl Destinations<'_> {
    /// Files come first, so that nothing is printed if one cannot be written.
    pub(super) fn show(&self, result: &impl Illustrated) -> Result<()> {
        self.save(result)?;
        self.printing.print(result)
    }

    pub(super) fn save(&self, result: &impl Illustrated) -> Result<()> {
        if let Some(folder) = &self.plots {
            terminal::warn(folder.save(result)?);
        }
        if let Some(file) = &self.report {
            file.write(result.html()?)?;
        }
        Ok(())
    }
}
