//! A file's bytes, read within limits, and its text in whatever way it was saved.

use std::borrow::Cow;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::quoting::masked;
use crate::error::{Error, Result, printable};

pub(super) const MOST_BYTES: u64 = 1 << 30;
pub(super) const TOO_LARGE: &str = "larger than 1 GiB, which is the limit";
const LONGEST_LINE: usize = 1 << 20;
/// It is less than the longest line, so a line that is too long always spans chunks.
const CHUNK_BYTES: usize = 1 << 16;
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
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        let length = file.metadata().map_or(0, |metadata| metadata.len());
        if length > MOST_BYTES {
            return Err(Error::in_file(&name, format!("the file is {TOO_LARGE}")));
        }
        Self::read(&name, file)
    }

    /// Reads to the end of `reader`, such as standard input or a slice of bytes. It stops as soon as a line of
    /// anything but JSON passes 1 MiB, or the whole passes 1 GiB.
    pub fn read(name: &str, mut reader: impl Read) -> Result<Self> {
        let mut input = Self {
            name: name.to_owned(),
            bytes: Vec::new(),
        };
        let mut buffer = vec![0; CHUNK_BYTES];
        let mut open_line_length = 0;
        loop {
            let chunk = match reader.read(&mut buffer) {
                Ok(0) => return Ok(input),
                Ok(count) => &buffer[..count],
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(unreadable(name, &error)),
            };
            let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
            let before_first_break = chunk.iter().position(is_break).unwrap_or(chunk.len());
            input.check_line(open_line_length + before_first_break)?;
            open_line_length = match chunk.iter().rev().position(is_break) {
                Some(after_last_break) => after_last_break,
                None => open_line_length + chunk.len(),
            };
            input.append(chunk)?;
        }
    }

    /// Refuses the line that is being read, if `length` is too much for it.
    fn check_line(&self, length: usize) -> Result<()> {
        if length <= LONGEST_LINE || self.is_workbook() || is_json(&self.bytes) {
            return Ok(());
        }
        let line = self.bytes.iter().filter(|byte| **byte == b'\n').count() + 1;
        let problem = "the line is longer than 1 MiB, which is the limit";
        Err(Error::at(&self.name, line, problem))
    }

    fn append(&mut self, chunk: &[u8]) -> Result<()> {
        if (self.bytes.len() + chunk.len()) as u64 > MOST_BYTES {
            return Err(self.error(&format!("the input is {TOO_LARGE}")));
        }
        if self.bytes.try_reserve(chunk.len()).is_err() {
            return Err(self.error("the input does not fit in memory; the limit is 1 GiB"));
        }
        self.bytes.extend(chunk);
        Ok(())
    }

    fn error(&self, problem: &str) -> Error {
        Error::in_file(&self.name, problem)
    }

    pub(super) fn is_workbook(&self) -> bool {
        self.bytes.starts_with(ZIP)
    }

    /// The text, with `\n` for every kind of line break and a plain space for every kind of space.
    pub(crate) fn text(&self) -> Result<String> {
        if self.bytes.starts_with(OLD_EXCEL) {
            return Err(self.error(
                "this is an old .xls or a password-protected workbook; save it as .xlsx or CSV",
            ));
        }
        let text = decode(&self.bytes);
        let binary = (self.is_workbook() || text.contains('\0')).then_some("not a text file");
        if let Some(kind) = kind_of(&self.bytes).or(binary) {
            return Err(self.error(&format!(
                "this is {kind}; an export must be CSV, JSON or .xlsx, and a scenario TOML"
            )));
        }
        Ok(tidy(&text))
    }
}

/// What people give by mistake, known by its first bytes.
fn kind_of(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..]
        | [0xff, 0xd8, 0xff, ..]
        | [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..]
        | [b'I', b'I', b'*', 0, ..]
        | [b'M', b'M', 0, b'*', ..] => Some("a picture"),
        // A phone's photos and films share one container.
        [0, 0, _, _, b'f', b't', b'y', b'p', ..] => Some("a picture or a video"),
        _ if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") => Some("a picture"),
        _ if bytes.starts_with(b"%PDF-") => Some("a PDF"),
        [0x1f, 0x8b, ..] => Some("a compressed file"),
        _ => None,
    }
}

fn unreadable(name: &str, error: &std::io::Error) -> Error {
    Error::in_file(name, format!("cannot be read: {error}"))
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector is slow, and so much text from the first accent on is plenty.
    const SAMPLE_BYTES: usize = 1 << 18;
    let end = bytes
        .len()
        .min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    // A byte order mark overrules the guess.
    let (text, ..) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    text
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
        // Spaces that do not break, and thin ones.
        '\u{a0}' | '\u{2007}' | '\u{2009}' | '\u{202f}' => Some(' '),
        // Invisible marks, and the end-of-file mark of DOS.
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}' => None,
        _ => Some(c),
    };
    // Windows doubles the CR where a program writes CR LF to a text file.
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .chars()
        .filter_map(plain)
        .collect()
}

/// The lines that hold anything, numbered from 1, without `#` comments.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let has_content = |line: &str| {
        !line.starts_with('#') && line.contains(|c| !matches!(c, ',' | ';' | ' ' | '\t'))
    };
    (1..)
        .zip(text.lines().map(uncommented))
        .filter(move |(_, line)| has_content(line))
}

fn uncommented(line: &str) -> &str {
    const COMMENT: &str = " # ";
    let start = line.find(COMMENT).and_then(|_| masked(line).find(COMMENT));
    line[..start.unwrap_or(line.len())].trim()
}

/// One file serves wherever several may be given.
impl<'a> IntoIterator for &'a Input {
    type Item = &'a Input;
    type IntoIter = std::iter::Once<&'a Input>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}
