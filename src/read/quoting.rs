//! Names that hold a character which a file would take for its own, written so that they read back the same.

use crate::floor::Names;

const QUOTE: char = '"';
/// It comes before a name that would be taken for something else, as in a spreadsheet.
const ESCAPE: char = '\'';

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace(QUOTE, "\"\""))
}

/// What is inside the quotes of a field, if it is in quotes.
pub(super) fn unquoted(field: &str) -> Option<String> {
    let inside = field.strip_prefix(QUOTE)?.strip_suffix(QUOTE)?;
    Some(inside.replace("\"\"", "\""))
}

/// The text with as many bytes of `_` for whatever is inside quotes, so that marks can be sought in the rest.
/// Quotes open only at the start of a field, and one that is never closed hides nothing.
pub(super) fn masked(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(QUOTE) {
        shown += before;
        let opens_a_field = shown.is_empty() || shown.ends_with([' ', '\t', ',', ';']);
        shown.push(QUOTE);
        rest = after;
        if opens_a_field && let Some(length) = closing_quote(after) {
            shown += &"_".repeat(length);
            shown.push(QUOTE);
            rest = &after[length + 1..];
        }
    }
    shown + rest
}

/// The position of the first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let position = from + text[from..].find(QUOTE)?;
        if !text[position + 1..].starts_with(QUOTE) {
            return Some(position);
        }
        from = position + 2;
    }
}

/// The parts of `text` between the separators that are outside quotes.
pub(super) fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (position, character) in masked(text).char_indices() {
        if is_separator(character) {
            parts.push(&text[start..position]);
            start = position + character.len_utf8();
        }
    }
    parts.push(&text[start..]);
    parts
}

/// The name that `text` is, as a file may have written it.
pub(super) fn find_written(names: &Names, text: &str) -> Option<u16> {
    let escaped = text.strip_prefix(ESCAPE).and_then(|rest| names.find(rest));
    escaped.or_else(|| names.find(text))
}

/// A section or a kind as a cell of a guest file. It is empty for no preference.
pub(crate) fn as_cell(names: &Names, position: Option<u16>) -> String {
    let name = names.word(position).replace(char::is_control, " ");
    let would_be_misread =
        name == "-" || (position.is_some() && find_written(names, &name) != position);
    if would_be_misread {
        format!("{ESCAPE}{name}")
    } else {
        name
    }
}

/// A section or a kind as a field of a request, where a dash means any and `_` stands for a space.
pub(crate) fn as_field(names: &Names, position: Option<u16>) -> String {
    let name = as_cell(names, position);
    if name.is_empty() {
        return "-".to_owned();
    }
    let word = name.replace(' ', "_");
    let is_mark = |c: char| c.is_whitespace() || ",;|#\"".contains(c);
    let is_another_name =
        word != name && (name.contains('_') || find_written(names, &word).is_some());
    if word.contains(is_mark) || is_another_name {
        quoted(&name)
    } else {
        word
    }
}
