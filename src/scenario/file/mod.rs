//! A scenario's file: reading it, checking it whole, and writing it back with the owner's comments.
//!
//! Text becomes a [`Node`] tree, and [`service`] and [`week`] are the only ways from a tree to the model. The owner's
//! text is kept beside the tree, and [`revise`] brings it up to date on request.

mod comments;
mod cursor;
mod floor;
mod ids;
mod node;
pub(crate) mod parse;
mod parties;
mod parts;
mod revise;
pub(crate) mod service;
mod shifts;
pub(crate) mod week;
mod write;

pub(crate) use cursor::{A_TIME, Cursor, time_from};
pub(crate) use ids::{LONGEST_ID, expand_ids, fresh_ids, ids_as_node, ids_under, renamed};
pub(crate) use node::{Node, Origin, Value};
pub(crate) use parse::setting_as_json;
pub(crate) use parties::sizes_in;
pub(crate) use parts::{Part, means_the_table, part_named};
pub(crate) use revise::is_same;
pub(crate) use shifts::append;

use super::Scenario;
use crate::error::Diagnostic;

impl Scenario {
    /// The scenario as a file that reads back the same.
    ///
    /// One that was read from TOML keeps that text, with its comments and layout, but for what has been changed since.
    /// A changed value loses the comment beside it and those directly above it. If the layout cannot be kept,
    /// the text says so, and ends with the lines that had comments.
    pub fn to_toml(&self) -> String {
        let text = match self.source.as_deref() {
            Some(source) => revise::text(source, self.written())
                .unwrap_or_else(|| write::document_after(source, self.written())),
            None => write::document(self.written()),
        };
        if self.rules.queue.has_custom_policy() {
            return format!(
                "# This was run under a custom policy, which a file cannot hold.\n{text}"
            );
        }
        text
    }

    /// Whether it was read from TOML and has been changed since.
    pub(crate) fn differs_from_its_file(&self) -> bool {
        let original = self
            .source
            .as_deref()
            .map(|text| parse::document(&self.file, text));
        matches!(original, Some(Ok(original)) if original.to_json() != self.written().to_json())
    }

    /// A warning, if [`to_toml`](Self::to_toml) cannot keep the owner's layout.
    pub(crate) fn loss_of_layout(&self) -> Option<Diagnostic> {
        let source = self.source.as_deref()?;
        let problem =
            "its layout cannot be kept, so a file written from it has its comments at the end";
        let is_lost = revise::text(source, self.written()).is_none();
        is_lost.then(|| Diagnostic::in_scenario(&self.file, problem))
    }

    /// The scenario as JSON that [`from_json`](Self::from_json) reads back the same. It has no comments.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", self.written().to_json())
    }
}
