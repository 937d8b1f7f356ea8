//! A file's bytes, read within limits, and its text in whatever way it was saved.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result, printable};

pub(super) const MOST_BYTES: u64 = 1 << 30;
pub(super) const TOO_LARGE: &str = "larger than 1 GiB, which is the limit";
const LONGEST_LINE: usize = 1 << 20;
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_EXCEL: &[u8] = b"\xD0\xCF\x11\xE0";

/// The content of a file, with the name by which messages call it.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    pub(super) bytes: Vec<u8>,
}

impl Input {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let name = printable(&path.as_ref().to_string_lossy());
        let file = File::open(path)
            .map_err(|error| Error::in_file(&name, format!("cannot be read: {error}")))?;
        if file
            .metadata()
            .is_ok_and(|metadata| metadata.len() > MOST_BYTES)
        {
            return Err(Error::in_file(&name, format!("the file is {TOO_LARGE}")));
        }
        Self::read(&name, file)
    }

    /// Reads to the end of `reader`, such as standard input or a slice of bytes. It stops as soon as a line of
    /// anything but JSON passes 1 MiB, or the whole passes 1 GiB.
    pub fn read(name: &str, mut reader: impl Read) -> Result<Self> {
        let (mut bytes, mut chunk, mut line_length) = (Vec::new(), vec![0; 1 << 16], 0);
        loop {
            let chunk = match reader.read(&mut chunk) {
                Ok(0) => {
                    return Ok(Self {
                        name: name.to_owned(),
                        bytes,
                    });
                }
                Ok(count) => &chunk[..count],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(Error::in_file(name, format!("cannot be read: {error}"))),
            };
            let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
            if line_length + chunk.iter().position(is_break).unwrap_or(chunk.len()) > LONGEST_LINE
                && !bytes.starts_with(ZIP)
                && !is_json(&bytes)
            {
                let line = bytes.iter().filter(|byte| **byte == b'\n').count() + 1;
                return Err(Error::at(
                    name,
                    line,
                    "the line is longer than 1 MiB, which is the limit",
                ));
            }
            line_length = chunk
                .iter()
                .rev()
                .position(is_break)
                .unwrap_or(line_length + chunk.len());
            if (bytes.len() + chunk.len()) as u64 > MOST_BYTES {
                return Err(Error::in_file(name, format!("the input is {TOO_LARGE}")));
            }
            bytes.try_reserve(chunk.len()).map_err(|_| {
                Error::in_file(name, "the input does not fit in memory; the limit is 1 GiB")
            })?;
            bytes.extend(chunk);
        }
    }

    pub(super) fn is_workbook(&self) -> bool {
        self.bytes.starts_with(ZIP)
    }

    /// The text, with `\n` for every kind of line break and a plain space for every kind of space.
    pub(crate) fn text(&self) -> Result<String> {
        let text = match (Encoding::for_bom(&self.bytes), &self.bytes[..]) {
            (Some((encoding, _)), bytes) => encoding.decode(bytes).0,
            (None, [1..=255, 0, ..]) => UTF_16LE.decode(&self.bytes).0,
            (None, [0, 1..=255, ..]) => UTF_16BE.decode(&self.bytes).0,
            (None, bytes) => {
                str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Into::into)
            }
        };
        if self.bytes.starts_with(OLD_EXCEL) {
            return Err(Error::in_file(
                &self.name,
                "this is an old .xls or a password-protected workbook; save it as .xlsx or CSV",
            ));
        }
        if self.is_workbook() || text.contains('\0') {
            return Err(Error::in_file(
                &self.name,
                "expected a text file, found binary data",
            ));
        }
        Ok(tidy(&text))
    }
}

/// Whether the bytes open an object with a key, or a list of objects. A header such as `[Date],[Time]` does not.
pub(super) fn is_json(bytes: &[u8]) -> bool {
    let mut marks = bytes.iter().filter(|byte| byte.is_ascii_graphic());
    matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{' | b']' | b'['))
    )
}

pub(super) fn tidy(text: &str) -> String {
    let plain = |c: char| match c {
        '\r' => Some('\n'),
        '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' => Some(' '),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}' => None,
        _ => Some(c),
    };
    text.replace("\r\n", "\n")
        .chars()
        .filter_map(plain)
        .collect()
}

/// The lines that hold anything, numbered from 1, without `#` comments.
pub(super) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let uncommented = text.lines().map(|line| {
        line.split_once(" # ")
            .map_or(line, |(content, _)| content)
            .trim()
    });
    (1..).zip(uncommented).filter(|(_, line)| {
        !line.starts_with('#') && line.contains(|c| !matches!(c, ',' | ';' | ' ' | '\t'))
    })
}
