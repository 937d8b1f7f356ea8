//! The comments that belong to a line of TOML, and where a note goes among them.

use toml_edit::{Decor, Item, RawString, Table};

use crate::error::printable;

/// A note goes above a line that is longer than this, and beside any other.
const LONGEST_NOTED_LINE: usize = 60;
/// Notes beside short lines are lined up after this many characters.
const NOTE_COLUMN: usize = 34;
/// How the notes of `init` and `fit` begin.
const NOTE_OPENINGS: [&str; 2] = ["measured", "assumed"];

/// What surrounds a `key = value` or a `[header]`, exactly as written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Comments {
    /// Comment lines, blank lines, and the indent of the line itself.
    pub(crate) above: String,
    /// The rest of the line.
    pub(crate) beside: String,
}

impl Comments {
    pub(crate) fn of_header(table: &Table) -> Self {
        Self {
            above: text_of(table.decor().prefix()).to_owned(),
            beside: text_of(table.decor().suffix()).to_owned(),
        }
    }

    /// Those of the value under `key`, or of its first header.
    pub(crate) fn of_entry(table: &Table, key: &str) -> Self {
        match table.get_key_value(key) {
            Some((key, Item::Value(value))) => Self {
                above: text_of(key.leaf_decor().prefix()).to_owned(),
                beside: text_of(value.decor().suffix()).to_owned(),
            },
            Some((_, Item::Table(inner))) => Self::of_header(inner),
            Some((_, Item::ArrayOfTables(rows))) => {
                rows.get(0).map(Self::of_header).unwrap_or_default()
            }
            _ => Self::default(),
        }
    }

    pub(crate) fn put_on_header(self, table: &mut Table) {
        *table.decor_mut() = Decor::new(self.above, self.beside);
    }

    pub(crate) fn put_on_value(self, table: &mut Table, key: &str) {
        if let Some((mut key, Item::Value(value))) = table.get_key_value_mut(key) {
            key.leaf_decor_mut().set_prefix(self.above);
            value.decor_mut().set_suffix(self.beside);
        }
    }

    /// Without the comments that speak of the line: the one beside it, and those that touch it from above.
    pub(crate) fn detached(self) -> Self {
        let (mut lines, indent) = self.lines_and_indent();
        while lines.last().is_some_and(|line| !line.trim().is_empty()) {
            lines.pop();
        }
        Self {
            above: lines.concat() + indent,
            beside: String::new(),
        }
    }

    /// With a blank line above, as a new header has.
    pub(crate) fn spaced(mut self) -> Self {
        if !self.above.starts_with(['\n', '\r']) {
            self.above.insert(0, '\n');
        }
        self
    }

    /// With `note` for `line`, in place of any earlier note and as well as the owner's comments.
    pub(crate) fn with_note(self, line: &str, note: Option<&str>) -> Self {
        let Some(note) = note.map(printable) else {
            return self;
        };
        let (mut lines, indent) = self.lines_and_indent();
        lines.pop_if(|line| is_earlier_note(line, &note));
        let mut above = lines.concat();
        let mut beside = self.beside.trim_end().to_owned();
        if is_earlier_note(&beside, &note) {
            beside.clear();
        }
        if beside.is_empty() && line.len() <= LONGEST_NOTED_LINE {
            let padding = " ".repeat(NOTE_COLUMN.saturating_sub(line.chars().count()));
            beside = format!("{padding}  # {note}");
        } else {
            above += &format!("{indent}# {note}\n");
        }
        above += indent;
        Self { above, beside }
    }

    fn lines_and_indent(&self) -> (Vec<&str>, &str) {
        let end = self.above.rfind('\n').map_or(0, |last| last + 1);
        let (lines, indent) = self.above.split_at(end);
        (lines.split_inclusive('\n').collect(), indent)
    }
}

/// Whether maitre wrote `comment`, as far as its words tell.
fn is_earlier_note(comment: &str, note: &str) -> bool {
    let comment = comment.trim_start().trim_start_matches('#').trim();
    let opening = comment.split(':').next().unwrap_or(comment);
    let without_figures = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    NOTE_OPENINGS.contains(&opening) || without_figures(comment) == without_figures(note)
}

pub(super) fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or("")
}
