//! A file is written whole or not at all: to a draft beside it, which then takes its name.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// The drafts of this process. Holding the lock keeps an interrupt from falling between two steps.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every draft, and lets none be begun or finished until `then` returns.
pub(super) fn remove_all(then: impl FnOnce()) {
    let drafts = unfinished();
    for path in drafts.iter() {
        // One that cannot be removed must not keep the others.
        _ = fs::remove_file(path);
    }
    then();
}

/// Whether a draft has a name while it is being filled.
#[derive(Clone, Copy, Debug)]
pub(super) enum Drafts {
    Named,
    /// The system removes it however the process ends. It costs a copy, since it cannot be renamed.
    Nameless,
}

/// Makes or replaces the file at `path`, and any folders above it.
pub(super) fn replace(
    path: &Path,
    drafts: Drafts,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    match drafts {
        Drafts::Named => fill_and_rename(folder, path, fill),
        Drafts::Nameless => {
            let mut nameless = tempfile::tempfile_in(folder)?;
            fill(&mut nameless)?;
            nameless.rewind()?;
            fill_and_rename(folder, path, |draft| {
                io::copy(&mut nameless, draft)?;
                Ok(())
            })
        }
    }
}

fn fill_and_rename(
    folder: &Path,
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = begin(folder)?;
    let filled = keep_mode(path, draft.as_file()).and_then(|()| fill(draft.as_file_mut()));

    let mut drafts = unfinished();
    drafts.retain(|listed| listed != draft.path());
    if let Err(error) = filled {
        drop(draft);
        return Err(error);
    }
    draft.persist(path)?;
    Ok(())
}

fn begin(folder: &Path) -> io::Result<NamedTempFile> {
    let mut drafts = unfinished();
    // Opened as any new file is, it gets the usual mode and not the private one of a temporary file.
    let draft = tempfile::Builder::new()
        .prefix(".maitre-")
        .suffix(".draft")
        .make_in(folder, |path| File::create_new(path))?;
    drafts.push(draft.path().to_owned());
    Ok(draft)
}

fn keep_mode(replaced: &Path, draft: &File) -> io::Result<()> {
    match fs::metadata(replaced) {
        Ok(old) if old.permissions() != draft.metadata()?.permissions() => {
            draft.set_permissions(old.permissions())
        }
        _ => Ok(()),
    }
}
