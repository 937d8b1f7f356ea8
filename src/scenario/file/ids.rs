//! Table ids: ranges of them, and new ones.

use rustc_hash::FxHashSet;

use super::node::{Node, Value};
use crate::error::{expected, quote};
use crate::floor::MOST_TABLES;

pub(super) const TOO_MANY: &str = "a floor may have 4,096 tables at most";
/// In bytes.
pub(crate) const LONGEST_ID: usize = 200;
/// In the number of a new id.
const MOST_DIGITS: usize = 10;

/// An id as its prefix and the digits that end it.
fn split_id(id: &str) -> (&str, &str) {
    id.split_at(id.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

/// Such as `B01-B12`.
struct IdRange<'a> {
    prefix: &'a str,
    /// Shorter numbers are padded with zeros to this many digits.
    width: usize,
    first: u128,
    last: u128,
}

impl<'a> IdRange<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (first, last) = text.split_once(['-', '–'])?;
        let (prefix, first) = split_id(first.trim());
        let (last_prefix, last) = split_id(last.trim());
        if !last_prefix.is_empty() && !last_prefix.eq_ignore_ascii_case(prefix) {
            return None;
        }
        Some(Self {
            prefix,
            width: first.len(),
            first: first.parse().ok()?,
            last: last.parse().ok()?,
        })
    }

    fn ids(self) -> impl Iterator<Item = String> {
        let Self { prefix, width, .. } = self;
        (self.first..=self.last).map(move |number| format!("{prefix}{number:0width$}"))
    }
}

/// Expands `11-20`, `B1-B4`, `B1-4` or `1, 3, 7-9`.
pub(crate) fn expand_ids(text: &str) -> Result<Vec<String>, String> {
    let mut ids = Vec::new();
    for part in text.split(',').map(str::trim) {
        match IdRange::parse(part) {
            Some(range) if range.last < range.first => {
                return Err(expected("a range from low to high", part));
            }
            Some(range) if range.last - range.first >= MOST_TABLES as u128 => {
                return Err(format!("{TOO_MANY}, found {}", quote(part)));
            }
            Some(range) => ids.extend(range.ids()),
            None => ids.push(part.to_owned()),
        }
        if ids.len() > MOST_TABLES {
            return Err(TOO_MANY.to_owned());
        }
    }
    Ok(ids)
}

/// The ids of a range, or of a list taken word for word.
pub(super) fn ids_of(node: &Node) -> Result<Vec<String>, String> {
    let word = |node: &Node| node.as_word().unwrap_or_default();
    let ids = match &node.value {
        Value::List(items) => items.iter().map(word).collect(),
        _ => expand_ids(&word(node))?,
    };
    let is_bad =
        |id: &String| id.is_empty() || id.len() > LONGEST_ID || id.contains(char::is_control);
    if ids.iter().any(is_bad) {
        return Err(format!(
            "expected table ids such as \"11-20\" or [\"B1\", \"B2\"], of up to {LONGEST_ID} bytes each, found {}",
            node.describe()
        ));
    }
    Ok(ids)
}

/// `ids` as an owner would write them, such as `1-8, 15`, or as a list where that would not read back the same.
pub(crate) fn ids_as_node(ids: &[String]) -> Node {
    let mut parts = Vec::new();
    for run in ids.chunk_by(|id, next| follows(id, next)) {
        parts.push(match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run.concat(),
        });
    }
    let text = parts.join(", ");
    if expand_ids(&text).is_ok_and(|read_back| read_back == ids) {
        Node::text(text)
    } else {
        Node::list(ids.iter().map(Node::text))
    }
}

/// Whether `next` is `id` with its closing number raised by one, as `B10` is to `B9`.
pub(crate) fn follows(id: &str, next: &str) -> bool {
    let (prefix, digits) = split_id(id);
    let (next_prefix, next_digits) = split_id(next);
    match (digits.parse::<u32>(), next_digits.parse::<u64>()) {
        (Ok(number), Ok(next)) => prefix == next_prefix && u64::from(number) + 1 == next,
        _ => false,
    }
}

/// The ids under `key` of `row`; none if they are missing or faulty.
pub(crate) fn ids_under(row: &Node, key: &str) -> Vec<String> {
    let ids = row.get(key).and_then(|ids| ids_of(ids).ok());
    ids.unwrap_or_default()
}

/// The ids that follow `last` in its series and are not `used`.
pub(crate) fn fresh_ids(last: &str, used: &[String]) -> impl Iterator<Item = String> + use<> {
    let used: FxHashSet<String> = used.iter().map(|id| id.to_lowercase()).collect();
    let (prefix, digits) = split_id(last);
    let has_room = prefix.len() + MOST_DIGITS <= LONGEST_ID;
    let prefix = if has_room { prefix } else { "" }.to_owned();
    let last_number: u32 = digits.parse().unwrap_or(0);
    (u64::from(last_number) + 1..)
        .map(move |number| format!("{prefix}{number}"))
        .filter(move |id| !used.contains(&id.to_lowercase()))
}

pub(crate) fn renamed(mut ids: Vec<String>, from: &str, to: &str) -> Vec<String> {
    for id in &mut ids {
        if id == from {
            to.clone_into(id);
        }
    }
    ids
}
