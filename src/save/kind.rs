//! The kinds of file that maitre writes, and how it knows its own again.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::marks;
use crate::read::GUEST_COLUMNS;
use crate::results::records::COLUMNS as RECORD_COLUMNS;
use crate::show::signature;

/// A header or a mark lies within so many bytes of one end of its file.
const END_BYTES: u64 = 1024;
/// No scenario or book is larger, so a larger file is not read.
const MOST_SEALED_BYTES: u64 = 16 << 20;

/// What an output holds. It replaces only a file of its own kind that maitre wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// From [`Scenario::to_toml`](crate::Scenario::to_toml). It gains a last line with a checksum, and is replaced
    /// only while it is unchanged.
    Scenario,
    /// From [`Reseat::book_csv`](crate::Reseat::book_csv). It gains a last column with a checksum, and is replaced
    /// only while it is unchanged.
    Book,
    /// From [`generate_guests`](crate::generate_guests). Its first time is padded to twelve decimals.
    Guests,
    /// From [`generate_requests`](crate::generate_requests). Its first time is padded to twelve decimals.
    Requests,
    /// From [`Simulation::write_records`](crate::Simulation::write_records), or a replay's.
    Records,
    /// A result's page of HTML.
    Report,
    /// A chart, as SVG or PNG.
    Chart,
}

/// Whose work an existing file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Author {
    Maitre,
    MaitreThenAnother,
    Another,
}

impl FileKind {
    /// The text as it is written to a file, with the mark by which maitre knows it again.
    pub fn marked(self, text: &str) -> String {
        match self {
            Self::Scenario => marks::sealed_scenario(text),
            Self::Book => marks::sealed_book(text),
            Self::Guests => marks::with_padded_time(text, 1),
            Self::Requests => marks::with_padded_time(text, 0),
            Self::Records | Self::Report | Self::Chart => text.to_owned(),
        }
    }

    /// Whether its content comes with all that tells it from other files.
    pub(super) fn needs_no_mark(self) -> bool {
        matches!(self, Self::Records | Self::Report | Self::Chart)
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Scenario => "a scenario",
            Self::Book => "a book",
            Self::Guests => "a guest file",
            Self::Requests => "a request list",
            Self::Records => "a file of records",
            Self::Report => "a report",
            Self::Chart => "a chart",
        }
    }

    pub(super) fn author_of(self, file: &mut File) -> io::Result<Author> {
        let length = file.metadata()?.len();
        let (start, count) = match self {
            Self::Scenario | Self::Book if length > MOST_SEALED_BYTES => {
                return Ok(Author::Another);
            }
            Self::Scenario | Self::Book => (0, length),
            Self::Report => (length.saturating_sub(END_BYTES), END_BYTES),
            _ => (0, END_BYTES),
        };
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(start))?;
        file.take(count).read_to_end(&mut bytes)?;
        Ok(self.author_of_part(&bytes))
    }

    fn author_of_part(self, bytes: &[u8]) -> Author {
        // Git and Windows editors change these, and nothing that anyone wrote.
        let text = String::from_utf8_lossy(bytes)
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n");
        let mut lines = text.lines();
        let first = lines.next().unwrap_or_default();
        let second = lines.next();
        let is_marked = match self {
            Self::Scenario => text.lines().any(marks::is_scenario_seal),
            Self::Book => first.contains(marks::CHECKSUM_COLUMN),
            Self::Guests => {
                first.split(',').eq(GUEST_COLUMNS) && second.is_none_or(marks::has_padded_time)
            }
            Self::Requests => marks::has_padded_time(first) && !first.contains(','),
            Self::Records => first.split(',').eq(RECORD_COLUMNS),
            Self::Report => signature::ends_report(&text),
            Self::Chart => second == Some(signature::IN_SVG) || signature::is_in_png(bytes),
        };
        match self {
            _ if !is_marked => Author::Another,
            Self::Scenario | Self::Book if self.marked(&text) != text => Author::MaitreThenAnother,
            _ => Author::Maitre,
        }
    }
}
