//! All that goes into a result's report: its page, its charts and its small print.

use serde::Serialize;

use super::chart::Figure;
use super::page::Page;

/// What a study puts in its report.
pub struct Document {
    pub(super) page: Page,
    pub(super) figures: Vec<Figure>,
    pub(super) parts: Vec<ShiftPart>,
    /// What heads the assumptions.
    pub(super) basis: &'static str,
    pub(super) assumptions: Vec<Topic>,
    pub(super) not_modelled: String,
    /// Whether a sheet's tables need its whole width.
    pub(super) has_wide_tables: bool,
}

/// One shift of a week, which is folded to a line until it is opened.
pub(crate) struct ShiftPart {
    pub(crate) page: Page,
    pub(crate) figures: Vec<Figure>,
    /// What the files of its charts begin with.
    pub(crate) file_name: String,
    pub(crate) is_open: bool,
}

/// Some assumptions that belong together.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Topic {
    /// Such as `The room`.
    pub(crate) heading: String,
    /// Each in whole sentences.
    pub(crate) lines: Vec<String>,
}

impl Topic {
    pub(crate) fn remark(heading: &str, remark: String) -> Self {
        Self {
            heading: heading.to_owned(),
            lines: vec![remark],
        }
    }
}

impl Document {
    /// Until it is given small print, it is a sheet for the host's stand, which prints on a page.
    pub(crate) fn new(mut page: Page, figures: Vec<Figure>) -> Self {
        // An owner who has chosen no seed need not read of one.
        if let Some(title) = page.title.strip_suffix(", seed 1") {
            page.title = title.to_owned();
        }
        Self {
            page,
            figures,
            parts: Vec::new(),
            basis: "Assumptions",
            assumptions: Vec::new(),
            not_modelled: String::new(),
            has_wide_tables: false,
        }
    }

    pub(crate) fn with_small_print(self, assumptions: Vec<Topic>, not_modelled: String) -> Self {
        Self {
            assumptions,
            not_modelled,
            ..self
        }
    }

    /// The small print of a result that assumes nothing.
    pub(crate) fn with_methods(self, methods: Vec<Topic>) -> Self {
        Self {
            basis: "How the figures are made",
            assumptions: methods,
            ..self
        }
    }

    pub(crate) fn with_wide_tables(self) -> Self {
        Self {
            has_wide_tables: true,
            ..self
        }
    }

    pub(crate) fn with_parts(self, parts: Vec<ShiftPart>) -> Self {
        Self { parts, ..self }
    }

    pub(super) fn is_a_sheet(&self) -> bool {
        self.assumptions.is_empty()
    }
}
