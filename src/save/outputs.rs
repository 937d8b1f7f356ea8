//! The guard that every output passes before any work begins.

use std::path::Path;

use super::draft::{self, Drafts};
use super::file::OutputFile;
use super::kind::FileKind;
use super::place::RealPath;
use crate::error::{Error, Result};

/// The files that one piece of work will write. Claim each before the work begins, so that a mistake costs nothing.
///
/// It refuses an output that is also an input, by whatever name or link; two outputs that are one file; and a path
/// that cannot be written. Unless it is [forced](Self::force), it also refuses to replace any file but an empty one,
/// or one of the same [kind](FileKind) that maitre wrote. A claim changes nothing on disk.
#[derive(Clone, Debug)]
pub struct Outputs {
    inputs: Vec<RealPath>,
    pub(super) files: Vec<OutputFile>,
    pub(super) chart_folders: Vec<RealPath>,
    drafts: Drafts,
    is_forced: bool,
}

impl Outputs {
    /// No outputs yet, for work that reads `inputs`. Standard input goes by the name `/dev/stdin`.
    pub fn sparing<'a>(inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        let inputs = inputs
            .into_iter()
            .filter_map(|path| RealPath::of(path).ok())
            .filter(RealPath::is_file);
        Self {
            inputs: inputs.collect(),
            files: Vec::new(),
            chart_folders: Vec::new(),
            drafts: Drafts::Named,
            is_forced: false,
        }
    }

    /// For a program that cannot call [`abandon`](Self::abandon) when it is stopped. A draft then has no name until
    /// it is complete, at the cost of copying it once.
    pub fn with_nameless_drafts(self) -> Self {
        Self {
            drafts: Drafts::Nameless,
            ..self
        }
    }

    /// Whether what is claimed from now on may replace any file but an input.
    pub fn force(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    /// Claims a file of one kind. Any folders above it are made when it is written.
    pub fn file_of(&mut self, kind: FileKind, path: impl AsRef<Path>) -> Result<OutputFile> {
        let file = self.locate(kind, path.as_ref())?;
        self.refuse_overlap(&file)?;
        if self
            .chart_folders
            .iter()
            .any(|folder| is_in_way_of_charts(&file.place, folder))
        {
            return Err(in_way_of_charts(&file));
        }
        file.probe()?;
        self.files.push(file.clone());
        Ok(file)
    }

    /// For a handler of Ctrl-C: removes the draft of every file that this process is writing, and holds all writers
    /// still while it calls `exit`.
    pub fn abandon(exit: impl FnOnce()) {
        draft::remove_all(exit);
    }

    pub(super) fn locate(&self, kind: FileKind, path: &Path) -> Result<OutputFile> {
        OutputFile::locate(path, kind, self.is_forced, self.drafts)
    }

    pub(super) fn refuse_overlap(&self, file: &OutputFile) -> Result<()> {
        let place = &file.place;
        let refuse = |why: &str| {
            let message = format!("{why}; write to another name");
            Err(Error::in_output(&file.name, message))
        };
        if self.inputs.iter().any(|input| input.is_same(place)) {
            return refuse("this is also an input, and would be lost");
        }
        if !place.is_stream() && is_standard_output(place) {
            return refuse("standard output also goes to this file");
        }
        for other in &self.files {
            // What goes to a stream is added to it, so nothing is lost.
            if place.is_stream() && other.place.is_stream() {
                continue;
            }
            if place.is_same(&other.place) {
                return refuse(&format!("another output, {}, is the same file", other.name));
            }
            if place.path.starts_with(&other.place.path)
                || other.place.path.starts_with(&place.path)
            {
                let name = &other.name;
                return refuse(&format!(
                    "of this and {name}, one would be the other's folder"
                ));
            }
        }
        Ok(())
    }
}

fn is_standard_output(place: &RealPath) -> bool {
    RealPath::of(Path::new("/dev/stdout")).is_ok_and(|output| output.is_same(place))
}

pub(super) fn is_picture(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending == "svg" || ending == "png")
}

/// Which charts there will be is known only after the work, so any picture in their folder counts.
pub(super) fn is_in_way_of_charts(file: &RealPath, folder: &RealPath) -> bool {
    let could_be_chart = file.path.parent() == Some(&folder.path) && is_picture(&file.path);
    could_be_chart || folder.path.starts_with(&file.path)
}

pub(super) fn in_way_of_charts(file: &OutputFile) -> Error {
    Error::in_output(&file.name, "the charts also go here; write to another name")
}
