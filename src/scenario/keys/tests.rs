//! The entries against the manual, and against the queues that have keys of their own.

use std::collections::BTreeSet;

use super::{Holds, Key, Rules, Section, TOP_LEVEL};
use crate::policy::QUEUES;
use crate::scenario::file::{Node, parse};

const MANUAL: [&str; 2] = ["docs/scenario.md", "docs/restaurant.md"];

/// The keys within `key` that a file may choose among.
fn keys_within(key: &Key) -> &'static [Key] {
    match key.holds {
        Holds::Distribution => &[],
        _ => key.inner,
    }
}

fn add_entries(keys: &[Key], before: &str, paths: &mut BTreeSet<String>) {
    for key in keys {
        let path = format!("{before}{}", key.name);
        add_entries(keys_within(key), &format!("{path}."), paths);
        paths.insert(path);
    }
}

fn add_listed(table: &Node, before: &str, paths: &mut BTreeSet<String>) {
    for (name, value) in table.entries() {
        let mut path = format!("{before}{name}");
        if before == "shifts." && Key::find(TOP_LEVEL, &path).is_none() {
            path.clone_from(name);
        }
        if Key::find(TOP_LEVEL, &path).is_some_and(|key| !keys_within(key).is_empty()) {
            for part in value.one_or_more() {
                add_listed(part, &format!("{path}."), paths);
            }
        }
        paths.insert(path);
    }
}

#[test]
fn the_manual_lists_every_key_and_no_other() {
    let mut entries = BTreeSet::new();
    add_entries(TOP_LEVEL, "", &mut entries);
    let mut listed = BTreeSet::new();
    for file in MANUAL {
        let page = std::fs::read_to_string(file).unwrap();
        for rest in page.split("```toml").skip(1) {
            let (listing, _) = rest.split_once("```").unwrap();
            add_listed(&parse::document(file, listing).unwrap(), "", &mut listed);
        }
    }
    let unlisted = Vec::from_iter(entries.difference(&listed));
    assert!(unlisted.is_empty(), "the manual lacks {unlisted:?}");
    let unknown = Vec::from_iter(listed.difference(&entries));
    assert!(unknown.is_empty(), "{unknown:?} have no entry");
}

#[test]
fn every_key_of_a_queue_has_an_entry() {
    for (name, _) in QUEUES.iter().flat_map(|queue| queue.durations) {
        assert!(Key::find(Rules::KEYS, name).is_some(), "{name}");
    }
}
