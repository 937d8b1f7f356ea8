//! The spend that a starter assumes, which no later study may take for the restaurant's own.

use super::written::{Written, noted};
use crate::error::Result;
use crate::scenario::file::{Node, Origin};
use crate::scenario::{Scenario, Service};

const SPEND: f64 = 30.0;
/// Stored files have these very words, by which their spend is known to be nobody's.
const SPEND_NOTE: &str = "assumed: for each guest";

impl Written {
    pub(crate) fn assumed_spend() -> Self {
        noted(SPEND, SPEND_NOTE)
    }
}

impl Scenario {
    /// Whether guests spend only what a starter assumed: the same figure, with its comment still beside it.
    pub(crate) fn spend_is_assumed(&self) -> bool {
        let lines = Vec::from_iter(self.source.as_deref().unwrap_or_default().lines());
        let is_assumed = |spend: &Node| {
            let comment = match spend.origin {
                Origin::File { line, .. } => lines.get(line - 1).copied(),
                _ => spend.note.as_deref(),
            };
            spend.as_number() == Some(SPEND)
                && comment.is_some_and(|text| text.contains(SPEND_NOTE))
        };
        let rows = self.services().iter().flat_map(Service::party_rows);
        let spends: Vec<&Node> = rows.filter_map(|row| row.node.get("spend")).collect();
        !spends.is_empty() && spends.into_iter().all(is_assumed)
    }

    pub(crate) fn without_spend(&self) -> Result<Self> {
        let mut bare = self.rewritten(|document| {
            document.change_week_and_shifts(|part| {
                for row in part.rows_mut("parties") {
                    row.remove("spend");
                }
            });
            Ok(())
        })?;
        bare.warn(self.warnings());
        Ok(bare)
    }
}
