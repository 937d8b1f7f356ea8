//! One file that may be written.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use super::draft::{self, Drafts};
use super::kind::{Author, FileKind};
use super::place::RealPath;
use crate::error::Code;
use crate::error::{Diagnostic, Error, Remedy, Result, Setting, printable};

const STANDARD_OUTPUT: u32 = 1;
const STANDARD_ERROR: u32 = 2;

/// A file that [`Outputs`](super::Outputs) has found safe to write.
///
/// It is written whole or not at all, through any symbolic link, and keeps the mode of the file that it replaces.
/// A pipe or a device is written to as it stands, and a reader that stops early is no error.
#[derive(Clone, Debug)]
pub struct OutputFile {
    /// The path as it was given, for messages.
    pub(super) name: String,
    pub(super) place: RealPath,
    kind: FileKind,
    is_forced: bool,
    drafts: Drafts,
}

impl OutputFile {
    pub(super) fn locate(
        path: &Path,
        kind: FileKind,
        is_forced: bool,
        drafts: Drafts,
    ) -> Result<Self> {
        let name = name_of(path);
        let place = RealPath::of(path).map_err(|error| unwritable(&name, error))?;
        Ok(Self {
            name,
            place,
            kind,
            is_forced,
            drafts,
        })
    }

    /// Finds out whether it can be written, and changes nothing.
    pub(super) fn probe(&self) -> Result<()> {
        if self.place.is_folder() || self.name.ends_with(std::path::is_separator) {
            return Err(unwritable(&self.name, "it is a folder"));
        }
        // Opening a pipe would wait for its reader, and closing it would send that reader away.
        if self.place.is_stream() {
            return Ok(());
        }
        let path = &self.place.path;
        if self.place.is_file()
            && let Err(error) = File::options().write(true).open(path)
        {
            return Err(unwritable(&self.name, error));
        }
        probe_folder(&self.name, path.parent().unwrap_or(path))?;
        self.refuse_loss()
    }

    /// The one rule for replacing a file: it is empty, or of this kind and all maitre's work.
    fn refuse_loss(&self) -> Result<()> {
        let path = &self.place.path;
        let has_content = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
        if self.is_forced || self.place.is_stream() || !has_content {
            return Ok(());
        }
        let reason = match File::open(path).and_then(|mut file| self.kind.author_of(&mut file)) {
            Ok(Author::Maitre) => return Ok(()),
            Ok(Author::MaitreThenAnother) => {
                "this file has changed since maitre wrote it, and the changes would be lost"
                    .to_owned()
            }
            Ok(Author::Another) => {
                format!(
                    "this file is not marked as {} that maitre wrote, and would be lost",
                    self.kind.noun()
                )
            }
            Err(error) => format!("this file cannot be read, so it may be anyone's: {error}"),
        };
        let remedy = Remedy::new("write to another name, or replace it", Setting::Force);
        Err(Diagnostic::in_file(&self.name, reason)
            .about(Code::Output)
            .remedy(remedy)
            .into())
    }

    /// Writes `content` as the whole file, [marked](FileKind::marked) as its kind is.
    pub fn write(&self, content: impl AsRef<[u8]>) -> Result<()> {
        self.stream(|out| out.write_all(content.as_ref()))
    }

    /// Writes whatever `fill` does. If that fails, the file stays as it was.
    pub fn stream(
        &self,
        fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
    ) -> Result<()> {
        // Someone may have saved a file here during the work.
        self.refuse_loss()?;
        let fill = |out: &mut (dyn Write + Send)| {
            if self.kind.needs_no_mark() {
                return fill(out);
            }
            let mut content = Vec::new();
            fill(&mut content)?;
            let text = String::from_utf8(content).map_err(io::Error::other)?;
            out.write_all(self.kind.marked(&text).as_bytes())
        };
        let path = &self.place.path;
        // Opened anew, a file behind standard output would be overwritten by whatever is printed next.
        let written = match self.place.descriptor() {
            Some(STANDARD_OUTPUT) => buffered(io::stdout(), fill),
            Some(STANDARD_ERROR) => buffered(io::stderr(), fill),
            _ if self.place.is_stream() => File::options()
                .append(true)
                .open(path)
                .and_then(|stream| buffered(stream, fill)),
            _ => draft::replace(path, self.drafts, |draft| buffered(draft, fill)),
        };
        match written {
            Ok(()) => Ok(()),
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.place.is_stream() => Ok(()),
            Err(error) => match error.downcast::<Error>() {
                Ok(of_the_study) => Err(of_the_study),
                Err(error) => Err(unwritable(&self.name, error)),
            },
        }
    }
}

fn buffered(
    out: impl Write + Send,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    fill(&mut out)?;
    out.flush()
}

/// Finds out whether a file can be made in `folder`, or in as much of it as exists.
pub(super) fn probe_folder(name: &str, folder: &Path) -> Result<()> {
    let existing = folder.ancestors().find(|folder| folder.exists());
    match tempfile::tempfile_in(existing.unwrap_or(folder)) {
        Ok(_) => Ok(()),
        // The error's own words may name the temporary file, which would mean nothing to the user.
        Err(error) => Err(unwritable(name, error.kind())),
    }
}

pub(super) fn name_of(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub(super) fn unwritable(name: &str, cause: impl Display) -> Error {
    Error::in_output(name, format!("cannot be written: {cause}"))
}
