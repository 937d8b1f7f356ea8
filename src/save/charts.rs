//! A result's charts as files in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::file::{name_of, probe_folder, unwritable};
use super::kind::FileKind;
use super::outputs::{Outputs, in_way_of_charts, is_in_way_of_charts, is_picture};
use super::place::RealPath;
use crate::error::Code;
use crate::error::{Diagnostic, Result};
use crate::show::{Chart, Illustrated};

/// A folder that [`Outputs`] has found safe to draw charts into.
#[derive(Clone, Debug)]
pub(crate) struct ChartFolder {
    path: PathBuf,
    /// What the charts must not replace.
    others: Outputs,
}

/// One chart in one format.
struct ImageFile {
    file_name: String,
    content: Vec<u8>,
}

impl Outputs {
    /// Claims a folder for one study's charts, and each picture in it that has one of their `names`.
    pub(crate) fn charts_of(&mut self, names: &[&str], folder: &Path) -> Result<ChartFolder> {
        let claimed = self.folder(folder)?;
        let entries = fs::read_dir(Path::new(".").join(&claimed.path));
        for entry in entries.into_iter().flatten().flatten() {
            // Some systems ignore the letter case. On the others, this may name no file.
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let path = claimed.path.join(&name);
            let is_wanted = name
                .rsplit_once('.')
                .is_some_and(|(stem, _)| names.iter().any(|name| is_named(stem, name)));
            if is_wanted && is_picture(&path) {
                self.locate(FileKind::Chart, &path)?.probe()?;
            }
        }
        Ok(claimed)
    }

    /// It is made only when the charts are saved.
    fn folder(&mut self, path: &Path) -> Result<ChartFolder> {
        let name = name_of(path);
        // Joined to nothing, a file's name is one in the current folder.
        let place =
            RealPath::of(&Path::new(".").join(path)).map_err(|error| unwritable(&name, error))?;
        if place.found.is_some() && !place.is_folder() {
            return Err(unwritable(&name, "it is not a folder"));
        }
        for file in &self.files {
            if is_in_way_of_charts(&file.place, &place) {
                return Err(in_way_of_charts(file));
            }
        }
        for entry in fs::read_dir(&place.path).into_iter().flatten().flatten() {
            let existing = path.join(entry.file_name());
            if is_picture(&existing)
                && let Ok(picture) = self.locate(FileKind::Chart, &existing)
            {
                self.refuse_overlap(&picture)?;
            }
        }
        probe_folder(&name, &place.path)?;

        let others = self.clone();
        self.chart_folders.push(place);
        Ok(ChartFolder {
            path: path.to_owned(),
            others,
        })
    }
}

impl ChartFolder {
    /// Writes each chart as SVG and, with the feature `charts`, as PNG. It returns a warning if there was none.
    pub(crate) fn save(&self, result: &dyn Illustrated) -> Result<Option<Diagnostic>> {
        let charts = result.charts()?;
        if charts.is_empty() {
            let warning = Diagnostic::new(
                "there is no chart of a sweep of more than two keys, or of a search that changes nothing",
            ).about(Code::Output);
            return Ok(Some(warning));
        }
        let mut pictures: Vec<ImageFile> = charts.iter().map(as_svg).collect();
        pictures.extend(as_pngs(&charts)?);

        // All are claimed before any is written, so that a refusal leaves the folder as it was.
        let mut outputs = self.others.clone();
        let mut files = Vec::new();
        for picture in &pictures {
            files.push(outputs.file_of(FileKind::Chart, self.path.join(&picture.file_name))?);
        }
        for (file, picture) in files.iter().zip(&pictures) {
            file.write(&picture.content)?;
        }
        Ok(None)
    }
}

/// A `*` in `name` stands for anything.
fn is_named(stem: &str, name: &str) -> bool {
    match name.split_once('*') {
        Some((start, end)) => stem.starts_with(start) && stem.ends_with(end),
        None => stem == name,
    }
}

fn as_svg(chart: &Chart) -> ImageFile {
    ImageFile {
        file_name: format!("{}.svg", chart.name()),
        content: chart.svg().into(),
    }
}

#[cfg(feature = "charts")]
fn as_pngs(charts: &[Chart]) -> Result<Vec<ImageFile>> {
    use rayon::prelude::*;

    let as_png = |chart: &Chart| {
        Ok(ImageFile {
            file_name: format!("{}.png", chart.name()),
            content: chart.png()?,
        })
    };
    crate::run::Options::default().install(|| charts.par_iter().map(as_png).collect())
}

#[cfg(not(feature = "charts"))]
fn as_pngs(_: &[Chart]) -> Result<Vec<ImageFile>> {
    Ok(Vec::new())
}
