//! Errors that name their place and their cause.

use std::fmt;

/// How many faults of one file are listed.
const MOST_LISTED: usize = 20;
/// How many characters of a user's text a message repeats.
const MOST_QUOTED: usize = 200;

/// The result of anything that reads input or runs a study.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in words for the user: one line for each fault, with its file and line where it has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    lines: Vec<String>,
}

impl Error {
    /// An error with no place in a file.
    pub fn new(message: impl Into<String>) -> Self {
        Self { lines: vec![message.into()] }
    }

    pub(crate) fn in_file(file: &str, message: impl fmt::Display) -> Self {
        Self::new(format!("{file}: {message}"))
    }

    pub(crate) fn at(file: &str, line: usize, message: impl fmt::Display) -> Self {
        Self::new(located(file, line, message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.join("\n"))
    }
}

impl std::error::Error for Error {}

/// A path without its folders.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn located(file: &str, line: usize, message: impl fmt::Display) -> String {
    format!("{file}, line {line}: {message}")
}

/// Gathers the faults of one file, so that they can be mended in one sitting.
#[derive(Debug)]
pub(crate) struct Faults {
    file: String,
    listed: Vec<(usize, String)>,
    unlisted: usize,
}

impl Faults {
    pub(crate) fn new(file: &str) -> Self {
        Self { file: file.to_owned(), listed: Vec::new(), unlisted: 0 }
    }

    pub(crate) fn at(&mut self, line: usize, message: impl fmt::Display) {
        self.push(line, located(&self.file, line, message));
    }

    /// A fault with no line, such as one in a flag or a missing section.
    pub(crate) fn elsewhere(&mut self, place: Option<&str>, message: impl fmt::Display) {
        self.push(0, format!("{}: {message}", place.unwrap_or(&self.file)));
    }

    /// Notes the fault of a line, if it has one.
    pub(crate) fn check<T>(&mut self, line: usize, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.at(line, message)).ok()
    }

    fn push(&mut self, line: usize, message: String) {
        if self.listed.len() < MOST_LISTED {
            self.listed.push((line, message));
        } else {
            self.unlisted += 1;
        }
    }

    /// The messages in line order.
    pub(crate) fn into_lines(mut self) -> Vec<String> {
        self.listed.sort_by_key(|(line, _)| *line);
        let mut lines: Vec<String> = self.listed.into_iter().map(|(_, message)| message).collect();
        if self.unlisted > 0 {
            lines.push(format!("{}: and {} more", self.file, self.unlisted));
        }
        lines
    }

    pub(crate) fn finish(self) -> Result<()> {
        if self.listed.is_empty() { Ok(()) } else { Err(Error { lines: self.into_lines() }) }
    }
}

/// A user's text with nothing in it that a terminal or an XML parser would act on.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// A user's text in quotes, cut to a readable length.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(MOST_QUOTED) {
        Some((cut, _)) => format!("\"{}...\"", printable(&text[..cut])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// The usual shape of a complaint about one value.
pub(crate) fn expected(what: &str, found: &str) -> String {
    match found {
        "" => format!("expected {what}, found nothing"),
        _ => format!("expected {what}, found {}", quote(found)),
    }
}

/// Complains of a word that is none of `known`, and suggests the nearest.
pub(crate) fn unknown<S: AsRef<str>>(what: &str, word: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known.into_iter().map(|known| printable(known.as_ref())).collect();
    let start: String = word.to_lowercase().chars().take(MOST_QUOTED).collect();
    let likeness = |known: &&String| strsim::jaro_winkler(&start, &known.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|nearest| likeness(nearest) > 0.75) {
        Some(nearest) => format!("unknown {what} {}; did you mean {}?", quote(word), quote(nearest)),
        None if known.is_empty() => format!("unknown {what} {}", quote(word)),
        None => format!("unknown {what} {}; expected one of: {}", quote(word), known[..known.len().min(20)].join(", ")),
    }
}
