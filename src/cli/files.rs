//! The files that a command reads and writes. `-` is standard input.

use std::path::{Path, PathBuf};

use maitre::{FileKind, Input, OutputFile, Outputs, Result};

/// The status with which a shell reports Ctrl-C.
const INTERRUPTED: i32 = 130;

pub(super) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The paths given, or else standard input.
pub(super) fn or_standard_input(paths: &[PathBuf]) -> Vec<PathBuf> {
    if paths.is_empty() {
        vec![PathBuf::from("-")]
    } else {
        paths.to_vec()
    }
}

pub(super) fn read(path: &Path) -> Result<Input> {
    if is_standard_input(path) {
        Input::read("standard input", std::io::stdin().lock())
    } else {
        Input::open(path)
    }
}

pub(super) fn read_all(paths: &[PathBuf]) -> Result<Vec<Input>> {
    paths.iter().map(|path| read(path)).collect()
}

#[derive(clap::Args)]
pub(super) struct Replacing {
    /// Replace files that maitre did not write, or that have changed since
    #[arg(long)]
    force: bool,
}

impl Replacing {
    /// The guard for the outputs of a command that reads `inputs`.
    pub(super) fn sparing<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Outputs {
        let outputs = Outputs::sparing(inputs.into_iter().map(|path| {
            if is_standard_input(path) {
                Path::new("/dev/stdin")
            } else {
                path
            }
        }))
        .force(self.force);
        // This takes all the signals that end a process, or none if one is ignored, as SIGHUP is under nohup.
        match ctrlc::try_set_handler(|| Outputs::abandon(|| std::process::exit(INTERRUPTED))) {
            Ok(()) => outputs,
            Err(_) => outputs.with_nameless_drafts(),
        }
    }
}

/// Claims the file of a flag, if the flag was given.
pub(super) fn claim(
    outputs: &mut Outputs,
    kind: FileKind,
    path: Option<&Path>,
) -> Result<Option<OutputFile>> {
    path.map(|path| outputs.file_of(kind, path)).transpose()
}
