//! A document as new TOML, in maitre's own layout.

use super::comments::Comments;
use super::node::{Node, Value};
use crate::error::printable;

pub(crate) fn document(root: &Node) -> String {
    let mut text = root.note.as_deref().map(heading).unwrap_or_default();
    for (key, node) in root.entries() {
        if !node.is_table() && !node.is_rows() {
            text += &noted(&pair(key, node), node);
        }
    }
    for (key, node) in root.entries() {
        if node.is_table() {
            text += &section(&format!("[{key}]"), node);
        } else if node.is_rows() {
            for row in node.items() {
                text += &section(&format!("[[{key}]]"), row);
            }
        }
    }
    text
}

/// In place of `source`, whose layout cannot be kept. Its comments follow, so that none is lost.
pub(super) fn document_after(source: &str, root: &Node) -> String {
    let mut text = heading("The original's layout could not be kept.") + &document(root);
    let commented: Vec<&str> = source.lines().filter(|line| line.contains('#')).collect();
    if !commented.is_empty() {
        text += "\n";
        text += &heading("Its lines with comments, as they were:");
        text += &heading(&commented.join("\n"));
    }
    text
}

/// The note of a whole document, as lines of comment.
pub(super) fn heading(note: &str) -> String {
    let comment = |line| format!("# {}\n", printable(line));
    note.lines().map(comment).collect()
}

fn section(header: &str, table: &Node) -> String {
    let mut text = format!("\n{}", noted(header, table));
    for (key, node) in table.entries() {
        if node.is_table() && node.has_inner_notes() {
            // Each note needs a line, so the keys are dotted.
            for (inner_key, inner) in node.entries() {
                let line = format!("{}.{}", as_key(key), pair(inner_key, inner));
                text += &noted(&line, inner);
            }
        } else {
            text += &noted(&pair(key, node), node);
        }
    }
    text
}

fn noted(line: &str, node: &Node) -> String {
    let Comments { above, beside } = Comments::default().with_note(line, node.note.as_deref());
    format!("{above}{line}{beside}\n")
}

pub(super) fn pair(key: &str, node: &Node) -> String {
    format!("{} = {}", as_key(key), value(node))
}

fn as_key(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { key.to_owned() } else { string(key) }
}

/// What stands after an `=`. Sentences get a line each. So do rows that have notes, with what in each is assumed.
pub(super) fn value(node: &Node) -> String {
    let is_sentence = |item: &Node| item.as_word().is_some_and(|text| text.ends_with('.'));
    let has_noted_rows = node.is_rows() && node.has_inner_notes();
    if !has_noted_rows && !node.items().iter().any(is_sentence) {
        return inline(node);
    }
    let mut text = "[\n".to_owned();
    for row in node.items() {
        let mut assumed = Vec::new();
        for (key, value) in row.entries() {
            if value
                .note
                .as_ref()
                .is_some_and(|note| note.starts_with("assumed"))
            {
                assumed.push(key.as_str());
            }
        }
        text += &format!("  {},", inline(row));
        if !assumed.is_empty() {
            text += &format!("  # assumed: {}", printable(&assumed.join(", ")));
        }
        text.push('\n');
    }
    text + "]"
}

/// JSON's escapes are TOML's too, except that TOML also forbids a bare DEL.
fn string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.replace('\u{7f}', "\\u007F")
}

fn inline(node: &Node) -> String {
    match &node.value {
        Value::Text(text) => string(text),
        // Only a word, such as a name, can be valid and not finite.
        Value::Number(number) if !number.is_finite() => string(&number.to_string()),
        Value::Number(number) if number.abs() < 1e15 => number.to_string(),
        Value::Number(number) => format!("{number:e}"),
        Value::Flag(flag) => flag.to_string(),
        Value::List(items) => {
            let items: Vec<String> = items.iter().map(inline).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Table(entries) => {
            let pairs: Vec<String> = entries.iter().map(|(key, node)| pair(key, node)).collect();
            format!("{{ {} }}", pairs.join(", "))
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Scenario;

    #[test]
    fn a_layout_that_cannot_be_kept_is_owned_up_to_and_loses_no_comment() {
        let source = include_str!("../../../scenarios/bistro.toml");
        let bistro = Scenario::from_toml("bistro", source).unwrap();
        let text = super::document_after(source, &bistro.document);
        assert!(text.starts_with("# The original's layout could not be kept."));
        for (_, comment) in source.lines().filter_map(|line| line.split_once('#')) {
            assert!(text.contains(comment), "{comment}");
        }
        let read_back = Scenario::from_toml("bistro", &text).unwrap();
        assert_eq!(read_back.tables(), bistro.tables());
    }
}
