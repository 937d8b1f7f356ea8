//! The rows of `[[parties]]`, for whatever speaks of them or writes them back.

use std::ops::RangeInclusive;

use super::file::{Node, sizes_in};
use super::{Service, Written};

/// A `[[parties]]` row as it is written.
#[derive(Clone)]
pub(crate) struct PartyRow<'a> {
    pub(crate) sizes: RangeInclusive<u16>,
    pub(super) node: &'a Node,
}

impl<'a> PartyRow<'a> {
    fn of(node: &'a Node) -> Option<Self> {
        let sizes = sizes_in(node.get("size")?)?;
        Some(Self { sizes, node })
    }

    pub(crate) fn written(&self) -> Written {
        Written::of(self.node.clone())
    }

    pub(crate) fn get(&self, key: &str) -> Option<Written> {
        self.node.get(key).cloned().map(Written::of)
    }
}

impl Service {
    /// There is at least one.
    pub(crate) fn party_rows(&self) -> Vec<PartyRow<'_>> {
        let written = self.document.rows("parties");
        written.iter().filter_map(PartyRow::of).collect()
    }
}
