//! Where a path really leads, so that two names of one file are known to be one.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

/// As on Linux. More than this is taken to be a loop.
const MOST_LINKS: usize = 40;

/// A file that exists, or that would be made.
#[derive(Clone, Debug)]
pub(super) struct RealPath {
    /// Absolute, with no `..` and no symbolic link, unless it is that of an open descriptor.
    pub(super) path: PathBuf,
    /// What is there now.
    pub(super) found: Option<Metadata>,
}

impl RealPath {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let path = resolve(&std::path::absolute(path)?, 0)?;
        let found = match fs::metadata(&path) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == ErrorKind::NotFound && descriptor(&path).is_none() => {
                None
            }
            Err(error) => return Err(error),
        };
        Ok(Self { path, found })
    }

    pub(super) fn is_file(&self) -> bool {
        self.found.as_ref().is_some_and(Metadata::is_file)
    }

    pub(super) fn is_folder(&self) -> bool {
        self.found.as_ref().is_some_and(Metadata::is_dir)
    }

    /// The number of the open file that it names, as `/dev/stdout` names 1.
    pub(super) fn descriptor(&self) -> Option<u32> {
        descriptor(&self.path)
    }

    /// Whether it is a pipe, a device or an open descriptor, which must be written to and not replaced.
    pub(super) fn is_stream(&self) -> bool {
        let is_special = self.found.is_some() && !self.is_file() && !self.is_folder();
        is_special || self.descriptor().is_some()
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (&self.found, &other.found) {
            (Some(ours), Some(theirs)) if is_one_inode(ours, theirs) => true,
            _ => self.path == other.path,
        }
    }
}

#[cfg(unix)]
fn is_one_inode(first: &Metadata, second: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    first.dev() == second.dev() && first.ino() == second.ino()
}

#[cfg(not(unix))]
fn is_one_inode(_: &Metadata, _: &Metadata) -> bool {
    false
}

fn descriptor(path: &Path) -> Option<u32> {
    let folder = path.parent()?;
    let own_descriptors = || fs::canonicalize("/proc/self/fd");
    if folder == Path::new("/dev/fd") || own_descriptors().is_ok_and(|own| own == folder) {
        path.file_name()?.to_str()?.parse().ok()
    } else {
        None
    }
}

/// Like [`fs::canonicalize`], but for a path of which any part may not exist yet.
fn resolve(path: &Path, links_followed: usize) -> io::Result<PathBuf> {
    if links_followed > MOST_LINKS {
        return Err(io::Error::other("too many levels of symbolic links"));
    }
    let mut resolved = PathBuf::new();
    let mut components = path.components();
    while let Some(component) = components.next() {
        if component == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(component);
        let rest = components.as_path();
        if rest.as_os_str().is_empty() && descriptor(&resolved).is_some() {
            break;
        }
        if let Ok(target) = fs::read_link(&resolved) {
            resolved.pop();
            return resolve(&resolved.join(target).join(rest), links_followed + 1);
        }
    }
    // This also settles the letter case, on systems that ignore it.
    if cfg!(windows)
        && let Ok(canonical) = fs::canonicalize(&resolved)
    {
        return Ok(canonical);
    }
    Ok(resolved)
}
