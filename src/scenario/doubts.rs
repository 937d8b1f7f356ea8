//! The reasons to doubt a scenario, which are part of its file so that no result and no copy loses them.

use super::Scenario;
use super::file::{Cursor, Node};
use crate::error::{Diagnostic, Result};

const KEY: &str = "doubts";

pub(crate) fn check(root: Cursor<'_>) {
    let Some(doubts) = root.get(KEY) else { return };
    for doubt in doubts.list("a list of sentences in quotes") {
        if doubt.node.as_word().is_none() {
            doubt.expected::<()>("a sentence in quotes");
        }
    }
}

impl Scenario {
    /// The sentences under its key `doubts`, which [`fit`](crate::fit) writes. Every result repeats them.
    pub fn doubts(&self) -> Vec<Diagnostic> {
        let sentences = self.document.rows(KEY).iter().filter_map(Node::as_word);
        let sentences = sentences.filter(|sentence| !sentence.is_empty());
        sentences.map(Diagnostic::doubt).collect()
    }

    /// A copy with these in place of its own.
    pub(crate) fn with_doubts(&self, doubts: &[String]) -> Result<Self> {
        self.edited(|document| {
            if doubts.is_empty() {
                document.remove(KEY);
            } else {
                let list = Node::list(doubts.iter().map(Node::text));
                let note = "every result repeats these; delete one when it no longer holds";
                document.set(KEY, list.noted(note));
            }
            Ok(())
        })
    }
}
