//! A scenario's file: reading it, checking it whole, and writing it back with the owner's comments.
//!
//! Text becomes a [`Node`] tree, and [`service`] and [`week`] are the only ways from it to the model. The owner's
//! text is kept beside the tree, and [`revise`] brings it up to date on request.

mod closures;
mod comments;
mod cursor;
mod floor;
mod ids;
mod node;
pub(crate) mod parse;
mod parties;
mod parts;
mod paths;
mod revise;
mod service;
mod shifts;
#[cfg(test)]
mod tests;
mod week;
mod write;

pub(crate) use cursor::{A_TIME, Cursor, time_from};
pub(crate) use floor::Furnishing;
pub(crate) use ids::{LONGEST_ID, expand_ids, follows, fresh_ids, ids_as_node, ids_under, renamed};
pub(crate) use node::{Node, Origin, Value};
pub(crate) use parse::setting_as_json;
pub(crate) use parties::sizes_in;
pub(crate) use parts::{FloorPart, means_the_table, part_named};
pub(crate) use paths::{counted_row, find, look_up, path_of, row_position};
pub(crate) use revise::is_same;
pub(crate) use shifts::append;

use std::sync::Arc;

use super::Scenario;
use crate::error::{Diagnostic, Result};

impl Scenario {
    /// Reads a scenario from TOML. Messages call it `file`.
    pub fn from_toml(file: &str, text: &str) -> Result<Self> {
        let document = parse::document(file, text)?;
        Self::build(file, document, Some(text.into()), Furnishing::Needed)
    }

    /// Reads a scenario from JSON with the keys of the TOML format.
    pub fn from_json(file: &str, text: &str) -> Result<Self> {
        let document = parse::json_document(file, text)?;
        Self::build(file, document, None, Furnishing::Needed)
    }

    /// As [`from_toml`](Self::from_toml), but `[[tables]]` may be left out, as for a new site. Such a scenario is only
    /// for [`optimize`](crate::optimize), which finds its tables. An edit that gives it tables makes it an ordinary one.
    pub fn site_from_toml(file: &str, text: &str) -> Result<Self> {
        let document = parse::document(file, text)?;
        Self::build(file, document, Some(text.into()), Furnishing::Optional)
    }

    /// As [`site_from_toml`](Self::site_from_toml), from JSON.
    pub fn site_from_json(file: &str, text: &str) -> Result<Self> {
        let document = parse::json_document(file, text)?;
        Self::build(file, document, None, Furnishing::Optional)
    }

    /// The 70-table floor of UVa 461, on which `replay` runs by default.
    pub fn classic() -> Self {
        Self::from_toml(
            "the classic floor",
            include_str!("../../../scenarios/classic.toml"),
        )
        .expect("the built-in floor is valid")
    }

    /// Of a document that maitre has made.
    pub(crate) fn made(file: &str, document: impl Into<Node>) -> Result<Self> {
        Self::build(file, document.into(), None, Furnishing::Needed)
    }

    /// The same with no tables.
    pub(crate) fn made_site(file: &str, document: impl Into<Node>) -> Result<Self> {
        Self::build(file, document.into(), None, Furnishing::Optional)
    }

    pub(super) fn build(
        file: &str,
        document: Node,
        source: Option<Arc<str>>,
        furnishing: Furnishing,
    ) -> Result<Self> {
        let scenario = if document.get("shifts").is_some() {
            week::read(file, document, furnishing)?
        } else {
            Self::of_one(service::read(file, document, furnishing)?)
        };
        Ok(Self { source, ..scenario })
    }

    /// The scenario as a file that reads back the same.
    ///
    /// One that was read from TOML keeps that text, with its comments and layout, but for what has been changed since.
    /// A changed value loses the comment beside it and those directly above it. If the layout cannot be kept,
    /// the text says so, and ends with the lines that had comments.
    pub fn to_toml(&self) -> String {
        let text = match self.source.as_deref() {
            Some(source) => revise::text(source, &self.document)
                .unwrap_or_else(|| write::document_after(source, &self.document)),
            None => write::document(&self.document),
        };
        if self.has_custom_policy() {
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
            .map(|text| parse::document(self.file(), text));
        matches!(original, Some(Ok(original)) if original.to_json() != self.document.to_json())
    }

    /// A warning, if [`to_toml`](Self::to_toml) cannot keep the owner's layout.
    pub(crate) fn loss_of_layout(&self) -> Option<Diagnostic> {
        let source = self.source.as_deref()?;
        let problem =
            "its layout cannot be kept, so a file written from it has its comments at the end";
        let is_lost = revise::text(source, &self.document).is_none();
        is_lost.then(|| Diagnostic::in_scenario(self.file(), problem))
    }

    /// The scenario as JSON that [`from_json`](Self::from_json) reads back the same. It has no comments.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", self.document.to_json())
    }
}
