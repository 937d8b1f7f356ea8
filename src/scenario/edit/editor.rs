//! How the rest of maitre changes a scenario: by giving typed values to dotted keys.

use super::written::{Written, noted};
use crate::error::Result;
use crate::scenario::file::{Node, find, path_of};
use crate::scenario::{Scenario, Service};

/// The file of a scenario, in the middle of an [edit](Scenario::edited).
pub(crate) struct Editor<'a> {
    document: &'a mut Node,
}

impl Editor<'_> {
    pub(crate) fn get(&self, key: &str) -> Option<Written> {
        find(self.document, &path_of(key)).cloned().map(Written::of)
    }

    /// Of a week, this is the value that its shifts have in common.
    pub(crate) fn set(&mut self, key: &str, value: impl Into<Node>) {
        *self.document.at(key) = value.into();
    }

    /// Of a key at the top of the file.
    pub(crate) fn remove(&mut self, key: &str) {
        self.document.remove(key);
    }

    /// Of a key of one shift's own.
    pub(crate) fn remove_for(&mut self, service: &Service, key: &str) {
        own_part(self.document, service).remove(key);
    }

    /// Leaves any other shifts as they are.
    pub(crate) fn set_for(&mut self, service: &Service, key: &str, value: impl Into<Node>) {
        *own_part(self.document, service).at(key) = value.into();
    }

    /// Takes a key from a section of one service. A shift cannot take away its week's, so then it gets `same_as_none`.
    pub(crate) fn unset_for(
        &mut self,
        service: &Service,
        section: &str,
        key: &str,
        same_as_none: u32,
    ) {
        let is_the_weeks = service.shift.is_some() && self.document.get_in(section, key).is_some();
        let section = own_part(self.document, service).entry(section);
        if is_the_weeks {
            section.set(key, same_as_none);
        } else {
            section.remove(key);
        }
    }

    /// Puts a comment on a value or a section.
    pub(crate) fn note(&mut self, key: &str, note: impl Into<String>) {
        self.document.at(key).note = Some(note.into());
    }

    /// Puts a comment at the top of the file.
    pub(crate) fn head_with(&mut self, heading: String) {
        self.document.note = Some(heading);
    }
}

/// The part of a scenario's `document` that holds the own values of one of its services.
pub(super) fn own_part<'d>(document: &'d mut Node, service: &Service) -> &'d mut Node {
    let is_own = |row: &Node| service.shift.as_ref().is_some_and(|shift| shift.is_in(row));
    match document.rows("shifts").iter().position(is_own) {
        Some(position) => &mut document.rows_mut("shifts")[position],
        None => document,
    }
}

impl Scenario {
    /// A copy with what `edit` changes, checked whole.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Editor<'_>)) -> Result<Self> {
        self.rewritten(|document| {
            edit(&mut Editor { document });
            Ok(())
        })
    }

    /// A copy with these doubts in place of its own.
    pub(crate) fn with_doubts(&self, doubts: &[String]) -> Result<Self> {
        self.edited(|editor| {
            if doubts.is_empty() {
                editor.remove("doubts");
            } else {
                let note = "every result repeats these; delete one when it no longer holds";
                editor.set("doubts", noted(doubts.to_vec(), note));
            }
        })
    }
}
