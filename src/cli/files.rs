//! Writes a file whole or not at all: to a draft beside it, which is then renamed, or removed on Ctrl-C.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use maitre::{Error, Result};

/// The draft being written. Holding the lock keeps an interrupt from falling between two steps.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

fn draft() -> MutexGuard<'static, Option<PathBuf>> {
    DRAFT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove_draft_on_interrupt() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler an interrupt would leave the draft behind, but still never half a file.
        _ = ctrlc::set_handler(|| {
            let draft = draft();
            draft.iter().for_each(|path| _ = fs::remove_file(path));
            std::process::exit(130);
        });
    });
}

pub(super) fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    stream(path, |out| out.write_all(content.as_ref()))
}

pub(super) fn stream(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<()> {
    match replace(path, fill) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Error::new(format!(
            "{}: cannot be written: {error}",
            path.display()
        ))),
        _ => Ok(()),
    }
}

fn replace(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let fill_and_close = |file| {
        let mut out = BufWriter::new(file);
        fill(&mut out).and_then(|()| out.flush())
    };
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if path.starts_with("/dev") && !path.starts_with("/dev/shm")
        || fs::metadata(path).is_ok_and(|found| !found.is_file())
    {
        return fill_and_close(File::options().append(true).open(path)?);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft_path = path.with_file_name(format!(".maitre-{}.draft", std::process::id()));
    remove_draft_on_interrupt();
    let file = File::create(draft().insert(draft_path.clone()));
    let filled = file.and_then(fill_and_close);
    let mut draft = draft();
    *draft = None;
    filled
        .and_then(|()| fs::rename(&draft_path, path))
        .inspect_err(|_| _ = fs::remove_file(&draft_path))
}

/// Refuses to write a result over a file that it was made from.
pub(super) fn spare_inputs<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let inputs: Vec<PathBuf> = inputs
        .into_iter()
        .filter_map(|input| fs::canonicalize(input).ok())
        .filter(|input| input.is_file())
        .collect();
    match outputs
        .into_iter()
        .find(|output| fs::canonicalize(output).is_ok_and(|output| inputs.contains(&output)))
    {
        Some(output) => Err(Error::new(format!(
            "{}: this is also an input, and would be lost; write to another name",
            output.display()
        ))),
        None => Ok(()),
    }
}
